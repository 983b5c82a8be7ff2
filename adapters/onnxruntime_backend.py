"""Offers onnxruntime's CPU provider to tensorcase.

usage: tensorcase run --backend-cmd 'python adapters/onnxruntime_backend.py [OPTIONS]'

It needs onnxruntime 1.16 or later.
"""

import argparse
import ctypes
import functools
import math
import os
import pkgutil
import re
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

# onnxruntime sends telemetry unless this is set before it starts.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

import numpy as np
import onnxruntime as ort
from numpy.typing import NDArray
from onnxruntime.capi import onnxruntime_pybind11_state as errors

from protocol import (
    BFLOAT16,
    Description,
    Program,
    Rejected,
    Tensors,
    Unsupported,
    claim_streams,
    refusal,
    refusals,
    serve,
)

Rewrite = Callable[[Any], Any]

LEVELS = {
    "none": ort.GraphOptimizationLevel.ORT_DISABLE_ALL,
    "basic": ort.GraphOptimizationLevel.ORT_ENABLE_BASIC,
    "extended": ort.GraphOptimizationLevel.ORT_ENABLE_EXTENDED,
    "all": ort.GraphOptimizationLevel.ORT_ENABLE_ALL,
}
REFUSALS = (errors.Fail, errors.InvalidArgument, errors.InvalidGraph, errors.RuntimeException)
ONNX_BFLOAT16 = 16
BFLOAT16_TENSOR = "tensor(bfloat16)"
FATAL_ONLY = 4
# Restrictions of a kernel, worded as if the model were wrong.
RESTRICTIONS = re.compile(
    r"size_ % 2 == 1|LRN node.*NumDimensions\(\) == 4|Pad reflect: .* exceeds maximum"
    r"|Mat[Mm]ul\w* : input1? zero point must be a scalar|Tensor type mismatch\. T !="
    # With no kernel for a dtype, it tries the op's function body, which may not allow that dtype.
    r"|Type Error: Type '\S+' of input parameter \(_inlfunc_"
)
# Faults of a model, worded as a missing feature, as a bare assertion or with no word of blame.
FAULTS = re.compile(
    r"Unsupported approximation_algorithm|nearest_mode:\[|must have a last dimension of 1 \(real\)"
    r"|(p_ == 1 \|\| p_ == 2|size_ > 0|allowed_directions\.end\(\)) was false"
    r"|Unknown AutoPadType|has both 'auto_pad' and 'pads'|Constant node: .*has no data attributes"
    r"|Ensure that the dft size is smaller"
)


@contextmanager
def engine_errors() -> Iterator[None]:
    try:
        yield
    except REFUSALS as error:
        if RESTRICTIONS.search(str(error)):
            raise Unsupported(str(error)) from error
        if FAULTS.search(str(error)):
            raise Rejected(str(error)) from error
        # A kernel that lacks a dtype, or an opset that is too new, is a plain `Fail` too.
        raise refusal(error) from error
    except errors.NotImplemented as error:
        raise Unsupported(str(error)) from error
    except ValueError as error:
        if str(error).startswith("Required inputs"):
            raise Rejected(str(error)) from error
        raise


def to_value(array: NDArray[Any]) -> Any:
    if array.dtype == BFLOAT16:
        if not hasattr(ort.OrtValue, "ortvalue_from_numpy_with_onnx_type"):
            raise Unsupported(f"onnxruntime {ort.__version__} cannot be fed bf16 from Python")
        bits = array.view(np.uint16)
        return ort.OrtValue.ortvalue_from_numpy_with_onnx_type(bits, ONNX_BFLOAT16)
    return ort.OrtValue.ortvalue_from_numpy(array)


def from_value(value: Any) -> Any:
    if not value.is_tensor():
        raise Unsupported(f"an output is a {value.data_type()}, not a tensor")
    if value.data_type() != BFLOAT16_TENSOR:
        return value.numpy().copy()
    size = math.prod(value.shape()) * BFLOAT16.itemsize
    data = ctypes.string_at(value.data_ptr(), size) if size else b""
    return np.frombuffer(data, BFLOAT16).reshape(value.shape())


def rewritten(path: Path, rewrite: Rewrite) -> bytes:
    import onnx  # A plain run does without it.

    model = onnx.load(path)
    with refusals(Exception):
        result = rewrite(model)
    # Some give the model with a verdict of their own, and some change it in place.
    result = result[0] if isinstance(result, tuple) else result
    return bytes((model if result is None else result).SerializeToString())


def start_session(model: Path | bytes, level: str | None, save_as: Path | None = None) -> Any:
    options = ort.SessionOptions()
    # tensorcase starts one adapter per job, and shows an error's text itself.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = FATAL_ONLY
    if level is not None:
        options.graph_optimization_level = LEVELS[level]
    if save_as is not None:
        options.optimized_model_filepath = str(save_as)
    with engine_errors():
        return ort.InferenceSession(model, options, providers=["CPUExecutionProvider"])


def op_names(graph: Any) -> Iterator[str]:
    for node in graph.node:
        yield node.op_type if node.domain in ("", "ai.onnx") else f"{node.domain}.{node.op_type}"
        for attribute in node.attribute:
            for subgraph in (attribute.g, *attribute.graphs):
                yield from op_names(subgraph)


def describe(model: Path | bytes, level: str | None) -> Description:
    try:
        import onnx
    except ImportError:
        return {}
    # A session shows its graph only by saving it as it starts, so this takes a second one.
    with tempfile.TemporaryDirectory() as directory:
        optimised = Path(directory, "optimised.onnx")
        start_session(model, level, optimised)
        return {"ops": Counter(op_names(onnx.load(optimised, load_external_data=False).graph))}


def compile_model(path: Path, level: str | None, rewrite: Rewrite | None) -> Program:
    model = path if rewrite is None else rewritten(path, rewrite)
    session = start_session(model, level)
    names = [output.name for output in session.get_outputs()]
    gives_bf16 = any(output.type == BFLOAT16_TENSOR for output in session.get_outputs())

    def run(inputs: Tensors) -> Tensors:
        # onnxruntime's conversions to and from NumPy lack bf16.
        if gives_bf16 or any(array.dtype == BFLOAT16 for array in inputs.values()):
            fed = {name: to_value(array) for name, array in inputs.items()}
            with engine_errors():
                values = session.run_with_ort_values(names, fed)
            outputs = [from_value(value) for value in values]
        else:
            with engine_errors():
                outputs = session.run(names, inputs)
        return dict(zip(names, outputs, strict=True))

    return Program(run, functools.cache(lambda: describe(model, level)))


def main() -> None:
    parser = argparse.ArgumentParser(description="Offer onnxruntime to tensorcase.")
    parser.add_argument("--optimise", "--optimize", choices=LEVELS, help="default: onnxruntime's")
    parser.add_argument("--rewrite", metavar="MODULE:FUNCTION", help="give it each model first")
    arguments = parser.parse_args()
    level, rewrite = arguments.optimise, None
    name = "onnxruntime" if level is None else f"onnxruntime (optimise {level})"
    if arguments.rewrite:
        claim_streams()
        sys.path.insert(0, os.getcwd())
        rewrite, name = pkgutil.resolve_name(arguments.rewrite), f"{arguments.rewrite} on {name}"
    serve(name, ort.__version__, lambda model: compile_model(model, level, rewrite))


if __name__ == "__main__":
    main()
