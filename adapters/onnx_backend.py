"""Offers to tensorcase any module that has ONNX's standard backend interface, or onnx.reference.

usage: tensorcase run --backend-cmd 'python adapters/onnx_backend.py [MODULE] [--device DEVICE]'
"""

import argparse
import os
import pkgutil
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx.reference import ReferenceEvaluator

from protocol import EXTRA_DTYPES, Run, Unsupported, Values, claim_streams, refusals, serve

# The module may be onnxruntime or use it, and that sends telemetry unless this is set first.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

REFERENCE = "onnx.reference"


class ReferenceBackend:
    """The standard interface, which onnx.reference lacks."""

    def __init__(self, model: onnx.ModelProto) -> None:
        self.evaluator = ReferenceEvaluator(model)
        self.required = required_inputs(model)
        self.output_types = [value.type for value in model.graph.output]

    @classmethod
    def prepare(cls, model: onnx.ModelProto, device: str) -> "ReferenceBackend":
        for opset in model.opset_import:
            if opset.domain in ("", "ai.onnx") and opset.version > onnx.defs.onnx_opset_version():
                raise NotImplementedError(f"opset {opset.version} is newer than this onnx")
        return cls(model)

    def run(self, inputs: Sequence[Any]) -> Any:
        names = self.required if len(inputs) == len(self.required) else self.evaluator.input_names
        outputs = self.evaluator.run(None, dict(zip(names, inputs, strict=True)))
        return list(map(unwrapped, outputs, self.output_types))


def unwrapped(value: Any, declared: onnx.TypeProto) -> Any:
    """onnx.reference's Optional puts its value in a list, while an optional that is fed is bare."""
    if not (declared.HasField("optional_type") and isinstance(value, list) and len(value) == 1):
        return value
    holds_a_sequence = declared.optional_type.elem_type.HasField("sequence_type")
    return value if holds_a_sequence and isinstance(value[0], np.ndarray) else value[0]


def required_inputs(model: onnx.ModelProto) -> list[str]:
    defaults = {tensor.name for tensor in model.graph.initializer}
    return [value.name for value in model.graph.input if value.name not in defaults]


def compile_model(path: Path, backend: Any, device: str) -> Run:
    model = onnx.load(path)
    with refusals(Exception):
        if hasattr(backend, "is_compatible") and not backend.is_compatible(model, device):
            raise NotImplementedError("the backend says that it is not compatible with this model")
        prepared = backend.prepare(model, device)
    orders = [required_inputs(model), [value.name for value in model.graph.input]]
    names = [value.name for value in model.graph.output]

    def run(inputs: Values) -> Values:
        order = next((order for order in orders if set(order) == set(inputs)), None)
        if order is None:
            raise Unsupported("the interface takes inputs by position, so none can be left out")
        with refusals(Exception):
            outputs = prepared.run([inputs[name] for name in order])
        return dict(outputs if isinstance(outputs, dict) else zip(names, outputs, strict=True))

    return run


def main() -> None:
    parser = argparse.ArgumentParser(description="Offer an ONNX backend module to tensorcase.")
    parser.add_argument(
        "module",
        nargs="?",
        default=REFERENCE,
        help="what has `prepare`: a module, or MODULE:CLASS (default: %(default)s)",
    )
    parser.add_argument("--device", default="CPU", help="default: %(default)s")
    parser.add_argument(
        "--dtypes",
        metavar="A,B",
        type=lambda text: EXTRA_DTYPES if text == "all" else text.split(","),
        help=f"what the module takes: all, or some of {', '.join(EXTRA_DTYPES)}"
        f" (default: all for {REFERENCE}, and otherwise none)",
    )
    arguments = parser.parse_args()
    name, device = arguments.module, arguments.device
    dtypes = arguments.dtypes or (EXTRA_DTYPES if name == REFERENCE else ())
    if unknown := sorted(set(dtypes) - set(EXTRA_DTYPES)):
        parser.error(f"--dtypes cannot have {', '.join(unknown)}")

    claim_streams()
    sys.path.append(os.getcwd())
    try:
        backend = ReferenceBackend if name == REFERENCE else pkgutil.resolve_name(name)
    except (ImportError, AttributeError, ValueError) as error:
        parser.error(f"cannot import {name}: {error}")
    if not hasattr(backend, "prepare"):
        parser.error(f"{name} has no `prepare`")
    if hasattr(backend, "supports_device") and not backend.supports_device(device):
        parser.error(f"{name} does not support the device {device}")
    package = sys.modules.get(name.replace(":", ".").partition(".")[0])
    version = str(getattr(package, "__version__", "unknown"))
    serve(name, version, lambda model: compile_model(model, backend, device), dtypes)


if __name__ == "__main__":
    main()
