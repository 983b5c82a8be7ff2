"""Gradients, as central differences of a whole graph that the oracles evaluate in 80-bit floats.

No op's derivative is written here, and neither is the chain rule.
"""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np
from onnx import helper

from .engines import agreed
from .node import ORACLES, Node, Result
from .ops.normalisation import roundoffs
from .ops.sums import ELEMENTARY, growth
from .steps import Step, between
from .tensors import WIDE, Array, DType, is_float, widened

Values = dict[str, Array]

# A step, and the weight of the difference across each multiple of it. The first is good to about
# 11 digits. The second, of the sixth order, is good to about 16.
SHORT = 2.0**-18, np.array([1], WIDE) / 2
LONG = 2.0**-10, np.array([45, -9, 1], WIDE) / 60
# A derivative takes a few elementary functions, and the arithmetic that joins them.
DERIVATIVE = 4 * ELEMENTARY
# A backward pass in f16 or bf16 is several ops, each of which rounds its result.
HALF_ROUNDINGS = 3

MOVEMENT = """Compress Concat DepthToSpace Expand Flatten Gather Identity Pad Reshape
    ReverseSequence Slice Split Squeeze Tile Transpose Trilu Unsqueeze""".split()


def moved(node: Node) -> list[Array]:
    """The outside engines move labels, which then fetch the elements. Label 0 is a zero."""
    elements, labelled = np.zeros(1, WIDE), list(node.inputs)
    for slot, array in enumerate(node.inputs):
        if array is not None and array.dtype == WIDE:
            labels = len(elements) + np.arange(array.size)
            labelled[slot] = labels.astype(np.float32).reshape(array.shape)
            elements = np.append(elements, array)
    attrs = dict(node.attrs)
    if "value" in attrs:
        # An old Pad has its value as an attribute.
        attrs["value"], elements = float(len(elements)), np.append(elements, attrs["value"])
    results = agreed(replace(node, inputs=labelled, attrs=attrs))
    return [np.asarray(elements[result.values.astype(int)]) for result in results]


def cast(node: Node) -> list[Array]:
    """Rounding to a float counts as no change."""
    to = node.input(1).dtype if node.has(1) else helper.tensor_dtype_to_np_dtype(node.attrs["to"])
    return [node.input(0).astype(WIDE if is_float(to) else to)]


def top_k(node: Node) -> list[Array]:
    x, axis = node.input(0), node.attrs.get("axis", -1)
    order = np.argsort(-x if node.attrs.get("largest", 1) else x, axis, kind="stable")
    indices = order.take(range(node.input(1).item()), axis)
    return [np.take_along_axis(x, indices, axis), indices]


def by_oracle(node: Node) -> list[Array]:
    return [result.values for result in ORACLES[node.op](node)]


# The ops whose usual source of values cannot take 80-bit floats.
FORWARD: dict[str, Callable[[Node], list[Array]]] = {
    **dict.fromkeys(MOVEMENT, moved),
    "Cast": cast,
    "CastLike": cast,
    "Copy": lambda node: [node.input(0)],
    "MeshGrid2d": lambda node: list(np.meshgrid(node.input(0), node.input(1))),
    "TopK": top_k,
}


def wide(values: Values) -> Values:
    return {name: widened(x) if is_float(x.dtype) else x for name, x in values.items()}


def forward(steps: list[Step], known: Values, changed: Values) -> Values:
    """Runs the steps that read something which has changed, or whose results are not known."""
    values, stale = known | changed, set(changed)
    for step in steps:
        if step.op == "If":
            branch = step.attrs["then_branch" if values[step.inputs[0]] else "else_branch"]
            inner = forward(branch.steps, values, wide(branch.constants))
            results = [inner[name] for name in branch.outputs]
        elif stale.isdisjoint(step.inputs) and step.outputs[0] in known:
            continue
        else:
            with np.errstate(all="ignore"):
                results = FORWARD.get(step.op, by_oracle)(step.node(values))
        values |= zip(step.outputs, results, strict=False)
        stale.update(step.outputs)
    return values


def jacobian(steps: list[Step], at: Values, name: str, outputs: list[str], dtype: DType) -> Array:
    """A row for each element of `name`, and a column for each element of the outputs."""
    size, weights = LONG if dtype.itemsize == 8 else SHORT
    centre = np.concatenate([at[output].ravel() for output in outputs])

    def change(element: int, distance: float) -> Array:
        x = at[name].copy()
        x.flat[element] += distance
        values = forward(steps, at, {name: x})
        return np.asarray(np.concatenate([values[output].ravel() for output in outputs]) - centre)

    rows = np.zeros((at[name].size, centre.size), WIDE)
    for element, row in enumerate(rows):
        for multiple, weight in enumerate(weights, start=1):
            distance = multiple * size
            up, down = change(element, distance), change(element, -distance)
            # The two slopes of a smooth function differ by the distance times its curvature.
            if not (np.abs(up + down) <= 256 * distance**2).all():
                raise ValueError(f"element {element} of '{name}' is too near a kink")
            row += weight * (up - down) / size
    return rows


def gradient(steps: list[Step], given: Values, arriving: Values, name: str) -> Result:
    """With a bound on what a backward pass can lose.

    An element is a sum of terms, each an arriving element times a derivative. The sum may be taken
    in any order. A derivative's own formula may cancel, as 1 - tanh^2 does, so its error is
    relative both to itself and to the largest one. The errors of nodes add up like a random walk.
    """
    x = given[name]
    rows = jacobian(steps, forward(steps, {}, wide(given)), name, list(arriving), x.dtype)
    weights = np.concatenate([widened(array).ravel() for array in arriving.values()])
    terms, reached = rows * weights, rows != 0
    magnitude = np.abs(terms).sum(1)
    cancelled = np.abs(rows).max(initial=0) * np.sqrt(np.square(reached * weights).sum(1))
    each = DERIVATIVE + (HALF_ROUNDINGS * roundoffs(x.dtype, x.dtype) if x.itemsize == 2 else 0)
    error = growth(reached.sum(1).max(initial=0)) * magnitude
    error += each * math.sqrt(len(steps)) * (magnitude + cancelled)
    node = Node("Gradient", 1, [x], {}, 1)
    return node.result(terms.sum(1).reshape(x.shape), error=error.reshape(x.shape))


def gradient_op(node: Node, steps: list[Step], values: Values) -> list[Result]:
    """ONNX's Gradient: the operands take the places of `xs` and `zs` in the steps behind `y`."""
    sources, y = node.attrs["xs"] + node.attrs.get("zs", []), node.attrs["y"]
    behind = between(steps, sources, y)
    given = values | {name: node.input(slot) for slot, name in enumerate(sources)}
    return [gradient(behind, given, {y: np.ones_like(values[y])}, x) for x in node.attrs["xs"]]
