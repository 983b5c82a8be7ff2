#!/usr/bin/env bash
# Runs ONNX's node tests, and fails on any change from their baseline.
# Arguments go to `tensorcase run`; --update-baseline records the changes instead.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/python-env.sh
source scripts/onnx-node-tests.sh

cargo run --locked --release --quiet -- run "$suite" \
    --baseline conformance/onnx-node.embedded.yaml --json "$suite.json" "$@"
