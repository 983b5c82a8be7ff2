#!/usr/bin/env bash
# Runs cases/ on three optimisers, each on and off, and holds the cases that only the optimiser fails
# to their lists in conformance/optimisers/. Then counts the transformers that the patterns set off,
# and tries an old onnxruntime in its own opset. With --sample, takes an eighth of the cases.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/environment.sh
source scripts/python-env.sh
source scripts/steady-onnxruntime.sh

cargo build --locked --release --quiet
shards=1 sample=
if [ "${1:-}" = --sample ]; then shards=8 sample=--sample; fi
out=target/optimisers
mkdir -p "$out"

# usage: run REPORT INTERPRETER 'ADAPTER FLAGS' [RUN FLAGS]. Failures are expected; no verdict is not.
run() {
    local report=$out/$1.json adapter="env $garbage $2 adapters/onnxruntime_backend.py $3"
    shift 3
    target/release/tensorcase run cases --timeout 10 --skip-tag byte-products "$@" \
        --shard "1/$shards" --backend-cmd "$adapter" --json "$report" > /dev/null || [ $? -eq 1 ]
}

compare() {
    "$python" scripts/compare_optimiser.py "$out/$2.json" "$out/$1.json" \
        "conformance/optimisers/$1.yaml" $sample
}

run 1.32-off "$python" '--optimise none'
run onnxruntime-1.32 "$python" ''
compare onnxruntime-1.32 1.32-off

old=$(environment "$out/1.22" onnxruntime==1.22.0 numpy==2.4.6 ml_dtypes==0.7.0)
run 1.22-off "$old" '--optimise none'
run onnxruntime-1.22 "$old" ''
compare onnxruntime-1.22 1.22-off

simplifier=$(environment "$out/simplifier" onnxsim==0.8.1 onnx==1.24.0 onnxruntime==1.32.0 \
    numpy==2.4.6 ml_dtypes==0.7.0)
run onnxsim-0.8 "$simplifier" '--optimise none --rewrite onnxsim:simplify'
compare onnxsim-0.8 1.32-off

rm -rf "$out/models"
target/release/tensorcase export --all "$out/models" cases/patterns > /dev/null
"$python" scripts/count_transformers.py --at-least 32 "$out/models"

oldest=$(environment "$out/1.16" onnxruntime==1.16.3 numpy==1.26.4 ml_dtypes==0.5.4)
run onnxruntime-1.16 "$oldest" '' --opset 19
"$python" - "$out/onnxruntime-1.16.json" "$shards" <<'END'
import json, sys
summary = json.load(open(sys.argv[1], encoding="utf-8"))["summary"]
print("onnxruntime 1.16.3 in opset 19:", summary)
sys.exit(summary["passed"] < 10_000 / int(sys.argv[2]))
END
