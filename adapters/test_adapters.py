"""Tries the adapters over the protocol: python -m unittest discover adapters"""

import ast
import importlib.util
import json
import os
import signal
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

import ml_dtypes
import numpy as np
import onnx
import onnx.parser

from protocol import BFLOAT16, Accident, Rejected, Unsupported, refusal, refusals

HERE = Path(__file__).resolve().parent
ONNXRUNTIME = ["onnxruntime_backend.py"]
REFERENCE = ["onnx_backend.py", "onnx.reference"]
STANDARD = ["onnx_backend.py", "onnxruntime.backend"]
OPENVINO, TRACT, TINYGRAD = ["openvino_backend.py"], ["tract_backend.py"], ["tinygrad_backend.py"]

Trial = tuple[str, dict[str, Any]]

TELEMETRY = "ORT_DISABLE_TELEMETRY"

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
    # This and the next two are adapters themselves.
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


def ask(adapter: list[str], *trials: Trial, **fields: object) -> list[dict[str, Any]]:
    """Give the replies of one process, with each output read as `y`."""
    with tempfile.TemporaryDirectory() as name:
        directory = Path(name)
        for module, source in ENGINES.items():
            (directory / f"{module}.py").write_text(source)
        script = directory / f"{adapter[0]}.py" if adapter[0] in ENGINES else HERE / adapter[0]
        command = [sys.executable, str(script), *adapter[1:]]
        pipe = subprocess.PIPE
        with subprocess.Popen(
            command,
            stdin=pipe,
            stdout=pipe,
            stderr=subprocess.DEVNULL,
            text=True,
            cwd=directory,
            env=os.environ | {"PYTHONPATH": str(HERE)},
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
                paths = {key: store(value, str(directory / key)) for key, value in inputs.items()}
                reply = send(type="run", model=model, inputs=paths, output_dir=name, **fields)
                reply.update({key: read(path) for key, path in reply.get("outputs", {}).items()})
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


def unary(op: str) -> Trial:
    return trial(f"(float[2] x) => (float[2] y) {{ y = {op}(x) }}", x=np.ones(2, np.float32))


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


def installed(*adapters: list[str]) -> list[list[str]]:
    engines = {adapter[0].removesuffix("_backend.py"): adapter for adapter in adapters}
    found = [adapter for name, adapter in engines.items() if importlib.util.find_spec(name)]
    if not found:
        raise unittest.SkipTest(f"needs {' or '.join(engines)}: see scripts/engines-env.sh")
    return found


class OtherEngines(unittest.TestCase):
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

    @unittest.skipUnless(hasattr(os, "fork"), "the backtrace is dropped only on Unix")
    def test_a_panic_of_tract_keeps_its_cause_and_its_signal_but_no_backtrace(self) -> None:
        installed(TRACT)
        text, _ = trial("(float[2] x) => (y) { y = ArgMin<axis=-3>(x) }")
        with tempfile.TemporaryDirectory() as directory:
            model = f"{directory}/model.onnx"
            onnx.save(onnx.parser.parse_model(text), model)
            request = json.dumps({"type": "run", "model": model})
            command = [sys.executable, str(HERE / TRACT[0])]
            child = subprocess.run(command, input=request, capture_output=True, text=True)
        self.assertEqual(child.returncode, -signal.SIGABRT)
        self.assertRegex(child.stderr, "panicked at .*\n.*rank and axis")
        self.assertLess(len(child.stderr.splitlines()), 12, child.stderr)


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


def imports_onnxruntime(node: ast.AST) -> bool:
    if isinstance(node, ast.Import):
        return any(alias.name.partition(".")[0] == "onnxruntime" for alias in node.names)
    return isinstance(node, ast.ImportFrom) and str(node.module).partition(".")[0] == "onnxruntime"


class Telemetry(unittest.TestCase):
    def test_it_is_off_when_an_adapter_imports_onnxruntime_unless_the_user_chose(self) -> None:
        # A stand-in takes the package's place, so nothing is sent whatever the setting.
        stand_in = f"import os, sys\nsys.exit('saw ' + os.environ.get('{TELEMETRY}', 'nothing'))"
        unset = {key: value for key, value in os.environ.items() if key != TELEMETRY}
        with tempfile.TemporaryDirectory() as directory:
            Path(directory, "onnxruntime.py").write_text(stand_in)
            for script, *arguments in (ONNXRUNTIME, STANDARD):
                for chosen, seen in (({}, "saw 1"), ({TELEMETRY: "0"}, "saw 0")):
                    child = subprocess.run(
                        [sys.executable, HERE / script, *arguments],
                        env=unset | chosen | {"PYTHONPATH": directory},
                        input="",
                        capture_output=True,
                        text=True,
                    )
                    self.assertEqual(child.stderr.strip(), seen, script)

    def test_every_file_turns_it_off_before_it_imports_onnxruntime(self) -> None:
        setting = f"os.environ.setdefault('{TELEMETRY}', '1')"
        importers = []
        for path in (*HERE.glob("*.py"), *(HERE.parent / "scripts").rglob("*.py")):
            statements = ast.parse(path.read_text(encoding="utf-8")).body
            for place, statement in enumerate(statements):
                if any(map(imports_onnxruntime, ast.walk(statement))):
                    importers.append(path.name)
                    self.assertIn(setting, map(ast.unparse, statements[:place]), path)
        self.assertLessEqual({"onnxruntime_backend.py", "compare_models.py"}, set(importers))
