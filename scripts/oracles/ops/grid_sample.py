"""GridSample. onnx.reference computes it in f32, whatever the operands are."""

import math
from fractions import Fraction

import numpy as np

from ..node import Node, Result, oracle
from ..tensors import Array
from .resize import HALF, weight


def padded(node: Node, tap: int, extent: int) -> int:
    """The element that a tap reads, if it is in range."""
    match node.attrs.get("padding_mode", "zeros"):
        case "border":
            return min(max(tap, 0), extent - 1)
        case "reflection":
            period = max(2 * extent - 2, 1) if node.attrs.get("align_corners") else 2 * extent
            tap %= period
            return tap if tap < extent else period - tap - (period == 2 * extent)
    return tap


def blend(node: Node, coordinate: Fraction, extent: int) -> Array:
    """The weight of each element of an axis in the sample at a coordinate of [-1, 1]."""
    along, mode = (coordinate + 1) / 2, node.attrs.get("mode", "linear")
    at = along * (extent - 1) if node.attrs.get("align_corners") else along * extent - HALF
    weights = np.zeros(extent, np.longdouble)
    for tap in range(math.floor(at) - 1, math.floor(at) + 3):
        share = Fraction(tap == round(at)) if mode == "nearest" else weight(node, abs(tap - at))
        if 0 <= (index := padded(node, tap, extent)) < extent:
            weights[index] += float(share)
    return weights


@oracle("GridSample")
def grid_sample(node: Node) -> list[Result]:
    x, grid = node.wide(0), node.input(1)
    y = np.empty((*grid.shape[:-1], x.shape[1]), np.longdouble)
    for point in np.ndindex(grid.shape[:-1]):
        sample = x[point[0]]
        # The first coordinate is the last axis's.
        for coordinate in grid[point]:
            sample = sample @ blend(node, Fraction(float(coordinate)), sample.shape[-1])
        y[point] = sample
    return [node.result(np.moveaxis(y, -1, 1))]
