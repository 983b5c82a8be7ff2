"""The adapters of OpenVINO, tract and tinygrad."""

import importlib.util
import json
import os
import signal
import subprocess
import sys
import tempfile
import unittest
from typing import Any

import numpy as np
import onnx
import onnx.parser

from protocol import BFLOAT16

from .client import ADAPTERS, OPENVINO, TINYGRAD, TRACT, Trial, ask, trial, unary


def installed(*adapters: list[str]) -> list[list[str]]:
    engines = {adapter[0].removesuffix("_backend.py"): adapter for adapter in adapters}
    found = [adapter for name, adapter in engines.items() if importlib.util.find_spec(name)]
    if not found:
        raise unittest.SkipTest(f"needs {' or '.join(engines)}: see scripts/engines-env.sh")
    return found


class EveryEngine(unittest.TestCase):
    def check(self, adapter: list[str], *checks: tuple[Trial, dict[str, Any]]) -> None:
        replies = ask(adapter, *(trial for trial, _ in checks))
        for ((text, _), outputs), reply in zip(checks, replies, strict=True):
            with self.subTest(adapter=adapter, model=text):
                self.assertEqual(reply.get("outputs", {}).keys(), outputs.keys(), reply)
                for name, want in outputs.items():
                    np.testing.assert_array_equal(reply[name], want, strict=True)

    def test_values_reach_their_names_in_their_dtypes_and_shapes(self) -> None:
        x, z = np.array([1, 2], np.float32), np.array([5, 7], np.float32)
        two, flags, empty = np.array(2, np.float32), np.array([True, False]), x[:0]
        unused = "(float[2] u, float[2] z, float[2] x) => (float[2] y) { y = Sub(z, x) }"
        passed = """(float[2] z, float[2] x) => (float[2] y, float[2] z, float[2] k, float[2] a)
            <float[2] k = {5, 7}> { a = Neg(z) y = Dropout(x) }"""
        symbolic = "(float[n] x) => (float[n] y) { y = Neg(x) }"
        for adapter in installed(OPENVINO, TRACT, TINYGRAD):
            self.check(
                adapter,
                (trial("(float x) => (float y) { y = Neg(x) }", x=two), {"y": -two}),
                (trial("(bool[2] x) => (bool[2] y) { y = Not(x) }", x=flags), {"y": ~flags}),
                (trial("(float[0] x) => (float[0] y) { y = Neg(x) }", x=empty), {"y": empty}),
                (trial("(float[2] x) => (int64[1] y) { y = Shape(x) }", x=x), {"y": np.array([2])}),
                (trial(unused, u=x * 9, z=z, x=x), {"y": z - x}),
                (trial(passed, z=z * 2, x=x), {"y": x, "z": z * 2, "k": z, "a": z * -2}),
                (trial(symbolic, x=x), {"y": -x}),
                (trial(symbolic, x=z), {"y": -z}),
            )

    def test_a_symbolic_extent_changes_between_runs_or_is_unsupported(self) -> None:
        graph = "(float[n] x) => (float[n] y) { y = Neg(x) }"
        for adapter in installed(OPENVINO, TRACT, TINYGRAD):
            _, reply = ask(adapter, *(trial(graph, x=np.ones(n, np.float32)) for n in (2, 3)))
            if adapter is TINYGRAD:
                self.assertEqual(reply["status"], "unsupported")
            else:
                self.assertEqual(reply["y"].tolist(), [-1] * 3)

    def test_bf16_makes_the_round_trip(self) -> None:
        x = np.array(1.5, BFLOAT16)
        bits = {"Neg": 0xBFC0, "Identity": 0x3FC0}
        trials = [trial(f"(bfloat16 x) => (bfloat16 y) {{ y = {op}(x) }}", x=x) for op in bits]
        for adapter in installed(OPENVINO, TINYGRAD):
            got = [reply["y"].view(np.uint16).tolist() for reply in ask(adapter, *trials)]
            self.assertEqual(got, list(bits.values()), adapter)

    def test_a_missing_op_is_unsupported_and_a_faulty_graph_is_rejected(self) -> None:
        x, z = np.ones(2, np.float32), np.ones(3, np.float32)
        misaligned = trial("(float[2] x, float[3] z) => (float[3] y) { y = Add(x, z) }", x=x, z=z)
        for adapter in installed(OPENVINO, TRACT, TINYGRAD):
            replies = ask(adapter, unary("com.example.Nothing"), misaligned)
            statuses = [reply["status"] for reply in replies]
            self.assertEqual(statuses, ["unsupported", "rejected"], adapter)

    def test_a_value_for_an_input_that_has_a_default_is_never_ignored(self) -> None:
        graph = "(float[1] x, float[1] k) => (float[1] y) <float[1] k = {5}> { y = Add(x, k) }"
        x = np.ones(1, np.float32)
        for adapter in installed(OPENVINO, TRACT, TINYGRAD):
            default, fed = ask(adapter, trial(graph, x=x), trial(graph, x=x, k=x))
            self.assertEqual((default["y"].tolist(), fed["status"]), ([6], "unsupported"), adapter)


