"""One run on the simulated device, from the host's inputs to its outputs, beside onnxruntime's."""

import os
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from typing import Any

# onnxruntime sends telemetry unless this is set before it starts.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

import numpy as np
import onnx
import onnxruntime
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from benchmark.measure import WORK, Row, Setup, in_turns
from real_models import Model, minilm, resnet18

# The first runs take memory from the system, on both sides.
WARM_UPS = 2
RUNS_PER_ROUND = 7


def one_node(
    op: str,
    inputs: list[NDArray[Any]],
    constants: list[NDArray[Any]],
    constants_first: bool = False,
    **attributes: Any,
) -> Model:
    fed = {f"x{slot}": values for slot, values in enumerate(inputs)}
    stored = [numpy_helper.from_array(values, f"c{slot}") for slot, values in enumerate(constants)]
    names = [tensor.name for tensor in stored]
    operands = [*names, *fed] if constants_first else [*fed, *names]
    graph = helper.make_graph(
        [helper.make_node(op, operands, ["y"], **attributes)],
        op,
        [
            helper.make_tensor_value_info(x, helper.np_dtype_to_tensor_dtype(it.dtype), it.shape)
            for x, it in fed.items()
        ],
        [helper.make_tensor_value_info("y", TensorProto.FLOAT, None)],
        stored,
    )
    path = WORK / f"{op}.onnx"
    opsets = [helper.make_opsetid("", 23)]
    onnx.save(helper.make_model(graph, opset_imports=opsets, ir_version=10), path)
    return Model(op, path, fed)


def compare(setup: Setup, work: str, model: Model, target: float) -> Row:
    directory = WORK / model.name
    directory.mkdir(exist_ok=True)
    for name, values in model.inputs.items():
        np.save(directory / f"{name}.npy", values)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(model.path, options, ["CPUExecutionProvider"])

    command = [setup.built / "examples" / "time_a_model", model.path, directory]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as device:

        def run_device() -> float:
            assert device.stdin and device.stdout
            device.stdin.write(b"\n")
            device.stdin.flush()
            return float(device.stdout.readline())

        def run_onnxruntime() -> float:
            start = time.perf_counter()
            session.run(None, model.inputs)
            return time.perf_counter() - start

        times = in_turns(WARM_UPS + RUNS_PER_ROUND * setup.rounds, run_device, run_onnxruntime)

    want = session.run(None, model.inputs)[0].ravel()
    got = np.fromfile(directory / "output.raw", np.float32)
    if got.shape != want.shape or not np.abs(got - want).max() <= 1e-4 * np.abs(want).max():
        sys.exit(f"{work}: the device and onnxruntime disagree")
    shutil.rmtree(directory)
    ours, theirs = (statistics.median(side[WARM_UPS:]) for side in times)
    return Row(work, "onnxruntime", ours, theirs, target)


def kernels(setup: Setup) -> Iterator[Row]:
    random = np.random.default_rng(0)

    def draw(*shape: int) -> NDArray[np.float32]:
        return random.standard_normal(shape, dtype=np.float32)

    large = draw(4096, 4096)
    yield compare(setup, "Add, 4096² and a row", one_node("Add", [large, draw(4096)], []), 2)
    for axis in (0, 1):
        model = one_node("ReduceSum", [large], [np.array([axis])])
        yield compare(setup, f"ReduceSum, 4096², axis {axis}", model, 2)
    model = one_node("MatMul", [draw(1024, 1024), draw(1024, 1024)], [])
    yield compare(setup, "MatMul, 1024³", model, 2)
    # ResNet's first layer, and the 3 by 3 layers of its first and third stages.
    for channels, filters, size, kernel, stride in (
        (3, 64, 224, 7, 2),
        (64, 64, 56, 3, 1),
        (256, 256, 14, 3, 1),
    ):
        x, weights = draw(1, channels, size, size), draw(filters, channels, kernel, kernel)
        model = one_node("Conv", [x], [weights], pads=[kernel // 2] * 4, strides=[stride] * 2)
        yield compare(setup, f"Conv {kernel}², {channels} to {filters} on {size}²", model, 2)


def transformer_kernels(setup: Setup) -> Iterator[Row]:
    """At MiniLM's sizes: 128 tokens, 384 wide, in 12 heads."""
    random = np.random.default_rng(0)

    def draw(*shape: int) -> NDArray[np.float32]:
        return random.standard_normal(shape, dtype=np.float32)

    tokens, table = random.integers(0, 30522, (1, 128)), draw(30522, 384)
    for work, model in (
        ("128 by 384 to 1536", one_node("Gemm", [draw(128, 384)], [draw(384, 1536), draw(1536)])),
        ("128 by 384", one_node("LayerNormalization", [draw(1, 128, 384)], [draw(384), draw(384)])),
        ("12 heads of 128 by 32", one_node("Attention", [draw(1, 12, 128, 32)] * 3, [])),
        ("128 of 30,522 rows", one_node("Gather", [tokens], [table], constants_first=True)),
        ("12 by 128²", one_node("Softmax", [draw(1, 12, 128, 128)], [])),
    ):
        yield compare(setup, f"{model.name}, {work}", model, 2)


def real_model(setup: Setup) -> Iterator[Row]:
    model = minilm()
    model.inputs = {name: values[:1] for name, values in model.inputs.items()}
    yield compare(setup, "all-MiniLM-L6-v2, 128 tokens", model, 1.5)
    yield compare(setup, "ResNet-18, one image", resnet18(), 1.5)
