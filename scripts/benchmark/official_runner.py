"""ONNX's node tests under its own runner, with onnxruntime. For pytest to collect."""

import os

# onnxruntime sends telemetry unless this is set before it starts.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

import onnx.backend.test
import onnxruntime.backend

NodeTests = onnx.backend.test.BackendTest(onnxruntime.backend, __name__).test_cases[
    "OnnxBackendNodeModelTest"
]
