"""The Resize, Upsample and Reshape nodes of an ONNX model, as cases."""

import itertools
import math
import re
from collections.abc import Iterator, Mapping
from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import onnx
from onnx import helper

from conformance.cases.inputs import DTYPES
from conformance.cases.model import Case
from conformance.cases.resolve import Fields
from conformance.errors import InputError
from conformance.exchange.audit import Node
from conformance.exchange.graph import Graph, Unresolved, fix_inputs, load_model
from conformance.porting.onnx_attributes import DEFAULTS, choice, method_of, only_width_follows
from reference.names import CROP, FLOATS, INTEGERS, Method
from reference.shapes import resolve_target

_OPERATORS = ("Resize", "Upsample", "Reshape")
_ONNX_DOMAINS = ("", "ai.onnx")
# Operators of any domain that resize, reshape or sample, by their names in lower case without underscores.
_RELATED = re.compile(
    "resize|upsample|downsample|resample|gridsample|interp|reshape|affinegrid|roialign|roipool|deformconv|"
    "depthtospace|spacetodepth|pixel(un)?shuffle"
)
_READ_ATTRIBUTES = frozenset((*DEFAULTS, "scales", "axes", "shape", "allowzero"))
_POLICIES = ("stretch", "not_larger", "not_smaller")
_ATEN_OPERATOR = ("ATen", "operator")
_WHOLE_AXIS = (Fraction(0), Fraction(1))


def _decimal(value: Any, what: str) -> Fraction:
    """The shortest decimal that the model's float stands for: what its author wrote."""
    if not math.isfinite(value):
        raise Unresolved(f"its {what} must be finite, not {value}")
    return Fraction(str(value))


class _Sizing(NamedTuple):
    """The inputs of a resize, each with values for the axes that its `axes` attribute lists."""

    scales: list[Any] | None
    sizes: list[Any] | None = None
    roi: list[Any] | None = None


def _before_opset_11(node: Any, graph: Graph, attributes: Fields) -> tuple[Method, _Sizing]:
    mode = attributes.get("mode", "nearest")
    if mode not in ("nearest", "linear"):
        raise Unresolved(f"before opset 11, ONNX has no mode {mode!r}")
    scales = [np.float32(s) for s in attributes.get("scales", ())] or graph.constant(node, 1, "scales")
    shrinks = any(scale < 1 for scale in scales or ())
    if shrinks and node.op_type == "Upsample":
        raise Unresolved("ONNX forbids a scale below 1 in Upsample")
    if shrinks and mode == "nearest":
        raise Unresolved("before opset 11, ONNX does not say how nearest rounds when it shrinks")
    return Method(mode, "asymmetric", "floor"), _Sizing(scales)


def _since_opset_11(node: Any, graph: Graph, attributes: Fields) -> tuple[Method, _Sizing]:
    method = method_of(attributes)
    scales, sizes = graph.constant(node, 2, "scales"), graph.constant(node, 3, "sizes")
    if scales and sizes:
        raise Unresolved("it has both scales and sizes, which ONNX forbids")
    roi = graph.constant(node, 1, "roi values") if method.coordinates == CROP else None
    return method, _Sizing(scales, sizes, roi)


def _axes(attributes: Fields, rank: int) -> list[int]:
    written = attributes.get("axes", range(rank))
    axes = [axis % rank for axis in written if -rank <= axis < rank]
    if len(set(axes)) != len(written):
        raise Unresolved(f"its axes {list(written)} are not distinct axes of an input that has {rank}")
    return axes


def _common_scale(policy: str, sizes: dict[int, Fraction], shape: tuple[int, ...]) -> Fraction:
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
            edges[axis] = _decimal(start, "roi"), _decimal(end, "roi")
    return edges


def _geometry(shape: tuple[int, ...], sizing: _Sizing, attributes: Fields) -> Fields:
    rank = len(shape)
    if rank < 3 or 0 in shape:
        raise Unresolved(f"a case needs a batch, channels and pixels, and its input is {list(shape)}")
    axes = _axes(attributes, rank)
    given = sizing.sizes or sizing.scales
    if not given or len(given) != len(axes):
        raise Unresolved("it has no size or scale for each axis")
    by_scale = not sizing.sizes
    what = "scales" if by_scale else "sizes"
    values = {axis: _decimal(value, what) for axis, value in zip(axes, given, strict=True)}
    if min(values.values()) <= 0:
        raise Unresolved(f"its {what} must be positive, not {min(given)}")
    policy = choice(attributes, "keep_aspect_ratio_policy", _POLICIES)
    if sizing.sizes and policy != "stretch":
        common = _common_scale(policy, values, shape)
        by_scale = any(shape[axis] * common % 1 for axis in axes)
        values = {axis: common if by_scale else shape[axis] * common for axis in axes}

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


def _schema(node: Any, opset: int) -> Any:
    try:
        schema = onnx.defs.get_schema(node.op_type, opset)
    except onnx.defs.SchemaError:
        raise Unresolved(f"opset {opset} has no {node.op_type}") from None
    if schema.deprecated:
        raise Unresolved(f"opset {opset} no longer has {node.op_type}")
    return schema


