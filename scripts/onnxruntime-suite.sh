#!/usr/bin/env bash
# Tests the adapters, then runs cases/ on onnxruntime and fails on any change from its baseline.
# Arguments go to `tensorcase run`; --update-baseline records the changes instead.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/python-env.sh

"$python" -m unittest discover adapters

reports=target/cases.onnxruntime
# onnxruntime never returns from one case, which costs the whole time limit.
cargo run --locked --quiet -- run cases --timeout 30 \
    --backend-cmd "$python adapters/onnxruntime_backend.py" \
    --baseline conformance/cases.onnxruntime.yaml \
    --json "$reports.json" --junit "$reports.xml" --markdown "$reports.md" --html "$reports.html" \
    "$@"
