"""One step of each optimiser. An error is a few roundoffs of the same formula on magnitudes."""

from collections.abc import Callable

import numpy as np

from ..node import Node, Result, oracle
from ..tensors import Array
from .normalisation import number

DOMAIN = "ai.onnx.preview.training"
ROUNDINGS = 16

# From a tensor, its regularised gradient, that gradient's magnitude and its state, to the new
# tensor and state, each with its magnitude.
Step = Callable[[Array, Array, Array, list[Array]], list[tuple[Array, Array]]]


def stepped(node: Node, states: int, step: Step) -> list[Result]:
    """Operands and results are grouped by role: every tensor, then every gradient, and so on."""
    count = (len(node.inputs) - 2) // (2 + states)
    updates = []
    for first in range(2, 2 + count):
        x, gradient, *state = (node.wide(slot) for slot in range(first, len(node.inputs), count))
        decay = number(node, "norm_coefficient", 0) * x
        news = step(x, gradient + decay, np.abs(gradient) + np.abs(decay), state)
        dtype = node.input(first).dtype
        updates.append([node.result(new, dtype, ROUNDINGS * size) for new, size in news])
    return [result for role in zip(*updates, strict=True) for result in role]


@oracle(f"{DOMAIN}.Adagrad")
def adagrad(node: Node) -> list[Result]:
    rate = node.wide(0) / (1 + node.input(1).item() * number(node, "decay_factor", 0))

    def step(x: Array, g: Array, size: Array, state: list[Array]) -> list[tuple[Array, Array]]:
        h = state[0] + g * g
        pace = rate / (np.sqrt(h) + number(node, "epsilon", 1e-6))
        return [(x - pace * g, np.abs(x) + pace * size), (h, state[0] + size * size)]

    return stepped(node, 1, step)


@oracle(f"{DOMAIN}.Momentum")
def momentum(node: Node) -> list[Result]:
    rate, alpha = node.wide(0), number(node, "alpha", 0)
    beta = number(node, "beta", 0) if node.input(1).item() > 0 else 1

    def step(x: Array, g: Array, size: Array, state: list[Array]) -> list[tuple[Array, Array]]:
        v, v_size = alpha * state[0] + beta * g, alpha * np.abs(state[0]) + beta * size
        direction = g + alpha * v if node.attrs["mode"] == "nesterov" else v
        return [(x - rate * direction, np.abs(x) + rate * (size + v_size)), (v, v_size)]

    return stepped(node, 1, step)


@oracle(f"{DOMAIN}.Adam")
def adam(node: Node) -> list[Result]:
    alpha, beta = number(node, "alpha", 0.9), number(node, "beta", 0.999)
    rate, cancellation = node.wide(0), np.longdouble(1)
    if (steps := node.input(1).item()) > 0:
        first, second = (1 - np.full(steps, decay).prod() for decay in (alpha, beta))
        rate = rate * np.sqrt(second) / first
        cancellation += (1 / first + 1 / second) / ROUNDINGS

    def step(x: Array, g: Array, size: Array, state: list[Array]) -> list[tuple[Array, Array]]:
        v, h = alpha * state[0] + (1 - alpha) * g, beta * state[1] + (1 - beta) * g * g
        v_size = alpha * np.abs(state[0]) + (1 - alpha) * size
        pace = rate / (np.sqrt(h) + number(node, "epsilon", 1e-6))
        new = (1 - number(node, "norm_coefficient_post", 0)) * (x - pace * v)
        x_size = np.abs(x) + cancellation * pace * v_size
        return [(new, x_size), (v, v_size), (h, h + (1 - beta) * size * size)]

    return stepped(node, 2, step)
