"""Offers tinygrad's ONNX runner to tensorcase, on the CPU, with its gradients. It needs clang.

usage: tensorcase run --backend-cmd 'python adapters/tinygrad_backend.py'
"""

import os
import re
import shutil
import subprocess
from functools import partial, reduce
from importlib.metadata import version
from pathlib import Path
from typing import Any

# tinygrad reads these as it is imported. tensorcase starts one adapter per job.
os.environ.update(DEV="CPU", NUM_CPU_THREADS="1", THREADS="0", PARALLEL="0")

import numpy as np
from numpy.typing import NDArray
from tinygrad import Context, Tensor, dtypes
from tinygrad.nn.onnx import OnnxRunner

from protocol import BFLOAT16, Accident, Program, Tensors, Unsupported, refusals, serve

LACKS = re.compile(
    r"is not a valid (OnnxDataType|AttributeType|Domain)|unexpected keyword argument"
    r"|invalid coordinate_transformation_mode='(tf_|half_pixel_symmetric)|no fmt dtype for"
    r"|kernel size cannot be greater than actual input size|failed to compute gradient for"
)
# tinygrad's own checks of shapes and axes, whose IndexError would be taken for a slip.
FAULTS = re.compile(
    r"shape mismatch: objects cannot be broadcast|dim=-?\d+ out of range|is out of bounds with size"
    r"|order is not a valid permutation|dim can appear at most once|only one dimension can be"
    r"|Please provide input data|need to be at least 1D"
)

engine_errors = partial(refusals, Exception, lacks=LACKS, faults=FAULTS)


def to_buffer(array: NDArray[Any]) -> Any:
    # An array of rank 0 would become a literal in the kernel, and be folded in Python's arithmetic.
    flat = array.reshape(-1)
    is_bf16 = array.dtype == BFLOAT16
    tensor = Tensor(flat.tobytes(), dtype=dtypes.bfloat16) if is_bf16 else Tensor(flat)
    return tensor.realize()


def from_tensor(tensor: Any) -> Any:
    if not isinstance(tensor, Tensor):
        # Size gives a Python integer.
        return np.int64(tensor) if type(tensor) is int else tensor
    # `numpy` would widen bf16 to f32, perhaps in the kernel that should round it.
    if tensor.dtype == dtypes.bfloat16:
        data = tensor._data() if tensor.numel() else b""
        return np.frombuffer(data, BFLOAT16).reshape(tensor.shape)
    return tensor.numpy()


def realized(*groups: dict[str, Any]) -> list[Tensors]:
    """tinygrad is lazy: it compiles and runs its kernels as the results are read."""
    # Read one at a time, two results would each repeat an assignment that they share.
    if lazy := [it for group in groups for it in group.values() if isinstance(it, Tensor)]:
        Tensor.realize(*lazy)
    return [{name: from_tensor(it) for name, it in group.items()} for group in groups]


def backward(outputs: dict[str, Any], arriving: Tensors, sources: list[Any]) -> list[Any]:
    """The gradient of each source. The outputs must still be lazy, or their history is gone."""
    shares = []
    for name, array in arriving.items():
        # tinygrad would broadcast the two, and so hide a wrong output behind a right gradient.
        if (shape := outputs[name].shape) != array.shape:
            raise Accident(f"output '{name}' has shape {shape}, but {array.shape} arrives there")
        seed = to_buffer(array).reshape(shape)
        with engine_errors():
            shares.append(outputs[name].gradient(*sources, gradient=seed))
    if not shares:
        return [source.zeros_like() for source in sources]
    return [reduce(Tensor.add, parts) for parts in zip(*shares, strict=True)]


def compile_model(path: Path) -> Program:
    with engine_errors():
        runner = OnnxRunner(path)

    def check(inputs: Tensors) -> None:
        if inputs.keys() - runner.graph_inputs.keys():
            raise Unsupported("tinygrad takes an input that has a default for a constant")
        for name, array in inputs.items():
            for symbol, extent in zip(runner.graph_inputs[name].shape, array.shape, strict=False):
                if runner.variable_dims.get(symbol, extent) != extent:
                    raise Unsupported("tinygrad keeps a symbolic extent as the first run binds it")

    def differentiate(
        inputs: Tensors, wanted: list[str], arriving: Tensors
    ) -> tuple[Tensors, Tensors]:
        check(inputs)
        # Equal literals are one node to tinygrad, so each initializer gets a buffer of its own.
        weights = {it: from_tensor(runner.graph_values[it]) for it in wanted if it not in inputs}
        arrays = inputs | weights
        buffers = {name: to_buffer(array) for name, array in arrays.items()}
        tensors = {name: buffers[name].reshape(array.shape) for name, array in arrays.items()}
        runner.graph_values |= {name: tensors.pop(name) for name in weights}
        with engine_errors():
            outputs = runner(tensors)
        flat = backward(outputs, arriving, [buffers[name] for name in wanted])
        with engine_errors():
            shaped = {it: g.reshape(arrays[it].shape) for it, g in zip(wanted, flat, strict=True)}
            results, gradients = realized(outputs, shaped)
        return results, gradients

    return Program(lambda inputs: differentiate(inputs, [], {})[0], differentiate=differentiate)


def main() -> None:
    compiler = os.environ.get("CC", "clang")
    if shutil.which(compiler) is None:
        raise SystemExit(f"tinygrad compiles its kernels with {compiler}, which is not on PATH")
    # An old clang has no bf16, and tinygrad does not ask. It can do without, if it is told to.
    probe = [compiler, "-fsyntax-only", "-x", "c", "-"]
    has_bf16 = subprocess.run(probe, input=b"__bf16 x;", capture_output=True).returncode == 0
    with Context(EMULATED_DTYPES="" if has_bf16 else "bfloat16"):
        serve("tinygrad", version("tinygrad"), compile_model, gradients=True)


if __name__ == "__main__":
    main()
