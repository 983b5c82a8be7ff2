"""Write the files under tests/data/npy, which test the .npy reader and writer against NumPy.

usage: write_npy_samples.py
"""

from pathlib import Path

import ml_dtypes
import numpy as np

SAMPLES = Path(__file__).resolve().parent.parent / "tests" / "data" / "npy"
DTYPES = [
    *("bool", "float16", "float32", "float64"),
    *(f"{kind}{bits}" for kind in ("int", "uint") for bits in (8, 16, 32, 64)),
]


def main() -> None:
    SAMPLES.mkdir(parents=True, exist_ok=True)
    counting = np.arange(24).reshape(2, 3, 4)
    floats = counting.astype("<f4")
    bfloats = counting.astype(ml_dtypes.bfloat16)
    arrays = {name: counting.astype(name) for name in DTYPES} | {
        "bfloat16": bfloats,
        "bfloat16_as_u2": bfloats.view("<u2"),
        "big_endian": floats.astype(">f4"),
        "fortran_order": np.asfortranarray(floats),
        "rank_zero": np.array(7, "<f4"),
        "rank_one": np.array([7], "<f4"),
        "no_elements": np.zeros((2, 0), "<f4"),
        "complex": np.zeros(1, "<c8"),
        "structured": np.zeros(1, [("x", "<f4")]),
        "pickled": np.array([None]),
    }
    for name, array in arrays.items():
        np.save(SAMPLES / f"{name}.npy", array)
    for major in (2, 3):
        with (SAMPLES / f"header_v{major}.npy").open("wb") as file:
            np.lib.format.write_array(file, floats, version=(major, 0))
    np.savez(SAMPLES / "stored.npz", x=floats, y=bfloats)
    np.savez_compressed(SAMPLES / "deflated.npz", x=floats, y=bfloats)


if __name__ == "__main__":
    main()
