"""Fourier transforms, as plain sums."""

import numpy as np

from ..node import Node, Result, oracle
from ..tensors import Array

TURN = 8 * np.arctan(np.longdouble(1))


def as_complex(pairs: Array) -> Array:
    return np.asarray(pairs[..., 0] + 1j * pairs[..., 1:].sum(-1))


def as_pairs(values: Array) -> Array:
    return np.stack([values.real, values.imag], -1)


def resized(x: Array, length: int) -> Array:
    """Cuts the last axis, or pads it with zeros."""
    return np.concatenate([x, np.zeros((*x.shape[:-1], length))], -1)[..., :length]


def transformed(x: Array, sign: int) -> Array:
    index = np.arange(length := x.shape[-1])
    return np.asarray(x @ np.exp(sign * 1j * TURN * (np.outer(index, index) % length) / length))


@oracle("DFT")
def dft(node: Node) -> list[Result]:
    axis = node.attrs.get("axis", 1) if node.opset < 20 else node.input(2) if node.has(2) else -2
    axis = int(axis) % node.input(0).ndim
    x = np.moveaxis(as_complex(node.wide(0)), axis, -1)
    inverse, onesided = node.attrs.get("inverse"), node.attrs.get("onesided")
    natural = 2 * (x.shape[-1] - 1) if inverse and onesided else x.shape[-1]
    length = int(node.input(1)) if node.has(1) else natural
    x = resized(x, length)
    if inverse and onesided:
        upper = np.arange(length // 2 + 1, length)
        x[..., upper] = x[..., length - upper].conj()
    y = transformed(x, 1) / length if inverse else transformed(x, -1)
    y = y[..., : length // 2 + 1] if onesided and not inverse else y
    pairs = as_pairs(np.moveaxis(y, -1, axis))
    return [node.result(pairs[..., :1] if inverse and onesided else pairs)]


@oracle("STFT")
def stft(node: Node) -> list[Result]:
    x = as_complex(node.wide(0))
    length = int(node.input(3)) if node.has(3) else x.shape[1]
    window = node.wide(2) if node.has(2) else np.ones(length)
    starts = np.arange(0, x.shape[1] - len(window) + 1, int(node.input(1)))
    y = transformed(x[:, starts[:, None] + np.arange(len(window))] * window, -1)
    bins = len(window) // 2 + 1 if node.attrs.get("onesided", 1) else len(window)
    return [node.result(as_pairs(y[..., :bins]))]
