#!/usr/bin/env bash
# Tests the adapters, then runs cases/ on onnxruntime and fails on any change from its baseline.
# Arguments go to `tensorcase run`; --update-baseline records the changes instead.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/python-env.sh

"$python" -m unittest discover adapters

source scripts/steady-onnxruntime.sh
# Its products of u8 and i8 saturate, as the baseline says, only on a processor without VNNI.
if grep -qs vnni /proc/cpuinfo; then
    set -- --skip-tag byte-products "$@"
fi

reports=target/cases.onnxruntime
# One case never returns, and costs the whole time limit. The limit leaves room for a restart of
# the adapter on a busy machine.
cargo run --locked --release --quiet -- run cases --timeout 30 \
    --backend-cmd "env $garbage $python adapters/onnxruntime_backend.py" \
    --baseline conformance/cases.onnxruntime.yaml \
    --json "$reports.json" --junit "$reports.xml" --markdown "$reports.md" --html "$reports.html" \
    "$@"