class OpenVino(unittest.TestCase):
    def setUp(self) -> None:
        installed(OPENVINO)

    def test_an_input_is_not_cast_to_the_dtype_that_the_model_declares(self) -> None:
        wrong = trial("(float[1] x) => (float[1] y) { y = Neg(x) }", x=np.ones(1, np.int32))
        self.assertNotEqual(ask(OPENVINO, wrong)[0]["status"], "ok")

    def test_an_output_that_the_binding_shows_as_bytes_is_unsupported(self) -> None:
        small = trial("(float[2] x) => (uint4[2] y) { y = Cast<to=21>(x) }", x=np.ones(2, "f"))
        (reply,) = ask(OPENVINO, small)
        self.assertEqual(reply["status"], "unsupported")
        self.assertIn("does not carry", reply["message"])

    def test_an_input_that_a_loop_gives_back_is_found(self) -> None:
        graph = """(float[1] unused, float[1] x) => (float[1] y) <int64 n = {0}, bool go = {0}> {
            y = Loop(n, go, x) <body = b (int64 i, bool c, float[1] v) => (bool d, float[1] w) {
                d = Identity(c) w = Neg(v) }> }"""
        (reply,) = ask(OPENVINO, trial(graph, unused=np.ones(1, "f"), x=np.array([3], "f")))
        self.assertEqual(reply["y"].tolist(), [3])

    def test_an_input_that_a_sequence_gives_back_is_found(self) -> None:
        graph = """(float[1] x) => (float[1] y) <int64 i = {0}> {
            e = SequenceEmpty() s = SequenceInsert(e, x) y = SequenceAt(s, i) }"""
        (reply,) = ask(OPENVINO, trial(graph, x=np.array([3], np.float32)))
        self.assertEqual(reply["y"].tolist(), [3])

    def test_misleading_wording_is_sorted_by_its_cause(self) -> None:
        x = np.ones((1,) * 6, np.float32)
        types = "(float[1,1,1,1,1,1] x) => (float[1,1,1,1,1,1] y)"
        legal = trial(types + " { y = MaxPool<kernel_shape=[1,1,1,1]>(x) }", x=x)
        illegal = trial(types + ' { y = Gelu<approximate="fast">(x) }', x=x)
        statuses = [reply["status"] for reply in ask(OPENVINO, legal, illegal)]
        self.assertEqual(statuses, ["unsupported", "rejected"])


class Tract(unittest.TestCase):
    @unittest.skipUnless(hasattr(os, "fork"), "the backtrace is dropped only on Unix")
    def test_a_panic_of_tract_keeps_its_cause_and_its_signal_but_no_backtrace(self) -> None:
        installed(TRACT)
        text, _ = trial("(float[2] x) => (y) { y = ArgMin<axis=-3>(x) }")
        with tempfile.TemporaryDirectory() as directory:
            model = f"{directory}/model.onnx"
            onnx.save(onnx.parser.parse_model(text), model)
            request = json.dumps({"type": "run", "model": model})
            command = [sys.executable, str(ADAPTERS / TRACT[0])]
            child = subprocess.run(command, input=request, capture_output=True, text=True)
        self.assertEqual(child.returncode, -signal.SIGABRT)
        self.assertRegex(child.stderr, "panicked at .*\n.*rank and axis")
        self.assertLess(len(child.stderr.splitlines()), 12, child.stderr)


class Tinygrad(unittest.TestCase):
    def setUp(self) -> None:
        installed(TINYGRAD)

    def test_a_scalar_input_is_not_folded_as_a_literal(self) -> None:
        graph = "(float[1] x, float z) => (float[1] y) { y = Mul(x, z) }"
        (reply,) = ask(TINYGRAD, trial(graph, x=np.array([np.inf], "f"), z=np.array(0, "f")))
        self.assertTrue(np.isnan(reply["y"].item()))

    def test_the_python_integer_of_size_is_an_i64(self) -> None:
        size = trial("(float[3] x) => (int64 y) { y = Size(x) }", x=np.ones(3, np.float32))
        (reply,) = ask(TINYGRAD, size)
        np.testing.assert_array_equal(reply["y"], np.array(3, np.int64), strict=True)

    def test_its_check_of_an_axis_is_a_refusal_and_an_attribute_that_it_lacks_is_not(self) -> None:
        x, types = np.ones(2, np.float32), "(float[2] x) => (float[2] y)"
        illegal = trial(types + " { y = Softmax<axis=4>(x) }", x=x)
        legal = trial(types + " { y = Relu<consumed_inputs=[0]>(x) }", 1, x=x)
        statuses = [reply["status"] for reply in ask(TINYGRAD, illegal, legal)]
        self.assertEqual(statuses, ["rejected", "unsupported"])

    def test_a_missing_compiler_is_named(self) -> None:
        command = [sys.executable, str(ADAPTERS / TINYGRAD[0])]
        environment = os.environ | {"CC": "no-such-compiler"}
        child = subprocess.run(command, input="", env=environment, capture_output=True, text=True)
        self.assertEqual(child.returncode, 1)
        self.assertRegex(child.stderr, r"\A.* no-such-compiler, which is not on PATH\n\Z")
