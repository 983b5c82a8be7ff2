"""What an oracle is given and what it returns."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from .minifloats import FINFO
from .tensors import WIDE, Array, DType, is_float, rounded, widened


@dataclass
class Result:
    values: Array
    # How far each element may be from its value in a correct backend, if the oracle can say.
    atol: Array | None = None


@dataclass
class Node:
    op: str
    opset: int
    # None for an optional input that is left out.
    inputs: list[Array | None]
    # Floats are rounded to f32, as in a model file. A dtype is ONNX's code.
    attrs: dict[str, Any]
    output_count: int

    def has(self, slot: int) -> bool:
        return slot < len(self.inputs) and self.inputs[slot] is not None

    def input(self, slot: int) -> Array:
        array = self.inputs[slot]
        assert array is not None
        return array

    def wide(self, slot: int) -> Array:
        """An operand as long doubles, or as Python's integers."""
        return widened(self.input(slot))

    def result(self, values: Any, dtype: DType | None = None, error: Any = None) -> Result:
        """Rounds once to `dtype`, by default the first operand's.

        `error` bounds what a correct kernel's arithmetic can lose, in units of its roundoff: for a
        sum of n terms, n times the sum of their magnitudes. f16 and bf16 may compute in f32. The
        final rounding is added here.
        """
        dtype = self.input(0).dtype if dtype is None else dtype
        if dtype == WIDE:
            return Result(np.asarray(values, WIDE))
        exact = rounded(values, dtype)
        if error is None:
            return Result(exact)
        if not is_float(dtype):
            return Result(exact, np.zeros(exact.shape, np.float32))
        working: DType = np.dtype(np.float64 if dtype.itemsize == 8 else np.float32)
        own = FINFO(dtype)
        atol = np.asarray(error, np.longdouble) * np.finfo(working).epsneg
        atol = atol + np.abs(widened(exact)) * float(own.eps) + float(own.smallest_subnormal)
        # NaN and the infinities match only themselves, whatever the allowance.
        atol = np.where(atol <= np.finfo(working).max, atol, 0)
        # Eight bits are plenty for a bound, and keep its bytes the same on every processor.
        fraction, exponent = np.frexp(atol)
        return Result(exact, rounded(np.ldexp(np.ceil(fraction * 256) / 256, exponent), working))


Oracle = Callable[[Node], Sequence[Result]]
ORACLES: dict[str, Oracle] = {}


def oracle(*ops: str) -> Callable[[Oracle], Oracle]:
    """Registers a function as the source of expected values for these ops."""

    def register(function: Oracle) -> Oracle:
        for op in ops:
            if ORACLES.setdefault(op, function) is not function:
                raise ValueError(f"{op} has two oracles")
        return function

    return register
