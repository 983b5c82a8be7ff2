"""Elementwise ops whose result is exact, or is one correctly rounded IEEE operation."""

import functools
import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from onnx import helper

from ..node import Node, Result, oracle
from ..tensors import WIDE, Array, is_float, rounded, widened


def operands(node: Node) -> list[Array]:
    """Floats as f64, in which one operation rounds correctly for every narrower dtype too.

    A long double has too few spare bits to promise the same for f64.
    """
    arrays = map(node.input, range(len(node.inputs)))
    return [
        a.astype(np.float64) if is_float(a.dtype) and a.dtype != WIDE else widened(a)
        for a in arrays
    ]


def mapped(function: Callable[..., Any], *arrays: Array) -> Array:
    """Broadcasts a function of Python's numbers."""
    return np.array(np.frompyfunc(function, len(arrays), 1)(*arrays), object)


def truncated_quotient(a: int, b: int) -> int:
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


OPERATORS: dict[str, Callable[..., Any]] = {
    "Add": operator.add,
    "Sub": operator.sub,
    "Mul": operator.mul,
    "Neg": operator.neg,
    "Abs": operator.abs,
    "And": operator.and_,
    "Or": operator.or_,
    "Xor": operator.xor,
    "Not": lambda x: 1 - x,
    "BitwiseAnd": operator.and_,
    "BitwiseOr": operator.or_,
    "BitwiseXor": operator.xor,
    "BitwiseNot": operator.invert,
    "Floor": np.floor,
    "Ceil": np.ceil,
    "Round": np.rint,
    "Sign": lambda x: np.sign(np.asarray(x)),
    "Sqrt": np.sqrt,
    "Reciprocal": np.reciprocal,
}
PREDICATES: dict[str, Callable[..., Any]] = {
    "Equal": np.equal,
    "Greater": np.greater,
    "GreaterOrEqual": np.greater_equal,
    "Less": np.less,
    "LessOrEqual": np.less_equal,
    "IsNaN": np.isnan,
}


@oracle(*OPERATORS)
def plain(node: Node) -> list[Result]:
    return [node.result(OPERATORS[node.op](*operands(node)))]


@oracle(*PREDICATES)
def predicate(node: Node) -> list[Result]:
    return [node.result(PREDICATES[node.op](*operands(node)), np.dtype(bool))]


@oracle("Div")
def div(node: Node) -> list[Result]:
    a, b = operands(node)
    return [node.result(a / b if is_float(a.dtype) else mapped(truncated_quotient, a, b))]


@oracle("Mod")
def mod(node: Node) -> list[Result]:
    a, b = operands(node)
    if not node.attrs.get("fmod"):
        return [node.result(a % b)]
    if is_float(a.dtype):
        return [node.result(np.fmod(a, b))]
    return [node.result(a - mapped(truncated_quotient, a, b) * b)]


@oracle("BitShift")
def bit_shift(node: Node) -> list[Result]:
    shift = operator.lshift if node.attrs["direction"] == "LEFT" else operator.rshift
    return [node.result(mapped(lambda x, n: shift(x, n if 0 <= n < 64 else 64), *operands(node)))]


def extreme(choose: Callable[..., Any], *arrays: Array) -> Array:
    """`choose` is max or min. NaN wins, and +0 is above -0."""

    def among(*values: Any) -> Any:
        if np.isnan(np.array(values, np.float64)).any():
            return np.nan
        return choose(values, key=lambda value: (value, not np.signbit(float(value))))

    return functools.reduce(lambda a, b: mapped(among, a, b), arrays)


@oracle("Max", "Min")
def max_min(node: Node) -> list[Result]:
    return [node.result(extreme(max if node.op == "Max" else min, *operands(node)))]


@oracle("Relu")
def relu(node: Node) -> list[Result]:
    return [node.result(extreme(max, node.wide(0), np.array(0)))]


@oracle("Clip")
def clip(node: Node) -> list[Result]:
    x = node.wide(0)
    for slot, choose in ((1, max), (2, min)):
        if node.has(slot):
            x = extreme(choose, x, node.wide(slot))
    return [node.result(x)]


@oracle("Sum", "Mean")
def total(node: Node) -> list[Result]:
    count = len(node.inputs)
    terms = operands(node) if count <= 2 else [node.wide(slot) for slot in range(count)]
    divisor = count if node.op == "Mean" else 1
    error = count * sum(np.abs(term) for term in terms) / divisor
    return [node.result(functools.reduce(operator.add, terms) / divisor, error=error)]


@oracle("Where")
def where(node: Node) -> list[Result]:
    return [Result(np.where(node.input(0), node.input(1), node.input(2)))]


@oracle("Cast", "CastLike")
def cast(node: Node) -> list[Result]:
    """ONNX leaves a float outside an integer's range undefined, so that is refused here."""
    to = node.input(1).dtype if node.has(1) else helper.tensor_dtype_to_np_dtype(node.attrs["to"])
    x = node.wide(0)
    if is_float(x.dtype) and to.kind in "iu":
        x = mapped(int, x)
        if (widened(rounded(x, to)) != x).any():
            raise ValueError(f"a value is outside the range of {to}")
    return [node.result(x, to)]
