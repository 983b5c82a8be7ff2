"""Runs two real models on the simulated device, against onnxruntime's outputs.

The models, their inputs, the expected outputs and the cases are written under target/models.
"""

import argparse
import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

# onnxruntime sends telemetry unless this is set before it starts.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

import numpy as np
import onnx
import onnxruntime
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

DIRECTORY = Path(__file__).resolve().parent.parent / "target" / "models"

# Both models' outputs are of the order of 1, and f32 sums in another order differ in about the
# sixth digit. This is ten times tighter in rtol than ONNX's default.
TOLERANCE = {"rtol": 1e-4, "atol": 1e-5}
WITHOUT_INPLACING = ["fold", "simplify", "cse", "dce"]


@dataclass
class Model:
    name: str
    path: Path
    inputs: dict[str, NDArray[Any]]


def minilm() -> Model:
    """Two sequences of 128 random word pieces, the second padded after 80."""
    path = hf_hub_download(
        "Xenova/all-MiniLM-L6-v2", "onnx/model.onnx", local_dir=DIRECTORY / "minilm"
    )
    pad, first, last = 0, 101, 102
    ids = np.random.default_rng(1).integers(2000, 30000, (2, 128), dtype=np.int64)
    ids[:, 0], ids[0, -1], ids[1, 79], ids[1, 80:] = first, last, last, pad
    inputs = {
        "input_ids": ids,
        "attention_mask": (ids != pad).astype(np.int64),
        "token_type_ids": np.zeros_like(ids),
    }
    return Model("minilm", Path(path), inputs)


class Network:
    """The nodes and seeded weights of a convolutional network."""

    def __init__(self, seed: int) -> None:
        self.random = np.random.default_rng(seed)
        self.nodes: list[onnx.NodeProto] = []
        self.weights: list[TensorProto] = []

    def weight(self, values: NDArray[np.float64]) -> str:
        name = f"weight{len(self.weights)}"
        self.weights.append(numpy_helper.from_array(values.astype(np.float32), name))
        return name

    def node(self, op: str, *inputs: str, **attributes: Any) -> str:
        name = f"{op.lower()}{len(self.nodes)}"
        self.nodes.append(helper.make_node(op, inputs, [name], **attributes))
        return name

    def normalised_conv(self, x: str, before: int, after: int, size: int, stride: int) -> str:
        # This spread keeps the activations of the order of 1 through every layer.
        spread = (before * size * size) ** -0.5
        kernel = self.weight(self.random.normal(0, spread, (after, before, size, size)))
        x = self.node("Conv", x, kernel, strides=[stride] * 2, pads=[size // 2] * 4)
        scale, variance = (self.weight(self.random.uniform(0.5, 1.5, after)) for _ in range(2))
        bias, mean = (self.weight(self.random.normal(0, 0.1, after)) for _ in range(2))
        return self.node("BatchNormalization", x, scale, bias, mean, variance)

    def residual_block(self, x: str, before: int, after: int) -> str:
        stride = 1 if before == after else 2
        y = self.node("Relu", self.normalised_conv(x, before, after, 3, stride))
        y = self.normalised_conv(y, after, after, 3, 1)
        shortcut = x if before == after else self.normalised_conv(x, before, after, 1, stride)
        return self.node("Relu", self.node("Add", y, shortcut))


def resnet18() -> Model:
    """ResNet-18 with random weights, on one random image of 224 by 224."""
    net = Network(seed=18)
    x = net.node("Relu", net.normalised_conv("image", 3, 64, 7, 2))
    x = net.node("MaxPool", x, kernel_shape=[3, 3], strides=[2, 2], pads=[1] * 4)
    widths = [64, 64, 128, 128, 256, 256, 512, 512]
    for before, after in zip([64, *widths], widths, strict=False):
        x = net.residual_block(x, before, after)
    x = net.node("Flatten", net.node("GlobalAveragePool", x))
    classes = net.weight(net.random.normal(0, 512**-0.5, (1000, 512)))
    logits = net.node("Gemm", x, classes, net.weight(net.random.normal(0, 0.1, 1000)), transB=1)

    image = net.random.standard_normal((1, 3, 224, 224), dtype=np.float32)
    graph = helper.make_graph(
        net.nodes,
        "resnet18",
        [helper.make_tensor_value_info("image", TensorProto.FLOAT, image.shape)],
        [helper.make_tensor_value_info(logits, TensorProto.FLOAT, [1, 1000])],
        net.weights,
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 21)], ir_version=10)
    onnx.checker.check_model(model, full_check=True)
    path = DIRECTORY / "resnet18.onnx"
    onnx.save(model, path)
    return Model("resnet18", path, {"image": image})


def write_cases(model: Model) -> tuple[Path, float]:
    """Gives the case file, and the largest magnitude among the expected values."""
    session = onnxruntime.InferenceSession(model.path, providers=["CPUExecutionProvider"])
    names = [output.name for output in session.get_outputs()]
    outputs = dict(zip(names, session.run(names, model.inputs), strict=True))

    def saved(tensors: dict[str, NDArray[Any]]) -> dict[str, dict[str, str]]:
        for name, values in tensors.items():
            np.save(DIRECTORY / f"{model.name}.{name}.npy", values)
        return {name: {"npy": f"./{model.name}.{name}.npy"} for name in tensors}

    document = {
        "defaults": {
            "model": f"./{model.path.relative_to(DIRECTORY).as_posix()}",
            "inputs": saved(model.inputs),
            "tolerance": TOLERANCE,
            # The report gives the peak only for a case that expects something of the program.
            "expect": {"outputs": saved(outputs), "memory": {"peak_bytes": {"min": 1}}},
        },
        "cases": [
            {"name": "optimised"},
            {"name": "without_inplacing", "compile": {"passes": WITHOUT_INPLACING}},
        ],
    }
    # JSON is YAML.
    path = DIRECTORY / f"{model.name}.yaml"
    path.write_text(json.dumps(document, indent=2) + "\n")
    return path, max(float(np.abs(values).max()) for values in outputs.values())


def compare(program: str, model: Model) -> str | None:
    """The model's row of the table, or None if a case did not pass."""
    cases, largest = write_cases(model)
    report = cases.with_suffix(".json")
    command = [program, "run", str(cases), "--strict", "--jobs", "1", "--json", str(report)]
    if subprocess.run(command).returncode != 0:
        return None
    optimised, plain = json.loads(report.read_text())["cases"]
    return (
        f"| {model.name} | {optimised['worst_abs_error']:.1e} | {largest:.1f} "
        f"| {optimised['peak_bytes']:,} | {plain['peak_bytes']:,} | {optimised['seconds']:.1f} |"
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the tensorcase program, built for release")
    program = parser.parse_args().program

    DIRECTORY.mkdir(parents=True, exist_ok=True)
    rows = [compare(program, make()) for make in (minilm, resnet18)]
    print("\n| model | largest error | largest value | peak bytes | without inplacing | seconds |")
    print("|---|---|---|---|---|---|", *filter(None, rows), sep="\n")
    return 0 if all(rows) else 1


if __name__ == "__main__":
    sys.exit(main())
