"""Write ONNX's tests of whole models as test directories.

usage: export_onnx_model_tests.py DIRECTORY WHEEL

`simple` and `light` come from the installed onnx package. `pytorch-converted` and
`pytorch-operator` come from WHEEL, an older release of onnx that still has them.
"""

import argparse
import json
import math
import shutil
import sys
import zipfile
from pathlib import Path, PurePosixPath

import numpy as np
import onnx
from onnx import numpy_helper

DATA = PurePosixPath("onnx/backend/test/data")
SITE_PACKAGES = Path(onnx.__file__).parent.parent


def write_light(description: Path, test: Path) -> None:
    """A light model comes without its input, which ONNX's runner makes as a ramp from 0 to 1."""
    data = json.loads(description.read_text())
    model = SITE_PACKAGES / data["url"]
    data_set = test / "test_data_set_0"
    data_set.mkdir(parents=True)
    shutil.copyfile(model, test / "model.onnx")
    tolerance = {key: data[key] for key in ("atol", "rtol")}
    (test / "data.json").write_text(json.dumps(tolerance) + "\n")

    graph = onnx.load(model).graph
    weights = {tensor.name for tensor in graph.initializer}
    for n, info in enumerate(info for info in graph.input if info.name not in weights):
        shape = [dim.dim_value or 1 for dim in info.type.tensor_type.shape.dim]
        count = math.prod(shape)
        ramp = (np.arange(count).reshape(shape) / count).astype(np.float32)
        onnx.save_tensor(numpy_helper.from_array(ramp, info.name), data_set / f"input_{n}.pb")
    for n in range(len(graph.output)):
        shutil.copyfile(model.with_name(f"{model.stem}_output_{n}.pb"), data_set / f"output_{n}.pb")


def write_pytorch(wheel: Path, directory: Path) -> None:
    with zipfile.ZipFile(wheel) as archive:
        for member in archive.infolist():
            if member.filename.startswith(f"{DATA}/pytorch-") and not member.is_dir():
                member.filename = str(PurePosixPath(member.filename).relative_to(DATA))
                archive.extract(member, directory)


def main() -> None:
    parser = argparse.ArgumentParser(description="Write ONNX's model tests as test directories.")
    parser.add_argument("directory", type=Path, help="new or empty")
    parser.add_argument("wheel", type=Path, help="a release of onnx that has the PyTorch tests")
    arguments = parser.parse_args()
    directory = arguments.directory
    if directory.exists() and any(directory.iterdir()):
        sys.exit(f"{directory} is not empty")
    shutil.copytree(SITE_PACKAGES / DATA / "simple", directory / "simple")
    for description in sorted((SITE_PACKAGES / DATA / "real").glob("*/data.json")):
        write_light(description, directory / "light" / description.parent.name)
    write_pytorch(arguments.wheel, directory)
    for group in ("simple", "light", "pytorch-converted", "pytorch-operator"):
        count = len(list((directory / group).glob("*/model.onnx")))
        if count == 0:
            sys.exit(f"found no {group} tests")
        print(f"wrote {count} {group} tests to {directory}")


if __name__ == "__main__":
    main()
