"""Evaluates the cases whose expected tensors name a key of an .npz, and packs those archives."""

import importlib
import io
import pkgutil
import zipfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from . import ops
from .engines import agreed
from .gradients import Values, forward, gradient, gradient_op, wide
from .node import ORACLES, Result
from .steps import Step, steps_of
from .template import graph_cases
from .tensors import Array, is_float, tensor
from .variants import Tree, listed

for module in pkgutil.iter_modules(ops.__path__):
    importlib.import_module(f"{ops.__name__}.{module.name}")


def operands(case: Tree, run: Tree, before: dict[str, Result]) -> Values:
    """The constants and inputs of a run. `before` has the values of the run before it."""
    given = case.get("constants", {}) | case.get("inputs", {}) | run.get("inputs", {})
    return {
        name: before[tree["from"]].values if "from" in tree else tensor(tree)
        for name, tree in given.items()
    }


def evaluate(steps: list[Step], given: Values) -> dict[str, Result]:
    results = {name: Result(array) for name, array in given.items()}
    for step in steps:
        values = {name: result.values for name, result in results.items()}
        node = step.node(values)
        with np.errstate(all="ignore"):
            if node.op == "ai.onnx.preview.training.Gradient":
                results |= zip(step.outputs, gradient_op(node, steps, values), strict=True)
            else:
                results |= zip(step.outputs, ORACLES.get(node.op, agreed)(node), strict=False)
    return results


def names_read(graph: Tree) -> Iterator[str]:
    """Those that its subgraphs read too."""
    for node in graph.get("graph", []):
        yield from listed(node.get("in"))
        for tree in node.get("attrs", {}).values():
            if isinstance(tree, dict) and "outputs" in tree:
                yield from [*names_read(tree), *listed(tree["outputs"])]


def streams(case: Tree) -> list[str]:
    """The outputs of a case that names none in its expectations."""
    read = set(names_read(case))
    results = (name for node in case["graph"] for name in listed(node["out"]))
    return listed(case.get("outputs")) or [name for name in results if name and name not in read]


def arriving(case: Tree, run: Tree, given: Values) -> Values:
    """The gradient that arrives at each float output, unless `backward` says that none does."""
    values = forward(steps_of(case), {}, wide(given))
    written = run.get("backward", case.get("backward", {}))
    floats = [name for name in streams(case) if is_float(values[name].dtype)]
    found = {name: np.ones_like(values[name]) for name in floats if name not in written}
    found |= {name: tensor(tree) for name, tree in written.items() if tree != "none"}
    for name, array in found.items():
        if array.shape != values[name].shape:
            raise ValueError(f"'{name}' has shape {values[name].shape}, unlike its `backward`")
    return found


def stored(expected: Tree) -> Tree:
    return {name: tree for name, tree in expected.items() if "npz" in tree}


def with_bounds(case: Tree, name: str, tree: Tree, result: Result) -> Iterator[tuple[Tree, Array]]:
    """An expected tensor, and its bounds if they are stored too."""
    yield tree, result.values
    tolerance = tree.get("tolerance", case.get("tolerance"))
    atol = tolerance.get("atol") if isinstance(tolerance, dict) else None
    if isinstance(atol, dict) and "npz" in atol:
        if result.atol is None:
            raise ValueError(f"the oracle gives no error bound for '{name}'")
        yield atol, result.atol


def wanted(case: Tree) -> Iterator[tuple[Tree, Array]]:
    """Each tensor of a case that names an .npz, with the array that belongs there."""
    runs = case.get("runs") or [{"expect": case.get("expect", {})}]
    chained = any("from" in tree for run in runs for tree in run.get("inputs", {}).values())
    results: dict[str, Result] = {}
    for run in runs:
        expect = run.get("expect", {})
        outputs = expect.get("outputs", {})
        if every := expect.get("every_output"):
            outputs = {name: every | {"key": f"{every['key']}::{name}"} for name in streams(case)}
        outputs, gradients = stored(outputs), stored(expect.get("gradients", {}))
        if not (outputs or gradients or chained):
            continue
        steps, given = steps_of(case), operands(case, run, results)
        results = evaluate(steps, given) if outputs or chained else {}
        for name, tree in outputs.items():
            yield from with_bounds(case, name, tree, results[name])
        for name, tree in gradients.items():
            result = gradient(steps, given, arriving(case, run, given), name)
            yield from with_bounds(case, name, tree, result)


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
