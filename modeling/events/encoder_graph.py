"""BERT as a graph of ONNX Runtime's fused operators. The graph only names its weights, so it is tiny."""

from collections.abc import Mapping
from itertools import count
from typing import Any

import numpy as np

from chapsum.errors import require
from chapsum.modeling.events.encoder import PREFIX, matrices

# Not imported by name, or transformers would demand it of everyone who loads an exported model.
onnx = require("onnx", "pip install '.[all]'")
TensorProto, helper = onnx.TensorProto, onnx.helper

_FUSED = "com.microsoft"
_EPSILON = 1e-12


def encoder_graph(stored: Mapping[str, np.ndarray], layers: int, heads: int) -> bytes:
    """The serialized graph from the embeddings of one window to its last layer."""
    graph = _Graph()
    length = graph.node("Shape", "words", start=1, end=2)
    state = graph.add_and_norm("words", graph.node("Slice", f"{PREFIX}positions", "zero", length), "norm")
    for layer in range(layers):
        roles = graph.split(graph.linear(state, f"{layer}_attend"), 3)
        attended = graph.node("MultiHeadAttention", *roles, domain=_FUSED, num_heads=heads)
        attended = graph.linear(attended, f"{layer}_attended")
        state = graph.add_and_norm(attended, state, f"{layer}_attended_norm")
        wide = graph.node("Gelu", graph.linear(state, f"{layer}_widen"), domain=_FUSED)
        state = graph.add_and_norm(graph.linear(wide, f"{layer}_narrow"), state, f"{layer}_narrow_norm")
    shape = [1, "pieces", stored[f"{PREFIX}positions"].shape[1]]
    first, last = (helper.make_tensor_value_info(name, TensorProto.FLOAT, shape) for name in ("words", state))
    weights = [_placeholder(name, values) for name, values in matrices(stored).items()]
    weights.append(onnx.numpy_helper.from_array(np.zeros(1, np.int64), "zero"))
    whole = helper.make_graph(graph.nodes, "encoder", [first], [last], weights)
    operators = [helper.make_opsetid("", 18), helper.make_opsetid(_FUSED, 1)]
    return helper.make_model(whole, opset_imports=operators, ir_version=9).SerializeToString()


def _placeholder(name: str, values: np.ndarray) -> Any:
    kind = helper.np_dtype_to_tensor_dtype(values.dtype)
    tensor = TensorProto(name=name, dims=values.shape, data_type=kind, data_location=TensorProto.EXTERNAL)
    tensor.external_data.add(key="location", value="given-on-loading")
    return tensor


class _Graph:
    def __init__(self) -> None:
        self.nodes: list[Any] = []
        self._names = (f"value_{number}" for number in count())

    def node(self, operator: str, *inputs: str, **settings: Any) -> str:
        self.nodes.append(helper.make_node(operator, inputs, [next(self._names)], **settings))
        return self.nodes[-1].output[0]

    def split(self, values: str, parts: int) -> list[str]:
        outputs = [next(self._names) for _ in range(parts)]
        self.nodes.append(helper.make_node("Split", [values], outputs, axis=-1, num_outputs=parts))
        return outputs

    def linear(self, values: str, name: str) -> str:
        matrix, scale, bias = (f"{PREFIX}{name}_{part}" for part in ("weight", "weight_scale", "bias"))
        return self.node("DynamicQuantizeMatMul", values, matrix, scale, "", bias, domain=_FUSED)

    def add_and_norm(self, values: str, skipped: str, name: str) -> str:
        weights = f"{PREFIX}{name}_weight", f"{PREFIX}{name}_bias"
        return self.node("LayerNormalization", self.node("Add", values, skipped), *weights, epsilon=_EPSILON)
