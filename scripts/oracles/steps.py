"""A graph's nodes, read from a case's YAML."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import onnx
from onnx import helper

from .node import Node
from .tensors import DTYPES, Array, tensor, to_float, to_int
from .variants import Tree, listed

DEFAULT_OPSET = "21"


@dataclass
class Step:
    op: str
    opset: int
    attrs: dict[str, Any]
    inputs: list[str]
    outputs: list[str]

    def node(self, values: Mapping[str, Array]) -> Node:
        inputs = [values[name] if name else None for name in self.inputs]
        return Node(self.op, self.opset, inputs, self.attrs, len(self.outputs))


@dataclass
class Subgraph:
    constants: dict[str, Array]
    steps: list[Step]
    outputs: list[str]


def attribute(tree: Tree, kind: str | None, opsets: Tree) -> Any:
    """`kind` is ONNX's name for the attribute's type, or None for one of the project's own ops."""
    if kind == "GRAPH":
        constants = {name: tensor(it) for name, it in tree.get("constants", {}).items()}
        steps = [step(written, opsets) for written in tree.get("graph", [])]
        return Subgraph(constants, steps, listed(tree["outputs"]))
    if isinstance(tree, dict):
        return tensor(tree)
    if isinstance(tree, list):
        return [attribute(item, kind and kind.removesuffix("S"), opsets) for item in tree]
    if kind == "STRING":
        return tree
    if tree in DTYPES:
        return helper.np_dtype_to_tensor_dtype(DTYPES[tree])
    if kind == "FLOAT":
        return float(np.float32(to_float(tree)))
    return to_int(tree) if kind == "INT" or tree.lstrip("-").isdigit() else to_float(tree)


def step(written: Tree, opsets: Tree) -> Step:
    domain, _, op = written["op"].rpartition(".")
    opset = int(opsets.get(domain, "1"))
    known = onnx.defs.has(op, domain)
    kinds: Any = onnx.defs.get_schema(op, opset, domain).attributes if known else {}
    attrs = {
        name: attribute(tree, kinds[name].type.name if known else None, opsets)
        for name, tree in written.get("attrs", {}).items()
    }
    return Step(written["op"], opset, attrs, listed(written.get("in")), listed(written["out"]))


def steps_of(case: Tree) -> list[Step]:
    opsets = case.get("opset", DEFAULT_OPSET)
    opsets = {"": DEFAULT_OPSET} | (opsets if isinstance(opsets, dict) else {"": opsets})
    opsets[""] = opsets.get("ai.onnx", opsets[""])
    return [step(written, opsets) for written in case["graph"]]


def between(steps: list[Step], sources: Collection[str], result: str) -> list[Step]:
    """The steps that make `result` from `sources`."""
    needed, kept = {result}, list[Step]()
    for candidate in reversed(steps):
        if needed.intersection(candidate.outputs).difference(sources):
            needed.update(candidate.inputs)
            kept.insert(0, candidate)
    return kept