def _check_inputs(node: Any, graph: Graph) -> None:
    defined, operator = _schema(node, graph.opset).inputs, f"in opset {graph.opset}, {node.op_type}"
    if len(node.input) > len(defined):
        raise Unresolved(f"{operator} has {len(defined)} inputs, not {len(node.input)}")
    for formal, name in itertools.zip_longest(defined, node.input):
        if not name and formal.option != onnx.defs.OpSchema.FormalParameterOption.Optional:
            raise Unresolved(f"{operator} needs the input {formal.name!r}")
        if name in graph.types:
            kind = onnx.TensorProto.DataType.Name(graph.types[name][0]).lower()
            if f"tensor({kind})" not in formal.types:
                raise Unresolved(f"{operator} does not take {kind} for the input {formal.name!r}")


def _attributes(node: Any, opset: int) -> Fields:
    defined = _schema(node, opset).attributes
    attributes = {}
    for attribute in node.attribute:
        if attribute.name not in defined or attribute.type != defined[attribute.name].type.value:
            raise Unresolved(f"in opset {opset}, {node.op_type} has no attribute {attribute.name!r} of this type")
        if attribute.name not in _READ_ATTRIBUTES:
            raise Unresolved(f"the audit does not read its attribute {attribute.name!r}")
        value = helper.get_attribute_value(attribute)
        if isinstance(value, float):
            value = float(str(np.float32(value)))  # as its author wrote it
        attributes[attribute.name] = value.decode(errors="replace") if isinstance(value, bytes) else value
    return attributes


def _held(**fields: Any) -> Case:
    try:
        return Case(**fields)
    except InputError as error:
        raise Unresolved(f"no case can hold it ({error})") from None


def _reshape(node: Any, graph: Graph, attributes: Fields, dtype: str, shape: tuple[int, ...]) -> Case:
    target = attributes.get("shape") or graph.constant(node, 1, "target's values") or []
    allow_zero = bool(attributes.get("allowzero"))
    try:
        resolve_target(shape, tuple(map(int, target)), allow_zero)
    except ValueError as error:
        raise Unresolved(str(error)) from None
    return _held(op="reshape", dtype=dtype, shape=shape, target=target, allow_zero=allow_zero)


def _resize(node: Any, graph: Graph, attributes: Fields, dtype: str, shape: tuple[int, ...]) -> tuple[Case, bool]:
    read = _before_opset_11 if graph.opset < 11 else _since_opset_11
    method, sizing = read(node, graph, attributes)
    fields = {**method._asdict(), **_geometry(shape, sizing, attributes)}
    if method.coordinates == CROP:
        fields["extrapolation"] = _decimal(attributes.get("extrapolation_value", 0), "extrapolation_value")
    case = _held(dtype=dtype, **fields)
    pairs = zip(case.shape[2:], case.sizing_scale or (), strict=False)
    if any(only_width_follows(method, scale) and n * scale % 1 for n, scale in pairs):
        raise Unresolved(
            f"with antialias and {method.coordinates}, ONNX takes the filter's width from the scale and the "
            "coordinates from the sizes, which no case can say where n × scale is not whole"
        )
    return case, bool(sizing.sizes)


def _case(node: Any, graph: Graph) -> tuple[Case, bool]:
    """With whether the node gives sizes, and not scales."""
    if not node.input or node.input[0] not in graph.types:
        raise Unresolved("its input's shape is not known; give the model's dynamic shapes with --shape")
    kind, shape = graph.types[node.input[0]]
    if kind not in helper.get_all_tensor_dtypes():
        raise Unresolved("its input's type is not known")
    dtype = helper.tensor_dtype_to_np_dtype(kind).name
    attributes = _attributes(node, graph.opset)
    _check_inputs(node, graph)
    if dtype not in (DTYPES if node.op_type == "Reshape" else (*FLOATS, *INTEGERS)):
        raise Unresolved(f"no case of this operator has the type {onnx.TensorProto.DataType.Name(kind).lower()}")
    if node.op_type == "Reshape":
        return _reshape(node, graph, attributes, dtype, shape), True
    return _resize(node, graph, attributes, dtype, shape)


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
        case, gives_sizes = _case(node, graph)
    except (Unresolved, ValueError) as problem:
        return Node(name, operator, None, str(problem))
    return Node(name, operator, case, gives_sizes=gives_sizes)


def read_nodes(path: Path, shapes: Mapping[str, tuple[int, ...]]) -> list[Node]:
    """Each node that resizes, reshapes or samples, as a case or with the reason why it has none."""
    model = load_model(path)
    fix_inputs(model.graph, shapes)
    found = list(_walk(model.graph))
    for function in model.functions:  # those that could not be expanded, as they are written for another opset
        found += _walk(function, f"the function {function.name}")
    graph = Graph(model)
    return [_read_node(node, inside, graph) for node, inside in found]
