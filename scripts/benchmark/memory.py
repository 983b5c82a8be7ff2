"""A case's peak memory beside the bytes of its own tensors, for ops of several families."""

import json
from collections.abc import Iterator
from math import prod
from typing import Any

from benchmark.measure import WORK, Row, Setup, process

WIDTHS = {"f32": 4, "f16": 2}
SIDE = 6144
MATRIX, IMAGE = [SIDE, SIDE], [1, 4, SIDE // 2, SIDE // 2]

# The op, its operands' shapes, its attributes and its result's shape.
NODES: list[tuple[str, list[list[int]], dict[str, Any], list[int]]] = [
    ("Add", [MATRIX, [SIDE]], {}, MATRIX),
    ("Transpose", [MATRIX], {}, MATRIX),
    ("ReduceSum", [MATRIX], {}, [1, 1]),
    ("MatMul", [[4, SIDE], MATRIX], {}, [4, SIDE]),
    ("Gemm", [[4, SIDE], MATRIX], {}, [4, SIDE]),
    ("Softmax", [MATRIX], {}, MATRIX),
    ("LayerNormalization", [MATRIX, [SIDE]], {}, MATRIX),
    ("Conv", [IMAGE, [2, 4, 1, 1]], {}, [1, 2, SIDE // 2, SIDE // 2]),
    ("MaxPool", [IMAGE], {"kernel_shape": [2, 2], "strides": [2, 2]}, [1, 4, SIDE // 4, SIDE // 4]),
]


def one_case(setup: Setup, dtype: str, node: tuple[str, Any, Any, Any]) -> Row:
    op, shapes, attributes, result = node
    inputs = {f"x{slot}": {"dtype": dtype, "shape": s, "fill": 1} for slot, s in enumerate(shapes)}
    case = {
        "name": op,
        "inputs": inputs,
        "device": {"tiles": 4, "tile_memory": "1GiB"},
        "graph": [{"op": op, "in": list(inputs), "out": "y", "attrs": attributes}],
        "expect": {"outputs": {"y": {"dtype": dtype, "shape": result}}},
    }
    path = WORK / "memory.yaml"
    path.write_text(json.dumps({"cases": [case]}))
    peak = process(setup.tensorcase("run", path, "--strict")).peak_bytes
    tensors = WIDTHS[dtype] * sum(map(prod, [*shapes, result]))
    work = f"the worst of {len(NODES)} ops in {dtype}, {op}: memory"
    return Row(work, "its tensors", peak, tensors, 5, unit="B")


def peaks(setup: Setup) -> Iterator[Row]:
    for dtype in WIDTHS:
        rows = [one_case(setup, dtype, node) for node in NODES]
        yield max(rows, key=lambda row: row.ours / row.theirs)
