#!/usr/bin/env bash
# Measures speed and memory side by side with onnxruntime and ONNX's own runner, and prints a table.
# It fails if a run goes wrong, but not if a target is missed. See --help, and docs/performance.md.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/python-env.sh
source scripts/onnx-node-tests.sh

cargo build --locked --release --bins --example time_a_model
PYTHONPATH=$PWD/scripts "$python" -m benchmark "${CARGO_TARGET_DIR:-target}/release" "$suite" "$@"
