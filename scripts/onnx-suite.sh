#!/usr/bin/env bash
# Runs ONNX's node tests and model tests, and fails on any change from their baselines.
# Arguments go to `tensorcase run`; --update-baseline records the changes instead.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/python-env.sh
source scripts/onnx-node-tests.sh
source scripts/onnx-model-tests.sh

status=0
for tests in "$suite" "$models"; do
    cargo run --locked --release --quiet -- run "$tests" \
        --baseline "conformance/$(basename "$tests").embedded.yaml" --json "$tests.json" "$@" ||
        status=$?
done
exit "$status"
