"""Whether an engine's exception counts as unsupported, as rejected or as an error."""

import json
import re
import unittest

import numpy as np

from protocol import BFLOAT16, Accident, Rejected, Unsupported, refusal, refusals

from .client import ONNXRUNTIME, REFERENCE, STANDARD, ask, trial


class OverTheProtocol(unittest.TestCase):
    def test_only_the_engines_own_refusal_is_rejected(self) -> None:
        x = np.ones(2, np.float32)
        trials = [
            trial("(float[2] x) => (float[2] y) { y = com.example.Gelu(x) }", x=x),
            trial("(float[2] x) => (float[2] y) { y = Neg(x) }", opset=999, x=x),
            trial("(float[2] x) => (float[4] y) { y = Concat<axis=3>(x, x) }", x=x),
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

    def test_a_slip_of_the_reference_is_an_error_but_its_checks_are_refusals(self) -> None:
        x, z = np.ones(2, np.float32), np.ones(3, np.float32)
        replies = ask(
            REFERENCE,
            trial("(float[2] x) => (y) { y = Softmax<axis=4>(x) }", x=x),
            trial("(float[2] x, int64 i) => (y) { y = Gather(x, i) }", x=x, i=np.array(5)),
            trial("(float[2] x) => (y) { y = Identity(x, x) }", x=x),
            trial("(float[2] x, float[3] z) => (y) { y = Add(x, z) }", x=x, z=z),
            trial("(float[2] x) => (y) { y = Cast(x) }", x=x),
        )
        statuses = [reply["status"] for reply in replies]
        self.assertEqual(statuses, ["error"] * 3 + ["rejected"] * 2)
        self.assertIn("IndexError", replies[1]["message"])

    def test_an_internal_assertion_of_onnxruntime_is_an_error(self) -> None:
        x = np.ones((1, 1, 1), np.float32)
        no_hidden_size = trial("(float[1,1,1] x) => (float[1,1,1,1] y) { y = RNN(x, x, x) }", x=x)
        for adapter in (ONNXRUNTIME, STANDARD):
            (reply,) = ask(adapter, no_hidden_size)
            self.assertEqual(reply["status"], "error", adapter)
            self.assertIn("hidden_size", reply["message"])

    def test_an_assertion_about_the_model_is_a_refusal(self) -> None:
        x = np.ones(2, np.float32)
        bare = trial("(float[2] x) => (y) { y = LpNormalization<p=3>(x) }", x=x)
        worded = trial("(float[2] x, int64 i) => (y) { y = CumSum(x, i) }", x=x, i=np.array(4))
        statuses = [reply["status"] for reply in ask(ONNXRUNTIME, bare, worded)]
        self.assertEqual(statuses, ["rejected"] * 2)

    def test_an_attribute_that_is_not_set_is_a_refusal(self) -> None:
        shapeless = trial("(float[1] x) => (float[1] y) { y = Reshape(x) }", 1, x=np.ones(1, "f"))
        for adapter in (ONNXRUNTIME, STANDARD):
            (reply,) = ask(adapter, shapeless)
            self.assertEqual(reply["status"], "rejected", adapter)
            self.assertIn("Attribute shape is not set", reply["message"])

    def test_a_valid_model_that_is_refused_as_invalid_is_rejected(self) -> None:
        capitals = '(float[1,1] x) => (y) { y = Einsum<equation="aB">(x) }'
        (reply,) = ask(ONNXRUNTIME, trial(capitals, x=np.ones((1, 1), np.float32)))
        self.assertEqual(reply["status"], "rejected")


class EngineError(Exception):
    pass


class Sorting(unittest.TestCase):
    def test_wording(self) -> None:
        messages = {
            Unsupported: [
                "y_scale must be a const",
                "shape input is variable",
                "no kernel for f64",
                "cannot allocate memory",
            ],
            Accident: [
                "",
                "something went wrong",
                "'<' not supported between instances of 'list' and 'int'",
                "CUDA error: an illegal memory access was encountered",
                "invalid device ordinal",
                "basic_string::substr: __pos out of range",
                "Output mismatch after rewiring expansion for output #0",
                "panicked at src/ops.rs:3: invalid state",
                "index out of bounds: the len is 2 but the index is 2",
                "Assertion failed: rank must be 4",
                "Condition failed: `expected == found`",
                "rnn.h:32 invalid_ == 0 was false. ",
            ],
            Rejected: [
                "axis 3 is out of range",
                "Impossible to unify 3 with 4.",
                "Invalid mode: mode must be constant, reflect or edge",
            ],
        }
        for kind, texts in messages.items():
            for text in texts:
                self.assertIsInstance(refusal(EngineError(text)), kind, text)

    def test_pythons_own_exceptions_are_accidents_whatever_they_say(self) -> None:
        for kind in (Exception, IndexError, KeyError, AssertionError, ZeroDivisionError, OSError):
            with self.assertRaises(Accident), refusals(Exception):
                raise kind("invalid axis")
            with self.assertRaises(Accident), refusals(EngineError):
                raise EngineError("invalid axis") from kind("invalid axis")

    def test_a_value_error_is_a_refusal_only_if_the_engine_wrote_it(self) -> None:
        with self.assertRaises(Rejected), refusals(ValueError):
            raise ValueError("invalid axis")
        with self.assertRaises(Accident), refusals(ValueError):
            int("invalid axis")
        with self.assertRaises(Accident), refusals(ValueError):
            np.take_along_axis(np.ones(2), np.zeros((1, 1), int), 0)
        with self.assertRaises(Accident), refusals(TypeError):
            sum(json.loads("[[]]"))

    def test_an_engines_own_patterns_come_before_the_general_ones(self) -> None:
        own = refusals(
            EngineError, lacks=re.compile("3D"), faults=re.compile("mode"), slips=re.compile("cast")
        )

        @own
        def fail(error: Exception) -> None:
            raise error

        kinds = {
            "must be 3D in this mode": Unsupported,
            "unsupported mode of cast": Rejected,
            "invalid cast": Accident,
            "invalid axis": Rejected,
        }
        for text, kind in kinds.items():
            self.assertRaises(kind, fail, EngineError(text))
        self.assertRaises(KeyError, fail, KeyError("3D"))
