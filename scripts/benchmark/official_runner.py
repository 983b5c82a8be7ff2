"""ONNX's node tests under its own runner, with onnxruntime. For pytest to collect."""

import onnx.backend.test
import onnxruntime.backend

NodeTests = onnx.backend.test.BackendTest(onnxruntime.backend, __name__).test_cases[
    "OnnxBackendNodeModelTest"
]
