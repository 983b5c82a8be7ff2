"""Tries the adapters over the protocol: python -m unittest discover adapters"""

import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnx.parser
from numpy.typing import NDArray

from protocol import BFLOAT16

HERE = Path(__file__).resolve().parent
ONNXRUNTIME = ["onnxruntime_backend.py"]
REFERENCE = ["onnx_backend.py", "onnx.reference"]
STANDARD = ["onnx_backend.py", "onnxruntime.backend"]

Trial = tuple[str, dict[str, NDArray[Any]]]

NOISY_ENGINE = """
import os
print("importing", flush=True)
def prepare(model, device):
    os.write(1, b"native code prints too\\n")
    return {}[model.graph.node[0].op_type]
"""


def trial(graph: str, opset: int = 21, **inputs: NDArray[Any]) -> Trial:
    other = ', "com.example": 1' if "com.example" in graph else ""
    return f'<ir_version: 10, opset_import: ["": {opset}{other}]> g {graph}', inputs


def ask(adapter: list[str], *trials: Trial) -> list[dict[str, Any]]:
    """Give the replies of one process, with each output read as `y`."""
    with tempfile.TemporaryDirectory() as name:
        directory = Path(name)
        (directory / "noisy.py").write_text(NOISY_ENGINE)
        command = [sys.executable, str(HERE / adapter[0]), *adapter[1:]]
        pipe = subprocess.PIPE
        with subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, text=True, cwd=directory
        ) as child:

            def send(**request: object) -> dict[str, Any]:
                assert child.stdin and child.stdout
                print(json.dumps(request), file=child.stdin, flush=True)
                return dict(json.loads(child.stdout.readline()))

            assert send(type="hello", protocol=1)["name"]
            replies = []
            # Every model has the same path, which a cache must not be misled by.
            model = str(directory / "model.onnx")
            for text, inputs in trials:
                onnx.save(onnx.parser.parse_model(text), model)
                paths = {key: str(directory / f"{key}.npy") for key in inputs}
                for key, array in inputs.items():
                    np.save(paths[key], array)
                reply = send(type="run", model=model, inputs=paths, output_dir=name)
                reply.update({key: np.load(path) for key, path in reply.get("outputs", {}).items()})
                replies.append(reply)
            return replies


class Adapters(unittest.TestCase):
    def test_rank_zero_and_bf16_make_the_round_trip(self) -> None:
        scalar = trial("(float x) => (float y) { y = Neg(x) }", x=np.array(2, np.float32))
        cast = "(bfloat16 x) => (bfloat16 y) { w = Cast<to=1>(x) n = Neg(w) y = Cast<to=16>(n) }"
        for adapter in (ONNXRUNTIME, REFERENCE):
            first, second = ask(adapter, scalar, trial(cast, x=np.array(1.5, BFLOAT16)))
            self.assertEqual((first["y"].shape, first["y"].item()), ((), -2))
            self.assertEqual((second["y"].shape, second["y"].view(np.uint16).item()), ((), 0xBFC0))

    def test_only_the_engines_own_refusal_is_rejected(self) -> None:
        x = np.ones(2, np.float32)
        trials = [
            trial("(float[2] x) => (float[2] y) { y = com.example.Gelu(x) }", x=x),
            trial("(float[2] x) => (float[2] y) { y = Neg(x) }", opset=999, x=x),
            trial("(float[2] x, int64 i) => (float y) { y = Gather(x, i) }", x=x, i=np.array(5)),
        ]
        for adapter in (ONNXRUNTIME, REFERENCE, STANDARD):
            statuses = [reply["status"] for reply in ask(adapter, *trials)]
            self.assertEqual(statuses, ["unsupported", "unsupported", "rejected"], adapter)

    def test_a_dtype_without_a_kernel_is_unsupported(self) -> None:
        tan = trial("(bfloat16 x) => (bfloat16 y) { y = Tan(x) }", 22, x=np.array(1, BFLOAT16))
        illegal = trial("(bool x) => (bool y) { y = Tan(x) }", x=np.array(True))
        statuses = [reply["status"] for reply in ask(ONNXRUNTIME, tan, illegal)]
        self.assertEqual(statuses, ["unsupported", "rejected"])

    def test_misleading_wording_is_sorted_by_its_cause(self) -> None:
        x = np.ones((1, 1, 1, 1), np.float32)
        types = "(float[1,1,1,1] x) => (float[1,1,1,1] y)"
        legal = trial(types + " { y = LRN<size=2>(x) }", x=x)
        illegal = trial(types + ' { y = Gelu<approximate="fast">(x) }', x=x)
        statuses = [reply["status"] for reply in ask(ONNXRUNTIME, legal, illegal)]
        self.assertEqual(statuses, ["unsupported", "rejected"])

    def test_a_refusal_that_says_nothing_of_the_graph_is_unsupported(self) -> None:
        x = np.ones(1, np.float32)
        untyped = trial("(float[1] x) => (y) { y = Neg(x) }", x=x)
        unranked = trial("(float[1] x) => (float[] y) { y = Neg(x) }", x=x)
        huge = trial(
            "(float[1] x, int64[1] s) => (float[N] y) { y = Expand(x, s) }",
            x=x,
            s=np.array([2**55]),
        )
        statuses = [reply["status"] for reply in ask(STANDARD, untyped, unranked, huge)]
        self.assertEqual(statuses, ["unsupported"] * 3)

    def test_prints_are_harmless_and_an_accident_is_no_refusal(self) -> None:
        negate = trial("(float x) => (float y) { y = Neg(x) }", x=np.array(2, np.float32))
        (reply,) = ask(["onnx_backend.py", "noisy"], negate)
        self.assertEqual(reply["status"], "error")
        self.assertIn("KeyError", reply["message"])
