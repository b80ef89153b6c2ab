"""A Resize or Upsample node as a case."""

import math
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from conformance.cases.fields import Fields
from conformance.exchange.auditor import FoundNode, Reading, Unresolved, case_with
from conformance.exchange.graph import Graph
from conformance.operators.resize.porting.onnx_attributes import choice, method_of, only_width_follows
from reference.operators.resize import CROP, Method

_POLICIES = ("stretch", "not_larger", "not_smaller")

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


def read_resize(found: FoundNode) -> Reading:
    node, graph, attributes, dtype, shape = found
    read = _before_opset_11 if graph.opset < 11 else _since_opset_11
    method, sizing = read(node, graph, attributes)
    fields = {**method._asdict(), **_geometry(shape, sizing, attributes)}
    if method.coordinates == CROP:
        fields["extrapolation"] = _decimal(attributes.get("extrapolation_value", 0), "extrapolation_value")
    case = case_with(op="resize", dtype=dtype, **fields)
    pairs = zip(case.shape[2:], case.sizing_scale or (), strict=False)
    if any(only_width_follows(method, scale) and n * scale % 1 for n, scale in pairs):
        raise Unresolved(
            f"with antialias and {method.coordinates}, ONNX takes the filter's width from the scale and the "
            "coordinates from the sizes, which no case can say where n × scale is not whole"
        )
    return Reading(case, certain_shape=bool(sizing.sizes))
