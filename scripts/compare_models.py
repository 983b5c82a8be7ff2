"""Runs real models on the simulated device, against onnxruntime's outputs.

The models, their inputs, the expected outputs and the cases are written under target/models.
"""

import argparse
import json
import os
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

# onnxruntime sends telemetry unless this is set before it starts.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from real_models import DIRECTORY, Model, distilgpt2, minilm, resnet18

# Where outputs are of the order of 1, f32 sums in another order differ in about the sixth digit.
# This is ten times tighter in rtol than ONNX's default.
TOLERANCE = {"rtol": 1e-4, "atol": 1e-5}


def write_cases(model: Model, devices: list[str]) -> tuple[Path, float]:
    """Gives a file with a case named for each device, and the largest expected magnitude."""
    session = onnxruntime.InferenceSession(model.path, providers=["CPUExecutionProvider"])
    names = [output.name for output in session.get_outputs()]
    outputs = dict(zip(names, session.run(names, model.inputs), strict=True))

    def saved(tensors: dict[str, NDArray[Any]]) -> dict[str, dict[str, str]]:
        for name, values in tensors.items():
            np.save(DIRECTORY / f"{model.name}.{name}.npy", values)
        return {name: {"npy": f"./{model.name}.{name}.npy"} for name in tensors}

    document = {
        "defaults": {
            "model": f"./{model.path.relative_to(DIRECTORY).as_posix()}",
            "inputs": saved(model.inputs),
            "tolerance": TOLERANCE,
            "expect": {"outputs": saved(outputs)},
        },
        "cases": [
            {"name": name.replace("-", "_"), **({} if name == "default" else {"device": name})}
            for name in devices
        ],
    }
    # JSON is YAML.
    path = DIRECTORY / f"{model.name}.yaml"
    path.write_text(json.dumps(document, indent=2) + "\n")
    return path, max(float(np.abs(values).max()) for values in outputs.values())


def compare(program: str, model: Model, device: str) -> str | None:
    """The model's row of the table, or None if its case did not pass."""
    cases, largest = write_cases(model, [device])
    report = cases.with_suffix(".json")
    if subprocess.run([program, "run", cases, "--strict", "--json", report]).returncode != 0:
        return None
    (case,) = json.loads(report.read_text())["cases"]
    explained = subprocess.check_output([program, "explain", case["id"], cases], text=True)
    peaks = re.search(r"their own peak: (\S+) bytes.*?without inplacing: (\S+)", explained, re.S)
    assert peaks, explained
    return (
        f"| {model.name} | {device} | {case['worst_abs_error']:.1e} | {largest:.1f} "
        f"| {peaks[1]} | {peaks[2]} | {case['seconds']:.1f} |"
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the tensorcase program, built for release")
    program = parser.parse_args().program

    trials = [(minilm, "ipu-mk2"), (resnet18, "ipu-mk2"), (distilgpt2, "default")]
    rows = [compare(program, make(), device) for make, device in trials]
    errors, peaks = "largest error | largest value", "peak activation bytes | without inplacing"
    print(f"\n| model | device | {errors} | {peaks} | seconds |")
    print("|---|---|---|---|---|---|---|", *filter(None, rows), sep="\n")
    return 0 if all(rows) else 1


if __name__ == "__main__":
    sys.exit(main())
