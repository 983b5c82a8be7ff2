"""Offers OpenVINO's CPU device to tensorcase.

usage: tensorcase run --backend-cmd 'python adapters/openvino_backend.py [--precision TYPE]'
"""

import argparse
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

# OpenVINO does without its model converter, which is slow to import and sends telemetry.
sys.modules["openvino.tools.ovc"] = None  # type: ignore[assignment]
# ruff: noqa: E402

import onnx
import openvino as ov
from numpy.typing import NDArray

from protocol import BFLOAT16, Accident, Rejected, Run, Tensors, Unsupported, refusals, serve

LACKS = re.compile(
    r"No conversion rule found|must be divisible by the block size"
    r"|output_size must be a 1D input of shape \[2\]|Input element type must be f32"
    r"|Expected a 3D, 4D or 5D tensor|'max_val' should have the same type as 'out_type'"
    r"|Supported primitive descriptors list is empty|REFLECT padding mode requires"
    # Before opset 6, Cast names its dtype by a string.
    r'|Could not convert to: l from string "[A-Z]'
    # Windows over an empty batch, or with an empty result.
    r"|Batch size is zero|larger than the data shape after padding|Provided frame size is"
    r"|Unknown activation function: (?i:affine|elu|hardsigmoid|leakyrelu|scaledtanh|soft|thresh)"
)
FAULTS = re.compile(r"Unsupported approximate attribute")
# An op's check of its own operands and attributes, which may have no word of blame.
VALIDATION = "While validating node '"


@contextmanager
def engine_errors() -> Iterator[None]:
    try:
        with refusals(Exception, lacks=LACKS, faults=FAULTS):
            yield
    except Accident as accident:
        if VALIDATION in str(accident):
            raise Rejected(str(accident.__cause__)) from accident
        raise


def to_tensor(array: NDArray[Any]) -> Any:
    """Given an array, the binding would cast it to the input's dtype without a word."""
    dtype = ov.Type.bf16 if array.dtype == BFLOAT16 else ov.Type(array.dtype)
    tensor = ov.Tensor(dtype, ov.Shape(array.shape))
    tensor.data[...] = array.view(tensor.data.dtype)
    return tensor


def from_tensor(tensor: Any) -> Any:
    # The binding shows a dtype that NumPy lacks as another one: bf16 as f16, the rest as bytes.
    array = tensor.data.copy()
    if tensor.element_type == ov.Type.bf16:
        return array.view(BFLOAT16)
    if ov.Type(array.dtype) != tensor.element_type:
        raise Unsupported(f"an output is {tensor.element_type}, which .npy does not carry")
    return array


def input_name(port: Any, graph: onnx.GraphProto) -> str:
    """An input takes the name of the result of an op that does nothing, such as Dropout."""
    names = {*port.names, port.node.friendly_name}
    for node in reversed(graph.node):
        if node.op_type == "Loop":
            # One that never starts gives back its carried values, which follow two other inputs.
            carried = zip(node.input[2:], node.output, strict=False)
            names.update([first for first, last in carried if last in names])
        elif names.intersection(node.output):
            names.update(node.input[:1])
    (name,) = names.intersection(value.name for value in graph.input)
    return str(name)


def compile_model(path: Path, core: Any, precision: str) -> Run:
    graph = onnx.load(path, load_external_data=False).graph
    defaults = {tensor.name for tensor in graph.initializer}
    settings = {
        "INFERENCE_PRECISION_HINT": precision,
        "INFERENCE_NUM_THREADS": 1,
        # Otherwise it rounds to 8 bits what it multiplies by quantised weights, whatever the hint.
        "DYNAMIC_QUANTIZATION_GROUP_SIZE": 0,
    }
    with engine_errors():
        model = core.read_model(path)
        request = core.compile_model(model, "CPU", settings).create_infer_request()
    names = [value.name for value in graph.input if value.name not in defaults]
    if len(names) != len(model.inputs):
        # Unused inputs are gone, so the rest are found by name.
        names = [input_name(port, graph) for port in model.inputs]

    def run(inputs: Tensors) -> Tensors:
        if defaults & inputs.keys():
            raise Unsupported("OpenVINO takes an input that has a default for a constant")
        tensors = [to_tensor(inputs[name]) for name in names]
        with engine_errors():
            for place, tensor in enumerate(tensors):
                request.set_input_tensor(place, tensor)
            request.infer(share_outputs=True)
        outputs = zip(graph.output, request.output_tensors, strict=True)
        return {output.name: from_tensor(tensor) for output, tensor in outputs}

    return run


def main() -> None:
    parser = argparse.ArgumentParser(description="Offer OpenVINO to tensorcase.")
    parser.add_argument(
        "--precision",
        choices=["f32", "bf16", "f16"],
        default="f32",
        help="the inference precision hint (default: %(default)s, whatever the processor)",
    )
    precision = parser.parse_args().precision
    name = "OpenVINO" if precision == "f32" else f"OpenVINO (precision {precision})"
    core = ov.Core()
    version = ov.__version__.partition("-")[0]
    serve(name, version, lambda model: compile_model(model, core, precision))


if __name__ == "__main__":
    main()
