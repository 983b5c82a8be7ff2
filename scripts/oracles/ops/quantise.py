"""Linear quantisation, in the precision that ONNX prescribes for each step."""

from typing import Any

import ml_dtypes
import numpy as np
from onnx import helper

from ..minifloats import FINFO
from ..node import Node, Result, oracle
from ..tensors import Array, DType, is_float, rounded

# NumPy's own knows nothing of packed integers, and this one has no types.
IINFO: Any = ml_dtypes.iinfo


def spread(node: Node, slot: int) -> Array:
    """A scale or a zero point in f64, arranged to broadcast against the first operand."""
    if not node.has(slot):
        return np.zeros(())
    x = node.input(0)
    values: Array = node.input(slot).astype(np.float64)
    axis, block = node.attrs.get("axis", 1), node.attrs.get("block_size", 0)
    if block:
        return np.asarray(np.take(values, np.arange(x.shape[axis]) // block, axis))
    if values.size == 1:
        return values.reshape(())
    return values.reshape([-1] + [1] * (x.ndim - 1 - axis % x.ndim))


def chosen(node: Node, name: str, default: DType) -> DType:
    code = node.attrs.get(name)
    return helper.tensor_dtype_to_np_dtype(code) if code else default


def quantised(quotient: Array, zero: Array, dtype: DType) -> Result:
    if is_float(dtype):
        largest = float(FINFO(dtype).max)
        return Result(rounded(np.clip(quotient + zero, -largest, largest), dtype))
    limits = IINFO(dtype)
    whole = np.rint(quotient.astype(np.float64)) + zero
    return Result(rounded(np.clip(whole, limits.min, limits.max), dtype))


@oracle("QuantizeLinear")
def quantize(node: Node) -> list[Result]:
    dtype = chosen(node, "output_dtype", node.input(2).dtype if node.has(2) else np.dtype("u1"))
    if is_float(dtype) and not node.attrs.get("saturate", 1):
        raise ValueError("this oracle always saturates")
    precision = chosen(node, "precision", node.input(1).dtype)
    quotient = rounded(node.input(0).astype(np.float64) / spread(node, 1), precision)
    return [quantised(quotient, spread(node, 2), dtype)]


@oracle("DequantizeLinear")
def dequantize(node: Node) -> list[Result]:
    values = (node.input(0).astype(np.float64) - spread(node, 2)) * spread(node, 1)
    return [node.result(values, chosen(node, "output_dtype", node.input(1).dtype))]


@oracle("DynamicQuantizeLinear")
def dynamic_quantize(node: Node) -> list[Result]:
    x, byte = node.input(0), np.dtype("u1")
    low, high = x.min(initial=0), x.max(initial=0)
    scale = np.array((high - low) / np.float32(255) if high > low else 1, np.float32)
    zero = quantised(-low / scale, np.zeros(()), byte)
    return [quantised(x / scale, zero.values, byte), Result(scale), zero]
