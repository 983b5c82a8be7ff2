"""Small dtypes, strings, sequences and optionals."""

import unittest
from typing import Any

import ml_dtypes
import numpy as np
import onnx
import onnx.parser

from .client import ONNXRUNTIME, REFERENCE, Trial, ask, trial, unary


def cast(source: str, target: str, x: Any) -> Trial:
    to = onnx.TensorProto.DataType.Value(target.upper())
    return trial(f"({source}[] x) => ({target}[] y) {{ y = Cast<to={to}>(x) }}", 25, x=x)


def identity(declared: str, x: Any) -> Trial:
    return trial(f"({declared} x) => ({declared} y) {{ y = Identity(x) }}", x=x)


def codes(reply: dict[str, Any]) -> Any:
    return reply["y"].view(np.uint8).tolist()


class ExtraTypes(unittest.TestCase):
    def test_small_types_keep_their_order_at_any_length(self) -> None:
        # Each way is checked alone, since a round trip would hide a fault of both.
        samples = [
            ("i4", "int4", ml_dtypes.int4, [-8, 7, -1, 2, 3], [8, 7, 15, 2, 3]),
            ("u2", "uint2", ml_dtypes.uint2, [[3, 0, 1], [2, 2, 1]], [[3, 0, 1], [2, 2, 1]]),
            ("i2", "int2", ml_dtypes.int2, -2, 2),
            ("u4", "uint4", ml_dtypes.uint4, [], []),
            ("f8e4m3fn", "float8e4m3fn", ml_dtypes.float8_e4m3fn, [1, -448], [0x38, 0xFE]),
            ("f8e5m2", "float8e5m2", ml_dtypes.float8_e5m2, [1, -2], [0x3C, 0xC0]),
        ]
        for ours, theirs, dtype, values, bits in samples:
            with self.subTest(ours):
                widened, narrowed = ask(
                    ONNXRUNTIME,
                    cast(theirs, "float", np.array(values, dtype)),
                    cast("float", theirs, np.array(values, np.float32)),
                    dtypes={"x": ours},
                )
                self.assertEqual(widened["y"].tolist(), values)
                self.assertEqual((narrowed["dtypes"], codes(narrowed)), ({"y": ours}, bits))

    def test_strings_make_the_round_trip(self) -> None:
        texts: list[Any] = [[["żółw", ""], ["日本🙂", "a\0b "]], "é", []]
        trials = [identity("string[]", np.array(text, str)) for text in texts]
        for adapter in (ONNXRUNTIME, REFERENCE):
            replies = ask(adapter, *trials, dtypes={"x": "string", "y": "string"})
            self.assertEqual([reply["y"].tolist() for reply in replies], texts)

    def test_onnxruntime_takes_strings_beside_a_small_output(self) -> None:
        (reply,) = ask(ONNXRUNTIME, cast("string", "float8e5m2", np.array([["1"], ["-2"]])))
        self.assertEqual(codes(reply), [[0x3C], [0xC0]])

    def test_sequences_and_optionals_may_be_empty(self) -> None:
        items = [np.array([1, 2]), np.array(3), np.zeros(0, np.int64)]
        kinds: dict[str, list[Any]] = {
            "seq(i64)": [items, []],
            "optional(i64)": [items[0], None],
            "optional(seq(i64))": [items, items[:1], [], None],
        }
        for adapter in (ONNXRUNTIME, REFERENCE):
            for dtype, every in kinds.items():
                # onnx.reference's Identity fails on an empty optional.
                values = [it for it in every if it is not None or adapter is ONNXRUNTIME]
                trials = [identity(dtype.replace("i64", "int64[]"), value) for value in values]
                replies = ask(adapter, *trials, dtypes={"x": dtype, "y": dtype})
                for value, reply in zip(values, replies, strict=True):
                    self.assertEqual(
                        (reply["dtypes"], repr(reply["y"])), ({"y": dtype}, repr(value))
                    )

    def test_an_optional_that_the_model_makes_is_what_it_holds(self) -> None:
        x = np.array([4], np.float32)
        full = trial("(float[1] x) => (optional(float[1]) y) { y = Optional(x) }", x=x)
        empty = trial("() => (optional(float[1]) y) { y = Optional<type=float[1]>() }")
        for adapter in (ONNXRUNTIME, REFERENCE):
            first, second = ask(adapter, full, empty, dtypes={"y": "optional(f32)"})
            self.assertEqual((first["y"].tolist(), second["y"]), ([4], None))

    def test_what_python_cannot_put_to_onnxruntime_is_unsupported(self) -> None:
        x = np.ones(1, np.float32)
        both = "(float[1] x) => (seq(float[1]) s, int4[1] y)"
        replies = ask(
            ONNXRUNTIME,
            identity("float[]", [x]),
            identity("float[]", None),
            trial(both + " { s = SequenceConstruct(x) y = Cast<to=22>(x) }", x=x),
            identity("seq(double[])", [x]),
        )
        self.assertEqual([reply["status"] for reply in replies], ["unsupported"] * 3 + ["rejected"])

    def give(self, expression: str, expected: str, *announced: str) -> dict[str, Any]:
        return ask(["giving", expression, *announced], unary("Abs"), dtypes={"y": expected})[0]

    def test_a_reply_names_the_dtype_that_was_given_and_not_the_one_expected(self) -> None:
        self.assertEqual(self.give("array(1, uint4)", "i4", "i4", "u4")["dtypes"], {"y": "u4"})
        self.assertNotIn("dtypes", self.give("array(1, 'u1')", "i4", "i4"))
        reply = self.give("[array(1, bfloat16)]", "optional(f32)", "seq", "optional")
        self.assertEqual(reply["dtypes"], {"y": "optional(seq(bf16))"})
        self.assertEqual(self.give("None", "seq(f32)", "seq")["outputs"], {})

    def test_the_spare_bits_of_a_small_integer_are_cleared(self) -> None:
        self.assertEqual(codes(self.give("array([-2, 1], 'i1').view(int4)", "i4", "i4")), [14, 1])

    def test_an_output_is_never_tidied_into_a_right_one(self) -> None:
        statuses = {
            "array([1], object)": "error",
            "[array(1, int4), array(1, uint4)]": "error",
            "array(['a' + chr(0)], object)": "unsupported",
            "array(1, int2)": "unsupported",
        }
        for expression, status in statuses.items():
            reply = self.give(expression, "string", "string", "seq", "i4", "u4")
            self.assertEqual(reply["status"], status, expression)

    def test_an_adapter_that_announces_nothing_gives_only_classic_tensors(self) -> None:
        for expression in ("[array(1.0)]", "array('a')"):
            self.assertEqual(self.give(expression, "")["status"], "unsupported", expression)
