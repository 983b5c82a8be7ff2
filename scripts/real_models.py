"""Real models, and models of their shapes, each with inputs. They are kept under target/models."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from safetensors.numpy import load_file

DIRECTORY = Path(__file__).resolve().parent.parent / "target" / "models"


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
    """The nodes and weights of a model that is being written."""

    def __init__(self, seed: int) -> None:
        self.random = np.random.default_rng(seed)
        self.nodes: list[onnx.NodeProto] = []
        self.weights: list[TensorProto] = []

    def constant(self, values: NDArray[Any]) -> str:
        name = f"weight{len(self.weights)}"
        self.weights.append(numpy_helper.from_array(values, name))
        return name

    def weight(self, values: NDArray[Any] | float) -> str:
        return self.constant(np.asarray(values, np.float32))

    def integers(self, *values: int) -> str:
        return self.constant(np.array(values, np.int64))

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

    def heads(self, x: str, count: int) -> str:
        """From [batch, tokens, width] to [batch, heads, tokens, width of a head]."""
        x = self.node("Reshape", x, self.integers(0, 0, count, -1))
        return self.node("Transpose", x, perm=[0, 2, 1, 3])

    def attend(self, query: str, key: str, value: str, seen: str | None = None) -> str:
        """Attention over heads that are 64 wide, spelt out as exporters do."""
        scores = self.node("MatMul", query, self.node("Transpose", key, perm=[0, 1, 3, 2]))
        scores = self.node("Div", scores, self.weight(8.0))
        if seen:
            scores = self.node("Where", seen, scores, self.weight(float(np.finfo("f").min)))
        mixed = self.node("MatMul", self.node("Softmax", scores), value)
        mixed = self.node("Transpose", mixed, perm=[0, 2, 1, 3])
        return self.node("Reshape", mixed, self.integers(0, 0, -1))

    def model(self, name: str, inputs: dict[str, NDArray[Any]], outputs: Sequence[str]) -> Model:
        declared = [
            helper.make_tensor_value_info(x, helper.np_dtype_to_tensor_dtype(it.dtype), it.shape)
            for x, it in inputs.items()
        ]
        results = [helper.make_tensor_value_info(y, TensorProto.FLOAT, None) for y in outputs]
        graph = helper.make_graph(self.nodes, name, declared, results, self.weights)
        model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 21)], ir_version=10)
        DIRECTORY.mkdir(parents=True, exist_ok=True)
        path = DIRECTORY / f"{name}.onnx"
        onnx.save(onnx.shape_inference.infer_shapes(model, strict_mode=True), path)
        return Model(name, path, inputs)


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
    return net.model("resnet18", {"image": image}, [logits])


def distilgpt2() -> Model:
    """The published weights, on 32 random tokens that follow 16 in a KV cache of random values."""
    path = hf_hub_download(
        "distilbert/distilgpt2", "model.safetensors", local_dir=DIRECTORY / "distilgpt2"
    )
    stored = {name.removeprefix("transformer."): it for name, it in load_file(path).items()}
    net, past, tokens = Network(seed=2), 16, 32
    inputs: dict[str, NDArray[Any]] = {"input_ids": net.random.integers(0, 50257, (1, tokens))}

    def parameters(layer: str) -> list[str]:
        return [net.weight(stored[f"{layer}.{part}"]) for part in ("weight", "bias")]

    def dense(x: str, layer: str) -> str:
        rows = net.node("Gemm", net.node("Flatten", x, axis=2), *parameters(layer))
        return net.node("Reshape", rows, net.integers(1, tokens, -1))

    def cached(x: str, name: str) -> str:
        inputs[name] = net.random.standard_normal((1, 12, past, 64), dtype=np.float32)
        caches.append(net.node("Concat", name, net.heads(x, 12), axis=2))
        return caches[-1]

    caches: list[str] = []
    table = net.weight(stored["wte.weight"])
    places = net.integers(*range(past, past + tokens))
    places = net.node("Gather", net.weight(stored["wpe.weight"]), places)
    x = net.node("Add", net.node("Gather", table, "input_ids"), places)
    seen = net.constant(np.tri(tokens, past + tokens, past, dtype=bool))
    for layer in (f"h.{number}" for number in range(6)):
        y = net.node("LayerNormalization", x, *parameters(f"{layer}.ln_1"))
        query, key, value = parts = [f"{layer}.{part}" for part in "qkv"]
        packed = dense(y, f"{layer}.attn.c_attn")
        net.nodes.append(helper.make_node("Split", [packed], parts, axis=2, num_outputs=3))
        key, value = cached(key, f"past.{key}"), cached(value, f"past.{value}")
        y = net.attend(net.heads(query, 12), key, value, seen)
        x = net.node("Add", x, dense(y, f"{layer}.attn.c_proj"))
        y = net.node("LayerNormalization", x, *parameters(f"{layer}.ln_2"))
        y = net.node("Gelu", dense(y, f"{layer}.mlp.c_fc"), approximate="tanh")
        x = net.node("Add", x, dense(y, f"{layer}.mlp.c_proj"))
    x = net.node("LayerNormalization", x, *parameters("ln_f"))
    logits = net.node("MatMul", x, net.node("Transpose", table))
    return net.model("distilgpt2", inputs, [logits, *caches])


def whisper_encoder() -> Model:
    """The shape of whisper-tiny's encoder with random weights, on 30 seconds of random sound."""
    net, width = Network(seed=30), 384

    def bias(size: int) -> str:
        return net.weight(net.random.normal(0, 0.1, size))

    def dense(x: str, before: int, after: int) -> str:
        weights = net.weight(net.random.normal(0, before**-0.5, (before, after)))
        return net.node("Add", net.node("MatMul", x, weights), bias(after))

    def gelu(x: str) -> str:
        erf = net.node("Erf", net.node("Div", x, net.weight(2**0.5)))
        twice = net.node("Mul", x, net.node("Add", erf, net.weight(1.0)))
        return net.node("Mul", twice, net.weight(0.5))

    def normalised(x: str) -> str:
        scale = net.weight(net.random.uniform(0.5, 1.5, width))
        return net.node("LayerNormalization", x, scale, bias(width))

    x = "features"
    for channels, stride in ((80, 1), (width, 2)):
        kernel = net.weight(net.random.normal(0, (3 * channels) ** -0.5, (width, channels, 3)))
        x = gelu(net.node("Conv", x, kernel, bias(width), strides=[stride], pads=[1, 1]))
    places = net.weight(net.random.normal(0, 0.5, (1500, width)))
    x = net.node("Add", net.node("Transpose", x, perm=[0, 2, 1]), places)
    for _ in range(4):
        y = normalised(x)
        query, key, value = (net.heads(dense(y, width, width), 6) for _ in range(3))
        x = net.node("Add", x, dense(net.attend(query, key, value), width, width))
        y = gelu(dense(normalised(x), width, 4 * width))
        x = net.node("Add", x, dense(y, 4 * width, width))
    features = net.random.standard_normal((1, 80, 3000), dtype=np.float32)
    return net.model("whisper_encoder", {"features": features}, [normalised(x)])
