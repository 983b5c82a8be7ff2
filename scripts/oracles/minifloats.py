"""The floats of eight bits and fewer. ml_dtypes gives their values, and rounding is a search.

The search is in exact fractions, and serves the round modes that ml_dtypes lacks.
"""

from bisect import bisect_left
from fractions import Fraction
from functools import cache
from typing import Any

import ml_dtypes
import numpy as np
from numpy.typing import DTypeLike, NDArray

SIGNED: dict[str, np.dtype[Any]] = {
    "f8e4m3fn": np.dtype(ml_dtypes.float8_e4m3fn),
    "f8e4m3fnuz": np.dtype(ml_dtypes.float8_e4m3fnuz),
    "f8e5m2": np.dtype(ml_dtypes.float8_e5m2),
    "f8e5m2fnuz": np.dtype(ml_dtypes.float8_e5m2fnuz),
    "f6e2m3": np.dtype(ml_dtypes.float6_e2m3fn),
    "f6e3m2": np.dtype(ml_dtypes.float6_e3m2fn),
    "f4e2m1": np.dtype(ml_dtypes.float4_e2m1fn),
}
E8M0: np.dtype[Any] = np.dtype(ml_dtypes.float8_e8m0fnu)
MINIFLOATS = SIGNED | {"f8e8m0": E8M0}

# NumPy's own knows nothing of these or of bf16, and this one has no types.
FINFO: Any = ml_dtypes.finfo


def patterns(dtype: np.dtype[Any]) -> NDArray[Any]:
    return np.arange(1 << FINFO(dtype).bits, dtype=np.uint8).view(dtype)


@cache
def magnitudes(dtype: np.dtype[Any]) -> list[Fraction]:
    """The finite values without a sign. They ascend, and the index of each is its bit pattern."""
    values = patterns(dtype).astype(np.float64)
    return [Fraction(value) for value in values[np.isfinite(values) & ~np.signbit(values)]]


def narrowed(values: NDArray[Any], dtype: np.dtype[Any], mode: str = "even") -> NDArray[Any]:
    """Rounds once: to nearest `even`, or by one of Cast's round modes. The values are in range."""
    steps = magnitudes(dtype)

    def chosen(value: Any) -> float:
        size = abs(Fraction(*value.as_integer_ratio()))
        if not steps[0] <= size <= steps[-1]:
            raise ValueError(f"{value} is outside the range of {dtype}")
        above = bisect_left(steps, size)
        if steps[above] == size:
            return float(size)
        past_tie = size - (steps[above - 1] + steps[above]) / 2
        goes_up = {
            "up": True,
            "down": False,
            "nearest": past_tie >= 0,
            "even": past_tie > 0 or (past_tie == 0 and above % 2 == 0),
        }
        return float(steps[above if goes_up[mode] else above - 1])

    sizes = np.array([chosen(value) for value in values.flat]).reshape(values.shape)
    return np.asarray(np.where(np.signbit(values), -sizes, sizes).astype(dtype))


def ties(dtype: np.dtype[Any], wide: DTypeLike) -> NDArray[Any]:
    """Each place where the rounding to `dtype` changes, with its neighbours in `wide`."""
    steps = np.array(magnitudes(dtype), wide)
    # The least f8e8m0 is subnormal in f32, which would shut out engines that flush those.
    steps = steps[1:] if dtype == E8M0 else steps
    low, high = steps[:-1], steps[1:]
    tie = low + (high - low) / 2
    around = [low, np.nextafter(tie, low), tie, np.nextafter(tie, high)]
    if dtype == E8M0:
        around = [low, np.nextafter(low, high), *around[1:], np.nextafter(high, low)]
    sizes = np.append(np.stack(around, axis=1), steps[-1])
    return sizes if dtype == E8M0 else np.append(sizes, -sizes)
