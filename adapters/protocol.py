"""The adapter's side of tensorcase's backend protocol. Copy this file beside your own adapter.

An adapter calls `serve` with a function that compiles a model and returns a function that runs
it. Either may raise `Unsupported` or `Rejected`. Any other exception is reported as an `error`,
which passes no case, whether or not the case expects a refusal. To tell what the engine made of
the model too, return a `Program` in place of the function. To be sent small types, strings,
sequences or optionals, name them in `serve`'s `dtypes`. To be asked for gradients, pass it
`gradients=True` and return a `Program` that has `differentiate`.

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
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal, NamedTuple, TextIO, TypedDict

import ml_dtypes
import numpy as np
from numpy.typing import NDArray

PROTOCOL = 1
BFLOAT16 = np.dtype(ml_dtypes.bfloat16)
# With their names in ml_dtypes, whose older releases lack some.
SMALL_DTYPES = {
    "f8e4m3fn": "float8_e4m3fn",
    "f8e4m3fnuz": "float8_e4m3fnuz",
    "f8e5m2": "float8_e5m2",
    "f8e5m2fnuz": "float8_e5m2fnuz",
    "f8e8m0": "float8_e8m0fnu",
    "f6e2m3": "float6_e2m3fn",
    "f6e3m2": "float6_e3m2fn",
    "f4e2m1": "float4_e2m1fn",
    "i4": "int4",
    "u4": "uint4",
    "i2": "int2",
    "u2": "uint2",
}
# All that an adapter can announce.
EXTRA_DTYPES = (*SMALL_DTYPES, "string", "seq", "optional")

Tensors = dict[str, NDArray[Any]]
# Arrays, and also a list of them for a sequence, and None for an empty optional.
Values = dict[str, Any]
Run = Callable[[Values], Values]
# From the inputs, the names whose gradients are wanted, and the gradient that arrives at each of
# some outputs. Gives the outputs, and those gradients.
Differentiate = Callable[[Values, list[str], Tensors], tuple[Values, Tensors]]


class Description(TypedDict, total=False):
    """What an engine can tell of a compiled model. What is left out stays unchecked."""

    # By value: which operand's memory it takes over, or just whether it takes any.
    inplace: dict[str, Literal["lhs", "rhs"] | bool]
    # An op that is not named counts as 0. One from outside ONNX's own domain is `domain.Op`.
    ops: dict[str, int]
    peak_bytes: int


class Program(NamedTuple):
    """A compiled model. `describe` is called after a run, and only if the case needs it.

    `differentiate` takes the place of `run` when gradients are wanted, of inputs or initializers.
    Each has its value's dtype and shape, and is zeros if nothing reaches it.
    """

    run: Run
    describe: Callable[[], Description] = Description
    differentiate: Differentiate | None = None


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
    r"|(unknown|unexpected) (value|shape|direction|mode|activation)"
    r"|\battribute \S+ is not set|no attribute with name",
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
def refusals(
    *engine_errors: type[Exception],
    lacks: re.Pattern[str] | None = None,
    faults: re.Pattern[str] | None = None,
    slips: re.Pattern[str] | None = None,
) -> Iterator[None]:
    """Put exceptions of these types through `refusal`. Works as a decorator too.

    The patterns are tried first, in order, for wording that it would misjudge: that of something
    which the engine lacks, of a fault in the model, and of a slip of the engine's own.
    """
    try:
        yield
    except engine_errors as error:
        for pattern, kind in ((lacks, Unsupported), (faults, Rejected), (slips, Accident)):
            if pattern and pattern.search(str(error)):
                raise kind(str(error)) from error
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


def serve(
    name: str,
    version: str,
    compile_model: Compile,
    dtypes: Collection[str] = (),
    gradients: bool = False,
) -> None:
    """Answer requests until standard input closes. `dtypes` are some of `EXTRA_DTYPES`."""
    if unknown := sorted(set(dtypes) - set(EXTRA_DTYPES)):
        raise ValueError(f"cannot announce {unknown}: choose from {', '.join(EXTRA_DTYPES)}")
    requests, replies = claim_streams()

    # The runs of a case come one after another. A path may be used again for another model.
    @functools.lru_cache(maxsize=1)
    def compiled(model: Path, _contents: bytes) -> Run | Program:
        return compile_model(model)

    for line in requests:
        request = json.loads(line)
        reply: dict[str, Any]
        if request["type"] == "hello" and request["protocol"] == PROTOCOL:
            reply = {"name": name, "version": version, "dtypes": list(dtypes)}
            reply |= {"gradients": True} if gradients else {}
        elif request["type"] == "run":
            reply = _run(request, lambda model: compiled(model, model.read_bytes()), dtypes)
        else:
            reply = {"status": "error", "message": f"unknown request: {line.strip()}"}
        print(json.dumps(reply), file=replies, flush=True)


def _run(
    request: dict[str, Any], compile_model: Compile, announced: Collection[str]
) -> dict[str, Any]:
    stage = "compile"
    try:
        compiled = compile_model(Path(request["model"]))
        program = compiled if isinstance(compiled, Program) else Program(compiled)
        stage = "run"
        # An output may be a view of an input's memory, so the inputs live until it is saved.
        dtypes = request.get("dtypes", {})
        inputs = {name: _load(it, dtypes.get(name, "")) for name, it in request["inputs"].items()}
        if request.get("gradients"):
            reply = _differentiate(program, inputs, request, announced)
        else:
            outputs = program.run(dict(inputs))
            reply = _save_outputs(outputs, Path(request["output_dir"]), dtypes, announced)
        return _describe(program) | reply if request.get("describe") else reply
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


def _differentiate(
    program: Program, inputs: Values, request: dict[str, Any], announced: Collection[str]
) -> dict[str, Any]:
    if program.differentiate is None:
        raise Unsupported("the adapter gives no gradients for this model")
    directory, dtypes = Path(request["output_dir"]), request.get("dtypes", {})
    stored = request.get("backward", {})
    arriving = {name: _load(path, dtypes.get(name, "")) for name, path in stored.items()}
    outputs, gradients = program.differentiate(dict(inputs), request["gradients"], dict(arriving))
    # One that is None is left out, which fails the case.
    files = {
        name: _save(name, gradient, directory / f"gradient{index}")
        for index, (name, gradient) in enumerate(gradients.items())
        if gradient is not None
    }
    return _save_outputs(outputs, directory, dtypes, announced) | {"gradients": files}


def _describe(program: Program) -> dict[str, Any]:
    try:
        # A value that JSON lacks must fail here, where it costs one case and not the process.
        return dict(json.loads(json.dumps(program.describe())))
    except Unsupported:
        return {}
    except Rejected as error:
        # The model has just run, so this must not pass a case that expects a refusal.
        raise Accident(f"cannot describe the model: {error}") from error


def numpy_dtype(name: str) -> np.dtype[Any]:
    """The dtype of ml_dtypes for bf16, or for one of `SMALL_DTYPES`."""
    theirs = "bfloat16" if name == "bf16" else SMALL_DTYPES[name]
    if not hasattr(ml_dtypes, theirs):
        raise Unsupported(f"ml_dtypes {ml_dtypes.__version__} lacks {name}")
    dtype: np.dtype[Any] = np.dtype(getattr(ml_dtypes, theirs))
    return dtype


def dtype_name(dtype: np.dtype[Any]) -> str | None:
    """tensorcase's name for a dtype of NumPy or ml_dtypes, if it has one."""
    if dtype.isbuiltin == 2:
        names = {theirs: ours for ours, theirs in SMALL_DTYPES.items()} | {"bfloat16": "bf16"}
        return names.get(dtype.name)
    if dtype.kind in "iuf":
        return f"{dtype.kind}{dtype.itemsize * 8}"
    return "string" if dtype.kind in "OSTU" else "bool" if dtype.kind == "b" else None


