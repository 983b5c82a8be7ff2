"""Faults to plant in MiniLM, as `--rewrite` functions of the onnxruntime adapter."""

import numpy as np
import onnx
from onnx import helper, numpy_helper

CULPRIT = "/encoder/layer.3/intermediate/dense/MatMul"


def plant(model: onnx.ModelProto, only_if_hidden: bool = False) -> None:
    """Makes the culprit's result half a per cent too large."""
    nodes, outputs = model.graph.node, {output.name for output in model.graph.output}
    for position, node in enumerate(nodes):
        if node.name == CULPRIT and not (only_if_hidden and node.output[0] in outputs):
            spoilt, node.output[0] = node.output[0], "sound"
            model.graph.initializer.append(numpy_helper.from_array(np.array(0.005), "share"))
            dtype = next(it.data_type for it in model.graph.initializer if it.name == node.input[1])
            nodes.insert(position + 1, helper.make_node("Cast", ["share"], ["typed"], to=dtype))
            nodes.insert(position + 2, helper.make_node("Mul", ["sound", "typed"], ["error"]))
            nodes.insert(position + 3, helper.make_node("Add", ["sound", "error"], [spoilt]))
            return


def plant_if_hidden(model: onnx.ModelProto) -> None:
    plant(model, only_if_hidden=True)
