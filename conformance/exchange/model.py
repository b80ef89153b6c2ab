"""The Resize, Upsample and Reshape nodes of an ONNX model, as cases."""

import re
from collections.abc import Iterator, Mapping
from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import onnx
from onnx import helper

from conformance.cases.model import Case
from conformance.cases.resolve import Fields
from conformance.exchange.audit import Node
from conformance.exchange.graph import Graph, Unresolved, fix_inputs, load_model
from reference.names import CROP

_OPERATORS = ("Resize", "Upsample", "Reshape")
_ONNX_DOMAINS = ("", "ai.onnx")
# Operators of any domain that resize, reshape or sample, by their names in lower case without underscores.
_RELATED = re.compile(
    "resize|upsample|downsample|resample|gridsample|interp|reshape|affinegrid|roialign|roipool|deformconv|"
    "depthtospace|spacetodepth|pixel(un)?shuffle"
)
_READ_ATTRIBUTES = frozenset(
    (
        *("mode", "scales", "coordinate_transformation_mode", "nearest_mode", "cubic_coeff_a", "exclude_outside"),
        *("antialias", "extrapolation_value", "axes", "keep_aspect_ratio_policy", "shape", "allowzero"),
    )
)
_ATEN_OPERATOR = ("ATen", "operator")
_WHOLE_AXIS = (Fraction(0), Fraction(1))


def _decimal(value: Any) -> Fraction:
    """The shortest decimal that the model's float stands for: what its author wrote."""
    return Fraction(str(value))


class _Sizing(NamedTuple):
    """The inputs of a resize, each with values for the axes that its `axes` attribute lists."""

    scales: list[Any] | None
    sizes: list[Any] | None = None
    roi: list[Any] | None = None


def _before_opset_11(node: Any, graph: Graph, attributes: Fields) -> tuple[Fields, _Sizing]:
    mode = attributes.get("mode", "nearest")
    if mode not in ("nearest", "linear", "bilinear"):
        raise Unresolved(f"before opset 11, ONNX has no mode {mode!r}")
    scales = [np.float32(s) for s in attributes.get("scales", ())] or graph.constant(node, 1, "scales")
    if mode == "nearest" and scales and min(scales) < 1:
        raise Unresolved("before opset 11, ONNX does not say how nearest rounds when it shrinks")
    return {"mode": mode, "coordinates": "asymmetric", "rounding": "floor"}, _Sizing(scales)


def _since_opset_11(node: Any, graph: Graph, attributes: Fields) -> tuple[Fields, _Sizing]:
    mode = attributes.get("mode", "nearest")
    if mode not in ("nearest", "linear", "cubic"):
        raise Unresolved(f"ONNX has no mode {mode!r}")
    coordinates = attributes.get("coordinate_transformation_mode", "half_pixel")
    rounding = attributes.get("nearest_mode", "round_prefer_floor")
    if (mode, coordinates, rounding) == ("nearest", "tf_half_pixel_for_nn", "floor"):
        coordinates, rounding = "half_pixel", "round_prefer_ceil"
    method = {
        "mode": mode,
        "coordinates": coordinates,
        "rounding": rounding,
        "cubic_a": _decimal(np.float32(attributes.get("cubic_coeff_a", -0.75))),
        "exclude_outside": attributes.get("exclude_outside", 0),
        "antialias": attributes.get("antialias", 0),
        "extrapolation": _decimal(np.float32(attributes.get("extrapolation_value", 0))),
    }
    scales, sizes = graph.constant(node, 2, "scales"), graph.constant(node, 3, "sizes")
    if scales and sizes:
        raise Unresolved("it has both scales and sizes, which ONNX forbids")
    roi = graph.constant(node, 1, "roi values") if coordinates == CROP else None
    return method, _Sizing(scales, sizes, roi)


def _axes(attributes: Fields, rank: int) -> list[int]:
    written = attributes.get("axes", range(rank))
    axes = [axis % rank for axis in written if -rank <= axis < rank]
    if len(set(axes)) != len(written):
        raise Unresolved(f"its axes {list(written)} are not distinct axes of an input that has {rank}")
    return axes


def _common_scale(policy: str, sizes: dict[int, Fraction], shape: tuple[int, ...]) -> Fraction:
    if policy not in ("not_larger", "not_smaller"):
        raise Unresolved(f"ONNX has no keep_aspect_ratio_policy {policy!r}")
    common = (min if policy == "not_larger" else max)(m / shape[axis] for axis, m in sizes.items())
    if any(shape[axis] * common % 1 >= 0.5 for axis in sizes):
        raise Unresolved("keep_aspect_ratio_policy rounds its size up, which no case can say")
    return common


def _edges(roi: list[Any] | None, axes: list[int], rank: int) -> list[tuple[Fraction, Fraction]]:
    """Where the crop starts and ends along every axis of the input."""
    edges = [_WHOLE_AXIS] * rank
    if roi:
        if len(roi) != 2 * len(axes):
            raise Unresolved("its roi has no start and end for each axis")
        for axis, start, end in zip(axes, roi[: len(axes)], roi[len(axes) :], strict=True):
            edges[axis] = _decimal(start), _decimal(end)
    return edges


