"""Checks that each `bug:` in conformance/ and fault in docs/engines.md quotes its op's text."""

import re
import sys
from pathlib import Path

import onnx.defs
import yaml

CONFORMANCE = Path(__file__).resolve().parent.parent / "conformance"
BASELINE = CONFORMANCE / "cases.onnxruntime.yaml"
ENGINES = CONFORMANCE.parent / "docs" / "engines.md"
# A row of a table that starts with a case's id.
FAULT = re.compile(r"^\| `[^`]+::.*", re.MULTILINE)
QUOTATION = re.compile(r'([\w.]+)-(\d+) says "([^"]+)"')


def text_of(schema: onnx.defs.OpSchema) -> str:
    parts = [schema.doc or ""]
    parts += [value.description for value in (*schema.inputs, *schema.outputs)]
    parts += [attribute.description for attribute in schema.attributes.values()]
    return " ".join(" ".join(parts).split())


def problem_with(reason: str) -> str | None:
    found = QUOTATION.search(reason)
    if found is None:
        return 'it needs a quotation, as OP-VERSION says "..."'
    name, version, clause = found.groups()
    domain, _, op = name.rpartition(".")
    if not onnx.defs.has(op, int(version), domain):
        return f"ONNX has no {name}-{version}"
    if clause not in text_of(onnx.defs.get_schema(op, int(version), domain)):
        return f"{name}-{version} does not say that"
    return None


def main() -> None:
    known = yaml.safe_load(BASELINE.read_text())["known"]
    reasons = [(BASELINE, entry.get("reason", "")) for entry in known]
    for path in sorted(CONFORMANCE.glob("optimisers/*.yaml")):
        reasons += [(path, reason) for reason in yaml.safe_load(path.read_text())]
    bugs = [(path, reason) for path, reason in reasons if reason.startswith("bug:")]
    faults = FAULT.findall(ENGINES.read_text(encoding="utf-8"))
    if not faults:
        sys.exit(f"{ENGINES}: it lists no faults")
    bugs += [(ENGINES, fault) for fault in faults]
    problems = [f"{path}: {problem}: {bug}" for path, bug in bugs if (problem := problem_with(bug))]
    if problems:
        sys.exit("\n".join(problems))


if __name__ == "__main__":
    main()
