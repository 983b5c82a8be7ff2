"""Gradients on their way through the protocol, and those of tinygrad's adapter."""

import unittest
from typing import Any

import numpy as np

from protocol import BFLOAT16

from .client import TINYGRAD, Trial, ask, trial, unary
from .test_other_engines import installed


def floats(values: Any) -> Any:
    return np.array(values, np.float32)


class Protocol(unittest.TestCase):
    def test_only_an_adapter_that_says_so_announces_them(self) -> None:
        (reply,) = ask(["describing"], unary("Abs"), gradients=["x"])
        self.assertEqual(reply["status"], "unannounced")

    def test_they_come_beside_the_outputs_and_only_when_asked(self) -> None:
        arriving = {"y": floats([2, 3])}
        (reply,) = ask(["differentiating"], unary("Neg"), gradients=["x"], backward=arriving)
        self.assertEqual((reply["y"].tolist(), reply["dx"].tolist()), ([-1, -1], [-2, -3]))
        (plain,) = ask(["differentiating"], unary("Neg"), describe=True)
        self.assertEqual(plain.keys(), {"status", "outputs", "y"})

    def test_backward_may_be_absent(self) -> None:
        (reply,) = ask(["differentiating"], unary("Neg"), gradients=["x"])
        self.assertEqual(reply["dx"].tolist(), [0, 0])

    def test_a_scalar_bf16_makes_the_round_trip(self) -> None:
        x = np.array(1.5, BFLOAT16)
        negated = trial("(bfloat16 x) => (bfloat16 y) { y = Neg(x) }", x=x)
        (reply,) = ask(["differentiating"], negated, gradients=["x"], backward={"y": x})
        self.assertEqual(reply["dx"].view(np.uint16).tolist(), 0xBFC0)

    def test_a_lost_one_is_missing_and_a_model_without_any_is_unsupported(self) -> None:
        lost, lacking = ask(["differentiating"], unary("Abs"), unary("Exp"), gradients=["x"])
        self.assertEqual((lost["status"], lost["gradients"]), ("ok", {}))
        self.assertEqual(lacking["status"], "unsupported")


class Tinygrad(unittest.TestCase):
    def setUp(self) -> None:
        installed(TINYGRAD)

    def check(self, model: Trial, arriving: dict[str, Any], **wanted: Any) -> None:
        """Twice, since the second run finds what the first has left in the runner."""
        fields = {"backward": {y: floats(g) for y, g in arriving.items()}} if arriving else {}
        for reply in ask(TINYGRAD, model, model, gradients=list(wanted), **fields):
            self.assertEqual(reply["status"], "ok", reply)
            for name, want in wanted.items():
                np.testing.assert_array_equal(reply[f"d{name}"], floats(want), strict=True)

    def test_an_input_and_an_initializer_each_get_their_own_shape(self) -> None:
        graph = "(float[2,2] x) => (float[2,2] y) <float[2] w = {5, 6}> { y = Mul(x, w) }"
        model = trial(graph, x=floats([[1, 2], [3, 4]]))
        self.check(model, {"y": [[1, 0], [2, -1]]}, x=[[5, 0], [10, -6]], w=[7, -4])

    def test_equal_scalar_initializers_are_told_apart(self) -> None:
        graph = """(float x) => (float y) <float a = {2}, float b = {2}> {
            p = Mul(x, a) y = Add(p, b) }"""
        self.check(trial(graph, x=floats(3)), {"y": 5}, a=15, b=5)

    def test_what_arrives_adds_up_and_none_arrives_unless_it_is_named(self) -> None:
        graph = "(float[1] x, float[2] u) => (float[1] y, float[1] z) { y = Neg(x) z = Mul(y, y) }"
        model = trial(graph, x=floats([3]), u=floats([1, 2]))
        self.check(model, {"y": [1], "z": [10]}, x=[59], u=[0, 0])
        self.check(model, {"y": [1]}, x=[-1])
        self.check(model, {}, x=[0])

    def test_an_output_of_the_wrong_shape_is_not_broadcast(self) -> None:
        total = trial("(float[2] x) => (float[1] y) { y = ReduceSum(x) }", x=floats([1, 2]))
        (reply,) = ask(TINYGRAD, total, gradients=["x"], backward={"y": floats([1, 1])})
        self.assertEqual(reply["status"], "error")
