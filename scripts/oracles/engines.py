"""The oracle for an op that has no formula here: two outside engines, which must agree.

onnx.reference gives the values, computed in f64, and onnxruntime confirms them. Each has known
faults, so neither is trusted alone.
"""

import os
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

# onnxruntime sends telemetry unless this is set before it starts.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

import numpy as np
import onnx
import onnxruntime
from onnx import helper, numpy_helper
from onnx.reference import ReferenceEvaluator

from .node import Node, Result
from .tensors import DTYPES, Array, DType, is_float, rounded

F32, F64 = DTYPES["f32"], DTYPES["f64"]
# onnxruntime confirms in f32, so this only has to tell the same formula from another one.
AGREEMENT = 2e-4
# NumPy's last bits depend on the processor. Computed f64 results keep only this many.
F64_BITS = 36
ANSWERS: dict[tuple[Any, ...], list[Result]] = {}


def schema(node: Node) -> onnx.defs.OpSchema:
    domain, _, op = node.op.rpartition(".")
    return onnx.defs.get_schema(op, node.opset, domain)


def model(node: Node, inputs: list[Array | None]) -> onnx.ModelProto:
    domain, _, op = node.op.rpartition(".")
    names = [f"x{slot}" if array is not None else "" for slot, array in enumerate(inputs)]
    outputs = [f"y{slot}" for slot in range(node.output_count)]
    made = helper.make_node(op, names, outputs, domain=domain)
    for name, value in node.attrs.items():
        value = numpy_helper.from_array(value) if isinstance(value, np.ndarray) else value
        declared: Any = schema(node).attributes[name].type
        kind: Any = int(declared)
        made.attribute.append(helper.make_attribute(name, value, attr_type=kind))
    fed = [
        helper.make_tensor_value_info(name, helper.np_dtype_to_tensor_dtype(x.dtype), x.shape)
        for name, x in zip(names, inputs, strict=True)
        if x is not None
    ]
    results = [helper.make_empty_tensor_value_info(name) for name in outputs]
    graph = helper.make_graph([made], "node", fed, results)
    opsets = [helper.make_opsetid(*pair) for pair in ({"": 21} | {domain: node.opset}).items()]
    return helper.make_model(graph, opset_imports=opsets, ir_version=10)


def feeds(inputs: list[Array | None]) -> dict[str, Array]:
    return {f"x{slot}": array for slot, array in enumerate(inputs) if array is not None}


def recast(node: Node, choose: Callable[[DType], DType]) -> list[Array | None]:
    """The operands, each in the dtype that `choose` gives for its own where the op allows that."""
    slots = schema(node).inputs
    inputs: list[Array | None] = []
    for position, array in enumerate(node.inputs):
        if array is not None:
            dtype = choose(array.dtype)
            name = onnx.TensorProto.DataType.Name(helper.np_dtype_to_tensor_dtype(dtype)).lower()
            if f"tensor({name})" in slots[min(position, len(slots) - 1)].types:
                array = array.astype(dtype)
        inputs.append(array)
    return inputs


def by_reference(node: Node) -> list[Array]:
    inputs = recast(node, lambda dtype: F64 if is_float(dtype) else dtype)
    outputs = ReferenceEvaluator(model(node, inputs)).run(None, feeds(inputs))
    return [np.asarray(output) for output in outputs]


def stand_ins(node: Node) -> Iterator[list[Array | None]]:
    """onnxruntime lacks kernels for many dtypes, so wider ones are tried in their place."""
    first = node.input(0).dtype if node.has(0) else F32
    for floats in [F64, F32] if first == F64 else [F32]:
        for data in [first] if is_float(first) else [first, np.dtype("i8"), np.dtype("i4"), F32]:
            yield recast(node, partial(stand_in, floats=floats, others={first: data}))


def stand_in(dtype: DType, floats: DType, others: dict[DType, DType]) -> DType:
    return floats if is_float(dtype) else others.get(dtype, dtype)


def by_runtime(node: Node) -> list[Array]:
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 4
    options.intra_op_num_threads = 1
    problem: Exception | None = None
    for inputs in stand_ins(node):
        try:
            session = onnxruntime.InferenceSession(model(node, inputs).SerializeToString(), options)
            return list(session.run(None, feeds(inputs)))
        except Exception as error:  # onnxruntime's errors share no narrower base.
            problem = error
    raise ValueError(f"onnxruntime cannot confirm {node.op}; write an oracle for it: {problem}")


def confirm(node: Node, results: list[Result], outputs: list[Array]) -> None:
    """Fails unless an engine's outputs agree with the results."""
    for slot, (result, output) in enumerate(zip(results, outputs, strict=False)):
        ours, theirs = result.values, rounded(output, result.values.dtype)
        agree = ours.shape == theirs.shape
        if agree and is_float(ours.dtype):
            closeness = {2: 2**-7}.get(ours.itemsize, AGREEMENT)
            a, b = ours.astype(F64), theirs.astype(F64)
            floor = closeness * np.abs(a[np.isfinite(a)]).max(initial=0) / 8
            agree = np.allclose(a, b, rtol=closeness, atol=floor, equal_nan=True)
        elif agree:
            agree = np.array_equal(ours, theirs)
        if not agree:
            raise ValueError(f"two sources differ on output {slot} of {node.op}:\n{ours}\n{theirs}")


def output_dtypes(node: Node) -> list[DType | None]:
    inferred = onnx.shape_inference.infer_shapes(model(node, node.inputs))
    codes = [output.type.tensor_type.elem_type for output in inferred.graph.output]
    return [helper.tensor_dtype_to_np_dtype(code) if code else None for code in codes]


def steadied(node: Node, values: Array) -> Array:
    """Drops the unsteady bits of f64 results, but for elements that are only copies of operands."""
    if values.dtype != F64:
        return values
    fraction, exponent = np.frexp(values)
    steady = np.ldexp(np.round(fraction * 2.0**F64_BITS) / 2.0**F64_BITS, exponent)
    operands = [x.astype(F64).ravel() for x in node.inputs if x is not None and is_float(x.dtype)]
    return np.where(np.isin(values, np.concatenate([np.empty(0), *operands])), values, steady)


def agreed(node: Node) -> list[Result]:
    """The variants of a case share most of their nodes, so each answer is kept."""
    arrays = [*node.inputs, *node.attrs.values()]
    contents = [(x.dtype, x.shape, x.tobytes()) for x in arrays if isinstance(x, np.ndarray)]
    slots = [x is None for x in node.inputs]
    key = (node.op, node.opset, node.output_count, repr(node.attrs), *slots, *contents)
    if key not in ANSWERS:
        ANSWERS[key] = by_both(node)
    return ANSWERS[key]


def by_both(node: Node) -> list[Result]:
    results = []
    for values, dtype in zip(by_reference(node), output_dtypes(node), strict=True):
        if dtype is None:
            dtype = node.input(0).dtype if is_float(values.dtype) else values.dtype
        results.append(Result(rounded(steadied(node, values) if dtype == F64 else values, dtype)))
    confirm(node, results, by_runtime(node))
    return results