def _load(stored: str | list[str] | None, dtype: str) -> Any:
    if stored is None:
        return None
    if isinstance(stored, list):
        return [_load(path, dtype) for path in stored]
    array: NDArray[Any] = np.load(stored)
    # The .npy format has no names for the types of ml_dtypes.
    if array.dtype == np.dtype("V2"):
        return array.view(BFLOAT16)
    if array.dtype == np.dtype("V1"):
        return array.view(numpy_dtype(dtype.rpartition("(")[2].rstrip(")")))
    # ONNX's own tools hold strings as objects.
    return array.astype(object) if array.dtype.kind == "U" else array


def _save_outputs(
    outputs: Values, directory: Path, expected: dict[str, str], announced: Collection[str]
) -> dict[str, Any]:
    files, dtypes = {}, {}
    for index, (name, value) in enumerate(outputs.items()):
        dtype = _dtype_of(name, value, expected.get(name, ""), announced)
        # Without one, the engine has lost the output, which fails the case.
        if dtype is not None:
            files[name] = _save(name, value, directory / str(index))
            if dtype.partition("(")[0] in EXTRA_DTYPES:
                dtypes[name] = dtype
    return {"status": "ok", "outputs": files} | ({"dtypes": dtypes} if dtypes else {})


def _dtype_of(name: str, value: object, expected: str, announced: Collection[str]) -> str | None:
    """What the value is. `expected` settles only what None, `[]` or a full optional cannot show."""
    if expected.startswith("optional("):
        held = expected.removeprefix("optional(").removesuffix(")")
        dtype = held if value is None else _dtype_of(name, value, held, announced)
        return dtype and f"optional({dtype})"
    if value is None:
        return None
    if isinstance(value, list) and "seq" in announced:
        if not value:
            return expected if expected.startswith("seq(") else None
        first, *others = sorted({_tensor_dtype(name, item, announced) for item in value})
        if others:
            raise Accident(f"output '{name}' is a sequence of both {first} and {others[0]}")
        return f"seq({first})"
    return _tensor_dtype(name, value, announced)


