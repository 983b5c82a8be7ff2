"""Write the codebooks of GGUF's IQ formats that the library embeds.

usage: write_codebooks.py [--check]

They come from the gguf package. src/ops/quantise/gguf/indexed.rs describes how an entry is packed.
"""

import argparse
import sys
import textwrap
from importlib.metadata import version
from pathlib import Path

import numpy as np
from gguf import quants

SOURCE = Path(__file__).resolve().parent.parent / "src/ops/quantise/gguf/codebooks.rs"
HEADER = f"""\
//! Written by scripts/write_codebooks.py from gguf {version("gguf")}.
//!
//! These tables are part of the formats. They are the work of the ggml authors, who publish them
//! under the MIT licence at <https://github.com/ggml-org/llama.cpp>.

use super::indexed::Codebook;
"""


def declaration(name: str) -> str:
    quant = getattr(quants, name)
    quant.init_grid()
    vectors = quant.grid.reshape(quant.grid_shape)
    length = vectors.shape[1]
    levels = np.unique(vectors)
    fields = np.searchsorted(levels, vectors) << np.arange(0, 16, 16 // length)
    entries = " ".join(f"{entry:#06x}," for entry in fields.sum(axis=1))
    lines = textwrap.fill(entries, 100, initial_indent=" " * 8, subsequent_indent=" " * 8)
    return f"""
#[rustfmt::skip]
pub(super) static {name}: Codebook = Codebook {{
    length: {length},
    levels: &{levels.tolist()},
    entries: &[
{lines}
    ],
}};
"""


def source() -> str:
    # IQ1_M shares the codebook of IQ1_S.
    names = ["IQ1_S", "IQ2_S", "IQ2_XS", "IQ2_XXS", "IQ3_S", "IQ3_XXS"]
    return HEADER + "".join(map(declaration, names))


def main() -> None:
    parser = argparse.ArgumentParser(description="Write the codebooks of GGUF's IQ formats.")
    parser.add_argument("--check", action="store_true", help="fail if they are out of date")
    if not parser.parse_args().check:
        SOURCE.write_bytes(source().encode())
    elif SOURCE.read_bytes() != source().encode():
        sys.exit(f"{SOURCE} is out of date: run scripts/write_codebooks.py")


if __name__ == "__main__":
    main()
