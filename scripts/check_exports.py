"""Exports every case, holds each model to ONNX's full checker, and runs the directories again.

Usage: check_exports.py PROGRAM [PATH...]
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

import onnx


def objection(model: Path) -> str | None:
    """What ONNX's checker, with strict shape inference, has against a model."""
    try:
        onnx.checker.check_model(model, full_check=True)
    except (onnx.checker.ValidationError, onnx.shape_inference.InferenceError) as error:
        return str(error).strip()
    return None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the tensorcase program")
    parser.add_argument("paths", nargs="*", help="cases to export [default: cases]")
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as directory:
        command = [arguments.program, "export", "--all", directory, *arguments.paths]
        exported = subprocess.run(command, stdout=subprocess.PIPE, text=True)
        print("export:", exported.stdout.strip().rpartition("\n")[2])

        models = sorted(Path(directory).glob("*/model.onnx"))
        refused = [(model, why) for model in models if (why := objection(model))]
        for model, why in refused:
            print(f"{model.parent.name}: {why}")
        print(f"ONNX's checker: {len(models) - len(refused)} of {len(models)} pass", flush=True)

        ran = subprocess.run([arguments.program, "run", "--strict", directory])
    return 1 if exported.returncode or refused or ran.returncode else 0


if __name__ == "__main__":
    sys.exit(main())
