"""Exports every case, holds each model to ONNX's full checker, and runs the directories again.

Usage: check_exports.py PROGRAM [PATH...]
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

import onnx

# Cases whose very point is a graph that ONNX forbids, with what its checker must say of each.
FORBIDDEN = {"ops.top_k.none": "K input must contain a single positive value"}


def objection(model: Path) -> str | None:
    """What ONNX's checker, with strict shape inference, has against a model."""
    try:
        onnx.checker.check_model(model, full_check=True)
    except (onnx.checker.ValidationError, onnx.shape_inference.InferenceError) as error:
        return str(error).strip()
    return None


def is_known(name: str, why: str) -> bool:
    return name in FORBIDDEN and FORBIDDEN[name] in why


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
        refused = {model.parent.name: why for model in models if (why := objection(model))}
        for name, why in refused.items():
            print(f"{name}{' (known)' if is_known(name, why) else ''}: {why}")
        print(f"ONNX's checker: {len(models) - len(refused)} of {len(models)} pass", flush=True)

        ran = subprocess.run([arguments.program, "run", "--strict", directory])
    conforms = all(is_known(name, why) for name, why in refused.items())
    return 0 if conforms and exported.returncode == ran.returncode == 0 else 1


if __name__ == "__main__":
    sys.exit(main())
