"""Checks that the JSON Schema admits every file in cases/ and refuses misspelt names."""

import json
import sys
from pathlib import Path

import yaml
from jsonschema import Draft7Validator

ROOT = Path(__file__).resolve().parent.parent

MISTAKES = [
    "{nmae: a}",
    "{expect: {outptus: {}}}",
    "{inputs: {x: {dtype: f32, dta: 1}}}",
    "{inputs: {x: {dtype: f33}}}",
    "{graph: [{op: Rleu}]}",
    "{graph: [{op: Elu, attrs: {alpah: 1}}]}",
    "{compile: {passes: [flod]}}",
    "{device: ipu}",
]


def main() -> int:
    schema = json.loads((ROOT / "schema/case.schema.json").read_bytes())
    Draft7Validator.check_schema(schema)
    validator = Draft7Validator(schema)
    problems = [
        f"the schema admits {case}"
        for case in MISTAKES
        if validator.is_valid(yaml.safe_load(f"cases: [{case}]"))
    ]
    files = sorted((ROOT / "cases").rglob("*.yaml"))
    for path in files:
        # Through JSON, so that every key is a string, as it is to an editor.
        document = json.loads(json.dumps(yaml.load(path.read_bytes(), yaml.CSafeLoader)))
        for error in validator.iter_errors(document):
            problems.append(f"{path}: {error.json_path}: {error.message[:200]}")
    print(*problems, f"{len(files)} files, {len(problems)} problems", sep="\n")
    return 1 if problems or not files else 0


if __name__ == "__main__":
    sys.exit(main())
