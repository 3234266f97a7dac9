"""Write the network as ONNX with 8-bit weights.

Only storage is 8-bit: onnxruntime expands the weights on loading and computes in float32. Integer
kernels would be faster, but they round activations, and saturate on processors without VNNI.
"""

from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper

from judge_training.network import MAX_POSITIONS, Network

SMALLEST_QUANTISED = 100_000


def export(network: Network, path: Path) -> None:
    program = torch.onnx.export(
        network.eval(),
        (torch.arange(1, 41)[None],),
        input_names=["tokens"],
        output_names=["rating_logits", "no_answer_logit"],
        dynamic_shapes=({1: torch.export.Dim("length", min=3, max=MAX_POSITIONS)},),
        opset_version=20,
        verbose=False,
    )
    model = program.model_proto
    quantise_weights(model.graph)
    graph = model.graph
    for part in (graph, *graph.node, *graph.input, *graph.output, *graph.initializer):
        del part.metadata_props[:]  # Stack traces, with this machine's paths.
    del graph.value_info[:]
    onnx.checker.check_model(model)
    onnx.save(model, path)


def quantise_weights(graph: onnx.GraphProto) -> None:
    """Replace each large matrix by whole numbers and a scale per output, or per table row."""
    right_operands = {node.input[1] for node in graph.node if node.op_type == "MatMul"}
    for tensor in list(graph.initializer):
        weights, name = numpy_helper.to_array(tensor), tensor.name
        if weights.size < SMALLEST_QUANTISED:
            continue
        scale = np.abs(weights).max(axis=0 if name in right_operands else 1, keepdims=True) / 127
        whole = np.round(weights / scale).astype(np.int8)
        tensor.CopyFrom(numpy_helper.from_array(whole, f"{name}.int8"))
        graph.initializer.append(numpy_helper.from_array(scale, f"{name}.scale"))
        # Unlike DequantizeLinear, these two are folded into a constant on loading.
        graph.node.insert(0, helper.make_node("Mul", [f"{name}.float", f"{name}.scale"], [name]))
        graph.node.insert(
            0,
            helper.make_node(
                "Cast", [f"{name}.int8"], [f"{name}.float"], to=onnx.TensorProto.FLOAT
            ),
        )
