"""Write the table of ONNX's op signatures that the library embeds.

usage: write_signatures.py [--check]

One line per version of an op. src/ops/signature.rs describes the columns.
"""

import argparse
import sys
from pathlib import Path
from typing import Any

import onnx
from onnx.defs import OpSchema

TABLE = Path(__file__).resolve().parent.parent / "src" / "ops" / "onnx_signatures.tsv"
DTYPES = {
    "bool": "bool",
    "int8": "i8",
    "int16": "i16",
    "int32": "i32",
    "int64": "i64",
    "uint8": "u8",
    "uint16": "u16",
    "uint32": "u32",
    "uint64": "u64",
    "float16": "f16",
    "bfloat16": "bf16",
    "float": "f32",
    "double": "f64",
    "float8e4m3fn": "f8e4m3fn",
    "float8e4m3fnuz": "f8e4m3fnuz",
    "float8e5m2": "f8e5m2",
    "float8e5m2fnuz": "f8e5m2fnuz",
    "float8e8m0": "f8e8m0",
    "float6e2m3": "f6e2m3",
    "float6e3m2": "f6e3m2",
    "float4e2m1": "f4e2m1",
    "int4": "i4",
    "uint4": "u4",
    "int2": "i2",
    "uint2": "u2",
    "string": "string",
}
ARITY = {"Single": "", "Optional": "?", "Variadic": "+"}


def dtypes(type_strings: list[str]) -> str:
    return ",".join(
        nesting.format(short)
        for nesting in ("{}", "seq({})", "optional({})", "optional(seq({}))")
        for name, short in DTYPES.items()
        if nesting.format(f"tensor({name})") in type_strings
    )


def enum_name(member: Any) -> str:
    """onnx's type stubs leave `name` off its enums."""
    return str(member.name)


def slot(parameter: OpSchema.FormalParameter) -> str:
    arity = ARITY[enum_name(parameter.option)]
    if arity == "+" and not parameter.is_homogeneous:
        arity = "*"
    # A slot of one fixed type has that type in place of a variable.
    variable = parameter.type_str if "(" not in parameter.type_str else ""
    return f"{parameter.name}{arity}:{variable}:{dtypes(list(parameter.types))}"


def row(schema: OpSchema) -> str:
    attributes = (
        f"{name}{'' if attribute.required else '?'}:{enum_name(attribute.type).lower()}"
        for name, attribute in sorted(schema.attributes.items())
    )
    return "\t".join(
        [
            f"{schema.domain}.{schema.name}" if schema.domain else schema.name,
            str(schema.since_version),
            "removed" if schema.deprecated else str(schema.min_input),
            " ".join(slot(parameter) for parameter in schema.inputs),
            " ".join(slot(parameter) for parameter in schema.outputs),
            " ".join(attributes) or "-",
        ]
    )


def table() -> str:
    schemas = sorted(
        onnx.defs.get_all_schemas_with_history(),
        key=lambda schema: (schema.domain, schema.name, schema.since_version),
    )
    header = f"# Written by scripts/write_signatures.py from onnx {onnx.__version__}."
    return "".join(f"{line}\n" for line in [header, *map(row, schemas)])


def main() -> None:
    parser = argparse.ArgumentParser(description="Write the table of ONNX's op signatures.")
    parser.add_argument("--check", action="store_true", help="fail if the table is out of date")
    if not parser.parse_args().check:
        TABLE.write_bytes(table().encode())
    elif TABLE.read_bytes() != table().encode():
        sys.exit(f"{TABLE} is out of date: run scripts/write_signatures.py")


if __name__ == "__main__":
    main()
