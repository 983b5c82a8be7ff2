"""Offers tinygrad's ONNX runner to tensorcase, on the CPU. It needs clang.

usage: tensorcase run --backend-cmd 'python adapters/tinygrad_backend.py'
"""

import os
import re
import subprocess
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

# tinygrad reads these as it is imported. tensorcase starts one adapter per job.
os.environ.update(DEV="CPU", NUM_CPU_THREADS="1", THREADS="0", PARALLEL="0")

import numpy as np
from numpy.typing import NDArray
from tinygrad import Context, Tensor, dtypes
from tinygrad.nn.onnx import OnnxRunner

from protocol import BFLOAT16, Run, Tensors, Unsupported, refusals, serve

LACKS = re.compile(
    r"is not a valid (OnnxDataType|AttributeType|Domain)|unexpected keyword argument"
    r"|invalid coordinate_transformation_mode='(tf_|half_pixel_symmetric)|no fmt dtype for"
    r"|kernel size cannot be greater than actual input size"
)
# tinygrad's own checks of shapes and axes, whose IndexError would be taken for a slip.
FAULTS = re.compile(
    r"shape mismatch: objects cannot be broadcast|dim=-?\d+ out of range|is out of bounds with size"
    r"|order is not a valid permutation|dim can appear at most once|only one dimension can be"
    r"|Please provide input data|need to be at least 1D"
)

engine_errors = partial(refusals, Exception, lacks=LACKS, faults=FAULTS)


def to_tensor(array: NDArray[Any]) -> Any:
    # An array of rank 0 would become a literal in the kernel, and be folded in Python's arithmetic.
    flat = array.reshape(-1)
    is_bf16 = array.dtype == BFLOAT16
    tensor = Tensor(flat.tobytes(), dtype=dtypes.bfloat16) if is_bf16 else Tensor(flat)
    return tensor.realize().reshape(array.shape)


def from_tensor(tensor: Any) -> Any:
    if not isinstance(tensor, Tensor):
        # Size gives a Python integer.
        return np.int64(tensor) if type(tensor) is int else tensor
    # `numpy` would widen bf16 to f32, perhaps in the kernel that should round it.
    if tensor.dtype == dtypes.bfloat16:
        data = tensor._data() if tensor.numel() else b""
        return np.frombuffer(data, BFLOAT16).reshape(tensor.shape)
    return tensor.numpy()


def compile_model(path: Path) -> Run:
    with engine_errors():
        runner = OnnxRunner(path)

    def run(inputs: Tensors) -> Tensors:
        if inputs.keys() - runner.graph_inputs.keys():
            raise Unsupported("tinygrad takes an input that has a default for a constant")
        for name, array in inputs.items():
            for symbol, extent in zip(runner.graph_inputs[name].shape, array.shape, strict=False):
                if runner.variable_dims.get(symbol, extent) != extent:
                    raise Unsupported("tinygrad keeps a symbolic extent as the first run binds it")
        tensors = {name: to_tensor(array) for name, array in inputs.items()}
        # tinygrad is lazy: it compiles and runs its kernels as the outputs are read.
        with engine_errors():
            outputs = runner(tensors)
            # Read one at a time, two outputs would each repeat an assignment that they share.
            if lazy := [value for value in outputs.values() if isinstance(value, Tensor)]:
                Tensor.realize(*lazy)
            return {name: from_tensor(tensor) for name, tensor in outputs.items()}

    return run


def main() -> None:
    # An old clang has no bf16, and tinygrad does not ask. It can do without, if it is told to.
    probe = [os.environ.get("CC", "clang"), "-fsyntax-only", "-x", "c", "-"]
    has_bf16 = subprocess.run(probe, input=b"__bf16 x;", capture_output=True).returncode == 0
    with Context(EMULATED_DTYPES="" if has_bf16 else "bfloat16"):
        serve("tinygrad", version("tinygrad"), compile_model)


if __name__ == "__main__":
    main()
