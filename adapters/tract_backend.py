"""Offers tract to tensorcase.

usage: tensorcase run --backend-cmd 'python adapters/tract_backend.py'
"""

import os
import re
import signal
import sys
from functools import partial
from pathlib import Path
from typing import Any

# With a backtrace in each error, the names of tract's functions would be read as its message.
os.environ["RUST_BACKTRACE"] = os.environ["RUST_LIB_BACKTRACE"] = "0"

import onnx
import tract

from protocol import BFLOAT16, Run, Tensors, Unsupported, refusals, serve

LACKS = re.compile(
    r"(?s)(Bool|U32|U64) is not a number|eval in-place not defined|can not be typed"
    r"|Gemm ToTypedTranslator.*No super type|Mask must be floating point"
    r"|a_rank > 1 \|\| b_rank > 1|BatchNorm\s+Caused by:\s+Wrong number of outputs"
    # Dtypes that it lacks, or that an op does.
    r"|unknown ONNX TensorProto\.DataType"
    r"|((?i:quantizeLinear)|QLinearMatMul).*inputs\[1\]\.datum_type == F32"
    r"|(?i:quantizeLinear) ToTypedTranslator.*tensor is [IU]16, accessed as"
    r"|STFT.*Impossible to unify I32 with I64|Random\s.*tensor is F16, accessed as F32"
    r"|EinSumMatMul.*suitable\.len\(\) > 0"
    # Demands for a constant.
    r"|to be determined|only if stride is a const|Neither sizes nor scales.*None, sizes: None"
    r"|inputs to be constants|ToTypedTranslator.*Undetermined symbol|square of symbols"
    # An output that it leaves as a formula in the extents, which the binding cannot work out.
    r"|^Undetermined symbol in expression"
)
FAULTS = re.compile(
    r"(?s)Failed analyse.*No super type for|Clashing resolution for expression"
    r"|Unknown scatter reduction|but input only has \d+ dims"
)
# A kernel that reads a tensor as the wrong dtype, worded as if the model were wrong.
SLIPS = re.compile(r"Tensor datum type error")

engine_errors = partial(refusals, tract.TractError, lacks=LACKS, faults=FAULTS, slips=SLIPS)


def to_array(tensor: Any) -> Any:
    try:
        return tensor.to_numpy()
    except tract.TractError as error:
        if "TDim" not in str(error):
            raise
    # tract keeps an i64 that may be an extent in a type of its own, which the binding lacks.
    return tensor.convert_to(tract.DatumType.I64).to_numpy()


def fact(value: onnx.ValueInfoProto) -> str:
    """Spell a type as tract does: `n,3,f32`."""
    tensor = value.type.tensor_type
    dtype = onnx.helper.tensor_dtype_to_np_dtype(tensor.elem_type)
    extents = [str(getattr(dim, dim.WhichOneof("value") or "", "?")) for dim in tensor.shape.dim]
    name = "bool" if dtype.kind == "b" else f"{dtype.kind}{dtype.itemsize * 8}"
    return ",".join([*extents, name])


def compile_model(path: Path) -> Run:
    graph = onnx.load(path, load_external_data=False).graph
    defaults = {tensor.name for tensor in graph.initializer}
    # tract goes by position, and may rename an input or an output as it optimises.
    fed = [value for value in graph.input if value.name not in defaults]
    with engine_errors():
        model = tract.onnx().load(path)
        # Loading forgets the types of the outputs, and so that of an input that is one.
        for place, value in enumerate(fed):
            if any(output.name == value.name for output in graph.output):
                model.set_input_fact(place, fact(value))
        runnable = model.into_model().into_runnable()

    def run(inputs: Tensors) -> Tensors:
        if defaults & inputs.keys():
            raise Unsupported("tract takes an input that has a default for a constant")
        if any(array.dtype == BFLOAT16 for array in inputs.values()):
            raise Unsupported("tract has no bf16")
        with engine_errors():
            values = runnable.run([inputs[value.name] for value in fed])
            outputs = zip(graph.output, values, strict=True)
            return {output.name: to_array(value) for output, value in outputs}

    return run


def drop_backtraces() -> None:
    """Go on in a child, while this process passes on its standard error and ends as it does.

    A panic in tract aborts, and Rust then prints a full backtrace whatever RUST_BACKTRACE says.
    """
    reader, writer = os.pipe()
    child = os.fork()
    if child == 0:
        os.dup2(writer, 2)
        return
    os.close(writer)
    with open(reader, "rb") as lines:
        for line in lines:
            if not re.match(rb"stack backtrace:| +\d+: +0x| {8,}at ", line):
                os.write(2, line)
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    if status < 0:
        signal.raise_signal(-status)
    sys.exit(status)


if __name__ == "__main__":
    if hasattr(os, "fork"):
        drop_backtraces()
    serve("tract", tract.version(), compile_model)
