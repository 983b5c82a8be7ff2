"""The adapter's side of tensorcase's backend protocol. Copy this file beside your own adapter.

An adapter calls `serve` with a function that compiles a model and returns a function that runs
it. Either may raise `Unsupported` or `Rejected`. Any other exception is reported as a fault of
the adapter, so it can never satisfy a case that expects an error.

Needs numpy and ml_dtypes.
"""

import functools
import json
import os
import re
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO

import ml_dtypes
import numpy as np
from numpy.typing import NDArray

PROTOCOL = 1
BFLOAT16 = np.dtype(ml_dtypes.bfloat16)

Tensors = dict[str, NDArray[Any]]
Run = Callable[[Tensors], Tensors]
Compile = Callable[[Path], Run]

_LACKS = re.compile(
    r"unsupported|unimplemented|not_implemented|no (\w+ )?(kernel|implementation|support)"
    r"|(not|n't) (yet |currently |been )?(support|implement)|only supports?|supports? only"
    r"|only .{0,60} supported|no op registered|not a registered|under development"
    r"|unknown (op\b|operator|d\w* ?type)"
    # ONNX's checker wants types that a faulty graph cannot declare, and stops before its fault.
    r"|field '(type|elem_type|shape)' of '?(value_info|type)'? is required"
    r"|failed to allocate|bad_alloc|out of memory",
    re.IGNORECASE,
)


class Unsupported(Exception):
    """The engine lacks an op, an opset or a dtype. The model may well be right."""


class Rejected(Exception):
    """The engine itself says that the model or its inputs are wrong."""


def refusal(error: BaseException) -> Unsupported | Rejected:
    """Sort an engine's exception by its wording, for engines with one type for both kinds.

    Doubt goes to `Unsupported`, which passes no case.
    """
    message = str(error).strip() or type(error).__name__
    lacks = isinstance(error, NotImplementedError) or _LACKS.search(message)
    return Unsupported(message) if lacks else Rejected(message)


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
    def compiled(model: Path, _contents: bytes) -> Run:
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
        run = compile_model(Path(request["model"]))
        stage = "run"
        outputs = run({name: _load(path) for name, path in request["inputs"].items()})
        directory = Path(request["output_dir"])
        paths = {
            name: _save(name, value, directory / f"{index}.npy")
            for index, (name, value) in enumerate(outputs.items())
        }
        return {"status": "ok", "outputs": paths}
    except (Unsupported, Rejected) as error:
        # A temporary path would make like messages differ, in reports and in baselines.
        message = str(error).replace(request["model"], "the model")
        if isinstance(error, Unsupported):
            return {"status": "unsupported", "message": message}
        return {"status": "rejected", "stage": stage, "message": message}
    except Exception as error:
        return {"status": "error", "message": f"{error!r}\n{traceback.format_exc()}"}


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