def _tensor_dtype(name: str, value: object, announced: Collection[str]) -> str:
    # Many engines give a NumPy scalar for rank 0, and that of an array of objects is a str.
    if not isinstance(value, np.ndarray | np.generic | str):
        raise Unsupported(f"output '{name}' has a {type(value).__name__} in place of a tensor")
    theirs = np.asarray(value).dtype
    ours = dtype_name(theirs)
    if ours is None or (ours in EXTRA_DTYPES and ours not in announced):
        raise Unsupported(f"output '{name}' has dtype {theirs}, which the adapter does not carry")
    return ours


def _save(name: str, value: object, stem: Path) -> object:
    if value is None:
        return None
    if isinstance(value, list):
        return [_save(name, item, Path(f"{stem}_{index}")) for index, item in enumerate(value)]
    array = np.asarray(value, object if isinstance(value, str) else None)
    if dtype_name(array.dtype) in ("i4", "u4", "i2", "u2"):
        # ml_dtypes ignores the spare bits of a byte, while tensorcase wants them clear.
        array = array.astype(np.int8).astype(array.dtype)
    if array.dtype.isbuiltin == 2:
        array = array.view(f"V{array.itemsize}")
    elif dtype_name(array.dtype) == "string":
        array = np.array([_text(name, it) for it in array.flat], str).reshape(array.shape)
    np.save(f"{stem}.npy", array, allow_pickle=False)
    return f"{stem}.npy"


def _text(name: str, element: object) -> str:
    text = element.decode() if isinstance(element, bytes) else element
    # NumPy would print the one and trim the other, and either might then look right.
    if not isinstance(text, str):
        raise Accident(f"output '{name}' has a {type(text).__name__} in place of a string")
    if text.endswith("\0"):
        raise Unsupported(f"output '{name}' has a string that ends in NUL, which .npy cannot hold")
    return text
