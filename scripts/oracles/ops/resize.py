"""Resize and Upsample, an axis at a time, with coordinates as exact fractions."""

import math
from fractions import Fraction

import numpy as np

from ..node import Node, Result, oracle
from ..tensors import Array, is_float

HALF = Fraction(1, 2)
NEAREST = {
    "round_prefer_floor": lambda at: math.ceil(at - HALF),
    "round_prefer_ceil": lambda at: math.floor(at + HALF),
    "floor": math.floor,
    "ceil": math.ceil,
}


def fractions(node: Node, slot: int) -> list[Fraction]:
    return [Fraction(float(value)) for value in node.input(slot)] if node.has(slot) else []


def targets(node: Node, extents: list[int]) -> list[tuple[Fraction, int]]:
    """The scale and the new extent of each resized axis."""
    if scales := fractions(node, 2 if node.opset > 10 else 1):
        return [(s, math.floor(s * n)) for s, n in zip(scales, extents, strict=True)]
    scales = [size / n for size, n in zip(fractions(node, 3), extents, strict=True)]
    policy = node.attrs.get("keep_aspect_ratio_policy", "stretch")
    if policy != "stretch":
        scales = [min(scales) if policy == "not_larger" else max(scales)] * len(scales)
    return [(s, math.floor(s * n + HALF)) for s, n in zip(scales, extents, strict=True)]


def source(how: str, i: int, old: int, new: int, scale: Fraction, roi: list[Fraction]) -> Fraction:
    centred = (i + HALF) / scale - HALF
    along = Fraction(i, max(new - 1, 1))
    match how:
        case "half_pixel":
            return centred
        case "half_pixel_symmetric":
            return centred + (old - new / scale) / 2
        case "pytorch_half_pixel":
            return centred if new > 1 else Fraction(0)
        case "tf_half_pixel_for_nn":
            return centred + HALF
        case "asymmetric":
            return i / scale
        case "align_corners":
            return along * (old - 1)
        case "tf_crop_and_resize":
            return (roi[0] + (roi[1] - roi[0]) * (along if new > 1 else HALF)) * (old - 1)
    raise ValueError(how)


def weight(node: Node, distance: Fraction) -> Fraction:
    """A tent, or Keys' cubic."""
    if node.attrs.get("mode") != "cubic":
        return max(1 - distance, Fraction(0))
    a = Fraction(node.attrs.get("cubic_coeff_a", -0.75))
    if distance <= 1:
        return 1 + distance**2 * ((a + 2) * distance - a - 3)
    return a * (distance - 1) * (distance - 2) ** 2 if distance < 2 else Fraction(0)


def blend(node: Node, at: Fraction, old: int, scale: Fraction) -> Array:
    """The weight of each element of an axis in the sample at a coordinate."""
    weights = np.full(old, Fraction(0))
    if node.attrs.get("mode", "nearest") == "nearest":
        rule = node.attrs.get("nearest_mode", "round_prefer_floor" if node.opset > 10 else "floor")
        weights[min(max(NEAREST[rule](at), 0), old - 1)] = Fraction(1)
        return weights
    narrowing = min(scale, Fraction(1)) if node.attrs.get("antialias") else Fraction(1)
    for tap in range(math.floor(at - 2 / narrowing), math.ceil(at + 2 / narrowing) + 1):
        if 0 <= tap < old or not node.attrs.get("exclude_outside"):
            weights[min(max(tap, 0), old - 1)] += weight(node, abs(tap - at) * narrowing)
    return np.asarray(weights / weights.sum())


@oracle("Resize", "Upsample")
def resize(node: Node) -> list[Result]:
    x = node.input(0)
    wide = x.astype(np.float64).astype(object) if is_float(x.dtype) else node.wide(0)
    y = np.asarray(np.frompyfunc(Fraction, 1, 1)(wide))
    axes = node.attrs.get("axes", range(x.ndim))
    default = "half_pixel" if node.opset > 10 else "asymmetric"
    how = node.attrs.get("coordinate_transformation_mode", default)
    outside = []
    for k, (scale, new) in enumerate(targets(node, [x.shape[axis] for axis in axes])):
        axis, roi = axes[k], fractions(node, 1)[k :: len(axes)]
        old = x.shape[axis]
        places = [source(how, i, old, new, scale, roi) for i in range(new)]
        weights = np.array([blend(node, at, old, scale) for at in places])
        y = np.moveaxis(np.moveaxis(y, axis, -1) @ weights.T, -1, axis)
        outside.append((axis, [not 0 <= at <= old - 1 for at in places]))
    for axis, beyond in outside if how == "tf_crop_and_resize" else []:
        np.moveaxis(y, axis, 0)[beyond] = Fraction(node.attrs.get("extrapolation_value", 0))
    if not is_float(x.dtype):
        if any(value.denominator != 1 for value in y.flat):
            raise ValueError("ONNX does not say how an interpolated integer is rounded")
        return [node.result(y)]
    return [node.result(y.astype(np.float64))]
