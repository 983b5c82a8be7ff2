# shellcheck shell=bash
# Source this after python-env.sh. It sets $suite to a directory that holds ONNX's node tests.
suite=target/onnx-node
recipe() { cat scripts/requirements.txt scripts/export_onnx_node_tests.py; }
# The recipe is stored last, so an export that was cut short is done again.
if ! recipe | cmp -s - "$suite/recipe"; then
    rm -rf "$suite"
    "$python" scripts/export_onnx_node_tests.py "$suite"
    recipe >"$suite/recipe"
fi
