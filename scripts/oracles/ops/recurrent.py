"""RNN, GRU and LSTM, one sequence and one direction at a time."""

from collections.abc import Callable
from functools import partial

import numpy as np

from ..node import Node, Result, oracle
from ..tensors import Array

Activation = Callable[[Array], Array]

# Each formula, after the number of parameters that it takes: alpha, and then beta.
FORMULAS: dict[str, tuple[int, Callable[..., Array]]] = {
    "Relu": (0, lambda x: np.maximum(x, 0)),
    "Tanh": (0, np.tanh),
    "Sigmoid": (0, lambda x: 1 / (1 + np.exp(-x))),
    "Softsign": (0, lambda x: x / (1 + np.abs(x))),
    "Softplus": (0, lambda x: np.log1p(np.exp(x))),
    "LeakyRelu": (1, lambda a, x: np.where(x < 0, a * x, x)),
    "ThresholdedRelu": (1, lambda a, x: np.where(x > a, x, 0)),
    "Elu": (1, lambda a, x: np.where(x < 0, a * np.expm1(x), x)),
    "Affine": (2, lambda a, b, x: a * x + b),
    "ScaledTanh": (2, lambda a, b, x: a * np.tanh(b * x)),
    "HardSigmoid": (2, lambda a, b, x: np.clip(a * x + b, 0, 1)),
}
DEFAULTS = {"RNN": ["Tanh"], "GRU": ["Sigmoid", "Tanh"], "LSTM": ["Sigmoid", "Tanh", "Tanh"]}


def clipped(formula: Activation, bound: float, x: Array) -> Array:
    return formula(np.clip(x, -bound, bound))


def activations(node: Node, direction: int) -> list[Activation]:
    supplies = [iter(node.attrs.get(f"activation_{name}", [])) for name in ("alpha", "beta")]
    made: list[Activation] = []
    for name in node.attrs.get("activations", DEFAULTS[node.op] * 2):
        count, formula = FORMULAS[name]
        bound = partial(formula, *(next(supply) for supply in supplies[:count]))
        made.append(partial(clipped, bound, node.attrs.get("clip", np.inf)))
    each = len(DEFAULTS[node.op])
    return made[direction * each :][:each]


def step(node: Node, direction: int, x: Array, h: Array, c: Array) -> tuple[Array, Array]:
    w, r = (node.wide(slot)[direction] for slot in (1, 2))
    bias = node.wide(3)[direction] if node.has(3) else np.zeros(2 * len(w))
    w_bias, r_bias = bias.reshape(2, -1, len(h))
    fed, kept = (w @ x).reshape(-1, len(h)) + w_bias, (r @ h).reshape(-1, len(h)) + r_bias
    gates, f = fed + kept, activations(node, direction)
    if node.op == "RNN":
        return f[0](gates[0]), c
    if node.op == "GRU":
        update, reset = f[0](gates[:2])
        if node.attrs.get("linear_before_reset"):
            recalled = reset * kept[2]
        else:
            recalled = r[2 * len(h) :] @ (reset * h) + r_bias[2]
        return (1 - update) * f[1](fed[2] + recalled) + update * h, c
    peepholes = node.wide(7)[direction].reshape(3, -1) if node.has(7) else np.zeros(3)
    admit = f[0](gates[0] + peepholes[0] * c)
    keep = 1 - admit if node.attrs.get("input_forget") else f[0](gates[2] + peepholes[2] * c)
    c = keep * c + admit * f[1](gates[3])
    return f[0](gates[1] + peepholes[1] * c) * f[2](c), c


@oracle(*DEFAULTS)
def recurrent(node: Node) -> list[Result]:
    def relaid(array: Array) -> Array:
        return array.swapaxes(0, 1) if node.attrs.get("layout") else array

    x = relaid(node.wide(0))
    steps, batch, _ = x.shape
    directions, _, hidden = node.input(2).shape
    y = np.zeros((steps, directions, batch, hidden), np.longdouble)
    h, c = (
        relaid(node.wide(slot)) if node.has(slot) else np.zeros(y.shape[1:], np.longdouble)
        for slot in (5, 6)
    )
    for d, b in np.ndindex(directions, batch):
        times = range(node.input(4)[b] if node.has(4) else steps)
        for t in times[::-1] if d or node.attrs.get("direction") == "reverse" else times:
            h[d, b], c[d, b] = step(node, d, x[t, b], h[d, b], c[d, b])
            y[t, d, b] = h[d, b]
    y = np.moveaxis(y, 2, 0) if node.attrs.get("layout") else y
    return [node.result(values) for values in (y, relaid(h), relaid(c))]
