# shellcheck shell=bash
# Source this after python-env.sh. It sets $models to a directory that holds ONNX's model tests.
models=target/onnx-model
model_recipe() {
    cat scripts/requirements.txt scripts/export_onnx_model_tests.py scripts/onnx-model-tests.sh
}
# The recipe is stored last, so an export that was cut short is done again.
if ! model_recipe | cmp -s - "$models/recipe"; then
    rm -rf "$models" "$models-wheel"
    # Only the wheel's test data is read, so one build of it serves every machine.
    "$python" -m pip download --quiet --disable-pip-version-check --no-deps --only-binary :all: \
        --python-version 3.11 --platform manylinux2014_x86_64 --dest "$models-wheel" onnx==1.17.0
    "$python" scripts/export_onnx_model_tests.py "$models" "$models-wheel"/onnx-*.whl
    rm -r "$models-wheel"
    model_recipe >"$models/recipe"
fi
