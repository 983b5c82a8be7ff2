"""Measures two things in turns, so that a change in the machine's speed falls on both."""

import json
import statistics
import subprocess
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

ROOT = Path(__file__).resolve().parent.parent.parent
WORK = ROOT / "target" / "benchmark"

# A child's peak memory starts at its parent's, so a small parent starts it.
LAUNCHER = """
import os, sys, time
start = time.perf_counter()
child = os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ)
_, status, usage = os.wait4(child, 0)
print(f"\\n[{time.perf_counter() - start}, {usage.ru_maxrss}, {os.waitstatus_to_exitcode(status)}]")
"""
PEAK_UNIT = 1 if sys.platform == "darwin" else 1024

T = TypeVar("T")


@dataclass
class Setup:
    built: Path
    node_tests: Path
    rounds: int

    def tensorcase(self, *arguments: str | Path) -> list[str | Path]:
        return [self.built / "tensorcase", *arguments]


@dataclass
class Usage:
    seconds: float
    peak_bytes: float
    output: str


@dataclass
class Row:
    work: str
    beside: str
    ours: float
    theirs: float
    target: float | None
    # The target is a least speed-up, not a greatest cost.
    faster: bool = False
    unit: str = "s"

    def __str__(self) -> str:
        ratio = self.theirs / self.ours if self.faster else self.ours / self.theirs
        times = f"{ratio:,.0f}" if ratio >= 100 else f"{ratio:.3g}"
        cells = [self.work, self.figure(self.ours), self.beside, self.figure(self.theirs)]
        cells += [f"{times}× {'faster' if self.faster else 'as much'}", self.verdict(ratio)]
        return f"| {' | '.join(cells)} |"

    def verdict(self, ratio: float) -> str:
        if self.target is None:
            return ""
        met = ratio >= self.target if self.faster else ratio <= self.target
        return f"{'≥' if self.faster else '≤'} {self.target:g}{'' if met else ' (missed)'}"

    def figure(self, value: float) -> str:
        if self.unit == "B":
            return f"{value / 1e6:,.0f} MB"
        return f"{value:.3g} s" if value >= 1 else f"{value * 1e3:.3g} ms"


def process(command: Sequence[str | Path], statuses: Sequence[int] = (0,)) -> Usage:
    """Runs a whole process, which must end with one of these statuses."""
    launcher: list[str | Path] = [sys.executable, "-I", "-S", "-c", LAUNCHER]
    ended = subprocess.run([*launcher, *command], cwd=ROOT, capture_output=True, text=True)
    output, _, last_line = ended.stdout.rstrip().rpartition("\n")
    seconds, peak, status = json.loads(last_line) if ended.returncode == 0 else (0, 0, None)
    if status not in statuses:
        sys.exit(f"{' '.join(map(str, command))} went wrong:\n{output[-2000:]}{ended.stderr}")
    return Usage(seconds, peak * PEAK_UNIT, output)


def in_turns(
    rounds: int, first: Callable[[], T], second: Callable[[], T], repeats: int = 1
) -> tuple[list[T], list[T]]:
    """`repeats` runs the first more often, when one run of it is too short to be a fair sample."""
    turns = [([first() for _ in range(repeats)], second()) for _ in range(rounds)]
    return [one for ones, _ in turns for one in ones], [other for _, other in turns]


def seconds(usages: Sequence[Usage]) -> float:
    return statistics.median(usage.seconds for usage in usages)


def peak_bytes(usages: Sequence[Usage]) -> float:
    return statistics.median(usage.peak_bytes for usage in usages)
