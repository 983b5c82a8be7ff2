#!/usr/bin/env bash
# Runs a tenth of cases/ on four engines, each under its profile, and sets them side by side. Fails
# if one passes under 70% of its claims, or if a fault that docs/engines.md lists is gone.
#
# usage: scripts/compare-engines.sh [--sample]
# --sample takes onnxruntime and tract on a small shard, and only tract's faults. It leaves out the
# tests of the adapters.
# TENSORCASE, ENGINES_PYTHON and ONNXRUNTIME_PYTHON name programs to use in place of those that it
# would build or install. tinygrad needs clang.
set -euo pipefail
cd "$(dirname "$0")/.."

case "$*" in
    '') shard=1/10 engines=(onnxruntime openvino tract tinygrad) faulty=(openvino tract tinygrad) ;;
    --sample) shard=1/200 engines=(onnxruntime tract) faulty=(tract) ;;
    *) echo "usage: $0 [--sample]" >&2 && exit 2 ;;
esac

if [ -z "${TENSORCASE:-}" ]; then
    cargo build --locked --release --quiet
fi
tensorcase=${TENSORCASE:-target/release/tensorcase}
engines_python=${ENGINES_PYTHON:-}
[ -n "$engines_python" ] || source scripts/engines-env.sh
python=${ONNXRUNTIME_PYTHON:-}
[ -n "$python" ] || [ "${engines[0]}" != onnxruntime ] || source scripts/python-env.sh
source scripts/steady-onnxruntime.sh
out=target/engines
mkdir -p "$out"

[ "$*" = --sample ] ||
    PYTHONPATH=adapters:scripts "$engines_python" -m unittest \
        adapter_tests.test_other_engines adapter_tests.test_gradients

# usage: run ENGINE REPORT [RUN FLAGS]. Failures are expected; no verdict is not.
run() {
    local engine=$1 report=$out/$2 interpreter=$engines_python
    shift 2
    [ "$engine" != onnxruntime ] || interpreter="env $garbage $python"
    rm -f "$report.json"
    "$tensorcase" run cases --timeout 20 --jobs 1 --no-annotations "$@" \
        --backend-cmd "$interpreter adapters/${engine}_backend.py" \
        --profile "adapters/profiles/$engine.yaml" --json "$report.json" > "$report.txt" ||
        [ $? -eq 1 ]
}

# The ids in the first column of the table under the engine's heading.
listed_faults() {
    awk -F '`' -v heading="### $1" \
        '/^#/ { inside = tolower($0) == heading } inside && /^\| `/ { print $2 }' docs/engines.md
}

# usage: check REPORT [ID...]. With ids, each must fail. Without, 70% of the claims must pass.
check() {
    "$engines_python" - "$out/$1.json" "${@:2}" <<'PYTHON'
import json, sys

path, *faults = sys.argv[1:]
with open(path, encoding="utf-8") as file:
    report = json.load(file)
name, claims = report["backend"]["name"], report["claims"]
failing = {c["id"] for c in report["cases"] if c["status"] in ("failed", "crashed", "timeout")}
if gone := [fault for fault in faults if fault not in failing]:
    sys.exit(f"docs/engines.md lists cases that do not fail on {name}: {', '.join(gone)}")
if not faults and claims["passed"] < 0.7 * max(claims["of"], 1):
    sys.exit(f"{name} passed {claims['passed']} of {claims['of']} claimed cases, under 70%")
PYTHON
}

reports=() runs=()
for engine in "${engines[@]}"; do
    run "$engine" "$engine" --shard "$shard" &
    runs+=($!)
    reports+=("$out/$engine.json")
done
status=0
for process in "${runs[@]}"; do
    wait "$process" || status=2
done
[ $status -eq 0 ] || exit $status

# The engines differ, which is status 1. The cases on which they do are left to the file.
"$tensorcase" report --compare "${reports[@]}" --no-annotations --html "$out/comparison.html" \
    > "$out/comparison.txt" || [ $? -eq 1 ]
sed -n '/^run  *passed/,/^$/p' "$out/comparison.txt"

for engine in "${engines[@]}"; do
    check "$engine" || status=1
done
for engine in "${faulty[@]}"; do
    faults=()
    while read -r id; do faults+=("$id"); done < <(listed_faults "$engine")
    [ ${#faults[@]} -gt 0 ] || { echo "docs/engines.md lists no fault of $engine" >&2 && exit 1; }
    run "$engine" "$engine.faults" --exact "${faults[@]/#/--filter=}"
    check "$engine.faults" "${faults[@]}" || status=1
done
exit $status
