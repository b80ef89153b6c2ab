"""The Resize, Upsample and Reshape nodes of an ONNX model, as cases."""

import math
from collections.abc import Iterator, Mapping
from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import onnx
from onnx import helper, inliner, numpy_helper, shape_inference
from onnx.reference import ReferenceEvaluator

from conformance.cases.model import Case
from conformance.errors import InputError, unknown
from reference.names import CROP, Array

_OPERATORS = ("Resize", "Upsample", "Reshape")
_FOLDED_ELEMENTS = 1024  # sizes and scales are short; weights are never folded


class Node(NamedTuple):
    name: str
    op: str
    case: Case | None
    problem: str = ""


class _Unresolved(Exception):
    pass


def _load(path: Path) -> Any:
    try:
        model = onnx.load_model_from_string(path.read_bytes())
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except Exception:  # protobuf's own
        raise InputError(f"{path} is not an ONNX model") from None
    if not model.graph.node:
        raise InputError(f"{path} is not an ONNX model, or has no nodes")
    return inliner.inline_local_functions(model) if model.functions else model


def _fix_inputs(graph: Any, given: Mapping[str, tuple[int, ...]]) -> None:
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


class _Graph:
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
                or "Random" in node.op_type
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
            raise _Unresolved(f"its {what} depend on data, or on a shape that is not given (see --shape)")
        return list(self.constants[node.input[position]].ravel()) or None


def _decimal(value: Any) -> Fraction:
    """The shortest decimal that the model's float stands for: what its author wrote."""
    return Fraction(str(value))


def _resize_fields(node: Any, graph: _Graph, shape: tuple[int, ...], attributes: dict[str, Any]) -> dict[str, Any]:
    fields: dict[str, Any] = {"mode": attributes.get("mode", "nearest")}
    roi = sizes = None
    if node.op_type == "Upsample" or graph.opset < 11:
        scales = [np.float32(s) for s in attributes.get("scales", ())] or graph.constant(node, 1, "scales")
        fields |= {"coordinates": "asymmetric", "rounding": "floor"}
        if fields["mode"] == "nearest" and scales and min(scales) < 1:
            raise _Unresolved("before opset 11, ONNX does not say how nearest rounds when it shrinks")
    else:
        scales, sizes = graph.constant(node, 2, "scales"), graph.constant(node, 3, "sizes")
        fields |= {
            "coordinates": attributes.get("coordinate_transformation_mode", "half_pixel"),
            "rounding": attributes.get("nearest_mode", "round_prefer_floor"),
            "cubic_a": _decimal(np.float32(attributes.get("cubic_coeff_a", -0.75))),
            "exclude_outside": attributes.get("exclude_outside", 0),
            "antialias": attributes.get("antialias", 0),
            "extrapolation": _decimal(np.float32(attributes.get("extrapolation_value", 0))),
        }
        if (fields["coordinates"], fields["mode"], fields["rounding"]) == (
            "tf_half_pixel_for_nn",
            "nearest",
            "floor",
        ):
            fields |= {"coordinates": "half_pixel", "rounding": "round_prefer_ceil"}
        roi = graph.constant(node, 1, "roi values") if fields["coordinates"] == CROP else None

    rank = len(shape)
    axes = [axis % rank for axis in attributes.get("axes", range(rank))]
    given = sizes or scales
    if not given or len(given) != len(axes):
        raise _Unresolved("it has no size or scale for each axis")
    values: dict[int, Any] = dict(zip(axes, map(_decimal, given), strict=True))
    by_scale = not sizes
    if sizes and (policy := attributes.get("keep_aspect_ratio_policy", "stretch")) != "stretch":
        common = (min if policy == "not_larger" else max)(m / shape[axis] for axis, m in values.items())
        if any(shape[axis] * common % 1 >= 0.5 for axis in axes):
            raise _Unresolved("keep_aspect_ratio_policy rounds its size up, which no case can say")
        values, by_scale = dict.fromkeys(axes, common), True
    per_axis = [values.get(axis, 1 if by_scale else shape[axis]) for axis in range(rank)]
    kept = [value == (1 if by_scale else n) for value, n in zip(per_axis, shape, strict=True)]
    if rank < 3 or not kept[0] or not (kept[1] or kept[-1]):
        raise _Unresolved("it resizes the batch or the channels")

    spatial = range(2, rank) if kept[1] else range(1, rank - 1)
    if roi:
        edges = dict(zip(axes, zip(roi, roi[len(axes) :], strict=False), strict=False))
        fields["roi"] = [_decimal(edges.get(axis, (0, 1))[side]) for side in (0, 1) for axis in spatial]
    return fields | {
        "layout": "NCHW" if kept[1] else "NHWC",
        "shape": (shape[0], shape[1 if kept[1] else -1], *(shape[axis] for axis in spatial)),
        "scale" if by_scale else "size": [per_axis[axis] for axis in spatial],
    }


def _case(node: Any, graph: _Graph) -> Case:
    if node.input[0] not in graph.types:
        raise _Unresolved("its input's shape is not known; give the model's dynamic shapes with --shape")
    kind, shape = graph.types[node.input[0]]
    values = {attribute.name: helper.get_attribute_value(attribute) for attribute in node.attribute}
    attributes = {name: v.decode(errors="replace") if isinstance(v, bytes) else v for name, v in values.items()}
    dtype = helper.tensor_dtype_to_np_dtype(kind).name
    if node.op_type != "Reshape":
        return Case(dtype=dtype, **_resize_fields(node, graph, shape, attributes))
    target = attributes.get("shape") or graph.constant(node, 1, "target's values") or []
    return Case(op="reshape", dtype=dtype, shape=shape, target=target, allow_zero=attributes.get("allowzero", 0))


def _walk(graph: Any, inside: str = "") -> Iterator[tuple[Any, str]]:
    for node in graph.node:
        if node.op_type in _OPERATORS and node.domain in ("", "ai.onnx"):
            copy = onnx.NodeProto()
            copy.CopyFrom(node)
            yield copy, inside
        for attribute in node.attribute:
            for subgraph in (attribute.g, *attribute.graphs):
                yield from _walk(subgraph, node.op_type)


def read_nodes(path: Path, shapes: Mapping[str, tuple[int, ...]]) -> list[Node]:
    model = _load(path)
    _fix_inputs(model.graph, shapes)
    found = list(_walk(model.graph))
    graph = _Graph(model)
    nodes = []
    for node, inside in found:
        name = node.name or node.output[0]
        try:
            if inside:
                raise _Unresolved(f"it lies inside {inside}, where shapes are not followed")
            nodes.append(Node(name, node.op_type, _case(node, graph)))
        except (_Unresolved, ValueError) as problem:
            nodes.append(Node(name, node.op_type, None, str(problem)))
    return nodes
