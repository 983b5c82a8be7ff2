"""Dot products. A sum of n products may be off by n roundoffs of the sum of their magnitudes."""

import numpy as np

from ..node import Node, Result, oracle


@oracle("MatMul")
def matmul(node: Node) -> list[Result]:
    a, b = node.wide(0), node.wide(1)
    return [node.result(a @ b, error=a.shape[-1] * (np.abs(a) @ np.abs(b)))]
