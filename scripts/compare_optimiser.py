"""List the cases that pass without an optimiser and not with it, by cause.

usage: compare_optimiser.py WITHOUT.json WITH.json CAUSES.yaml

CAUSES.yaml maps each cause to its cases. This fails if the two reports no longer agree with it.
With --sample after those, the reports may lack some of its cases.
"""

import json
import sys
from pathlib import Path

import yaml

# `unsupported` is left out: an optimiser that says what it lacks has broken nothing.
FAILURES = {"failed", "crashed", "timeout"}


def statuses(report: str) -> dict[str, str]:
    cases = json.loads(Path(report).read_text(encoding="utf-8"))["cases"]
    return {case["id"]: case["status"] for case in cases}


def main(without: str, with_it: str, causes_file: str, *flags: str) -> int:
    before, after = statuses(without), statuses(with_it)
    broken = {case for case in before if before[case] == "passed" and after[case] in FAILURES}
    causes: dict[str, list[str]] = yaml.safe_load(Path(causes_file).read_text(encoding="utf-8"))
    listed = {case for cases in causes.values() for case in cases}
    if "--sample" in flags:
        listed &= before.keys()
    print(f"{causes_file}: {len(broken)} cases fail only with the optimiser")
    for cause, cases in causes.items():
        print(f"{len(broken.intersection(cases)):5}  {cause}")
    for case in sorted(broken ^ listed):
        print(
            f"{case}: {'is not listed' if case in broken else 'no longer fails'}", file=sys.stderr
        )
    return 0 if broken == listed else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
