"""The adapter's side of tensorcase's backend protocol. Copy this file beside your own adapter.

An adapter calls `serve` with a function that compiles a model and returns a function that runs
it. Either may raise `Unsupported` or `Rejected`. Any other exception is reported as an `error`,
which passes no case, whether or not the case expects a refusal. To tell what the engine made of
the model too, return a `Program` in place of the function.

Needs numpy and ml_dtypes.
"""

import dis
import functools
import json
import os
import re
import sys
import traceback
import unittest
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal, NamedTuple, TextIO, TypedDict

import ml_dtypes
import numpy as np
from numpy.typing import NDArray

PROTOCOL = 1
BFLOAT16 = np.dtype(ml_dtypes.bfloat16)

Tensors = dict[str, NDArray[Any]]
Run = Callable[[Tensors], Tensors]


class Description(TypedDict, total=False):
    """What an engine can tell of a compiled model. What is left out stays unchecked."""

    # By value: which operand's memory it takes over, or just whether it takes any.
    inplace: dict[str, Literal["lhs", "rhs"] | bool]
    # An op that is not named counts as 0. One from outside ONNX's own domain is `domain.Op`.
    ops: dict[str, int]
    peak_bytes: int


class Program(NamedTuple):
    """A compiled model. `describe` is called after a run, and only if the case needs it."""

    run: Run
    describe: Callable[[], Description]


Compile = Callable[[Path], Run | Program]

_LACKS = re.compile(
    r"unsupported(?! operand type)|unimplemented|not_implemented"
    r"|no (\w+ )?(kernel|implementation|support)"
    r"|(not|n't) (yet |currently |been )?(support(?!ed between instances)|implement)"
    r"|only supports?|supports? only"
    r"|only .{0,60} supported|no op registered|not a registered|under development"
    r"|unknown (op\b|operator|d\w* ?type)"
    # ONNX's checker wants types that a faulty graph cannot declare, and stops before its fault.
    r"|field '(type|elem_type|shape)' of '?(value_info|type)'? is required"
    r"|(failed to|cannot) allocate|bad_alloc|out of memory"
    # ONNX lets any operand be fed, so an engine that wants a constant lacks something.
    r"|\b(be|not|expect(s|ed)?|requires?|needs?) (an? )?(const(ant)?|initializer)\b"
    # "must be constant, reflect or edge" is about Pad's mode.
    r"(?!['\"]?(,| or) ['\"]?(reflect|edge|wrap))"
    r"|\bbe (static|known)|non-?const|\b(is|are) (variable|dynamic)\b",
    re.IGNORECASE,
)
_ACCIDENTS = re.compile(
    r"panic|\bassert|condition failed|internal error|unreachable|null ?pointer|NoneType"
    # The containers of Python, Rust and C++.
    r"|(list|tuple|assignment) index out of range|the len is \d+|_M_range_check|map::at"
    r"|basic_string::|vector::(_M_|reserve)|\bstoi\b"
    # The device, its driver and the system.
    r"|(cuda|hip|cudnn|cublas|opencl|vulkan|driver)[ _](error|failure|status)|device ordinal"
    r"|illegal (memory|address|instruction)|segmentation|permission denied|no such file|licen[cs]e"
    # onnxruntime's assertion with no message, and those of its allocator and its slicer.
    r"|was false\.$|CalculateTensorStorageSize|OrtValueTensorSlicer"
    # The checks that onnx.reference and tract make of their own work.
    r"|Output type mismatch: input|Output mismatch after rewiring",
    re.IGNORECASE,
)
_BLAMES_THE_MODEL = re.compile(
    r"invalid|illegal|mismatch|incompatible|inconsistent|unrecogni[sz]ed|InferenceError|Type Error"
    r"|\b(must|should|cannot|can not|can only|only accepts?|expect(s|ed)?|require[sd]|missing)\b"
    r"|\bnot (be )?(equal|match|compatible|divisible|aligned|allowed|defined|broadcast|in .*range)"
    r"|out of (\w+ )?(range|bounds)|exceeds|negative|by zero|impossible to unify"
    r"|(unknown|unexpected) (value|shape|direction|mode|activation)",
    re.IGNORECASE,
)
# ONNX defines broadcasting and MatMul as NumPy's, so these refusals of NumPy's are the engine's.
_NUMPY_RULES = re.compile(r"operands could not be broadcast together|matmul: Input operand")


class Unsupported(Exception):
    """The engine lacks an op, an opset or a dtype. The model may well be right."""


class Rejected(Exception):
    """The engine itself says that the model or its inputs are wrong."""


class Accident(Exception):
    """The engine failed, and did not say that the model is wrong or that it lacks something."""


def refusal(error: BaseException) -> Unsupported | Rejected | Accident:
    """Sort an engine's exception by its type and wording, for engines that do not tell which it is.

    Doubt goes to `Accident`. `Rejected` would pass a case that expects an error, and
    `Unsupported` would excuse one that does not.
    """
    # Engines wrap errors, and the first says best what happened.
    cause = error
    while cause.__cause__ is not None:
        cause = cause.__cause__
    for link in (error, cause):
        # ONNX's own runner takes a SkipTest to mean that the backend lacks something.
        lacks = isinstance(link, NotImplementedError | unittest.SkipTest | ImportError)
        if lacks or _LACKS.search(_message(link)):
            return Unsupported(_message(link))
    message = _message(cause)
    if _is_deliberate(cause) and _BLAMES_THE_MODEL.search(message):
        return Rejected(message)
    return Accident(f"{type(cause).__name__}: {str(cause).strip()}")


