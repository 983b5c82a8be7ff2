"""The case format's tensors as NumPy arrays, and rounding once to a dtype."""

import math
from collections.abc import Sequence
from typing import Any

import ml_dtypes
import numpy as np
from numpy.typing import DTypeLike, NDArray

from .minifloats import FINFO, MINIFLOATS, narrowed
from .variants import Tree

Array = NDArray[Any]
DType = np.dtype[Any]

BF16: DType = np.dtype(ml_dtypes.bfloat16)
# No case has this dtype. An oracle that is given it does not round its result.
WIDE: DType = np.dtype(np.longdouble)
DTYPES: dict[str, DType] = {
    "bool": np.dtype(bool),
    "bf16": BF16,
    **{f"{kind}{8 * size}": np.dtype(f"{kind}{size}") for kind in "iu" for size in (1, 2, 4, 8)},
    **{f"f{8 * size}": np.dtype(f"f{size}") for size in (2, 4, 8)},
    **MINIFLOATS,
    "i4": np.dtype(ml_dtypes.int4),
    "u4": np.dtype(ml_dtypes.uint4),
    "i2": np.dtype(ml_dtypes.int2),
    "u2": np.dtype(ml_dtypes.uint2),
}


def is_float(dtype: DType) -> bool:
    return dtype == BF16 or dtype.kind == "f" or dtype in MINIFLOATS.values()


def widened(array: Array) -> Array:
    """Floats as long doubles, and all else as Python's integers, which never overflow."""
    if array.dtype == WIDE:
        return array.copy()
    if is_float(array.dtype):
        return array.astype(np.float64).astype(np.longdouble)
    return array.astype(np.uint8 if array.dtype == bool else array.dtype).astype(object)


def to_odd(values: Array, dtype: DTypeLike) -> Array:
    """Truncates and sets the last bit if that lost anything, so that rounding again is harmless."""
    nearest: Array = values.astype(dtype).reshape(-1)
    wide = values.reshape(-1)
    bits = nearest.view(f"u{nearest.itemsize}")
    inexact = (nearest != wide) & ~np.isnan(wide)
    bits[inexact & (np.abs(nearest) > np.abs(wide))] -= 1
    bits[inexact] |= 1
    return nearest.reshape(values.shape)


def rounded(values: Any, dtype: DType) -> Array:
    """Floats round once, to nearest even. Integers wrap."""
    array = np.asarray(values)
    if dtype in MINIFLOATS.values():
        return narrowed(array.astype(np.longdouble), dtype)
    if is_float(dtype):
        wide = (array.astype(np.float32) if array.dtype == BF16 else array).astype(np.longdouble)
        # One NaN, whichever the processor made.
        wide = np.where(np.isnan(wide), np.longdouble("nan"), wide)
        return (to_odd(wide, np.float32) if dtype.itemsize == 2 else wide).astype(dtype)
    if dtype.kind == "b":
        return array.astype(bool)
    wrapped = [int(value) % (1 << 64) for value in array.flat]
    return np.array(wrapped, np.uint64).astype(dtype).reshape(array.shape)


def random(dtype: DTypeLike, shape: Sequence[int], seed: int, low: float, high: float) -> Array:
    """The case format's `random` tensor: SplitMix64, one draw per element."""
    steps = np.arange(1, math.prod(shape) + 1, dtype=np.uint64)
    z = np.uint64(seed) + steps * np.uint64(0x9E3779B97F4A7C15)
    z = (z ^ (z >> 30)) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> 27)) * np.uint64(0x94D049BB133111EB)
    z ^= z >> 31
    draws, dtype = low + (high - low) * ((z >> 11) / 2.0**53), np.dtype(dtype)
    if not is_float(dtype):
        whole = [min(math.floor(draw), math.ceil(high) - 1) for draw in draws]
        return rounded(np.array(whole, object), dtype).reshape(shape)
    values = rounded(draws, dtype)
    below = np.nextafter(values, np.array(FINFO(dtype).min, dtype))
    return np.where(values.astype(np.float64) < high, values, below).reshape(shape)


def to_float(text: str) -> float:
    text = text.lower().replace(".nan", "nan").replace(".inf", "inf")
    return float(int(text, 16)) if "x" in text else float(text)


def to_int(text: str) -> int:
    if text.lower() in ("true", "false"):
        return int(text.lower() == "true")
    return int(float(text)) if "x" not in text and set(text) & set(".eE") else int(text, 0)


def tensor(tree: Tree) -> Array:
    dtype = DTYPES[tree["dtype"]]
    shape = [int(extent) for extent in tree["shape"]] if "shape" in tree else None
    if "random" in tree:
        given = {"low": "0", "high": "2" if dtype.kind == "b" else "1"} | tree["random"]
        low, high = to_float(given["low"]), to_float(given["high"])
        return random(dtype, shape or [], to_int(given["seed"]), low, high)
    form = next(key for key in ("data", "fill", "bits") if key in tree)
    texts = np.array(tree[form], object)
    read = to_float if is_float(dtype) and form != "bits" else to_int
    numbers = np.array([read(text) for text in texts.flat], object).reshape(texts.shape)
    if form == "bits":
        values = numbers.astype(f"u{dtype.itemsize}").view(dtype)
    else:
        values = rounded(numbers, dtype)
    if shape is None:
        return values
    return np.full(shape, values, dtype) if form == "fill" else values.reshape(shape)
