"""Write ONNX's node tests, which its Python package generates, as test directories.

usage: export_onnx_node_tests.py DIRECTORY

Each test gets model.onnx, test_data_set_N/{input,output}_M.pb and, if its tolerances are not the
suite's defaults, data.json.
"""

import argparse
import json
import sys
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any
from unittest import mock

import numpy as np
import onnx
from onnx import numpy_helper
from onnx.backend.test.case.node import collect_testcases
from onnx.backend.test.case.test_case import TestCase

DEFAULT_TOLERANCE = {"rtol": 1e-3, "atol": 1e-7}
CONVERTERS: dict[str | None, Callable[[Any, str], Any]] = {
    "tensor_type": numpy_helper.from_array,
    "sequence_type": numpy_helper.from_list,
    "optional_type": numpy_helper.from_optional,
    "map_type": numpy_helper.from_dict,
}


def encode(value: Any, info: onnx.ValueInfoProto) -> bytes:
    if not isinstance(value, onnx.TensorProto):
        value = CONVERTERS[info.type.WhichOneof("value")](value, info.name)
    return bytes(value.SerializeToString(deterministic=True))


def files_of(case: TestCase) -> Iterator[tuple[str, bytes]]:
    if case.model is None or case.data_sets is None:
        sys.exit(f"{case.name} has no model or no data")
    graph = case.model.graph
    yield "model.onnx", case.model.SerializeToString(deterministic=True)
    tolerance = {"rtol": case.rtol, "atol": case.atol}
    if tolerance != DEFAULT_TOLERANCE:
        yield "data.json", (json.dumps(tolerance, sort_keys=True) + "\n").encode()
    for n, (inputs, outputs) in enumerate(case.data_sets):
        sides = (("input", inputs, graph.input), ("output", outputs, graph.output))
        for side, values, infos in sides:
            for m, (value, info) in enumerate(zip(values, infos, strict=True)):
                yield f"test_data_set_{n}/{side}_{m}.pb", encode(value, info)


def main() -> None:
    parser = argparse.ArgumentParser(description="Write ONNX's node tests as test directories.")
    parser.add_argument("directory", type=Path, help="new or empty")
    directory = parser.parse_args().directory
    if directory.exists() and any(directory.iterdir()):
        sys.exit(f"{directory} is not empty")
    np.random.seed(0)
    # A GroupedMatMul generator feeds np.empty, which would make two exports differ.
    with warnings.catch_warnings(), mock.patch.object(np, "empty", np.zeros):
        warnings.simplefilter("ignore")  # The generators overflow on purpose.
        cases = collect_testcases()
    for case in cases:
        for name, data in files_of(case):
            path = directory / case.name / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
    print(f"wrote the {len(cases)} node tests of onnx {onnx.__version__} to {directory}")


if __name__ == "__main__":
    main()
