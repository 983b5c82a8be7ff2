#!/usr/bin/env bash
# Exports every case, holds each model to ONNX's checker, and runs the directories again.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/python-env.sh

cargo build --locked --release
"$python" scripts/check_exports.py "${CARGO_TARGET_DIR:-target}/release/tensorcase"
