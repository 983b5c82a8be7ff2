"""Evaluates the cases whose expected tensors name a key of an .npz, and packs those archives."""

import importlib
import io
import pkgutil
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import helper

from . import ops
from .engines import agreed
from .node import ORACLES, Node, Result
from .template import graph_cases
from .tensors import DTYPES, Array, tensor, to_float, to_int
from .variants import Tree, listed

DEFAULT_OPSET = "21"

for module in pkgutil.iter_modules(ops.__path__):
    importlib.import_module(f"{ops.__name__}.{module.name}")


def attribute(tree: Tree, kind: str | None) -> Any:
    """`kind` is ONNX's name for the attribute's type, or None for one of the project's own ops."""
    if isinstance(tree, dict):
        return tensor(tree)
    if isinstance(tree, list):
        return [attribute(item, kind and kind.removesuffix("S")) for item in tree]
    if kind == "STRING":
        return tree
    if tree in DTYPES:
        return helper.np_dtype_to_tensor_dtype(DTYPES[tree])
    if kind == "FLOAT":
        return float(np.float32(to_float(tree)))
    return to_int(tree) if kind == "INT" or tree.lstrip("-").isdigit() else to_float(tree)


def evaluate(case: Tree, fed: Tree) -> dict[str, Result]:
    opsets = case.get("opset", DEFAULT_OPSET)
    opsets = {"": DEFAULT_OPSET} | (opsets if isinstance(opsets, dict) else {"": opsets})
    opsets[""] = opsets.get("ai.onnx", opsets[""])
    given = case.get("constants", {}) | case.get("inputs", {}) | fed
    values = {name: Result(tensor(tree)) for name, tree in given.items()}
    for written in case["graph"]:
        domain, _, op = written["op"].rpartition(".")
        opset = int(opsets.get(domain, "1"))
        known = onnx.defs.has(op, domain)
        kinds: Any = onnx.defs.get_schema(op, opset, domain).attributes if known else {}
        attrs = {
            name: attribute(tree, kinds[name].type.name if known else None)
            for name, tree in written.get("attrs", {}).items()
        }
        inputs = [values[name].values if name else None for name in listed(written.get("in"))]
        names = listed(written["out"])
        node = Node(written["op"], opset, inputs, attrs, len(names))
        with np.errstate(all="ignore"):
            values |= zip(names, ORACLES.get(node.op, agreed)(node), strict=False)
    return values


def streams(case: Tree) -> list[str]:
    """The outputs of a case that names none in its expectations."""
    read = {name for node in case["graph"] for name in listed(node.get("in"))}
    results = (name for node in case["graph"] for name in listed(node["out"]))
    return listed(case.get("outputs")) or [name for name in results if name and name not in read]


def wanted(case: Tree) -> Iterator[tuple[Tree, Array]]:
    """Each tensor of a case that names an .npz, with the array that belongs there."""
    for run in case.get("runs") or [{"expect": case.get("expect", {})}]:
        outputs = run["expect"].get("outputs", {})
        if every := run["expect"].get("every_output"):
            outputs = {name: every | {"key": f"{every['key']}::{name}"} for name in streams(case)}
        stored = {name: tree for name, tree in outputs.items() if "npz" in tree}
        values = evaluate(case, run.get("inputs", {})) if stored else {}
        for name, tree in stored.items():
            result = values[name]
            yield tree, result.values
            tolerance = tree.get("tolerance", case.get("tolerance"))
            atol = tolerance.get("atol") if isinstance(tolerance, dict) else None
            if isinstance(atol, dict) and "npz" in atol:
                if result.atol is None:
                    raise ValueError(f"the oracle gives no error bound for '{name}'")
                yield atol, result.atol


def npy(array: Array) -> bytes:
    buffer = io.BytesIO()
    # The dtypes that ml_dtypes adds to NumPy have no name in a file.
    plain = array.view(f"V{array.itemsize}") if array.dtype.isbuiltin == 2 else array
    np.save(buffer, np.array(plain, order="C"), allow_pickle=False)
    return buffer.getvalue()


def packed(members: dict[str, bytes]) -> bytes:
    """Stored rather than deflated, because deflate's bytes depend on the version of zlib."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for key, content in members.items():
            member = zipfile.ZipInfo(f"{key}.npy")
            member.create_system = 3
            archive.writestr(member, content)
    return buffer.getvalue()


def archives(path: Path) -> dict[str, bytes]:
    """The archives that one case file reads, by their path under fixtures/."""
    found: dict[str, dict[str, bytes]] = {}
    problems = []
    if "npz" in path.read_text(encoding="utf-8"):
        for name, case in graph_cases(path):
            try:
                for tree, array in wanted(case):
                    members, content = found.setdefault(tree["npz"], {}), npy(array)
                    if members.setdefault(tree["key"], content) != content:
                        raise ValueError(f"the key {tree['key']} has two different values")
            except Exception as error:  # Whatever an oracle raises, the case must be named.
                problems.append(f"{path}: {name}: {error!r}")
    if problems:
        raise ValueError("\n".join(problems))
    return {archive: packed(members) for archive, members in found.items()}
