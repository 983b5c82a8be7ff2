"""How time and memory grow when the work is made ten times larger."""

import shutil
from collections.abc import Callable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from benchmark.measure import WORK, Row, Setup, Usage, in_turns, peak_bytes, process, seconds

CASES_PER_FILE = 100


def many_cases(directory: Path, count: int) -> None:
    for first in range(0, count, CASES_PER_FILE):
        cases = [
            f"""
  - name: case{n}
    inputs: {{a: {{dtype: f32, data: [[{n}, 1], [2, 3]]}}, b: {{dtype: f32, data: [1, 2]}}}}
    graph: [{{op: Add, in: [a, b], out: y}}]
    expect: {{outputs: {{y: {{dtype: f32, data: [[{n + 1}, 3], [3, 5]]}}}}}}"""
            for n in range(first, first + CASES_PER_FILE)
        ]
        (directory / f"from{first}.yaml").write_text(f"cases:{''.join(cases)}\n")


def long_graph(directory: Path, count: int) -> None:
    """Residual blocks, so that there are views, writers and values that two nodes read."""
    x = np.arange(16, dtype=np.int32).reshape(4, 4)
    y, blocks, nodes = x, count // 4, []
    for n in range(blocks):
        nodes += [
            f"{{op: Transpose, in: v{n}, out: t{n}}}",
            f"{{op: Mul, in: [t{n}, three], out: m{n}}}",
            f"{{op: Sub, in: [m{n}, v{n}], out: s{n}}}",
            f"{{op: BitwiseXor, in: [s{n}, v0], out: v{n + 1}}}",
        ]
        y = (y.T * np.int32(3) - y) ^ x
    graph = "".join(f"\n      - {node}" for node in nodes)
    (directory / "graph.yaml").write_text(f"""cases:
  - name: long
    inputs: {{v0: {{dtype: i32, data: {x.tolist()}}}}}
    constants: {{three: {{dtype: i32, data: 3}}}}
    graph:{graph}
    expect: {{outputs: {{v{blocks}: {{dtype: i32, data: {y.tolist()}}}}}}}
""")


def write_graph(directory: Path, x: NDArray[Any], nodes: list[str], y: NDArray[Any]) -> None:
    """A case that makes `y` of `v0`."""
    np.save(directory / "x.npy", x)
    np.save(directory / "y.npy", y)
    graph = "".join(f"\n      - {node}" for node in nodes)
    (directory / "graph.yaml").write_text(f"""cases:
  - name: wide
    inputs: {{v0: {{npy: ./x.npy}}}}
    graph:{graph}
    expect: {{outputs: {{y: {{npy: ./y.npy}}}}}}
""")


def many_slices(directory: Path, count: int, negated: bool = False) -> None:
    """The rows of one tensor, joined again in the opposite order."""
    x = np.arange(4 * count, dtype=np.int32).reshape(count, 4)
    nodes = [
        f"{{op: Constant, out: at{n}, attrs: {{value_ints: [{n}]}}}}" for n in range(count + 1)
    ]
    nodes += [f"{{op: Slice, in: [v0, at{n}, at{n + 1}], out: row{n}}}" for n in range(count)]
    if negated:
        nodes += [f"{{op: Neg, in: row{n}, out: negated{n}}}" for n in range(count)]
    rows = ", ".join(f"{'negated' if negated else 'row'}{n}" for n in reversed(range(count)))
    nodes += [f"{{op: Concat, in: [{rows}], out: y, attrs: {{axis: 0}}}}"]
    write_graph(directory, x, nodes, -x[::-1] if negated else x[::-1])


def written_slices(directory: Path, count: int) -> None:
    many_slices(directory, count, negated=True)


def far_readers(directory: Path, count: int) -> None:
    """A chain whose values are all read again in the opposite order, as a backward pass does."""
    x, half = np.array([1, 3, 5], np.int32), count // 2
    nodes = [f"{{op: Neg, in: v{n}, out: v{n + 1}}}" for n in range(half)]
    names = [f"v{half}", *(f"w{n}" for n in range(half - 1)), "y"]
    for n, (a, b) in enumerate(pairwise(names)):
        nodes.append(f"{{op: Add, in: [{a}, v{half - 1 - n}], out: {b}}}")
    write_graph(directory, x, nodes, x * sum((-1) ** n for n in range(half + 1)))


def many_uniques(directory: Path, count: int) -> None:
    """A chain in which every shape depends on values."""
    x = np.array([3, 1, 3, 2, 1], np.int32)
    names = [*(f"v{n}" for n in range(count)), "y"]
    nodes = [f"{{op: Unique, in: {a}, out: {b}}}" for a, b in pairwise(names)]
    write_graph(directory, x, nodes, np.unique(x))


def large_fixture(directory: Path, size: int) -> None:
    """An input of `size` bytes, and an expected output as large."""
    x = np.random.default_rng(0).standard_normal((size // 4000, 1000), dtype=np.float32)
    np.save(directory / "x.npy", x)
    np.save(directory / "y.npy", x + np.float32(1))
    (directory / "fixture.yaml").write_text("""cases:
  - name: large
    inputs: {x: {npy: ./x.npy}, one: {dtype: f32, data: [1]}}
    graph: [{op: Add, in: [x, one], out: y}]
    expect: {outputs: {y: {npy: ./y.npy}}}
""")


def tenfold(
    setup: Setup, write: Callable[[Path, int], None], size: int
) -> tuple[list[Usage], list[Usage]]:
    whole, tenth = (WORK / f"{write.__name__}_{part}" for part in ("whole", "tenth"))
    for directory, amount in ((whole, size), (tenth, size // 10)):
        directory.mkdir(exist_ok=True)
        write(directory, amount)

    def run(directory: Path) -> Usage:
        return process(setup.tensorcase("run", directory, "--strict", "-j1"))

    def run_whole() -> Usage:
        # A virtual machine is slow to get back memory that has lain unused. Each tenth follows a
        # run like itself, so the whole must too.
        if write is large_fixture:
            run(whole)
        return run(whole)

    tenths, wholes = in_turns(setup.rounds, lambda: run(tenth), run_whole, repeats=10)
    shutil.rmtree(whole)
    shutil.rmtree(tenth)
    return wholes, tenths


def scaling(setup: Setup) -> Iterator[Row]:
    for work, write, size in (
        ("50,000 cases", many_cases, 50_000),
        ("a 50,000-node graph", long_graph, 50_000),
        ("8,000 Slices and a Concat", many_slices, 8000),
        ("those Slices, each written over", written_slices, 8000),
        ("8,000 nodes with far readers", far_readers, 8000),
        ("a chain of 2,700 Uniques", many_uniques, 2700),
        ("a 400 MB fixture", large_fixture, 400_000_000),
    ):
        whole, tenth = tenfold(setup, write, size)
        beside = "one tenth of that"
        yield Row(f"{work}: time", beside, seconds(whole), seconds(tenth), 12)
        yield Row(f"{work}: memory", beside, peak_bytes(whole), peak_bytes(tenth), 12, unit="B")
        if write is large_fixture:
            yield Row(f"{work}: memory", "its tensors", peak_bytes(whole), 2 * size, 5, unit="B")
