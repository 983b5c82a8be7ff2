#!/usr/bin/env bash
# Runs MiniLM, ResNet-18 and distilgpt2 on the simulated device, against onnxruntime's outputs.
# Then tries `diagnose` on the first two, on their f16 and quantised forms, and on a Piper voice.
# The first run downloads MiniLM (90 MB), distilgpt2 (350 MB) and the voice (60 MB)
# from huggingface.co.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/python-env.sh

cargo build --locked --release
"$python" scripts/compare_models.py "${CARGO_TARGET_DIR:-target}/release/tensorcase"
"$python" scripts/diagnose_models.py "${CARGO_TARGET_DIR:-target}/release/tensorcase"
