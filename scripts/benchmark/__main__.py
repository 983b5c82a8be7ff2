"""Measures each row beside its peer, and prints a Markdown table."""

import argparse
from pathlib import Path

from benchmark import device, diagnosis, memory, scaling, suites, whole_models
from benchmark.measure import WORK, Setup

GROUPS = {
    "node-tests": suites.node_tests,
    "pytest-runner": suites.beside_pytest,
    "kernels": device.kernels,
    "transformer-kernels": device.transformer_kernels,
    "model": device.real_model,
    "whisper": whole_models.whisper,
    "small-tiles": whole_models.small_tiles,
    "program": suites.program_backend,
    "scaling": scaling.scaling,
    "memory": memory.peaks,
    "jobs": suites.jobs,
    "forms": suites.forms,
    "diagnose": diagnosis.beside_polygraphy,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/benchmark.sh", description=__doc__)
    parser.add_argument("built", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("node_tests", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("--only", nargs="+", choices=GROUPS, default=GROUPS, help="these rows")
    parser.add_argument("--skip", nargs="+", choices=GROUPS, default=[], help="not these rows")
    parser.add_argument("--rounds", type=int, default=3, help="the median of this many (3)")
    arguments = parser.parse_args()
    if arguments.rounds < 1:
        parser.error("--rounds must be at least 1")

    WORK.mkdir(parents=True, exist_ok=True)
    setup = Setup(arguments.built.resolve(), arguments.node_tests.resolve(), arguments.rounds)
    print("| work | tensorcase | beside | which takes | ratio | target |")
    print("|---|---|---|---|---|---|", flush=True)
    for group in (it for it in arguments.only if it not in arguments.skip):
        for row in GROUPS[group](setup):
            print(row, flush=True)


if __name__ == "__main__":
    main()
