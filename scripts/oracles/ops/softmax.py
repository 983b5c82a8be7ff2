"""Softmax, its relatives, and the losses that are built on it."""

import math

import numpy as np

from ..node import Node, Result, oracle
from ..tensors import Array
from .sums import ELEMENTARY, exp, growth, log


def log_softmax(x: Array, axis: int) -> tuple[Array, Array]:
    """With its absolute error, which is also the relative error of its exponential."""
    shifted = x - x.max(axis, keepdims=True)
    y = shifted - log(exp(shifted).sum(axis, keepdims=True))
    return y, 2 * np.abs(y) + growth(x.shape[axis]) + 2 * ELEMENTARY


@oracle("Softmax", "LogSoftmax", "Hardmax")
def softmax(node: Node) -> list[Result]:
    x, shape = node.wide(0), node.input(0).shape
    axis = node.attrs.get("axis", -1 if node.opset >= 13 else 1)
    if node.opset < 13:
        # The axis and all those after it form one lane.
        x, axis = x.reshape(math.prod(shape[:axis]), -1), 1
    if node.op == "Hardmax":
        y = np.zeros_like(x)
        np.put_along_axis(y, x.argmax(axis, keepdims=True), 1, axis)
        return [node.result(y.reshape(shape), error=0)]
    y, error = log_softmax(x, axis)
    if node.op == "Softmax":
        y = exp(y)
        error = error * y
    return [node.result(y.reshape(shape), error=error.reshape(shape))]


@oracle("NegativeLogLikelihoodLoss", "SoftmaxCrossEntropyLoss")
def loss(node: Node) -> list[Result]:
    scores, labels = node.wide(0), node.input(1).astype(np.int64)
    score_error = np.zeros_like(scores)
    if node.op == "SoftmaxCrossEntropyLoss":
        scores, score_error = log_softmax(scores, 1)
    counted = labels != node.attrs.get("ignore_index", math.inf)
    labels = np.where(counted, labels, 0)
    weights = np.where(counted, node.wide(2)[labels] if node.has(2) else np.longdouble(1), 0)

    def weighted(values: Array) -> Array:
        picked = np.take_along_axis(values, labels[:, None], 1)[:, 0]
        return np.where(counted, picked * weights, 0)

    y = -weighted(scores)
    error = np.abs(weighted(score_error)) + np.abs(y)
    reduction = node.attrs.get("reduction", "mean")
    if reduction != "none":
        y, error = y.sum(), error.sum() + growth(y.size) * np.abs(y).sum()
    if reduction == "mean":
        y, error = y / weights.sum(), 2 * error / weights.sum()
    return [node.result(y, error=error), node.result(scores, error=score_error)]
