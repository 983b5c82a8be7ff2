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
from typing import Any, NamedTuple

# onnxruntime sends telemetry unless this is set before it starts.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

import numpy as np
import onnxruntime as ort
from numpy.typing import NDArray
from onnxruntime.capi import onnxruntime_pybind11_state as errors

from protocol import (
    Description,
    Program,
    Rejected,
    Unsupported,
    Values,
    claim_streams,
    dtype_name,
    numpy_dtype,
    refusal,
    refusals,
    serve,
)

Rewrite = Callable[[Any], Any]


class RawType(NamedTuple):
    """A type that onnxruntime does not convert to or from NumPy, so it travels as bytes."""

    onnx_name: str
    onnx_number: int
    bits: int


RAW_TYPES = {
    "bf16": RawType("bfloat16", 16, 16),
    "f8e4m3fn": RawType("float8e4m3fn", 17, 8),
    "f8e4m3fnuz": RawType("float8e4m3fnuz", 18, 8),
    "f8e5m2": RawType("float8e5m2", 19, 8),
    "f8e5m2fnuz": RawType("float8e5m2fnuz", 20, 8),
    "u4": RawType("uint4", 21, 4),
    "i4": RawType("int4", 22, 4),
    "f4e2m1": RawType("float4e2m1", 23, 4),
    "f8e8m0": RawType("float8e8m0", 24, 8),
    "u2": RawType("uint2", 25, 2),
    "i2": RawType("int2", 26, 2),
}
DTYPES = [*(name for name in RAW_TYPES if name != "bf16"), "string", "seq", "optional"]
LEVELS = {
    "none": ort.GraphOptimizationLevel.ORT_DISABLE_ALL,
    "basic": ort.GraphOptimizationLevel.ORT_ENABLE_BASIC,
    "extended": ort.GraphOptimizationLevel.ORT_ENABLE_EXTENDED,
    "all": ort.GraphOptimizationLevel.ORT_ENABLE_ALL,
}
REFUSALS = (errors.Fail, errors.InvalidArgument, errors.InvalidGraph, errors.RuntimeException)
FATAL_ONLY = 4
# Restrictions of a kernel, worded as if the model were wrong.
RESTRICTIONS = re.compile(
    r"size_ % 2 == 1|LRN node.*NumDimensions\(\) == 4|Pad reflect: .* exceeds maximum"
    r"|Mat[Mm]ul\w* : input1? zero point must be a scalar|Tensor type mismatch\. T !="
    # With no kernel for a dtype, it tries the op's function body, which may not allow that dtype.
    r"|Type Error: Type '\S+' of input parameter \(_inlfunc_"
    r"|is not currently registered or supported|float8 should have no zero point"
    # StringNormalizer wants a locale that the system may lack.
    r"|Failed to construct locale"
)
# Faults of a model, worded as a missing feature, as a bare assertion or with no word of blame.
FAULTS = re.compile(
    r"Unsupported approximation_algorithm|nearest_mode:\[|must have a last dimension of 1 \(real\)"
    r"|(p_ == 1 \|\| p_ == 2|size_ > 0|allowed_directions\.end\(\)) was false"
    r"|Unknown AutoPadType|has both 'auto_pad' and 'pads'|Constant node: .*has no data attributes"
    r"|Ensure that the dft size is smaller|Status Message: sto(d|ll|ull)$"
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
    except RuntimeError as error:
        if "TensorSeq: tensor to be added has a different data type" in str(error):
            raise Rejected(str(error)) from error
        raise


def raw_dtype(onnx_type: str) -> str | None:
    """Which of `RAW_TYPES` a type such as `optional(tensor(int4))` holds, if any."""
    return next(
        (name for name, raw in RAW_TYPES.items() if f"({raw.onnx_name})" in onnx_type), None
    )


def is_raw(value: object) -> bool:
    return isinstance(value, np.ndarray) and dtype_name(value.dtype) in RAW_TYPES


def packed(array: NDArray[Any], bits: int) -> bytes:
    """As ONNX packs elements of under a byte: the first in the lowest bits."""
    rows = np.unpackbits(array.reshape(-1, 1).view(np.uint8), axis=1, count=bits, bitorder="little")
    return np.packbits(rows, bitorder="little").tobytes()


def unpacked(data: bytes, bits: int, count: int) -> bytes:
    stream = np.unpackbits(np.frombuffer(data, np.uint8), count=count * bits, bitorder="little")
    return np.packbits(stream.reshape(count, bits), axis=1, bitorder="little").tobytes()


def raw_value(array: NDArray[Any], dtype: str) -> Any:
    raw = RAW_TYPES[dtype]
    lacking = Unsupported(f"onnxruntime {ort.__version__} cannot be fed {dtype} from Python")
    # Releases without this take no ONNX type by its number.
    if not hasattr(ort.OrtValue, "ortvalue_from_numpy_with_onnx_type"):
        raise lacking
    try:
        value = ort.OrtValue.ortvalue_from_shape_and_type(array.shape, raw.onnx_number)
    except RuntimeError as error:
        raise lacking from error
    if data := packed(array, raw.bits) if raw.bits < 8 else array.tobytes():
        ctypes.memmove(value.data_ptr(), data, len(data))
    return value


def string_value(array: NDArray[Any]) -> Any:
    """Python cannot make an OrtValue of strings, but a model can."""
    try:
        from onnx import TensorProto, ValueInfoProto, helper
    except ImportError as error:
        raise Unsupported("feeding strings to this model needs the onnx package") from error
    texts = [text.encode() for text in array.flat]
    tensor = TensorProto(data_type=TensorProto.STRING, dims=array.shape, string_data=texts)
    node = helper.make_node("Constant", [], ["y"], value=tensor)
    graph = helper.make_graph([node], "strings", [], [ValueInfoProto(name="y")])
    model = helper.make_model(graph, ir_version=7, opset_imports=[helper.make_opsetid("", 13)])
    return start_session(model.SerializeToString(), "none").run_with_ort_values(["y"], {})[0]


def to_value(array: object) -> Any:
    if not isinstance(array, np.ndarray):
        raise Unsupported(
            "Python cannot feed a sequence or an empty optional "
            "to a model whose outputs NumPy lacks a type for"
        )
    dtype = dtype_name(array.dtype)
    if dtype in RAW_TYPES:
        return raw_value(array, dtype)
    return string_value(array) if dtype == "string" else ort.OrtValue.ortvalue_from_numpy(array)


def from_value(value: Any) -> Any:
    if not value.has_value():
        return None
    if not value.is_tensor():
        raise Unsupported(
            f"Python cannot read a {value.data_type()} among outputs that NumPy lacks"
        )
    dtype = raw_dtype(value.data_type())
    if dtype is None:
        return value.numpy().copy()
    count, bits = math.prod(value.shape()), RAW_TYPES[dtype].bits
    data = ctypes.string_at(value.data_ptr(), (count * bits + 7) // 8) if count else b""
    data = unpacked(data, bits, count) if bits < 8 else data
    return np.frombuffer(data, numpy_dtype(dtype)).reshape(value.shape())


def check_can_feed(value: object, declared: str) -> None:
    """Stop what the Python binding would garble before the engine could judge it."""
    if value is None and not declared.startswith("optional("):
        raise Unsupported(f"Python cannot feed an empty optional to a {declared}")
    if isinstance(value, list) and "seq(" not in declared:
        raise Unsupported(f"Python cannot feed a sequence to a {declared}: it would be stacked")
    if isinstance(value, list) and any(map(is_raw, value)):
        raise Unsupported(f"Python cannot feed onnxruntime a sequence of {value[0].dtype}")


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
    declared = {value.name: value.type for value in session.get_inputs()}
    gives_raw = any(raw_dtype(output.type) for output in session.get_outputs())

    def run(inputs: Values) -> Values:
        for name, value in inputs.items():
            if name in declared:
                check_can_feed(value, declared[name])
        # Only this way gives raw types back, and it takes nothing but OrtValues.
        if gives_raw:
            fed = {name: to_value(value) for name, value in inputs.items()}
            with engine_errors():
                values = session.run_with_ort_values(names, fed)
            outputs = [from_value(value) for value in values]
        else:
            fed = {name: to_value(it) if is_raw(it) else it for name, it in inputs.items()}
            with engine_errors():
                outputs = session.run(names, fed)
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
    serve(name, ort.__version__, lambda model: compile_model(model, level, rewrite), DTYPES)


if __name__ == "__main__":
    main()
