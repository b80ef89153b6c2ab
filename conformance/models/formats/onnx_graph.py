"""An ONNX model's graph, with the shapes and constants that follow from its inputs."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
import onnx
from onnx import helper, numpy_helper, shape_inference
from onnx.reference import ReferenceEvaluator

from conformance.errors import InputError
from conformance.models.auditor import FurtherInput, unknown_shape, unknown_values
from conformance.models.flow import Flow
from conformance.models.formats.onnx_flow import RANDOM, READ_ONLY_THE_SHAPE
from reference.names import Array

ONNX_DOMAINS = ("", "ai.onnx")
MOST_ELEMENTS_KEPT = 1024  # sizes and scales are short; weights are never folded
_NEVER_FOLDED = ("If", "Loop", "Scan", "Dropout")
_LOWEST_IR_VERSION = 4  # which lets an initializer be no input


class TensorType(NamedTuple):
    element_type: int  # ONNX's number for it
    shape: tuple[int, ...]


class Seen(NamedTuple):
    """What a run of the model showed, of that which holds for any data."""

    types: Mapping[str, TensorType] = {}
    constants: Mapping[str, Array] = {}
    trouble: str = ""  # why there was no run


def opset_of(model: Any) -> int:
    return int(next((opset.version for opset in model.opset_import if opset.domain in ONNX_DOMAINS), 1))


def dtype_name(element_type: int) -> str:
    """NumPy's, or empty where there is none."""
    is_known = element_type in helper.get_all_tensor_dtypes()
    return str(helper.tensor_dtype_to_np_dtype(element_type).name) if is_known else ""


def forget_shapes(graph: Any) -> None:
    """All but those of the inputs."""
    del graph.value_info[:]
    for output in graph.output:
        output.type.tensor_type.ClearField("shape")


def _has_fixed_shape(tensor_type: Any) -> bool:
    if not tensor_type.HasField("shape"):
        return False
    return all(dim.HasField("dim_value") and dim.dim_value >= 0 for dim in tensor_type.shape.dim)


def _values_of(tensor: Any) -> Array:
    try:
        return np.asarray(numpy_helper.to_array(tensor))
    except (ValueError, TypeError, KeyError) as error:
        raise InputError(f"the model's constant {tensor.name!r} is damaged: {error}") from None


class Graph:
    """Shapes and constants: those that a run showed, and else those that turns of inference and folding find."""

    def __init__(self, model: Any, flow: Flow, seen: Seen) -> None:
        self._flow, self._seen, self._opsets = flow, seen, list(model.opset_import)
        self._not_evaluated: dict[str, str] = {}  # why, by the node's output
        self.opset = opset_of(model)
        self.constants: dict[str, Array] = {}
        for tensor in model.graph.initializer:
            if math.prod(tensor.dims) <= MOST_ELEMENTS_KEPT and tensor.data_location == tensor.DEFAULT:
                self.constants[tensor.name] = _values_of(tensor)
            else:
                tensor.ClearField("raw_data")
        model.ir_version = max(model.ir_version, _LOWEST_IR_VERSION)
        while True:
            self._infer(model)
            if not self._fold(model.graph):
                break
        self.types |= seen.types
        self._element_types |= {name: one.element_type for name, one in self.types.items()}
        self.constants |= seen.constants

    def _infer(self, model: Any) -> None:
        try:
            graph = shape_inference.infer_shapes(model).graph
        except (shape_inference.InferenceError, onnx.checker.ValidationError) as error:
            raise InputError(f"the model's shapes do not agree: {error}") from None
        self.types = {tensor.name: TensorType(tensor.data_type, tuple(tensor.dims)) for tensor in graph.initializer}
        self._element_types: dict[str, int] = {}  # of those with an open shape too
        for value in (*graph.input, *graph.value_info, *graph.output):
            tensor_type = value.type.tensor_type
            self._element_types[value.name] = tensor_type.elem_type
            if _has_fixed_shape(tensor_type):
                shape = tuple(dim.dim_value for dim in tensor_type.shape.dim)
                self.types.setdefault(value.name, TensorType(tensor_type.elem_type, shape))

    def _may_fold(self, node: Any) -> bool:
        if node.op_type in _NEVER_FOLDED or RANDOM.search(node.op_type):
            return False
        known_shapes = [self.types[name].shape for name in node.output if name in self.types]
        return all(math.prod(shape) <= MOST_ELEMENTS_KEPT for shape in known_shapes)

    def _feeds(self, node: Any) -> dict[str, Array] | None:
        """The values of the node's inputs, or None unless all are known."""
        feeds = {name: self.constants[name] for name in node.input if name and name in self.constants}
        if node.op_type in READ_ONLY_THE_SHAPE and node.input[0] in self.types:
            feeds[node.input[0]] = np.broadcast_to(np.float32(0), self.types[node.input[0]].shape)
        return feeds if all(name in feeds for name in node.input if name) else None

    def _evaluate(self, node: Any, feeds: dict[str, Array]) -> list[Array]:
        """In a model of its own, since the evaluator takes a bare node to be of the newest opset."""
        inputs, outputs = ([onnx.ValueInfoProto(name=name) for name in names] for names in (feeds, node.output))
        alone = helper.make_model(helper.make_graph([node], "alone", inputs, outputs), opset_imports=self._opsets)
        return list(map(np.asarray, ReferenceEvaluator(alone).run(None, feeds)))

    def _fold(self, graph: Any) -> bool:
        """Replaces the nodes whose inputs are known by their results, and says whether there were any."""
        folded = []
        for node in graph.node:
            feeds = self._feeds(node)
            if feeds is None or not self._may_fold(node) or self._not_evaluated.keys() & set(node.output):
                continue
            try:
                outputs = list(zip(node.output, self._evaluate(node, feeds), strict=True))
                tensors = [numpy_helper.from_array(array, name) for name, array in outputs]
            except Exception as error:  # its errors have no common base
                why = (
                    f"ONNX's evaluator raises {type(error).__name__} at {node.op_type} {node.name or node.output[0]!r}"
                )
                self._not_evaluated |= dict.fromkeys(node.output, why)
                continue
            self.constants.update(outputs)
            graph.initializer.extend(tensors)
            folded.append(node)
        for node in folded:
            graph.node.remove(node)
        return bool(folded)

    def _trouble_before(self, tensor: str) -> str:
        upstream = self._flow.upstream([tensor])
        why = next((why for name, why in self._not_evaluated.items() if name in upstream), "")
        return "; ".join(filter(None, (why, self._seen.trouble)))

    def type_of(self, tensor: str) -> TensorType:
        if tensor not in self.types:
            raise unknown_shape(self._flow.shape_depends_on(tensor), self._trouble_before(tensor))
        return self.types[tensor]

    def further_input(self, tensor: str, what: str) -> FurtherInput:
        why = unknown_shape(self._flow.shape_depends_on(tensor), self._trouble_before(tensor), what)
        shape = self.types[tensor].shape if tensor in self.types else None
        return FurtherInput(dtype_name(self._element_types.get(tensor, 0)), shape, why)

    def constant(self, node: Any, position: int, what: str) -> list[Any] | None:
        """The values of one input of the node, or None where it is absent or empty. `what` names them in an error."""
        if position >= len(node.input) or not node.input[position]:
            return None
        name = node.input[position]
        if name not in self.constants:
            raise unknown_values(what, self._flow.values_depend_on(name), self._trouble_before(name))
        return list(self.constants[name].ravel()) or None
