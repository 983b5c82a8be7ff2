"""Polygraphy's comparison of a sound onnxruntime with a faulty one. Exits with 1 if they differ.

Its command line cannot change a model for one runner alone, so this uses its Python API.
"""

import argparse
import os
import sys

# onnxruntime sends telemetry unless this is set before it starts.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

import onnx
from polygraphy import constants
from polygraphy.backend.onnx import modify_outputs
from polygraphy.backend.onnxrt import OnnxrtRunner, SessionFromOnnx
from polygraphy.comparator import Comparator
from polygraphy.json import load_json

import planted_faults


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model")
    parser.add_argument("inputs", help="a file of Polygraphy's, which may hold spare values")
    parser.add_argument("fault")
    parser.add_argument("--mark-all", action="store_true", help="make every value an output")
    arguments = parser.parse_args()

    model = onnx.load(arguments.model)
    if arguments.mark_all:
        model = modify_outputs(model, outputs=constants.MARK_ALL)
    sound = OnnxrtRunner(SessionFromOnnx(model.SerializeToString()), "sound")
    getattr(planted_faults, arguments.fault)(model)
    faulty = OnnxrtRunner(SessionFromOnnx(model.SerializeToString()), "faulty")
    values = load_json(arguments.inputs)[0]
    feed = {it.name: values[it.name] for it in model.graph.input}
    results = Comparator.run([sound, faulty], data_loader=[feed])
    return 0 if Comparator.compare_accuracy(results) else 1


if __name__ == "__main__":
    sys.exit(main())
