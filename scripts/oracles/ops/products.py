"""Dot products, whose error is a number of roundoffs of the sum of the products' magnitudes."""

import math

import numpy as np

from ..node import Node, Result, oracle
from ..tensors import Array, is_float
from .sums import growth


@oracle("MatMul")
def matmul(node: Node) -> list[Result]:
    a, b = node.wide(0), node.wide(1)
    return [node.result(a @ b, error=growth(a.shape[-1]) * (np.abs(a) @ np.abs(b)))]


@oracle("Gemm")
def gemm(node: Node) -> list[Result]:
    a, b = node.wide(0), node.wide(1)
    a = a.swapaxes(-1, -2) if node.attrs.get("transA") and a.ndim > 1 else a
    b = b.T if node.attrs.get("transB") else b
    alpha, beta = node.attrs.get("alpha", 1), node.attrs.get("beta", 1)
    if not is_float(node.input(0).dtype):
        if alpha % 1 or beta % 1:
            raise ValueError("ONNX does not say how integers are scaled by a fraction")
        alpha, beta = int(alpha), int(beta)
    c = beta * node.wide(2) if node.has(2) and beta else 0
    size = abs(alpha) * (np.abs(a) @ np.abs(b)) + np.abs(c)
    return [node.result(alpha * (a @ b) + c, error=(growth(a.shape[-1]) + 3) * size)]


@oracle("Einsum")
def einsum(node: Node) -> list[Result]:
    equation = node.attrs["equation"].replace(" ", "")
    operands = [node.wide(slot) for slot in range(len(node.inputs))]
    terms = np.max(np.einsum(equation, *(np.ones(x.shape, int) for x in operands)), initial=0)
    size = np.einsum(equation, *(np.abs(x) for x in operands))
    error = (growth(int(terms)) + len(operands)) * size
    return [node.result(np.einsum(equation, *operands), error=error)]


@oracle("GroupedMatMul")
def grouped_matmul(node: Node) -> list[Result]:
    x, weights, groups = node.wide(0), node.wide(1), node.input(2)
    weights = weights.swapaxes(1, 2) if node.attrs.get("transB") else weights
    products = x[:, None, :, None] * weights[groups]
    bias = node.wide(3)[groups] if node.has(3) else 0
    size = np.abs(products).sum(2) + np.abs(bias)
    return [node.result(products.sum(2) + bias, error=growth(x.shape[1] + 1) * size)]


def determinant(matrix: Array) -> np.longdouble:
    """Elimination with the largest pivot of each column."""
    rows, product = matrix.copy(), np.longdouble(1)
    for k in range(len(rows)):
        pivot = k + int(np.abs(rows[k:, k]).argmax())
        rows[[k, pivot]] = rows[[pivot, k]]
        product *= rows[k, k] if pivot == k else -rows[k, k]
        if product == 0:
            break
        rows[k + 1 :] -= np.outer(rows[k + 1 :, k] / rows[k, k], rows[k])
    return product


@oracle("Det")
def det(node: Node) -> list[Result]:
    x = node.wide(0)
    y, sensitivity = (np.zeros(x.shape[:-2], np.longdouble) for _ in range(2))
    for batch in np.ndindex(y.shape):
        y[batch] = determinant(x[batch])
        # Elimination is exact for slightly different elements, each of which acts by its minor.
        for (i, j), element in np.ndenumerate(x[batch]):
            minor = np.delete(np.delete(x[batch], i, 0), j, 1)
            sensitivity[batch] += abs(element * determinant(minor))
    return [node.result(y, error=2 * x.shape[-1] * sensitivity)]


def by_row(node: Node, slot: int) -> Array:
    """A parameter of the left operand, for which a vector means one value per row."""
    values = node.wide(slot) if node.has(slot) else np.array(0, object)
    return values[:, None] if values.ndim == 1 else values


@oracle("MatMulInteger")
def matmul_integer(node: Node) -> list[Result]:
    b = node.wide(1) - (node.wide(3) if node.has(3) else 0)
    return [node.result((node.wide(0) - by_row(node, 2)) @ b, np.dtype(np.int32))]


@oracle("QLinearMatMul")
def qlinear_matmul(node: Node) -> list[Result]:
    sums = (node.wide(0) - by_row(node, 2)) @ (node.wide(3) - node.wide(5))
    scaled = sums.astype(np.longdouble) * by_row(node, 1) * node.wide(4) / node.wide(6)
    if any(0 < math.fabs(value % 1 - 0.5) < 1e-4 for value in scaled.flat):
        raise ValueError("a result is so near a tie that f32 may round it either way")
    zero = node.input(7)
    limits = np.iinfo(zero.dtype)
    return [node.result(np.clip(np.rint(scaled) + zero, limits.min, limits.max), zero.dtype)]
