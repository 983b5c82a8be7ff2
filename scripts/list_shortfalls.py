"""Print, as YAML, every case of a JSON report that did not pass.

usage: list_shortfalls.py REPORT
"""

import argparse
import json
from pathlib import Path


def main() -> None:
    parser = argparse.ArgumentParser(description="List the cases that did not pass.")
    parser.add_argument("report", type=Path)
    report = json.loads(parser.parse_args().report.read_bytes())
    passed, total = report["summary"]["passed"], len(report["cases"])
    print(f"# Written by scripts/onnx-suite.sh --update. {passed} of {total} tests pass.")
    for case in report["cases"]:
        if case["status"] != "passed":
            # A finding is a line that says where, then what is wrong, then details of elements.
            lines = [line.strip() for line in case["message"].splitlines()]
            reason = lines[1] if lines[0].endswith(":") else lines[0]
            print(f"{case['id']}: {{status: {case['status']}, reason: {json.dumps(reason)}}}")


if __name__ == "__main__":
    main()
