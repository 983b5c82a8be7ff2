#!/usr/bin/env bash
# Runs ONNX's node tests, and fails if the list of those that do not pass has changed.
# With --update, writes that list instead.
set -euo pipefail
cd "$(dirname "$0")/.."

if [ "$*" != "" ] && [ "$*" != --update ]; then
    echo "usage: $0 [--update]" >&2
    exit 2
fi
source scripts/python-env.sh

suite=target/onnx-node
list=conformance/onnx-node.embedded.yaml
recipe() { cat scripts/requirements.txt scripts/export_onnx_node_tests.py; }
# The recipe is stored last, so an export that was cut short is done again.
if ! recipe | cmp -s - "$suite/recipe"; then
    rm -rf "$suite"
    "$python" scripts/export_onnx_node_tests.py "$suite"
    recipe >"$suite/recipe"
fi

cargo build --locked --quiet
rm -f "$suite.json"
# The list gives the verdict, not the exit status. A run that breaks down leaves no report.
cargo run --locked --quiet -- run "$suite" --json "$suite.json" >"$suite.log" || true
tail -n 1 "$suite.log"
"$python" scripts/list_shortfalls.py "$suite.json" >"$suite.yaml"

if [ "$*" = --update ]; then
    cp "$suite.yaml" "$list"
elif ! diff -u "$list" "$suite.yaml"; then
    echo "The results have changed: see $suite.log. If that is meant, run $0 --update" >&2
    exit 1
fi
