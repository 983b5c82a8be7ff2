"""Convolutions and pools: a window that slides over every axis after the first two."""

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from ..node import Node, Result, oracle
from ..tensors import Array, widened
from .elementary import precise
from .sums import growth


def roundoffs(terms: int) -> float:
    """Those of a window's sum, and a few for the products, the bias or the division."""
    return growth(terms, deviations=2) + 4


@dataclass
class Axis:
    extent: int
    kernel: int
    stride: int
    dilation: int
    before: int
    after: int

    @property
    def span(self) -> int:
        return (self.kernel - 1) * self.dilation + 1

    def place(self, window: int, tap: int) -> int:
        return window * self.stride + tap * self.dilation - self.before

    def pad_by(self, total: int, auto_pad: str) -> None:
        self.before = total // 2 if auto_pad == "SAME_UPPER" else total - total // 2
        self.after = total - self.before

    def count(self, ceil_mode: bool) -> int:
        room = self.extent + self.before + self.after - self.span
        if not ceil_mode:
            return room // self.stride + 1
        last = -(-room // self.stride)
        return last + (self.place(last, 0) < self.extent)


def written_axes(node: Node, kernel: Sequence[int]) -> list[Axis]:
    rank = len(kernel)
    pads = node.attrs.get("pads", [0] * 2 * rank)
    steps = (node.attrs.get(name, [1] * rank) for name in ("strides", "dilations"))
    columns = node.input(0).shape[2:], kernel, *steps, pads[:rank], pads[rank:]
    return [Axis(*row) for row in zip(*columns, strict=True)]


def sliding(node: Node, kernel: Sequence[int]) -> tuple[list[Axis], list[int]]:
    """The axes with `auto_pad` resolved, and the number of windows along each."""
    axes, auto_pad = written_axes(node, kernel), node.attrs.get("auto_pad", "NOTSET")
    if auto_pad.startswith("SAME"):
        for axis in axes:
            reach = (axis.extent - 1) // axis.stride * axis.stride + axis.span
            axis.pad_by(max(reach - axis.extent, 0), auto_pad)
    return axes, [axis.count(node.attrs.get("ceil_mode", 0)) for axis in axes]


Index = tuple[int, ...]


def taps(axes: list[Axis], window: Index, extents: Index) -> Iterator[tuple[Index, Index]]:
    """Each tap of a window that falls inside `extents`, with where it falls."""
    for tap in itertools.product(*(range(axis.kernel) for axis in axes)):
        place = tuple(a.place(w, t) for a, w, t in zip(axes, window, tap, strict=True))
        if all(0 <= p < extent for p, extent in zip(place, extents, strict=True)):
            yield tap, place


def at(place: Index) -> Any:
    """Indexes one place in every plane."""
    return ..., *place


def per_channel(values: Array, rank: int) -> Array:
    return values.reshape(-1, *[1] * rank)


def convolved(node: Node, x: Array, w: Array) -> Array:
    axes, counts = sliding(node, w.shape[2:])
    groups = node.attrs.get("group", 1)
    y = np.zeros((len(x), len(w), *counts), x.dtype)
    for window in np.ndindex(*counts):
        for tap, place in taps(axes, window, x.shape[2:]):
            seen = x[at(place)].reshape(len(x), groups, 1, -1)
            weights = w[at(tap)].reshape(groups, -1, w.shape[1])
            y[at(window)] += (seen * weights).sum(-1).reshape(y.shape[:2])
    return y


def scattered(node: Node, x: Array, w: Array) -> Array:
    axes, auto_pad = written_axes(node, w.shape[2:]), node.attrs.get("auto_pad", "NOTSET")
    extents = []
    for i, axis in enumerate(axes):
        full = (axis.extent - 1) * axis.stride + axis.span
        full += node.attrs.get("output_padding", [0] * len(axes))[i]
        if "output_shape" in node.attrs:
            axis.pad_by(full - node.attrs["output_shape"][i], auto_pad)
        elif auto_pad.startswith("SAME"):
            axis.pad_by(full - axis.extent * axis.stride, auto_pad)
        extents.append(full - axis.before - axis.after)
    groups = node.attrs.get("group", 1)
    y = np.zeros((len(x), groups * w.shape[1], *extents), x.dtype)
    for source in np.ndindex(x.shape[2:]):
        for tap, place in taps(axes, source, y.shape[2:]):
            seen = x[at(source)].reshape(len(x), groups, -1, 1)
            weights = w[at(tap)].reshape(groups, -1, w.shape[1])
            y[at(place)] += (seen * weights).sum(2).reshape(y.shape[:2])
    return y


@oracle("Conv", "ConvTranspose")
def conv(node: Node) -> list[Result]:
    x, w = node.wide(0), node.wide(1)
    apply, outputs = (convolved, len(w)) if node.op == "Conv" else (scattered, w.shape[1])
    bias = per_channel(node.wide(2), x.ndim - 2) if node.has(2) else np.zeros(1)
    magnitude = apply(node, np.abs(x), np.abs(w)) + np.abs(bias)
    return [node.result(apply(node, x, w) + bias, error=roundoffs(w.size // outputs) * magnitude)]


def centred(node: Node, slot: int, zero_point: int) -> Array:
    values = node.wide(slot)
    if not node.has(zero_point):
        return values
    return np.asarray(values - per_channel(node.wide(zero_point), values.ndim - 1))


@oracle("ConvInteger")
def conv_integer(node: Node) -> list[Result]:
    sums = convolved(node, centred(node, 0, 2), centred(node, 1, 3))
    return [node.result(sums, np.dtype(np.int32))]


@oracle("QLinearConv")
def qlinear_conv(node: Node) -> list[Result]:
    sums = convolved(node, centred(node, 0, 2), centred(node, 3, 5))
    rank = sums.ndim - 2
    if node.has(8):
        sums += per_channel(node.wide(8), rank)
    exact = np.frompyfunc(Fraction, 1, 1)
    x, w, y = (exact(per_channel(node.input(slot).astype(float), rank)) for slot in (1, 4, 6))
    levels = np.frompyfunc(round, 1, 1)(sums * x * w / y) + node.wide(7)
    limits = np.iinfo(node.input(7).dtype)
    return [node.result(np.clip(levels, limits.min, limits.max), limits.dtype)]


@oracle("CausalConvWithState")
def causal_conv(node: Node) -> list[Result]:
    x, w, dilation = node.wide(0), node.wide(1), node.attrs.get("dilation", 1)
    length, kernel = x.shape[2], w.shape[2]
    past = node.wide(3) if node.has(3) else np.zeros((*x.shape[:2], (kernel - 1) * dilation))
    history = np.concatenate([past, x], 2)
    terms = [w[:, :, j] * history[:, :, j * dilation :][:, :, :length] for j in range(kernel)]
    if node.has(2):
        terms.append(np.broadcast_to(per_channel(node.wide(2), 1), x.shape))
    y = np.sum(terms, 0)
    if node.attrs.get("activation", "none") != "none":
        y = y / (1 + np.exp(-y))
    return [node.result(y), node.result(history[:, :, length:])]


def pools(node: Node) -> tuple[Index, list[tuple[Array, list[Index]]]]:
    """The result's shape, and for each window its elements, on the last axis, and their places."""
    x = widened(node.input(0))
    axes, counts = sliding(node, node.attrs.get("kernel_shape", x.shape[2:]))
    windows = [[p for _, p in taps(axes, window, x.shape[2:])] for window in np.ndindex(*counts)]
    return (*x.shape[:2], *counts), [(x[:, :, *np.transpose(ps)], ps) for ps in windows]


def stacked(windows: list[Array], shape: Index) -> Array:
    return np.stack(windows, -1).reshape(shape)


@oracle("MaxPool", "GlobalMaxPool")
def max_pool(node: Node) -> list[Result]:
    shape, windows = pools(node)
    extents = node.input(0).shape[2:]
    planes = np.arange(shape[0] * shape[1]).reshape(shape[:2]) * math.prod(extents)
    by_columns = node.attrs.get("storage_order", 0)
    positions = np.arange(math.prod(extents)).reshape(extents, order="F" if by_columns else "C")
    indices = [planes + positions[*np.transpose(ps)][seen.argmax(-1)] for seen, ps in windows]
    largest = stacked([seen.max(-1) for seen, _ in windows], shape)
    return [node.result(largest), node.result(stacked(indices, shape), np.dtype(np.int64))]


@oracle("AveragePool", "GlobalAveragePool")
def average_pool(node: Node) -> list[Result]:
    shape, windows = pools(node)
    kernel = math.prod(node.attrs.get("kernel_shape", node.input(0).shape[2:]))
    padded = node.attrs.get("count_include_pad", 0)
    shares = [seen / (kernel if padded else len(places)) for seen, places in windows]
    error = roundoffs(kernel) * stacked([np.abs(share).sum(-1) for share in shares], shape)
    return [node.result(stacked([share.sum(-1) for share in shares], shape), error=error)]


@oracle("LpPool", "GlobalLpPool")
def lp_pool(node: Node) -> list[Result]:
    shape, windows = pools(node)
    p = np.longdouble(node.attrs.get("p", 2))
    sums = [precise("power", np.abs(seen), p).sum(-1) for seen, _ in windows]
    y = precise("power", stacked(sums, shape), 1 / p)
    return [node.result(y, error=roundoffs(max(len(places) for _, places in windows)) * y)]
