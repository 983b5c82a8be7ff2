"""Write the .npy files under fixtures/ with NumPy, sharing no code with the library.

usage: write_fixtures.py [--check]

Every value is an integer, a comparison or a correctly rounded sum, so the bytes do not depend on
the machine. The operands here restate those of the cases that read the files.
"""

import argparse
import io
import math
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import DTypeLike, NDArray

FIXTURES = Path(__file__).resolve().parent.parent / "fixtures"

Array = NDArray[Any]
Named = Iterator[tuple[str, Array]]


def random(dtype: DTypeLike, shape: Sequence[int], seed: int, low: float, high: float) -> Array:
    """The case format's `random` tensor: SplitMix64, one draw per element."""
    steps = np.arange(1, math.prod(shape) + 1, dtype=np.uint64)
    z = np.uint64(seed) + steps * np.uint64(0x9E3779B97F4A7C15)
    z = (z ^ (z >> 30)) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> 27)) * np.uint64(0x94D049BB133111EB)
    z ^= z >> 31
    values: Array = (low + (high - low) * ((z >> 11) / 2.0**53)).reshape(shape)
    if np.issubdtype(dtype, np.integer):
        values = np.floor(values)
    values = values.astype(dtype)
    if (values >= high).any():
        raise ValueError(f"seed {seed} draws a value that rounds up to {high}")
    return values


def greater() -> Named:
    a = np.array([[1.1, 3.7, 8.4, 2.2], [2.8, 3.4, 8.0, 4.2]])
    row = np.array([0.1, 6.7, 3.4, 2.2], dtype=np.float32)
    yield "same_shape", a[0].astype(np.float32) > row
    yield "row", a.astype(np.float32) > row
    yield "column", a.astype(np.float32) > np.array([[3.7], [3.4]], dtype=np.float32)
    yield "half", a.astype(np.float16) > np.float16(3.7)


def convolved(
    x_shape: Sequence[int],
    w_shape: Sequence[int],
    strides: Sequence[int],
    dilations: Sequence[int],
    pads: Sequence[int],
) -> Array:
    """Conv of random f32 operands. Their products are exact in f64, and fsum rounds once."""
    x, w, bias = (
        random(np.float32, shape, seed, -1, 1).astype(np.float64)
        for seed, shape in enumerate([x_shape, w_shape, w_shape[:1]], start=1)
    )
    filters, channels, *kernel = w_shape
    rank = len(kernel)
    x = np.pad(x, [(0, 0), (0, 0), *zip(pads[:rank], pads[rank:], strict=True)])
    spans = (1, channels, *((k - 1) * d + 1 for k, d in zip(kernel, dilations, strict=True)))
    # Indexed by image, group and place, and then by position within the window.
    steps = (1, channels, *strides, 1, 1, *dilations)
    windows = sliding_window_view(x, spans)[tuple(slice(None, None, step) for step in steps)]
    groups = windows.shape[1]
    y = np.empty((x_shape[0], filters, *windows.shape[2 : 2 + rank]), dtype=np.float32)
    for image, m, *place in np.ndindex(y.shape):
        products = windows[image, m * groups // filters, *place] * w[m]
        y[image, m, *place] = math.fsum([*products.flat, bias[m]])
    return y


def conv() -> Named:
    yield "grouped", convolved([2, 4, 7, 6], [6, 2, 3, 2], [2, 1], [1, 2], [1, 0, 2, 1])
    yield "depthwise", convolved([1, 3, 5, 5], [3, 1, 3, 3], [1, 1], [1, 1], [1, 1, 1, 1])
    pads = [0, 1, 1, 0, 0, 1]
    yield "volume", convolved([1, 2, 4, 3, 5], [2, 2, 2, 2, 3], [1, 1, 2], [1, 1, 1], pads)


def splitting() -> Named:
    x = random(np.int32, [64, 64], 1, -50, 50)
    yield "row_sums", x.sum(axis=1, dtype=np.int32)
    yield "column_sums", x.sum(axis=0, dtype=np.int32)
    yield "total", np.array(x.sum(dtype=np.int32))
    yield "transposed", x.T.copy()
    yield "tall_product", x @ random(np.int32, [64, 3], 2, -50, 50)
    yield "square_product", x @ random(np.int32, [64, 64], 2, -50, 50)


def files() -> dict[Path, bytes]:
    """Each function above fills the folder of its own name."""
    contents = {}
    for folder in (greater, conv, splitting):
        for name, array in folder():
            buffer = io.BytesIO()
            np.save(buffer, array, allow_pickle=False)
            contents[FIXTURES / folder.__name__ / f"{name}.npy"] = buffer.getvalue()
    return contents


def main() -> int:
    parser = argparse.ArgumentParser(description="Write the .npy files under fixtures/.")
    parser.add_argument("--check", action="store_true", help="compare, and write nothing")
    wanted = files()
    if not parser.parse_args().check:
        for path, content in wanted.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        return 0

    found = {path: path.read_bytes() for path in FIXTURES.rglob("*.npy")}
    stale = sorted(path for path in wanted | found if wanted.get(path) != found.get(path))
    for path in stale:
        why = "missing" if path not in found else "differs" if path in wanted else "unknown"
        print(f"{path.relative_to(FIXTURES.parent)}: {why}", file=sys.stderr)
    return 1 if stale else 0


if __name__ == "__main__":
    sys.exit(main())
