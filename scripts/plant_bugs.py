"""Plant each bug of conformance/planted-bugs.toml, and report which case catches it.

The bugs go into a copy of the source under target/, each behind a switch, so one build serves them
all and the library itself holds none of them. Exits 1 if a bug survives cases/.
"""

import argparse
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import tomllib
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")).resolve()
COPY = TARGET / "planted"
PROGRAM = TARGET / "release" / "tensorcase-planted"
SWITCH = """
#[inline]
fn planted(bug: usize) -> bool {
    static CHOSEN: std::sync::LazyLock<Option<usize>> =
        std::sync::LazyLock::new(|| std::env::var("PLANTED_BUG").ok()?.parse().ok());
    *CHOSEN == Some(bug)
}
"""


@dataclass
class Bug:
    number: int
    kind: str
    name: str
    file: str
    near: str
    was: str
    bug: str


def catalogue() -> list[Bug]:
    kinds = tomllib.loads((ROOT / "conformance" / "planted-bugs.toml").read_text())
    entries = [(kind, name, entry) for kind in kinds for name, entry in kinds[kind].items()]
    return [Bug(number, kind, name, **entry) for number, (kind, name, entry) in enumerate(entries)]


def pattern(code: str) -> re.Pattern[str]:
    """Matches code however rustfmt has laid it out."""
    tokens = [
        rf"\b{token}\b" if token[0].isalnum() else re.escape(token)
        for token in re.findall(r"\w+|\S", code)
    ]
    return re.compile(r"\s*".join(r",?\s*\)" if token == r"\)" else token for token in tokens))


def planted_source(source: str, bugs: list[Bug]) -> str:
    by_span: dict[tuple[int, int], list[Bug]] = {}
    for bug in bugs:
        near = pattern(bug.near).search(source)
        was = near and pattern(bug.was).search(source, near.start())
        if not was:
            sys.exit(f"{bug.name} no longer fits {bug.file}")
        by_span.setdefault(was.span(), []).append(bug)
    limit = len(source)
    for (start, end), here in sorted(by_span.items(), reverse=True):
        if end > limit:
            sys.exit(f"{here[0].name} overlaps another bug")
        arms = "".join(f"if crate::planted({bug.number}) {{ {bug.bug} }} else " for bug in here)
        source, limit = f"{source[:start]}({arms}{{ {source[start:end]} }}){source[end:]}", start
    return source


def build(bugs: list[Bug]) -> None:
    files = {str(p.relative_to(ROOT)): p.read_bytes() for p in ROOT.glob("src/**/*") if p.is_file()}
    for file in {bug.file for bug in bugs}:
        own = [bug for bug in bugs if bug.file == file]
        files[file] = planted_source(files[file].decode(), own).encode()
    library = files["src/lib.rs"].replace(b"#![warn(missing_docs)]", b"#![allow(warnings)]")
    files["src/lib.rs"] = library + SWITCH.encode()
    files["src/bin/tensorcase-planted.rs"] = files.pop("src/main.rs")
    files |= {name: (ROOT / name).read_bytes() for name in ("Cargo.lock", "README.md", "build.rs")}
    # Without the targets whose files are not copied.
    manifest = re.sub(r"\[\[\w+\]\]\n(?:.+\n)*", "", (ROOT / "Cargo.toml").read_text())
    # Full optimisation would take longer than all the runs together.
    manifest += "\n[profile.release.package.tensorcase]\nopt-level = 1\n"
    files["Cargo.toml"] = manifest.encode()

    kept = {str(p.relative_to(COPY)): p.read_bytes() for p in COPY.rglob("*") if p.is_file()}
    if kept != files:
        shutil.rmtree(COPY, ignore_errors=True)
        for name, content in files.items():
            (COPY / name).parent.mkdir(parents=True, exist_ok=True)
            (COPY / name).write_bytes(content)
    cargo = ["cargo", "build", "--quiet", "--release", "--locked", "--target-dir", str(TARGET)]
    subprocess.run([*cargo, "--bin", PROGRAM.name], cwd=COPY, check=True)


def statuses(paths: list[Path], bug: Bug | None) -> dict[str, str]:
    with tempfile.TemporaryDirectory() as scratch:
        report = Path(scratch) / "report.json"
        subprocess.run(
            [PROGRAM, "run", *paths, "--timeout", "20", "--json", report],
            env=os.environ | {"PLANTED_BUG": str(bug.number) if bug else "", "GITHUB_ACTIONS": ""},
            capture_output=True,
        )
        return {case["id"]: case["status"] for case in json.loads(report.read_text())["cases"]}


def passing(suite: Path) -> set[str]:
    passed = {id for id, status in statuses([suite], None).items() if status == "passed"}
    if not passed:
        sys.exit(f"nothing in {suite} passes, even with no bug planted")
    return passed


def catcher(bug: Bug, suite: Path, passed: set[str]) -> str | None:
    """A case that passes without the bug and not with it. Likely files are tried first."""
    words = {bug.kind, *bug.name.split("_")}
    likely = [
        path
        for path in sorted(suite.rglob("*.yaml"))
        if words & set(re.split(r"[/_.]", str(path.relative_to(suite))))
    ]
    for paths in filter(None, [likely, [suite]]):
        for id, status in statuses(paths, bug).items():
            if id in passed and status != "passed":
                return id
    return None


def fuzzed(bug: Bug, count: int) -> int | None:
    """The nodes in the smallest case that the fuzzer writes, given the bug as a backend."""
    backend = shlex.join(["env", f"PLANTED_BUG={bug.number}", str(PROGRAM), "serve"])
    with tempfile.TemporaryDirectory() as scratch:
        options = ["--seed", "1", "--count", str(count), "--out", scratch, "--backend-cmd", backend]
        subprocess.run([PROGRAM, "fuzz", *options], capture_output=True)
        cases = [path.read_text() for path in Path(scratch).rglob("*.yaml")]
    return min((len(re.findall(r"\bop:", case)) for case in cases), default=None)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="only the bugs whose name holds one of these")
    parser.add_argument("--onnx", type=Path, metavar="DIR", help="try ONNX's node tests too")
    parser.add_argument("--fuzz", type=int, metavar="N", help="try the fuzzer too, with N graphs")
    arguments = parser.parse_args()
    bugs = catalogue()
    build(bugs)
    bugs = [b for b in bugs if not arguments.names or any(n in b.name for n in arguments.names)]
    if not bugs:
        sys.exit("no bug has such a name")

    suites = {"cases/": ROOT / "cases"} | ({"ONNX": arguments.onnx} if arguments.onnx else {})
    passed = {label: passing(suite) for label, suite in suites.items()}
    caught = dict.fromkeys([*suites, *(["the fuzzer"] if arguments.fuzz else [])], 0)
    for bug in bugs:
        found = {label: catcher(bug, suite, passed[label]) for label, suite in suites.items()}
        if arguments.fuzz:
            nodes = fuzzed(bug, arguments.fuzz)
            found["the fuzzer"] = None if nodes is None else f"{nodes} nodes"
        for label, case in found.items():
            caught[label] += case is not None
        verdicts = "; ".join(f"{label} {case or 'SURVIVED'}" for label, case in found.items())
        print(f"{bug.kind}.{bug.name}: {verdicts}", flush=True)
    for label, count in caught.items():
        print(f"{label} caught {count} of {len(bugs)}")
    return 0 if caught["cases/"] == len(bugs) else 1


if __name__ == "__main__":
    sys.exit(main())
