"""Count the graph transformers of onnxruntime that exported cases set off.

usage: count_transformers.py [--at-least N] DIR

DIR comes from `tensorcase export --all`. A transformer counts if onnxruntime's verbose log says
that it modified a model, at the default level of optimisation.
"""

import argparse
import multiprocessing
import os
import re
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

# onnxruntime sends telemetry unless this is set before it starts.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

import onnxruntime as ort

REPORT = re.compile(r"GraphTransformer (\S+) modified: ([01])")
STDERR = 2
VERBOSE = 0


def load(model: Path, log: int) -> None:
    os.dup2(log, STDERR)
    options = ort.SessionOptions()
    options.log_severity_level = VERBOSE
    options.intra_op_num_threads = 1
    ort.InferenceSession(model, options, providers=["CPUExecutionProvider"])


def log_of(model: Path) -> str:
    """Loads it in a child, since onnxruntime logs to standard error and some models crash it."""
    with tempfile.TemporaryFile() as log:
        child = multiprocessing.get_context("fork").Process(target=load, args=(model, log.fileno()))
        child.start()
        child.join()
        log.seek(0)
        # A model that is refused counts for nothing.
        return log.read().decode(errors="replace") if child.exitcode == 0 else ""


def main() -> int:
    parser = argparse.ArgumentParser(description="Count the transformers that cases set off.")
    parser.add_argument("directory", type=Path)
    parser.add_argument("--at-least", type=int, default=1, metavar="N", help="fail on fewer")
    arguments = parser.parse_args()

    cases: defaultdict[str, list[str]] = defaultdict(list)
    for model in sorted(arguments.directory.glob("*/model.onnx")):
        reports = REPORT.findall(log_of(model))
        for name in {name for name, _ in reports}:
            cases[name] += [model.parent.name] * ((name, "1") in reports)
    for name, found in sorted(cases.items()):
        print(f"{name:45} {len(found):5}  {found[0] if found else ''}")
    count = sum(map(bool, cases.values()))
    print(f"{count} of the {len(cases)} transformers of onnxruntime {ort.__version__} are set off")
    return 0 if count >= arguments.at_least else 1


if __name__ == "__main__":
    sys.exit(main())
