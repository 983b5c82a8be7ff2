#!/usr/bin/env bash
# Tests the adapters, then runs cases/ on onnxruntime and fails on any change from its baseline.
# Arguments go to `tensorcase run`; --update-baseline records the changes instead.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/python-env.sh

PYTHONPATH=adapters "$python" -m unittest discover scripts/adapter_tests -t scripts

# The manual's example of a fusion must hold with the optimiser, and not without it.
sed -n '/^### Saying that something fuses/,/^```$/{/^cases:/,/^```$/p}' docs/backends.md | sed '$d' \
    > target/fuses.yaml
fuses() {
    cargo run --locked --release --quiet -- run target/fuses.yaml \
        --backend-cmd "$python adapters/onnxruntime_backend.py --optimise $1" > /dev/null
}
fuses extended
fuses basic && exit 1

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
