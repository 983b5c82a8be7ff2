"""Ops that select or place elements, where one of the outside engines lacks a form or is wrong."""

import numpy as np

from ..node import Node, Result, oracle
from ..tensors import Array

COMBINE = {"add": np.add, "mul": np.multiply, "max": np.maximum, "min": np.minimum}


def along_axis(node: Node) -> tuple[Array, ...]:
    """Each index's own coordinates, with its value in place of the one on `axis`."""
    places: list[Array] = [*np.indices(node.input(1).shape, sparse=True)]
    places[node.attrs.get("axis", 0)] = node.input(1)
    return tuple(places)


def by_tuples(node: Node) -> tuple[Array, ...]:
    """Each tuple's own coordinates on the batch axes, and then the tuple."""
    indices = node.input(1)
    batch = np.indices(indices.shape[:-1])[: node.attrs.get("batch_dims", 0)]
    return (*batch, *np.moveaxis(indices, -1, 0))


@oracle("GatherElements", "GatherND")
def gather(node: Node) -> list[Result]:
    places = by_tuples(node) if node.op == "GatherND" else along_axis(node)
    return [Result(np.asarray(node.input(0)[places]))]


@oracle("Scatter", "ScatterElements", "ScatterND")
def scatter(node: Node) -> list[Result]:
    places = by_tuples(node) if node.op == "ScatterND" else along_axis(node)
    y, reduction = node.wide(0), node.attrs.get("reduction", "none")
    if reduction == "none":
        y[places] = node.wide(2)
    else:
        COMBINE[reduction].at(y, places, node.wide(2))
    return [node.result(y)]


@oracle("TensorScatter")
def tensor_scatter(node: Node) -> list[Result]:
    cache, update, axis = node.input(0).copy(), node.input(1), node.attrs.get("axis", -2)
    places = list(np.indices(update.shape))
    if node.has(2):
        places[axis] = (places[axis] + node.input(2)[places[0]]) % cache.shape[axis]
    cache[tuple(places)] = update
    return [Result(cache)]


@oracle("SpaceToDepth")
def space_to_depth(node: Node) -> list[Result]:
    x, block = node.input(0), node.attrs["blocksize"]
    n, c, h, w = x.shape
    planes = [x[:, :, row::block, column::block] for row, column in np.ndindex(block, block)]
    y = np.stack(planes, axis=2 if node.attrs.get("mode") == "CRD" else 1)
    return [Result(y.reshape(n, c * block * block, h // block, w // block))]


@oracle("Range")
def arithmetic_range(node: Node) -> list[Result]:
    start, limit, delta = (node.wide(slot)[()] for slot in range(3))
    count = -int((start - limit) // delta)
    return [node.result([start + step * delta for step in range(count)])]


@oracle("CenterCropPad")
def center_crop_pad(node: Node) -> list[Result]:
    y = node.input(0)
    for axis, extent in zip(node.attrs.get("axes", range(y.ndim)), node.input(1), strict=True):
        cropped, missing = max(y.shape[axis] - extent, 0), max(extent - y.shape[axis], 0)
        pads = np.zeros((y.ndim, 2), int)
        pads[axis] = missing // 2, missing - missing // 2
        y = np.pad(y, pads).take(cropped // 2 + np.arange(extent), axis)
    return [Result(y)]
