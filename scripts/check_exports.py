"""Exports every case, holds each model to ONNX's full checker, and runs the directories again.

Usage: check_exports.py PROGRAM [PATH...]
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

import onnx

# What the checker says of cases that are not the exporter's fault, by the start of their names.
KNOWN = {
    # The point of these is a graph that ONNX forbids.
    "ops.top_k.none": "K input must contain a single positive value",
    "ops.signal.stft_of_rank_2.": "must have rank 3",
    "ops.old_opsets.integer_constant": "output has unsupported type tensor(int64)",
    "ops.one_hot.scalar_index": "Indices tensor must have rank >= 1",
    # Its function body has an f32 epsilon whatever the dtype, and no default for `axes`.
    "ops.normalisation.mean_variance.": "(op_type:MeanVarianceNormalization)",
    # Pad's signature allows i32 axes, but its inference reads only i64.
    "ops.pad.named_axes.": "ParseData type mismatch for tensor: axes",
    "patterns.transpose_axes.pad_with_axes.i32_axes": "ParseData type mismatch for tensor: axes",
    # The text takes the floor of a negative quotient, and inference rounds it towards zero.
    "spec.empty_windows.": ": (1) vs (0)",
    # Before opset 22, inference counts a window that starts in the padding; we leave it out.
    "ops.pool.": "Inferred shape and existing shape differ in dimension 2: (4) vs (3)",
}


def objection(model: Path) -> str | None:
    """What ONNX's checker, with strict shape inference, has against a model."""
    try:
        onnx.checker.check_model(model, full_check=True)
    except (onnx.checker.ValidationError, onnx.shape_inference.InferenceError) as error:
        return str(error).strip()
    return None


def is_known(name: str, why: str) -> bool:
    return any(name.startswith(start) and words in why for start, words in KNOWN.items())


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
