"""Write fixtures/ from NumPy, mpmath and outside engines, sharing no code with the library.

usage: write_fixtures.py [--check] [CASE_FILE...]

An expected tensor that names a key of an .npz is computed from the case's own YAML, by the oracles
beside this script. The few .npy files are written here, from operands that restate their cases'.
"""

import argparse
import math
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from oracles.archives import archives, npy
from oracles.minifloats import E8M0, MINIFLOATS, narrowed, patterns, ties
from oracles.ops.packed import INDEX_BITS, whole_codebook
from oracles.tensors import Array, random

ROOT = Path(__file__).resolve().parent.parent
FIXTURES = ROOT / "fixtures"

Named = Iterator[tuple[str, Array]]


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


def codebooks() -> Named:
    for name in INDEX_BITS:
        blocks, values = whole_codebook(name)
        yield f"{name}_blocks", blocks
        yield f"{name}_values", values


def small() -> Named:
    for name, dtype in MINIFLOATS.items():
        values = patterns(dtype).astype(np.float32)
        yield f"{name}_patterns", patterns(dtype)
        yield f"{name}_values", np.where(np.isnan(values), np.float32("nan"), values)
        singles, doubles = ties(dtype, np.float32), ties(dtype, np.float64)
        yield f"{name}_ties_f32", singles
        yield f"{name}_ties_f64", doubles
        # Both lie on the same sides of the same ties, so they share their results.
        if dtype == E8M0:
            for mode in ("up", "down", "nearest"):
                yield f"{name}_{mode}", narrowed(doubles, dtype, mode)
        else:
            yield f"{name}_rounded", narrowed(doubles, dtype)


def plain_files() -> dict[str, bytes]:
    """Each function above fills the folder of its own name."""
    return {
        f"{folder.__name__}/{name}.npy": npy(array)
        for folder in (greater, conv, splitting, codebooks, small)
        for name, array in folder()
    }


def main() -> int:
    parser = argparse.ArgumentParser(description="Write the files under fixtures/.")
    parser.add_argument("--check", action="store_true", help="compare, and write nothing")
    parser.add_argument("cases", nargs="*", type=Path, help="only these files' fixtures")
    arguments = parser.parse_args()
    if np.finfo(np.longdouble).nmant != 63:
        sys.exit("the oracles compute in 80-bit floats, so they need x86-64 Linux")

    wanted = {} if arguments.cases else plain_files()
    with ProcessPoolExecutor() as pool:
        for made in pool.map(archives, arguments.cases or sorted(ROOT.glob("cases/**/*.yaml"))):
            if shared := made.keys() & wanted.keys():
                sys.exit(f"two case files share {min(shared)}")
            wanted |= made
    if not arguments.check:
        for name, content in wanted.items():
            (FIXTURES / name).parent.mkdir(parents=True, exist_ok=True)
            (FIXTURES / name).write_bytes(content)
        return 0

    found = {str(p.relative_to(FIXTURES)): p.read_bytes() for p in FIXTURES.rglob("*.np[yz]")}
    names = wanted if arguments.cases else wanted | found
    stale = sorted(name for name in names if wanted.get(name) != found.get(name))
    for name in stale:
        why = "missing" if name not in found else "differs" if name in wanted else "unknown"
        print(f"fixtures/{name}: {why}", file=sys.stderr)
    return 1 if stale else 0


if __name__ == "__main__":
    sys.exit(main())
