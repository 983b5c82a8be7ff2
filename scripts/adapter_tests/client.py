"""Speaks the protocol to an adapter, as tensorcase does, and has stand-ins for engines."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnx.parser

ADAPTERS = Path(__file__).resolve().parents[2] / "adapters"
ONNXRUNTIME = ["onnxruntime_backend.py"]
REFERENCE = ["onnx_backend.py", "onnx.reference"]
STANDARD = ["onnx_backend.py", "onnxruntime.backend"]
OPENVINO, TRACT, TINYGRAD = ["openvino_backend.py"], ["tract_backend.py"], ["tinygrad_backend.py"]

Trial = tuple[str, dict[str, Any]]

# Modules for the adapters to load, by name.
ENGINES = {
    "noisy": """
import os
print("importing", flush=True)
def prepare(model, device):
    os.write(1, b"native code prints too\\n")
    return {}[model.graph.node[0].op_type]
""",
    # Its output is spoilt when its input is dropped, like a view that native code made.
    "borrowing": """
import types, weakref
def run(inputs):
    view = inputs[0].copy()
    weakref.finalize(inputs[0], view.fill, 0)
    return [view]
def prepare(model, device):
    return types.SimpleNamespace(run=run)
""",
    "forgetful": """
import types
def prepare(model, device):
    return types.SimpleNamespace(run=lambda inputs: [None])
""",
    "negating": """
def rewrite(model):
    model.graph.node[0].op_type = "Neg"
""",
    # This and the next three are adapters themselves.
    "describing": """
import itertools, protocol
calls = itertools.count(1)
def fail(kind):
    raise kind("no")
def compile_model(path):
    describe = {
        b"Abs": lambda: {"inplace": {"y": "lhs"}, "peak_bytes": next(calls)},
        b"Neg": lambda: fail(protocol.Unsupported),
        b"Exp": lambda: fail(protocol.Rejected),
        b"Log": lambda: {"peak_bytes": object()},
    }
    (op,) = (op for op in describe if op in path.read_bytes())
    return protocol.Program(lambda inputs: {"y": inputs["x"]}, describe[op])
protocol.serve("describing", "1", compile_model)
""",
    # It negates `x`. Its model's op chooses how it differentiates.
    "differentiating": """
import protocol
def run(inputs):
    return {"y": -inputs["x"]}
def right(inputs, wanted, arriving):
    return run(inputs), {name: -arriving.get("y", 0 * inputs[name]) for name in wanted}
def compile_model(path):
    ways = {b"Neg": right, b"Abs": lambda inputs, *_: (run(inputs), {"x": None}), b"Exp": None}
    (op,) = (op for op in ways if op in path.read_bytes())
    return protocol.Program(run, differentiate=ways[op])
protocol.serve("differentiating", "1", compile_model, gradients=True)
""",
    # It gives the value of the expression in its first argument, and announces the others.
    "giving": """
import sys, protocol
from ml_dtypes import *
from numpy import array
run = lambda inputs: {"y": eval(sys.argv[1])}
protocol.serve("giving", "1", lambda model: run, sys.argv[2:])
""",
    "without_onnx": """
import runpy, sys
sys.modules["onnx"] = None
runpy.run_module("onnxruntime_backend", run_name="__main__")
""",
    "counting": """
import types, numpy
models = []
def prepare(model, device):
    models.append(model)
    return types.SimpleNamespace(run=lambda inputs: [numpy.array(len(models))])
""",
}


def trial(graph: str, opset: int = 21, **inputs: Any) -> Trial:
    other = ', "com.example": 1' if "com.example" in graph else ""
    return f'<ir_version: 10, opset_import: ["": {opset}{other}]> g {graph}', inputs


def store(value: Any, stem: str) -> Any:
    if isinstance(value, list):
        return [store(item, f"{stem}_{index}") for index, item in enumerate(value)]
    if value is None:
        return None
    np.save(
        f"{stem}.npy", value.view(f"V{value.itemsize}") if value.dtype.isbuiltin == 2 else value
    )
    return f"{stem}.npy"


def read(stored: Any) -> Any:
    return list(map(read, stored)) if isinstance(stored, list) else stored and np.load(stored)


def ask(adapter: list[str], *trials: Trial, **fields: Any) -> list[dict[str, Any]]:
    """Give the replies of one process, with each output read as `y`, and each gradient as `dx`.

    `backward` holds arrays.
    """
    with tempfile.TemporaryDirectory() as name:
        directory = Path(name)
        for module, source in ENGINES.items():
            (directory / f"{module}.py").write_text(source)
        script = directory / f"{adapter[0]}.py" if adapter[0] in ENGINES else ADAPTERS / adapter[0]
        command = [sys.executable, str(script), *adapter[1:]]
        pipe = subprocess.PIPE
        with subprocess.Popen(
            command,
            stdin=pipe,
            stdout=pipe,
            stderr=subprocess.DEVNULL,
            text=True,
            cwd=directory,
            env=os.environ | {"PYTHONPATH": str(ADAPTERS)},
        ) as child:

            def send(**request: object) -> dict[str, Any]:
                assert child.stdin and child.stdout
                print(json.dumps(request), file=child.stdin, flush=True)
                return dict(json.loads(child.stdout.readline()))

            hello = send(type="hello", protocol=1)
            assert hello["name"]
            if "gradients" in fields and not hello.get("gradients"):
                return [{"status": "unannounced"} for _ in trials]
            if arriving := fields.get("backward"):
                fields["backward"] = {y: store(g, f"{name}/d{y}") for y, g in arriving.items()}
            replies = []
            # Every model has the same path, which a cache must not be misled by.
            model = str(directory / "model.onnx")
            for text, inputs in trials:
                onnx.save(onnx.parser.parse_model(text), model)
                paths = {key: store(value, str(directory / key)) for key, value in inputs.items()}
                reply = send(type="run", model=model, inputs=paths, output_dir=name, **fields)
                reply.update({key: read(path) for key, path in reply.get("outputs", {}).items()})
                reply.update({f"d{x}": read(it) for x, it in reply.get("gradients", {}).items()})
                replies.append(reply)
            return replies


def unary(op: str) -> Trial:
    return trial(f"(float[2] x) => (float[2] y) {{ y = {op}(x) }}", x=np.ones(2, np.float32))
