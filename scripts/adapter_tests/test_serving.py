"""Values and models on their way through an adapter, and what it tells of a program."""

import unittest

import numpy as np

from protocol import BFLOAT16

from .client import ONNXRUNTIME, REFERENCE, Trial, ask, trial, unary


class Serving(unittest.TestCase):
    def test_rank_zero_and_bf16_make_the_round_trip(self) -> None:
        scalar = trial("(float x) => (float y) { y = Neg(x) }", x=np.array(2, np.float32))
        cast = "(bfloat16 x) => (bfloat16 y) { w = Cast<to=1>(x) n = Neg(w) y = Cast<to=16>(n) }"
        for adapter in (ONNXRUNTIME, REFERENCE):
            first, second = ask(adapter, scalar, trial(cast, x=np.array(1.5, BFLOAT16)))
            self.assertEqual((first["y"].shape, first["y"].item()), ((), -2))
            self.assertEqual((second["y"].shape, second["y"].view(np.uint16).item()), ((), 0xBFC0))

    def test_a_rewrite_changes_the_model_that_onnxruntime_runs(self) -> None:
        absolute = trial("(float[1] x) => (float[1] y) { y = Abs(x) }", x=np.array([2], np.float32))
        [reply] = ask([*ONNXRUNTIME, "--rewrite", "negating:rewrite"], absolute)
        self.assertEqual(reply["y"].tolist(), [-2])

    def test_an_output_that_is_none_is_missing_and_not_unsupported(self) -> None:
        absolute = trial("(float[1] x) => (float[1] y) { y = Abs(x) }", x=np.array([2], np.float32))
        [reply] = ask(["onnx_backend.py", "forgetful"], absolute)
        self.assertEqual(reply, {"status": "ok", "outputs": {}})

    def test_an_input_outlives_an_output_that_views_it(self) -> None:
        same = trial("(float[2] x) => (y) { y = Identity(x) }", x=np.array([3, 4], np.float32))
        (reply,) = ask(["onnx_backend.py", "borrowing"], same)
        self.assertEqual(reply["y"].tolist(), [3, 4])

    def test_the_runs_of_one_model_compile_once(self) -> None:
        def runs(op: str) -> list[Trial]:
            graph = f"(float x) => (y) {{ y = {op}(x) }}"
            return [trial(graph, x=np.array(x, np.float32)) for x in (1, 2)]

        replies = ask(["onnx_backend.py", "counting"], *runs("Neg"), *runs("Abs"))
        self.assertEqual([reply["y"].item() for reply in replies], [1, 1, 2, 2])

    def test_onnxruntime_keeps_its_state_between_the_runs_of_one_model(self) -> None:
        # A new session starts again from the seed.
        draw = trial("() => (float[4] y) { y = RandomUniform<shape=[4], seed=1.0>() }")
        other = trial("(float x) => (y) { y = Neg(x) }", x=np.array(2, np.float32))
        first, second, _, afresh = ask(ONNXRUNTIME, draw, draw, other, draw)
        self.assertNotEqual(first["y"].tolist(), second["y"].tolist())
        self.assertEqual(first["y"].tolist(), afresh["y"].tolist())


class Describing(unittest.TestCase):
    def test_a_program_is_described_only_when_asked(self) -> None:
        (plain,) = ask(["describing"], unary("Abs"))
        self.assertEqual(plain.keys(), {"status", "outputs", "y"})
        # It would be an error to call this one's.
        (unasked,) = ask(["describing"], unary("Exp"), describe=False)
        self.assertEqual(unasked["status"], "ok")
        first, second = ask(["describing"], unary("Abs"), unary("Abs"), describe=True)
        self.assertEqual((first["inplace"], first["y"].tolist()), ({"y": "lhs"}, [1, 1]))
        self.assertEqual((first["peak_bytes"], second["peak_bytes"]), (1, 2))

    def test_a_failure_to_describe_is_no_refusal(self) -> None:
        replies = ask(["describing"], *map(unary, ["Neg", "Exp", "Log"]), describe=True)
        self.assertEqual([reply["status"] for reply in replies], ["ok", "error", "error"])

    def test_an_adapter_that_cannot_describe_says_nothing(self) -> None:
        for adapter in (REFERENCE, ["without_onnx"]):
            (reply,) = ask(adapter, unary("Abs"), describe=True)
            self.assertEqual(reply.keys(), {"status", "outputs", "y"}, adapter)

    def test_onnxruntime_counts_the_ops_that_are_left_after_fusion(self) -> None:
        x = np.ones((1, 1, 2, 2), np.float32)
        graph = "(float[1,1,2,2] x) => (y) <float[1,1,1,1] w = {2}> { c = Conv(x, w) y = Relu(c) }"
        levels = {"none": {"Conv": 1, "Relu": 1}, "extended": {"com.microsoft.FusedConv": 1}}
        for level, ops in levels.items():
            (reply,) = ask([*ONNXRUNTIME, "--optimise", level], trial(graph, x=x), describe=True)
            self.assertEqual(reply["ops"], ops)
        self.assertNotIn("ops", ask(ONNXRUNTIME, trial(graph, x=x))[0])

    def test_onnxruntime_counts_the_ops_of_subgraphs(self) -> None:
        graph = """(bool c, float[2] x) => (float[2] y) { y = If(c) <
            then_branch = t () => (float[2] a) { a = Neg(x) },
            else_branch = e () => (float[2] b) { s = Sin(x) b = Neg(s) }> }"""
        branching = trial(graph, c=np.array(True), x=np.ones(2, np.float32))
        (reply,) = ask(ONNXRUNTIME, branching, describe=True)
        self.assertEqual(reply["ops"], {"If": 1, "Neg": 2, "Sin": 1})