def _message(error: BaseException) -> str:
    return str(error).strip() or type(error).__name__


def _is_deliberate(error: BaseException) -> bool:
    """Whether a check of the engine's raised this, and not Python, NumPy or an assertion."""
    slips = LookupError | AssertionError | AttributeError | ArithmeticError
    if isinstance(error, slips) or _ACCIDENTS.search(_message(error)):
        return False
    kind = type(error)
    # Native code has only RuntimeError, unless it defines a type.
    if kind is RuntimeError or kind.__module__.partition(".")[0] not in ("builtins", "numpy"):
        return True
    return kind in (ValueError, TypeError) and (
        _is_from_a_raise_statement(error) or bool(_NUMPY_RULES.match(str(error)))
    )


def _is_from_a_raise_statement(error: BaseException) -> bool:
    """NumPy's own statements do not count: they speak of its arrays, not of the model."""
    step = error.__traceback__
    if step is None:
        return False
    while step.tb_next is not None:
        step = step.tb_next
    package = step.tb_frame.f_globals.get("__name__", "").partition(".")[0]
    instruction = dis.opname[step.tb_frame.f_code.co_code[step.tb_lasti]]
    return package != "numpy" and instruction == "RAISE_VARARGS"


@contextmanager
def refusals(*engine_errors: type[Exception]) -> Iterator[None]:
    """Put exceptions of these types through `refusal`. Works as a decorator too."""
    try:
        yield
    except engine_errors as error:
        raise refusal(error) from error


@functools.cache
def claim_streams() -> tuple[TextIO, TextIO]:
    """Keep standard input and output for the protocol, and send prints to standard error.

    This moves the file descriptors, so it covers native code too. `serve` calls it; call it
    earlier yourself if the engine prints as it is imported.
    """
    requests = os.fdopen(os.dup(0), encoding="utf-8")
    replies = os.fdopen(os.dup(1), "w", encoding="utf-8")
    with open(os.devnull) as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return requests, replies


def serve(name: str, version: str, compile_model: Compile) -> None:
    """Answer requests until standard input closes."""
    requests, replies = claim_streams()

    # The runs of a case come one after another. A path may be used again for another model.
    @functools.lru_cache(maxsize=1)
    def compiled(model: Path, _contents: bytes) -> Run | Program:
        return compile_model(model)

    for line in requests:
        request = json.loads(line)
        reply: dict[str, Any]
        if request["type"] == "hello" and request["protocol"] == PROTOCOL:
            reply = {"name": name, "version": version}
        elif request["type"] == "run":
            reply = _run(request, lambda model: compiled(model, model.read_bytes()))
        else:
            reply = {"status": "error", "message": f"unknown request: {line.strip()}"}
        print(json.dumps(reply), file=replies, flush=True)


def _run(request: dict[str, Any], compile_model: Compile) -> dict[str, Any]:
    stage = "compile"
    try:
        program = compile_model(Path(request["model"]))
        run = program.run if isinstance(program, Program) else program
        stage = "run"
        # An output may be a view of an input's memory, so the inputs live until it is saved.
        inputs = {name: _load(path) for name, path in request["inputs"].items()}
        outputs = run(dict(inputs))
        directory = Path(request["output_dir"])
        paths = {
            name: _save(name, value, directory / f"{index}.npy")
            for index, (name, value) in enumerate(outputs.items())
            # An engine that gives None has lost the output, which fails the case.
            if value is not None
        }
        reply = {"status": "ok", "outputs": paths}
        if request.get("describe") and isinstance(program, Program):
            return _describe(program) | reply
        return reply
    except (Unsupported, Rejected, Accident) as error:
        # A temporary path would make like messages differ, in reports and in baselines.
        message = str(error).replace(request["model"], "the model")
        if isinstance(error, Unsupported):
            return {"status": "unsupported", "message": message}
        if isinstance(error, Accident):
            traceback.print_exc()
            return {"status": "error", "message": message}
        return {"status": "rejected", "stage": stage, "message": message}
    except Exception as error:
        return {"status": "error", "message": f"{error!r}\n{traceback.format_exc()}"}


def _describe(program: Program) -> dict[str, Any]:
    try:
        # A value that JSON lacks must fail here, where it costs one case and not the process.
        return dict(json.loads(json.dumps(program.describe())))
    except Unsupported:
        return {}
    except Rejected as error:
        # The model has just run, so this must not pass a case that expects a refusal.
        raise Accident(f"cannot describe the model: {error}") from error


def _load(path: str) -> NDArray[Any]:
    array: NDArray[Any] = np.load(path)
    # The .npy format has no name for bf16.
    return array.view(BFLOAT16) if array.dtype == np.dtype("V2") else array


def _save(name: str, value: object, path: Path) -> str:
    # Many engines give a NumPy scalar for rank 0.
    if not isinstance(value, np.ndarray | np.generic):
        raise Unsupported(f"output '{name}' is a {type(value).__name__}, not a tensor")
    array = np.asarray(value)
    if array.dtype == BFLOAT16:
        array = array.view("V2")
    elif array.dtype.kind not in "biuf" or array.dtype.isbuiltin == 2:
        raise Unsupported(f"output '{name}' has dtype {array.dtype}, which .npy does not carry")
    np.save(path, array, allow_pickle=False)
    return str(path)
