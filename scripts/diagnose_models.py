"""Holds `diagnose` and `tolerance: derived` to real models, on a sound and a faulty onnxruntime.

The models and the cases are written under target/models.
"""

import argparse
import json
import os
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

# onnxruntime sends telemetry unless this is set before it starts.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

import numpy as np
import onnx
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from onnxruntime import quantization
from onnxruntime.transformers import float16

from planted_faults import CULPRIT
from real_models import DIRECTORY, Model, minilm, resnet18

HERE = Path(__file__).resolve().parent
ADAPTER = shlex.join([sys.executable, str(HERE.parent / "adapters" / "onnxruntime_backend.py")])
# Without VNNI, products of u8 and i8 saturate, which is a real fault.
UNSIGNED = quantization.QuantType.QUInt8


def minilms() -> Iterator[Model]:
    """On the first 32 tokens of the first sequence, of which the last 8 are masked."""
    plain = minilm()
    inputs = {name: values[:1, :32].copy() for name, values in plain.inputs.items()}
    inputs["attention_mask"][:, 24:] = 0
    half, eight = DIRECTORY / "minilm_f16.onnx", DIRECTORY / "minilm_int8.onnx"
    if not half.exists():
        onnx.save(float16.convert_float_to_float16(onnx.load(plain.path), keep_io_types=True), half)
    if not eight.exists():
        quantization.quantize_dynamic(plain.path, eight, weight_type=UNSIGNED)
    for name, path in (("f32", plain.path), ("f16", half), ("int8", eight)):
        yield Model(f"minilm_{name}", path, inputs)


def resnets() -> Iterator[Model]:
    plain = resnet18()
    yield plain

    class OneImage:
        def __init__(self) -> None:
            self.left = [plain.inputs]

        def get_next(self) -> dict[str, NDArray[Any]] | None:
            return self.left.pop() if self.left else None

    path = DIRECTORY / "resnet18_qdq.onnx"
    if not path.exists():
        quantization.quantize_static(
            plain.path, path, OneImage(), activation_type=UNSIGNED, weight_type=UNSIGNED
        )
    yield Model("resnet18_qdq", path, plain.inputs)


def piper() -> Model:
    """Both scales of its noise are 0, so that chance does not decide the result."""
    file = "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"
    path = hf_hub_download("rhasspy/piper-voices", file, local_dir=DIRECTORY / "piper")
    phonemes = np.array([[1, 0, 20, 0, 59, 0, 24, 0, 2]], np.int64)
    inputs: dict[str, NDArray[Any]] = {
        "input": phonemes,
        "input_lengths": np.array([phonemes.size], np.int64),
        "scales": np.array([0, 1, 0], np.float32),
    }
    return Model("piper", Path(path), inputs)


def write_case(model: Model) -> Path:
    for name, values in model.inputs.items():
        np.save(DIRECTORY / f"{model.name}.derived.{name}.npy", values)
    case = {
        "name": "derived",
        "model": f"./{model.path.resolve().relative_to(DIRECTORY.resolve()).as_posix()}",
        "inputs": {name: {"npy": f"./{model.name}.derived.{name}.npy"} for name in model.inputs},
        "tolerance": "derived",
        "expect": {"outputs": "reference"},
    }
    path = DIRECTORY / f"{model.name}_whole.yaml"
    path.write_text(json.dumps({"cases": [case]}, indent=2) + "\n")
    return path


def diagnosed(program: str, case: Path, backend: str) -> tuple[dict[str, Any], str]:
    """The JSON of a diagnosis, and a line that tells of it."""
    with tempfile.TemporaryDirectory() as out:
        report, start = Path(out) / "report.json", time.perf_counter()
        flags = ["--backend-cmd", backend, "--out", out, "--json", str(report)]
        command = [program, "diagnose", f"{case.stem}::derived", str(case), *flags]
        printed = subprocess.run(command, stdout=subprocess.PIPE, text=True, cwd=HERE).stdout
        lines = [line for line in printed.splitlines() if line and not line.startswith("page:")]
        told = f"{time.perf_counter() - start:.1f} s\n  " + "\n  ".join(
            lines[:12] + lines[12:][-3:]
        )
        return json.loads(report.read_text()) if report.exists() else {}, told


def check(program: str, model: Model) -> bool:
    case = write_case(model)
    results = case.with_suffix(".json")
    results.unlink(missing_ok=True)
    subprocess.run([program, "run", str(case), "--backend-cmd", ADAPTER, "--json", str(results)])
    statuses = [it["status"] for it in json.loads(results.read_text())["cases"]]
    holds = statuses == ["passed"]
    report, told = diagnosed(program, case, ADAPTER)
    print(f"{model.name}, sound: {told}", flush=True)
    holds &= report.get("verdict") == "right"
    for fault in ("plant", "plant_if_hidden") if model.name in ("minilm_f32", "minilm_f16") else ():
        report, told = diagnosed(program, case, f"{ADAPTER} --rewrite planted_faults:{fault}")
        print(f"{model.name}, {fault}: {told}", flush=True)
        named = [finding["nodes"] for finding in report.get("findings", [])]
        holds &= bool(named) and CULPRIT in named[0] and len(named[0]) <= 3
    return holds


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="the tensorcase program, built for release")
    parser.add_argument("only", nargs="*", help="the models whose names hold one of these")
    arguments = parser.parse_args()

    DIRECTORY.mkdir(parents=True, exist_ok=True)
    models = [*minilms(), *resnets(), piper()]
    chosen = [it for it in models if any(part in it.name for part in arguments.only or [""])]
    failed = [it.name for it in chosen if not check(str(arguments.program.resolve()), it)]
    print(f"failed: {', '.join(failed)}" if failed else f"all {len(chosen)} models hold")
    return 1 if failed or not chosen else 0


if __name__ == "__main__":
    sys.exit(main())
