"""An ONNX model's graph, with the shapes and constants that follow from its inputs."""

import math
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import inliner, numpy_helper, shape_inference
from onnx.reference import ReferenceEvaluator

from conformance.errors import InputError, unknown
from conformance.exchange.auditor import Unresolved
from reference.names import Array

_RANDOM = re.compile("Random|Bernoulli|Multinomial|Dropout")
_FOLDED_ELEMENTS = 1024  # sizes and scales are short; weights are never folded


def load_model(path: Path) -> Any:
    try:
        model = onnx.load_model_from_string(path.read_bytes())
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except Exception:  # protobuf's own
        raise InputError(f"{path} is not an ONNX model") from None
    if not model.graph.node:
        raise InputError(f"{path} is not an ONNX model, or has no nodes")
    try:
        return inliner.inline_local_functions(model) if model.functions else model
    except (RuntimeError, onnx.checker.ValidationError) as error:
        raise InputError(f"{path}: the model's functions cannot be expanded: {error}") from None


def fix_inputs(graph: Any, given: Mapping[str, tuple[int, ...]]) -> None:
    """`given` maps an input's name to its shape, or a symbolic extent's name to its value."""
    inputs = {value.name: value.type.tensor_type.shape.dim for value in graph.input}
    symbols = {dim.dim_param for dims in inputs.values() for dim in dims if dim.dim_param}
    for name, extents in given.items():
        if name in inputs:
            if len(inputs[name]) not in (0, len(extents)):
                raise InputError(f"--shape {name}: this input has {len(inputs[name])} axes")
            del inputs[name][:]
            for extent in extents:
                inputs[name].add().dim_value = extent
        elif name in symbols and len(extents) == 1:
            for dim in (dim for dims in inputs.values() for dim in dims if dim.dim_param == name):
                dim.dim_value = extents[0]
        else:
            raise unknown("input or extent", name, [*inputs, *symbols])
    if given:  # shapes that the exporter recorded may be those of another input
        del graph.value_info[:]
        for output in graph.output:
            output.type.tensor_type.ClearField("shape")


class Graph:
    """Shapes and constants, found by turns of shape inference and folding."""

    def __init__(self, model: Any) -> None:
        self._opsets = {
            ("" if opset.domain == "ai.onnx" else opset.domain): opset.version for opset in model.opset_import
        }
        self.opset: int = self._opsets.get("", 1)
        self.constants: dict[str, Array] = {}
        for tensor in model.graph.initializer:
            if math.prod(tensor.dims) <= _FOLDED_ELEMENTS and tensor.data_location == tensor.DEFAULT:
                self.constants[tensor.name] = numpy_helper.to_array(tensor)
            else:
                tensor.ClearField("raw_data")
        model.ir_version = max(model.ir_version, 4)  # which lets an initializer be no input
        while True:
            self._infer(model)
            if not self._fold(model.graph):
                break

    def _infer(self, model: Any) -> None:
        try:
            graph = shape_inference.infer_shapes(model).graph
        except (shape_inference.InferenceError, onnx.checker.ValidationError) as error:
            raise InputError(f"the model's shapes do not agree: {error}") from None
        self.types = {t.name: (t.data_type, tuple(t.dims)) for t in graph.initializer}
        for value in (*graph.input, *graph.value_info, *graph.output):
            tensor = value.type.tensor_type
            if tensor.HasField("shape") and all(
                dim.HasField("dim_value") and dim.dim_value >= 0 for dim in tensor.shape.dim
            ):
                self.types.setdefault(value.name, (tensor.elem_type, tuple(dim.dim_value for dim in tensor.shape.dim)))

    def _fold(self, graph: Any) -> bool:
        folded = []
        for node in graph.node:
            feeds = {name: self.constants.get(name) for name in node.input if name}
            if node.op_type in ("Shape", "Size") and node.input[0] in self.types:
                feeds[node.input[0]] = np.broadcast_to(np.float32(0), self.types[node.input[0]][1])
            large = any(math.prod(self.types.get(name, (0, ()))[1]) > _FOLDED_ELEMENTS for name in node.output)
            if (
                large
                or node.op_type in ("If", "Loop", "Scan")
                or _RANDOM.search(node.op_type)
                or any(value is None for value in feeds.values())
            ):
                continue
            try:
                results = ReferenceEvaluator(node, opsets=self._opsets).run(None, feeds)
                tensors = [numpy_helper.from_array(np.asarray(r), n) for r, n in zip(results, node.output, strict=True)]
            except Exception:  # an operator that the evaluator lacks leaves its users unresolved
                continue
            self.constants.update(zip(node.output, map(np.asarray, results), strict=True))
            graph.initializer.extend(tensors)
            folded.append(node)
        for node in folded:
            graph.node.remove(node)
        return bool(folded)

    def constant(self, node: Any, position: int, what: str) -> list[Any] | None:
        if position >= len(node.input) or not node.input[position]:
            return None
        if node.input[position] not in self.constants:
            raise Unresolved(f"its {what} depend on data, or on a shape that is not given (see --shape)")
        return list(self.constants[node.input[position]].ravel()) or None
