"""Normalisations. The bounds admit two passes or Welford's update, but not E[x^2] - E[x]^2."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import mpmath
import numpy as np
import onnx

from ..node import Node, Result, oracle
from ..tensors import BF16, Array, DType
from .sums import ELEMENTARY, growth, precisely


def number(node: Node, name: str, default: float) -> np.longdouble:
    return np.longdouble(np.float32(node.attrs.get(name, default)))


@dataclass
class Moments:
    """A mean and a population variance, each with its error in roundoffs."""

    mean: Array
    variance: Array
    mean_error: Array
    variance_error: Array


def moments(x: Array, over: Iterable[int], centred: bool = True) -> Moments:
    axes = tuple(over)
    slack = growth(math.prod(x.shape[axis] for axis in axes)) + 2
    mean = x.mean(axes, keepdims=True) if centred else np.zeros((), np.longdouble)
    mean_error = slack * np.abs(x).mean(axes, keepdims=True) if centred else mean
    variance = np.square(x - mean).mean(axes, keepdims=True)
    return Moments(mean, variance, mean_error, slack * variance + mean_error * np.sqrt(variance))


def standardised(x: Array, of: Moments, deviation: Array) -> tuple[Array, Array]:
    y = (x - of.mean) / deviation
    relative = of.variance_error / np.square(deviation) + 6
    return y, (of.mean_error + 2 * np.abs(of.mean)) / deviation + relative * np.abs(y)


def normalised(node: Node, x: Array, of: Moments) -> tuple[Array, Array]:
    return standardised(x, of, np.sqrt(of.variance + number(node, "epsilon", 1e-5)))


def roundoffs(dtype: DType, result: DType) -> float:
    """One rounding to `dtype`, in the units of the error of a result of another dtype."""
    bits = 8 if dtype == BF16 else np.finfo(dtype).nmant + 1
    return 2.0 ** ((53 if result.itemsize == 8 else 24) - bits)


def staged(node: Node, y: Array, error: Array, scale: Array, bias: Array | int) -> Result:
    """The spec standardises in `stash_type`, and then scales and shifts in the operand's dtype."""
    dtype = node.input(0).dtype
    if node.attrs.get("stash_type") != onnx.TensorProto.DOUBLE:
        error = error * roundoffs(np.dtype(np.float32), dtype)
    error = (error + 2 * roundoffs(dtype, dtype) * np.abs(y)) * np.abs(scale) + 2 * np.abs(bias)
    return node.result(y * scale + bias, error=error)


def by_channel(node: Node, slot: int) -> Array:
    return node.wide(slot).reshape(-1, *[1] * (node.input(0).ndim - 2))


@oracle("LayerNormalization", "RMSNormalization")
def layer(node: Node) -> list[Result]:
    x = node.wide(0)
    axes = range(node.attrs.get("axis", -1) % x.ndim, x.ndim)
    of = moments(x, axes, centred=node.op == "LayerNormalization")
    y = staged(node, *normalised(node, x, of), node.wide(1), node.wide(2) if node.has(2) else 0)
    stash = BF16 if node.attrs.get("stash_type") == onnx.TensorProto.BFLOAT16 else np.dtype("f4")
    inverse = 1 / np.sqrt(of.variance + number(node, "epsilon", 1e-5))
    inverse_error = inverse * (of.variance_error * inverse * inverse + 4)
    mean = node.result(of.mean, stash, of.mean_error)
    return [y, mean, node.result(inverse, stash, inverse_error)]


@oracle("GroupNormalization")
def group(node: Node) -> list[Result]:
    shape = node.input(0).shape
    x = node.wide(0).reshape(shape[0], node.attrs["num_groups"], -1)
    y, error = (part.reshape(shape) for part in normalised(node, x, moments(x, [2])))
    return [staged(node, y, error, by_channel(node, 1), by_channel(node, 2))]


def per_channel(node: Node, of: Moments) -> Result:
    y, error = normalised(node, node.wide(0), of)
    scale, bias = by_channel(node, 1), by_channel(node, 2)
    return node.result(y * scale + bias, error=error * np.abs(scale) + 2 * np.abs(bias))


@oracle("InstanceNormalization")
def instance(node: Node) -> list[Result]:
    x = node.wide(0)
    return [per_channel(node, moments(x, range(2, x.ndim)))]


@oracle("BatchNormalization")
def batch(node: Node) -> list[Result]:
    x, mean, variance = node.wide(0), by_channel(node, 3), by_channel(node, 4)
    if not node.attrs.get("training_mode") and node.output_count == 1:
        # Folding the statistics into one scale and shift rounds at the mean's magnitude.
        return [per_channel(node, Moments(mean, variance, 4 * np.abs(mean), variance))]
    of = moments(x, [0, *range(2, x.ndim)])
    momentum = number(node, "momentum", 0.9)

    def running(old: Array, new: Array, error: Array) -> Result:
        old, new = momentum * old.ravel(), (1 - momentum) * new.ravel()
        error = error.ravel() + 3 * (np.abs(old) + np.abs(new))
        return node.result(old + new, node.input(3).dtype, error)

    return [
        per_channel(node, of),
        running(mean, of.mean, of.mean_error),
        running(variance, of.variance, of.variance_error),
    ]


@oracle("MeanVarianceNormalization")
def mean_variance(node: Node) -> list[Result]:
    x = node.wide(0)
    of = moments(x, node.attrs.get("axes", [0, 2, 3]) or range(x.ndim))
    if node.opset < 29:
        # These opsets define the variance as the difference of two means.
        of.variance_error = of.variance_error + 3 * of.mean_error * np.abs(of.mean)
    y, error = standardised(x, of, np.sqrt(of.variance) + number(node, "epsilon", 1e-9))
    if node.opset < 29 and (dtype := node.input(0).dtype).itemsize == 2:
        # Nor do they widen a half, so each step may round to it: the mean, which is then squared,
        # the squares and their mean, and four more before the division. A root halves an error.
        squares = 2 * (of.variance + np.square(of.mean)) + 3 * np.square(of.mean)
        relative = squares / (2 * of.variance) + 3.5
        steps = np.abs(of.mean) / np.sqrt(of.variance) + relative * np.abs(y)
        error = error + roundoffs(dtype, dtype) * steps
    return [node.result(y, error=error)]


@oracle("LpNormalization")
def lp(node: Node) -> list[Result]:
    x, axis = node.wide(0), node.attrs.get("axis", -1)
    if node.attrs.get("p", 2) == 1:
        norm = np.abs(x).sum(axis, keepdims=True)
    else:
        norm = np.sqrt(np.square(x).sum(axis, keepdims=True))
    y = np.where(norm == 0, 0, x / norm)
    return [node.result(y, error=(growth(x.shape[axis]) + 4) * np.abs(y))]


@oracle("LRN")
def lrn(node: Node) -> list[Result]:
    x, size = node.wide(0), node.attrs["size"]
    windows = [x[:, max(0, c - (size - 1) // 2) : c + size // 2 + 1] for c in range(x.shape[1])]
    squares = np.stack([np.square(window).sum(1) for window in windows], 1)
    base = number(node, "bias", 1) + number(node, "alpha", 1e-4) / size * squares
    beta = float(number(node, "beta", 0.75))
    y = x / precisely(lambda b: b**beta, lambda b: mpmath.power(b, beta), base)
    # alpha is an f32, so its quotient by the size may be one too.
    quotient = roundoffs(np.dtype(np.float32), node.input(0).dtype)
    return [node.result(y, error=(beta * (x.shape[1] + 4 + quotient) + ELEMENTARY) * np.abs(y))]
