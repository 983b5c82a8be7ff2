"""The least that a Python script can do to check onnxruntime on a directory of ONNX's tests."""

import os
import sys
from pathlib import Path
from typing import Any

# onnxruntime sends telemetry unless this is set before it starts.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

import numpy as np
import onnx
import onnxruntime
from numpy.typing import NDArray


def tensors(data_set: Path, side: str) -> list[NDArray[Any]]:
    paths = sorted(data_set.glob(f"{side}_*.pb"), key=lambda path: (len(path.name), path.name))
    return [onnx.numpy_helper.to_array(onnx.load_tensor(path)) for path in paths]


def passes(test: Path, options: onnxruntime.SessionOptions) -> bool:
    session = onnxruntime.InferenceSession(test / "model.onnx", options, ["CPUExecutionProvider"])
    names = [stream.name for stream in session.get_inputs()]
    return all(
        np.allclose(got, want, rtol=1e-3, atol=1e-7, equal_nan=True)
        for data_set in test.glob("test_data_set_*")
        for got, want in zip(
            session.run(None, dict(zip(names, tensors(data_set, "input"), strict=True))),
            tensors(data_set, "output"),
            strict=True,
        )
    )


def main() -> None:
    onnxruntime.set_default_logger_severity(4)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    passed = 0
    for test in Path(sys.argv[1]).glob("test_*"):
        try:
            passed += passes(test, options)
        except Exception:  # A test that it cannot load or run has not passed.
            continue
    print(f"{passed} passed")


if __name__ == "__main__":
    main()
