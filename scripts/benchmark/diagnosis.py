"""`diagnose` on MiniLM with a planted fault, beside Polygraphy's two ways to find the same node."""

import json
import os
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

# onnxruntime sends telemetry unless this is set before it starts.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

import numpy as np
import onnx
import onnxruntime
from polygraphy.json import save_json

from benchmark.measure import ROOT, WORK, Row, Setup, Usage, in_turns, process, seconds
from diagnose_models import ADAPTER, minilms
from planted_faults import CULPRIT
from real_models import Model

FILES = WORK / "diagnosis"
CHECK = [sys.executable, "-m", "benchmark.polygraphy_check"]


def diagnose_command(setup: Setup, model: Model, fault: str) -> list[str | Path]:
    shutil.rmtree(FILES / "out", ignore_errors=True)
    inputs = [f"--input={name}={FILES / name}.npy" for name in model.inputs]
    backend = ["--backend-cmd", f"{ADAPTER} --rewrite planted_faults:{fault}"]
    reports: list[str | Path] = ["--out", FILES / "out", "--json", FILES / "found.json"]
    return setup.tensorcase("diagnose", model.path, *inputs, *backend, *reports)


def diagnose(setup: Setup, model: Model, fault: str) -> Usage:
    usage = process(diagnose_command(setup, model, fault), [1])
    if json.loads((FILES / "found.json").read_text())["findings"][0]["nodes"][0] != CULPRIT:
        sys.exit(f"diagnose named another node:\n{usage.output}")
    return usage


def mark_all(model: Model, fault: str) -> Usage:
    usage = process([*CHECK, model.path, FILES / "inputs.json", fault, "--mark-all"], [1])
    if re.findall(r"FAILED \| Output: '(.*?)'", usage.output)[0] != f"{CULPRIT}_output_0":
        sys.exit("Polygraphy named another value first")
    return usage


def reduce(model: Model, fault: str) -> Usage:
    """As Polygraphy's own example goes: fold the shapes, save every value, then bisect."""
    tool: list[str | Path] = [Path(sys.executable).with_name("polygraphy")]
    folded, tried, reduced = (FILES / f"{name}.onnx" for name in ("folded", "tried", "reduced"))
    inputs, every, merged = (FILES / f"{name}.json" for name in ("inputs", "every", "merged"))
    shapes = [f"{name}:{list(it.shape)}".replace(" ", "") for name, it in model.inputs.items()]
    fold = ["--fold-constants", "--override-input-shapes", *shapes]
    mark_all = ["--onnx-outputs", "mark", "all"]
    scratch: list[str | Path] = ["--intermediate-artifact", tried]
    scratch += ["--save-debug-replay", FILES / "replay.json"]
    check: list[str | Path] = ["--check", *CHECK, tried, merged, fault]
    steps: list[list[str | Path]] = [
        ["surgeon", "sanitize", model.path, "-o", folded, *fold],
        ["run", folded, "--onnxrt", "--load-inputs", inputs, "--save-outputs", every, *mark_all],
        ["data", "merge", inputs, every, "-o", merged],
        ["debug", "reduce", folded, "-o", reduced, "--load-inputs", inputs, *scratch, *check],
    ]
    total = sum(process([*tool, *step]).seconds for step in steps)
    if CULPRIT not in [node.name for node in onnx.load(reduced).graph.node]:
        sys.exit("Polygraphy's reduced model lacks the faulty node")
    return Usage(total, 0, "")


def own_peak_bytes(command: list[str | Path]) -> int:
    """Watched from outside, since the peak that Linux gives at the end includes the backend's."""
    peak = 0
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.DEVNULL) as child:
        while child.poll() is None:
            status = Path(f"/proc/{child.pid}/status").read_text()
            peak = max([peak, *map(int, re.findall(r"VmHWM:\s*(\d+) kB", status))])
            time.sleep(0.005)
    return peak * 1024


def tensor_bytes(model: Model) -> int:
    """Of its weights, and of every value that it computes."""
    proto = onnx.load(model.path)
    del proto.graph.output[:]
    for node in proto.graph.node:
        proto.graph.output.extend(onnx.ValueInfoProto(name=name) for name in node.output)
    values = onnxruntime.InferenceSession(proto.SerializeToString()).run(None, model.inputs)
    return sum(len(it.raw_data) for it in proto.graph.initializer) + sum(it.nbytes for it in values)


def beside_polygraphy(setup: Setup) -> Iterator[Row]:
    model = next(minilms())
    FILES.mkdir(exist_ok=True)
    for name, values in model.inputs.items():
        np.save(FILES / f"{name}.npy", values)
    save_json([model.inputs], str(FILES / "inputs.json"))
    for kind, fault, peer, way in (
        ("plain", "plant", mark_all, "Polygraphy, every value marked"),
        ("plain", "plant", reduce, "Polygraphy's `debug reduce`"),
        ("fused", "plant_if_hidden", reduce, "the same"),
    ):
        first, second = partial(diagnose, setup, model, fault), partial(peer, model, fault)
        ours, theirs = in_turns(setup.rounds, first, second)
        yield Row(f"`diagnose`, a {kind} fault in MiniLM", way, seconds(ours), seconds(theirs), 0.5)
    if sys.platform == "linux":
        peak = own_peak_bytes(diagnose_command(setup, model, "plant_if_hidden"))
        yield Row("`diagnose`: memory", "its tensors", peak, tensor_bytes(model), 3, unit="B")
