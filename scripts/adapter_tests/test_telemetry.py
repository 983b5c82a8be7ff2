"""Nothing here lets onnxruntime send telemetry unasked."""

import ast
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from .client import (
    ADAPTERS,
    ONNXRUNTIME,
    STANDARD,
)

TELEMETRY = "ORT_DISABLE_TELEMETRY"


def imports_onnxruntime(node: ast.AST) -> bool:
    if isinstance(node, ast.Import):
        return any(alias.name.partition(".")[0] == "onnxruntime" for alias in node.names)
    return isinstance(node, ast.ImportFrom) and str(node.module).partition(".")[0] == "onnxruntime"


class Telemetry(unittest.TestCase):
    def test_it_is_off_when_an_adapter_imports_onnxruntime_unless_the_user_chose(self) -> None:
        # A stand-in takes the package's place, so nothing is sent whatever the setting.
        stand_in = f"import os, sys\nsys.exit('saw ' + os.environ.get('{TELEMETRY}', 'nothing'))"
        unset = {key: value for key, value in os.environ.items() if key != TELEMETRY}
        with tempfile.TemporaryDirectory() as directory:
            Path(directory, "onnxruntime.py").write_text(stand_in)
            for script, *arguments in (ONNXRUNTIME, STANDARD):
                for chosen, seen in (({}, "saw 1"), ({TELEMETRY: "0"}, "saw 0")):
                    child = subprocess.run(
                        [sys.executable, ADAPTERS / script, *arguments],
                        env=unset | chosen | {"PYTHONPATH": directory},
                        input="",
                        capture_output=True,
                        text=True,
                    )
                    self.assertEqual(child.stderr.strip(), seen, script)

    def test_every_file_turns_it_off_before_it_imports_onnxruntime(self) -> None:
        setting = f"os.environ.setdefault('{TELEMETRY}', '1')"
        importers = []
        for path in (*ADAPTERS.glob("*.py"), *(ADAPTERS.parent / "scripts").rglob("*.py")):
            statements = ast.parse(path.read_text(encoding="utf-8")).body
            for place, statement in enumerate(statements):
                if any(map(imports_onnxruntime, ast.walk(statement))):
                    importers.append(path.name)
                    self.assertIn(setting, map(ast.unparse, statements[:place]), path)
        self.assertLessEqual({"onnxruntime_backend.py", "compare_models.py"}, set(importers))
