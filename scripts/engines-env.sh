# shellcheck shell=bash
# Source this from the repository's root. It sets $engines_python to an interpreter that has
# OpenVINO, tract and tinygrad. Needs Python 3.11 or later; set PYTHON to choose one.
source scripts/environment.sh

# --no-deps leaves out OpenVINO's telemetry package, so every other dependency is named.
# shellcheck disable=SC2034
engines_python=$(environment target/engines-venv --no-deps \
    openvino==2026.5.1 tract==0.23.9 tinygrad==0.14.0 \
    ml_dtypes==0.7.0 numpy==2.4.6 onnx==1.24.0 protobuf==7.37.1)
