"""Elementary functions from mpmath, and the activations that are built on them."""

import math
from collections.abc import Callable
from typing import Any

import mpmath
import numpy as np

from ..node import Node, Result, oracle
from ..tensors import Array, is_float
from .elementwise import mapped

FUNCTIONS = "Exp Expm1 Log Log1p Erf Sin Cos Tan Asin Acos Atan Sinh Cosh Tanh Asinh Acosh Atanh"


def precise(name: str, *arrays: Any) -> Array:
    """mpmath's function in long doubles. It lacks IEEE's special values, so libm gives those."""
    libm = getattr(math if name.startswith("erf") else np, name)

    def at(*values: Any) -> Any:
        rough = np.longdouble(libm(*values))
        if not all(np.isfinite(value) and value != 0 for value in (rough, *values)):
            return rough
        ratios = (np.longdouble(value).as_integer_ratio() for value in values)
        exact = getattr(mpmath, name)(*(mpmath.mpf(top) / bottom for top, bottom in ratios))
        fraction, exponent = mpmath.frexp(exact)
        head = float(fraction)
        return np.ldexp(np.longdouble(head) + float(fraction - head), exponent)

    wide = np.broadcast_arrays(*(np.asarray(array, np.longdouble) for array in arrays))
    with mpmath.workprec(160):
        results = [at(*values) for values in zip(*(array.flat for array in wide), strict=True)]
    return np.array(results, np.longdouble).reshape(wide[0].shape)


@oracle(*FUNCTIONS.split())
def function(node: Node) -> list[Result]:
    return [node.result(precise(node.op.lower(), node.wide(0)))]


@oracle("Pow")
def power(node: Node) -> list[Result]:
    base, exponent = node.wide(0), node.wide(1)
    if is_float(base.dtype):
        return [node.result(precise("power", base, exponent))]
    if (exponent < 0).any() or np.any(exponent % 1 != 0):
        raise ValueError("ONNX does not say how an integer's fractional power is rounded")
    return [node.result(mapped(lambda x, n: pow(x, int(n), 1 << 64), base, exponent))]


def coefficient(node: Node, name: str, default: float) -> np.longdouble:
    return np.longdouble(node.attrs.get(name, np.float32(default)))


def sigmoid(x: Any) -> Any:
    return 1 / (1 + precise("exp", -x))


def softplus(x: Any) -> Any:
    return np.maximum(x, 0) + precise("log1p", precise("exp", -np.abs(x)))


def swish(node: Node, x: Array) -> Any:
    return x * sigmoid(coefficient(node, "alpha", 1) * x)


def gelu(node: Node, x: Array) -> Any:
    """Both forms are rearranged so that they do not cancel below zero."""
    if node.attrs.get("approximate") != "tanh":
        return x / 2 * precise("erfc", -x / np.sqrt(np.longdouble(2)))
    slope = np.sqrt(8 / precise("acos", -1))
    return x * sigmoid(slope * (x + np.longdouble("0.044715") * x * x * x))


def elu(x: Array, alpha: Any, width: Any = 1) -> Any:
    return np.where(x < 0, alpha * precise("expm1", x / width), x)


ACTIVATIONS: dict[str, Callable[[Node, Array], Any]] = {
    "Celu": lambda n, x: elu(x, coefficient(n, "alpha", 1), coefficient(n, "alpha", 1)),
    "Elu": lambda n, x: elu(x, coefficient(n, "alpha", 1)),
    "GeGLU": lambda n, x: gelu(n, x) * n.wide(1),
    "Gelu": gelu,
    "HardSigmoid": lambda n, x: np.clip(
        coefficient(n, "alpha", 0.2) * x + coefficient(n, "beta", 0.5), 0, 1
    ),
    "HardSwish": lambda _, x: x * np.clip((x + 3) / 6, 0, 1),
    "LeakyRelu": lambda n, x: np.where(x < 0, coefficient(n, "alpha", 0.01) * x, x),
    "Mish": lambda _, x: x * precise("tanh", softplus(x)),
    "PRelu": lambda n, x: mapped(lambda a, slope: a * slope if a < 0 else a, x, n.wide(1)),
    "Selu": lambda n, x: (
        coefficient(n, "gamma", 1.050701) * elu(x, coefficient(n, "alpha", 1.6732632))
    ),
    "Sigmoid": lambda _, x: sigmoid(x),
    "Softplus": lambda _, x: softplus(x),
    "Softsign": lambda _, x: x / (1 + np.abs(x)),
    "SwiGLU": lambda n, x: swish(n, x) * n.wide(1),
    "Swish": swish,
    "ThresholdedRelu": lambda n, x: np.where(x > coefficient(n, "alpha", 1), x, 0),
}


@oracle(*ACTIVATIONS)
def activation(node: Node) -> list[Result]:
    return [node.result(ACTIVATIONS[node.op](node, node.wide(0)))]
