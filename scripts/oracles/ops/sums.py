"""Reductions and scans, and the bound on a sum's error that other families share."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import mpmath
import numpy as np

from ..node import Node, Result, oracle
from ..tensors import Array, is_float

# What one exponential, logarithm or power may lose, in roundoffs: 4 ULP.
ELEMENTARY = 8


def growth(terms: int, deviations: int = 4) -> float:
    """Roundoffs of the sum of magnitudes that a sum may lose, in any order.

    The worst case is one per term, but independent errors add up like a random walk.
    """
    return min(terms, deviations * math.sqrt(terms))


def precisely(ordinary: Callable[[Array], Array], exact: Callable[[Any], Any], x: Array) -> Array:
    """mpmath's function where NumPy's is finite and not zero, since x87 units differ there."""
    values = np.array(ordinary(x), np.longdouble)
    with mpmath.workprec(96):
        for at in np.ndindex(values.shape):
            if np.isfinite(values[at]) and values[at] != 0:
                numerator, denominator = np.longdouble(x[at]).as_integer_ratio()
                values[at] = np.longdouble(str(exact(mpmath.mpf(numerator) / denominator)))
    return values


def exp(x: Array) -> Array:
    return precisely(np.exp, mpmath.exp, x)


def log(x: Array) -> Array:
    return precisely(np.log, mpmath.log, x)


def total(x: Array) -> Array:
    return np.asarray(x.sum(-1, keepdims=True))


def log_sum_exp(x: Array) -> tuple[Array, Array]:
    """Over the last axis, with its error."""
    top = x.max(-1, keepdims=True, initial=-np.inf)
    top = np.where(np.isfinite(top), top, 0)
    y = top + log(total(exp(x - top)))
    return y, np.abs(y) + np.abs(top) + growth(x.shape[-1]) + 2 * ELEMENTARY


def lanes(x: Array, axes: Sequence[int]) -> Array:
    """The given axes merged into one, which comes last."""
    kept = [axis for axis in range(x.ndim) if axis not in axes]
    shape = [*(x.shape[axis] for axis in kept), math.prod(x.shape[axis] for axis in axes)]
    return x.transpose([*kept, *axes]).reshape(shape)


def folded(op: str, x: Array) -> tuple[Array, Array | None]:
    """A reduction of the last axis, with its error if it has one."""
    count, whole = x.shape[-1], x.dtype == object
    slack = growth(count)
    match op:
        case "ReduceMax":
            return x.max(-1), None
        case "ReduceMin":
            return x.min(-1), None
        case "ReduceSum":
            return total(x), slack * total(np.abs(x))
        case "ReduceMean" if whole:
            return np.sign(total(x)) * (np.abs(total(x)) // count), None
        case "ReduceMean":
            return total(x) / count, (slack + 2) * total(np.abs(x)) / count
        case "ReduceProd":
            y = x.prod(-1, keepdims=True)
            return y, None if whole else slack * np.abs(y)
        case "ReduceL1":
            return total(np.abs(x)), slack * total(np.abs(x))
        case "ReduceSumSquare":
            return total(x * x), (slack + 1) * total(x * x)
        case "ReduceL2" if whole:
            return np.vectorize(math.isqrt, [object])(total(x * x)), None
        case "ReduceL2":
            return np.sqrt(total(x * x)), (slack + 2) * np.sqrt(total(x * x))
        case "ReduceLogSum":
            y = log(total(x.astype(np.longdouble)))
            return y, slack * total(np.abs(x)) / total(x) + ELEMENTARY * np.abs(y)
    return log_sum_exp(x.astype(np.longdouble))


@oracle("ReduceSum", "ReduceMean", "ReduceProd", "ReduceMax", "ReduceMin")
@oracle("ReduceL1", "ReduceL2", "ReduceSumSquare", "ReduceLogSum", "ReduceLogSumExp")
def reduce(node: Node) -> list[Result]:
    x = node.wide(0)
    written = node.input(1).tolist() if node.has(1) else node.attrs.get("axes", [])
    if not written and not node.attrs.get("noop_with_empty_axes"):
        written = range(x.ndim)
    axes = [axis % x.ndim for axis in written]
    shape = [1 if axis in axes else extent for axis, extent in enumerate(x.shape)]
    if not node.attrs.get("keepdims", 1):
        shape = [extent for axis, extent in enumerate(x.shape) if axis not in axes]
    y, error = folded(node.op, lanes(x, axes)[None])
    return [node.result(y.reshape(shape), error=0 if error is None else error.reshape(shape))]


@oracle("SumTo")
def sum_to(node: Node) -> list[Result]:
    x, shape = node.wide(0), node.attrs["shape"]
    padded = [1] * (x.ndim - len(shape)) + shape
    terms = lanes(x, [axis for axis, extent in enumerate(padded) if extent == 1])
    error = growth(terms.shape[-1]) * total(np.abs(terms))
    return [node.result(total(terms).reshape(shape), error=error.reshape(shape))]


def scanned(
    node: Node, axis: int, fold: Callable[[Array], tuple[Array, Array | None]]
) -> list[Result]:
    """Folds every prefix on its own."""
    x = np.moveaxis(node.wide(0), axis, -1)
    y, error = np.zeros_like(x), np.zeros_like(x)
    skip = node.attrs.get("exclusive", 0)
    for at in range(x.shape[-1]):
        prefix = x[..., at + skip :] if node.attrs.get("reverse") else x[..., : at + 1 - skip]
        y[..., at : at + 1], bound = fold(prefix)
        if is_float(node.input(0).dtype):
            error[..., at : at + 1] = bound
    return [node.result(np.moveaxis(y, -1, axis), error=np.moveaxis(error, -1, axis))]


@oracle("CumSum", "CumProd")
def cumulative(node: Node) -> list[Result]:
    op = node.op.replace("Cum", "Reduce")
    return scanned(node, node.input(1).item(), lambda prefix: folded(op, prefix))


@oracle("LogCumSumExp")
def log_cum_sum_exp(node: Node) -> list[Result]:
    def fold(prefix: Array) -> tuple[Array, Array]:
        # A running result is rounded at its own magnitude on every step.
        y, error = log_sum_exp(prefix)
        return y, error + growth(prefix.shape[-1]) * np.abs(y)

    return scanned(node, node.attrs.get("axis", 0), fold)
