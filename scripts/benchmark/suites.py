"""Whole processes on whole suites, with every execution and the checker on."""

import re
import shlex
import shutil
import statistics
import sys
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

import numpy as np

from benchmark.measure import WORK, Row, Setup, Usage, in_turns, peak_bytes, process, seconds

HERE = Path(__file__).resolve().parent
PYTEST = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider"]
RUNNER = f"{HERE / 'official_runner.py'}::NodeTests"
SAMPLED_CASES = 20


def whole_run(command: Sequence[str | Path], least_passed: int) -> Usage:
    """Some of the tests fail on either side. Far more would mean that they were not really run."""
    usage = process(command, statuses=(0, 1))
    passed = re.search(r"(\d+) passed", usage.output.rstrip().rpartition("\n")[2])
    if not passed or int(passed[1]) < least_passed:
        sys.exit(f"{' '.join(map(str, command))} passed too few tests:\n{usage.output[-2000:]}")
    return usage


def node_tests_beside(
    setup: Setup, jobs: list[str], beside: str, peer: Sequence[str | Path], target: float | None
) -> Row:
    command = setup.tensorcase("run", setup.node_tests, *jobs)
    ours, theirs = in_turns(
        setup.rounds, partial(whole_run, command, 1950), partial(whole_run, peer, 1500), 5
    )
    work = f"ONNX's node tests, {'one thread' if jobs else 'all cores'}"
    return Row(work, beside, seconds(ours), seconds(theirs), target, faster=True)


def node_tests(setup: Setup) -> Iterator[Row]:
    loop: list[str | Path] = [sys.executable, HERE / "bare_loop.py", setup.node_tests]
    yield node_tests_beside(setup, ["-j1"], "a bare Python loop", loop, 7)


def beside_pytest(setup: Setup) -> Iterator[Row]:
    yield node_tests_beside(setup, [], "ONNX's pytest runner", [*PYTEST, RUNNER], 40)
    quiet = [*PYTEST, "--tb=no", RUNNER]
    yield node_tests_beside(setup, [], "that, printing no tracebacks", quiet, None)
    yield from one_case(setup)


def one_case(setup: Setup) -> Iterator[Row]:
    ids = process(setup.tensorcase("list")).output.split()
    sample = ids[:: len(ids) // SAMPLED_CASES][:SAMPLED_CASES]
    ours, theirs = in_turns(
        setup.rounds,
        lambda: [process(setup.tensorcase("run", "--filter", id, "--exact")) for id in sample],
        lambda: [process([*PYTEST, f"{RUNNER}::test_add_cpu"])],
    )
    slowest = max(seconds(usages) for usages in zip(*ours, strict=True))
    one_test = seconds([usage for (usage,) in theirs])
    work = f"one case by id, the slowest of {len(sample)}"
    yield Row(work, "one test under that runner", slowest, one_test, 500, faster=True)


def jobs(setup: Setup) -> Iterator[Row]:
    """Also two runs at once that share nothing, which shows what the second core can give."""
    run = setup.tensorcase("run", "-j1")
    commands = [
        run,
        setup.tensorcase("run", "-j2"),
        ["sh", "-c", '"$@" & "$@" && wait $!', "-", *run],
    ]
    turns = [[process(command) for command in commands] for _ in range(5 * setup.rounds)]
    one, two, pair = (seconds(usages) for usages in zip(*turns, strict=True))
    yield Row("`cases/`, two jobs", "one job", two, one, 1.7, faster=True)
    yield Row("`cases/` twice, at once", "one after the other", pair, 2 * one, None, faster=True)


def forms(setup: Setup) -> Iterator[Row]:
    """Memory grows a little with the number of cases, since their outcomes are kept."""
    flags = [("--forms", "all"), ()]
    counts = [len(process(setup.tensorcase("list", *own)).output.splitlines()) for own in flags]
    every, plain = (partial(process, setup.tensorcase("run", *own)) for own in flags)
    sides = list(zip(in_turns(setup.rounds, every, plain), counts, strict=True))
    ours, theirs = (seconds(usages) / count for usages, count in sides)
    yield Row("`--forms all`: time for each case", "a plain run", ours, theirs, 1.5)
    ours, theirs = (peak_bytes(usages) for usages, _ in sides)
    yield Row("`--forms all`: memory", "a plain run", ours, theirs, None, unit="B")


def program_backend(setup: Setup) -> Iterator[Row]:
    """What the harness itself spends on a case that goes to a program."""
    directory, count = WORK / "instant", 5000
    directory.mkdir(exist_ok=True)
    (directory / "add.yaml").write_text(
        """defaults:
  inputs: {a: {dtype: f32, data: [[0, 1], [2, 3]]}, b: {dtype: f32, data: [1, 2]}}
  graph: [{op: Add, in: [a, b], out: y}]
  expect: {outputs: {y: {dtype: f32, data: [[1, 3], [3, 5]]}}}
cases:"""
        + "".join(f"\n  - name: case{number}" for number in range(count))
    )
    output, busy = directory / "y.npy", directory / "busy.txt"
    np.save(output, np.array([[1, 3], [3, 5]], np.float32))
    program = shlex.join(map(str, [sys.executable, HERE / "instant_backend.py", output, busy]))
    run = setup.tensorcase("run", directory, "--strict", "-j1")

    def on_program() -> float:
        return process([*run, "--backend-cmd", program]).seconds - float(busy.read_text())

    times = in_turns(3 * setup.rounds, on_program, lambda: process(run).seconds)
    ours, theirs = (statistics.median(side) / count for side in times)
    shutil.rmtree(directory)
    yield Row("a case on a program, less the program's time", "an embedded case", ours, theirs, 2)