def _geometry(shape: tuple[int, ...], sizing: _Sizing, attributes: Fields) -> Fields:
    rank = len(shape)
    if rank < 3 or 0 in shape:
        raise Unresolved(f"a case needs a batch, channels and pixels, and its input is {list(shape)}")
    axes = _axes(attributes, rank)
    given = sizing.sizes or sizing.scales
    if not given or len(given) != len(axes):
        raise Unresolved("it has no size or scale for each axis")
    values = dict(zip(axes, map(_decimal, given), strict=True))
    by_scale = not sizing.sizes
    if sizing.sizes and (policy := attributes.get("keep_aspect_ratio_policy", "stretch")) != "stretch":
        values, by_scale = dict.fromkeys(axes, _common_scale(policy, values, shape)), True

    unchanged = [1 if by_scale else extent for extent in shape]
    per_axis = [values.get(axis, unchanged[axis]) for axis in range(rank)]
    edges = _edges(sizing.roi, axes, rank)
    resized = {axis for axis in range(rank) if per_axis[axis] != unchanged[axis]}
    cropped = {axis for axis in range(rank) if edges[axis] != _WHOLE_AXIS}
    channel_axis = _channel_axis(resized | cropped, rank)
    if channel_axis is None:
        culprit = "it resizes" if _channel_axis(resized, rank) is None else "its roi crops"
        raise Unresolved(f"{culprit} the batch or the channels")

    spatial = [axis for axis in range(1, rank) if axis != channel_axis]
    return {
        "layout": "NCHW" if channel_axis == 1 else "NHWC",
        "shape": (shape[0], shape[channel_axis], *(shape[axis] for axis in spatial)),
        "scale" if by_scale else "size": [per_axis[axis] for axis in spatial],
        "roi": [edges[axis][side] for side in (0, 1) for axis in spatial] if sizing.roi else None,
    }


def _channel_axis(touched: set[int], rank: int) -> int | None:
    """The second axis or the last, whichever the node leaves alone together with the batch."""
    return None if 0 in touched else next((axis for axis in (1, rank - 1) if axis not in touched), None)


def _attributes(node: Any, opset: int) -> Fields:
    try:
        defined = onnx.defs.get_schema(node.op_type, opset).attributes
    except onnx.defs.SchemaError:
        raise Unresolved(f"opset {opset} has no {node.op_type}") from None
    attributes = {}
    for attribute in node.attribute:
        if attribute.name not in defined or attribute.type != defined[attribute.name].type.value:
            raise Unresolved(f"in opset {opset}, {node.op_type} has no attribute {attribute.name!r} of this type")
        if attribute.name not in _READ_ATTRIBUTES:
            raise Unresolved(f"the audit does not read its attribute {attribute.name!r}")
        value = helper.get_attribute_value(attribute)
        attributes[attribute.name] = value.decode(errors="replace") if isinstance(value, bytes) else value
    return attributes


def _case(node: Any, graph: Graph) -> Case:
    if not node.input or node.input[0] not in graph.types:
        raise Unresolved("its input's shape is not known; give the model's dynamic shapes with --shape")
    kind, shape = graph.types[node.input[0]]
    if kind not in helper.get_all_tensor_dtypes():
        raise Unresolved("its input's type is not known")
    dtype = helper.tensor_dtype_to_np_dtype(kind).name
    attributes = _attributes(node, graph.opset)
    if node.op_type == "Reshape":
        target = attributes.get("shape") or graph.constant(node, 1, "target's values") or []
        return Case(op="reshape", dtype=dtype, shape=shape, target=target, allow_zero=attributes.get("allowzero", 0))
    read = _before_opset_11 if node.op_type == "Upsample" or graph.opset < 11 else _since_opset_11
    method, sizing = read(node, graph, attributes)
    return Case(dtype=dtype, **method, **_geometry(shape, sizing, attributes))


def _operator_name(node: Any) -> str:
    """With its domain, unless that is ONNX's own. An ATen node names torch's operator in an attribute."""
    wrapped = [one.s.decode(errors="replace") for one in node.attribute if (node.op_type, one.name) == _ATEN_OPERATOR]
    domain = [] if node.domain in _ONNX_DOMAINS else [node.domain]
    return ".".join([*domain, node.op_type, *wrapped])


def _is_related(node: Any) -> bool:
    name = _operator_name(node).removeprefix(f"{node.domain}.")
    return bool(_RELATED.search(name.lower().replace("_", "")))


def _walk(graph: Any, inside: str = "") -> Iterator[tuple[Any, str]]:
    for node in graph.node:
        if _is_related(node):
            copy = onnx.NodeProto()
            copy.CopyFrom(node)
            yield copy, inside
        for attribute in node.attribute:
            for subgraph in (attribute.g, *attribute.graphs):
                yield from _walk(subgraph, node.op_type)


def _read_node(node: Any, inside: str, graph: Graph) -> Node:
    name, operator = node.name or next(iter(node.output), ""), _operator_name(node)
    if operator not in _OPERATORS:
        return Node(name, operator, None, "the audit reads only ONNX's Resize, Upsample and Reshape", read=False)
    if inside:
        return Node(name, operator, None, f"it lies inside {inside}, where shapes are not followed")
    try:
        return Node(name, operator, _case(node, graph))
    except (Unresolved, ValueError) as problem:
        return Node(name, operator, None, str(problem))


def read_nodes(path: Path, shapes: Mapping[str, tuple[int, ...]]) -> list[Node]:
    """Each node that resizes, reshapes or samples, as a case or with the reason why it has none."""
    model = load_model(path)
    fix_inputs(model.graph, shapes)
    found = list(_walk(model.graph))
    for function in model.functions:  # those that could not be expanded, as they are written for another opset
        found += _walk(function, f"the function {function.name}")
    graph = Graph(model)
    return [_read_node(node, inside, graph) for node, inside in found]
