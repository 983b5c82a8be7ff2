"""Whole cases of real models: reading, the reference, both plans, their checks and their runs."""

import os
import statistics
import time
from collections.abc import Iterator

# onnxruntime sends telemetry unless this is set before it starts.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

import onnxruntime

from benchmark.measure import Row, Setup, in_turns, process, seconds
from compare_models import write_cases
from real_models import minilm, whisper_encoder


def whisper(setup: Setup) -> Iterator[Row]:
    model = whisper_encoder()
    cases, _ = write_cases(model, ["default"])

    def load_and_run() -> float:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        start = time.perf_counter()
        session = onnxruntime.InferenceSession(model.path, options, ["CPUExecutionProvider"])
        session.run(None, model.inputs)
        return time.perf_counter() - start

    def whole_case() -> float:
        return process(setup.tensorcase("run", cases, "--strict", "-j1")).seconds

    theirs, ours = map(statistics.median, in_turns(setup.rounds, load_and_run, whole_case, 3))
    work = "a case of the shape of whisper-tiny's encoder"
    yield Row(work, "onnxruntime loading and running it", ours, theirs, 10)


def small_tiles(setup: Setup) -> Iterator[Row]:
    cases, _ = write_cases(minilm(), ["default", "ipu-mk2"])
    run = setup.tensorcase("run", cases, "--strict", "-j1", "--filter")
    ours, theirs = in_turns(
        setup.rounds, lambda: process([*run, "ipu_mk2"]), lambda: process([*run, "default"])
    )
    yield Row(
        "a case of MiniLM on `ipu-mk2`", "the default device", seconds(ours), seconds(theirs), 5
    )
