#!/usr/bin/env bash
# Runs ONNX's node tests, and fails on any change from their baseline.
# Arguments go to `tensorcase run`; --update-baseline records the changes instead.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/python-env.sh

suite=target/onnx-node
recipe() { cat scripts/requirements.txt scripts/export_onnx_node_tests.py; }
# The recipe is stored last, so an export that was cut short is done again.
if ! recipe | cmp -s - "$suite/recipe"; then
    rm -rf "$suite"
    "$python" scripts/export_onnx_node_tests.py "$suite"
    recipe >"$suite/recipe"
fi

cargo run --locked --quiet -- run "$suite" \
    --baseline conformance/onnx-node.embedded.yaml --json "$suite.json" "$@"
