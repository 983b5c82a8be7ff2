"""GGUF's block formats, as their makers' package decodes them. onnx.reference must agree."""

from collections.abc import Callable

import numpy as np
from gguf import GGMLQuantizationType, quants
from onnx import TensorProto, helper

from ..engines import by_reference
from ..node import Node, Result, oracle
from ..tensors import Array, random, rounded

# For each format that has a codebook of its own: where a block keeps the index of its k-th entry,
# as runs of (first bit, count of bits), with the index's lowest bits first.
INDEX_BITS: dict[str, Callable[[int], list[tuple[int, int]]]] = {
    "iq1_s": lambda k: [(8 * (2 + k), 8), (8 * 34 + 16 * (k // 4) + 3 * (k % 4), 3)],
    "iq2_s": lambda k: [(8 * (2 + k), 8), (8 * 66 + 2 * k, 2)],
    "iq2_xs": lambda k: [(8 * (2 + 2 * k), 9)],
    "iq2_xxs": lambda k: [(8 * (2 + 8 * (k // 4) + k % 4), 8)],
    "iq3_s": lambda k: [(8 * (2 + k), 8), (8 * 66 + k, 1)],
    "iq3_xxs": lambda k: [(8 * (2 + k), 8)],
}


def every_entry(name: str) -> Array:
    """Blocks that name each entry of a codebook in turn, with random signs and scales."""
    quant = getattr(quants, name.upper())
    entries, length = quant.grid_shape
    per_block = quant.block_size // length
    count = entries // per_block
    blocks = random(np.uint8, [count, quant.type_size], 1, 0, 256)
    blocks[:, :2] = random(np.float16, [count, 1], 2, 0.25, 2).view(np.uint8)
    bits = np.unpackbits(blocks, axis=1, bitorder="little")
    for entry in range(entries):
        block, k = divmod(entry, per_block)
        places = [first + bit for first, width in INDEX_BITS[name](k) for bit in range(width)]
        bits[block, places] = entry >> np.arange(len(places)) & 1
    return np.packbits(bits, bitorder="little")


def scaled(x: Array, scale: str, *fields: tuple[str, str, int]) -> tuple[Array, Array]:
    """Each block's leading scale in f32, and its field `codes`."""
    blocks = x.view([("scale", scale, 1), *fields])
    return blocks["scale"].astype(np.float32), blocks["codes"]


def decoded(name: str, x: Array) -> Array:
    """The gguf package has no decoder for the first four, which follow ONNX's text."""
    match name:
        case "q1_0":
            scale, codes = scaled(x, "<f2", ("codes", "u1", 16))
            return np.where(np.unpackbits(codes, axis=1, bitorder="little"), scale, -scale)
        case "q2_0":
            scale, codes = scaled(x, "<f2", ("codes", "u1", 16))
            pairs = codes[..., None] >> np.arange(0, 8, 2) & 3
            return np.multiply(scale, pairs.reshape(-1, 64) - 1, dtype=np.float32)
        case "q8_1":
            scale, codes = scaled(x, "<f2", ("sum", "<f2", 1), ("codes", "i1", 32))
        case "q8_k":
            scale, codes = scaled(x, "<f4", ("codes", "i1", 256), ("sums", "<i2", 16))
        case _:
            return quants.dequantize(x, GGMLQuantizationType[name.upper()])
    return np.multiply(scale, codes, dtype=np.float32)


@oracle("DequantizePacked")
def dequantize_packed(node: Node) -> list[Result]:
    dtype = helper.tensor_dtype_to_np_dtype(node.attrs.get("output_dtype", TensorProto.FLOAT))
    values = decoded(node.attrs["format"].removeprefix("gguf:"), node.input(0))
    y = rounded(values.reshape(node.attrs["shape"]), dtype)
    if y.tobytes() != rounded(by_reference(node)[0], dtype).tobytes():
        raise ValueError(f"onnx.reference decodes {node.attrs['format']} in another way")
    return [Result(y)]


def whole_codebook(name: str) -> tuple[Array, Array]:
    """The bytes of `every_entry`, and their values in f16 with a row for each block."""
    x = every_entry(name)
    shape = [decoded(name, x).size // 256, 256]
    attrs = {"format": f"gguf:{name}", "shape": shape, "output_dtype": TensorProto.FLOAT16}
    return x, dequantize_packed(Node("DequantizePacked", 29, [x], attrs, 1))[0].values
