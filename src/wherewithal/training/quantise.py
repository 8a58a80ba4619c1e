"""Shrinks an exported graph's weights, and reads them back.

Stock dynamic quantisation takes one scale for a whole batch, so a sentence's result would depend on
its batch mates. Here each piece has its own. Weights use 7 bits, since AVX2 adds pairs of 8-bit
products in 16 bits and would saturate.
"""

from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

_LARGEST_WEIGHT = 63
_LEAST_TO_HALVE = 4096


def shrink(model: onnx.ModelProto, *, int8: bool) -> None:
    """Stores large tensors as float16. With `int8`, linear layers also compute in 8 bits."""
    graph = model.graph
    tensors = {each.name: numpy_helper.to_array(each) for each in graph.initializer}
    transposed = {
        node.output[0]: node.input[0]
        for node in graph.node
        if int8 and node.op_type == "Transpose" and node.input[0] in tensors
    }
    nodes = []
    for node in graph.node:
        if node.op_type == "MatMul" and node.input[1] in transposed:
            name = transposed[node.input[1]]
            weight = tensors.pop(name)
            scale = np.abs(weight).max(1).clip(1e-12) / _LARGEST_WEIGHT
            tensors[f"{name}:int8"] = np.rint(weight.T / scale).astype(np.int8)
            tensors[f"{name}:scale"] = scale
            nodes += _int8_product(node.input[0], name, node.output[0])
        elif node.output[0] not in transposed:
            nodes.append(node)
    for name, tensor in list(tensors.items()):
        if tensor.dtype == np.float32 and tensor.size >= _LEAST_TO_HALVE:
            tensors[f"{name}:half"] = tensors.pop(name).astype(np.float16)
            nodes.insert(
                0, helper.make_node("Cast", [f"{name}:half"], [name], to=TensorProto.FLOAT)
            )
    if transposed:
        tensors |= _CONSTANTS
        model.opset_import.append(helper.make_opsetid("com.microsoft", 1))
    initializers = [numpy_helper.from_array(tensor, name) for name, tensor in tensors.items()]
    graph.CopyFrom(helper.make_graph(nodes, graph.name, graph.input, graph.output, initializers))


def weights(model: onnx.ModelProto) -> dict[str, NDArray[np.float32]]:
    """A shrunk graph's tensors under their parameters' names."""
    stored = {each.name: numpy_helper.to_array(each) for each in model.graph.initializer}
    found = {}
    for key, tensor in stored.items():
        name, _, form = key.partition(":")
        if form == "int8":
            found[name] = (tensor * stored[f"{name}:scale"]).T
        elif form != "scale":
            found[name] = tensor.astype(np.float32)
    # The exporter stores equal tensors once.
    for node in model.graph.node:
        if node.op_type == "Identity" and node.input[0] in found:
            found[node.output[0]] = found[node.input[0]]
    return found


_CONSTANTS: dict[str, NDArray[Any]] = {
    "step": np.array(1 / 127, np.float32),
    "middle": np.array(128, np.uint8),
}


def _int8_product(source: str, weight: str, output: str) -> list[onnx.NodeProto]:
    size, peak, scaled, rounded, product = (
        f"{output}/{step}" for step in ("size", "peak", "scaled", "rounded", "product")
    )
    operands = [rounded, f"{weight}:int8", "step", f"{weight}:scale", "middle"]
    return [
        helper.make_node("Abs", [source], [size]),
        helper.make_node("ReduceMax", [size], [peak], axes=[-1]),
        helper.make_node("Div", [source, peak], [scaled]),
        helper.make_node("QuantizeLinear", [scaled, "step", "middle"], [rounded]),
        helper.make_node("MatMulIntegerToFloat", operands, [product], domain="com.microsoft"),
        helper.make_node("Mul", [product, peak], [output]),
    ]
