"""What the resizes of torch's programs, of LiteRT and of OpenVINO mean."""

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import numpy as np

from conformance.backends.frameworks.openvino import OwnOperation
from conformance.backends.frameworks.recipe import step
from conformance.cases.model import Case
from conformance.models.auditor import DescribedNode, Reading, Unresolved, case_with
from conformance.operators.resize.audit.geometry import Sizing, geometry, shortest_decimal
from conformance.operators.resize.calls.openvino import interpolate_by_scales, interpolate_to_sizes
from conformance.operators.resize.porting.libraries.methods import NEAREST_CENTRE, NEAREST_FLOOR, normalised_filter
from conformance.operators.resize.porting.libraries.openvino import interpolate_method
from conformance.operators.resize.porting.libraries.tensorflow import operator_method
from reference.operators.resize import COORDINATES, ROUNDINGS, Method

REPEAT = "TILE and RESHAPE"  # by whole factors, with the channels last
_LITERT_METHODS = {"RESIZE_BILINEAR": "bilinear", "RESIZE_NEAREST_NEIGHBOR": "nearest"}
_ATEN = re.compile(
    r"aten\._?upsample_(?P<filter>nearest(_exact)?|(bi|tri)?linear|bicubic|lanczos)\dd(?P<antialias>_aa)?\.(vec|default)"
)
_ATEN_NEAREST = {"nearest": NEAREST_FLOOR, "nearest_exact": NEAREST_CENTRE}
_ATEN_MODES = {"bicubic": "cubic", "lanczos": "lanczos3"}
_ATEN_SCALES = ("scales", "scales_d", "scales_h", "scales_w")
_LARGEST_DENOMINATOR = 10_000
_INTERPOLATE_11 = (
    *("mode", "shape_calculation_mode", "coordinate_transformation_mode", "nearest_mode", "antialias", "cube_coeff"),
)
DESCRIBED_TYPES = {"torch": _ATEN.pattern, "litert": "|".join(_LITERT_METHODS), "openvino": "Interpolate"}


def _aten_method(op: str, align_corners: bool) -> Method:
    parts = _ATEN.fullmatch(op)
    assert parts is not None
    if parts["filter"] in _ATEN_NEAREST:
        return _ATEN_NEAREST[parts["filter"]]
    mode = _ATEN_MODES.get(parts["filter"], "linear")
    method = normalised_filter(mode) if parts["antialias"] else Method(mode)
    return method._replace(coordinates="align_corners") if align_corners else method


def _as_written(scale: float) -> Fraction:
    """1 / 3 is stored as a little less, which would give a smaller size."""
    decimal = shortest_decimal(scale, "scales")
    simple = decimal.limit_denominator(_LARGEST_DENOMINATOR)
    return simple if float(simple) == scale else decimal


def _read_aten(node: DescribedNode) -> Reading:
    method = _aten_method(node.op, bool(node.attributes.get("align_corners")))
    size = node.constant("output_size", "sizes")
    scales = node.constant("scale_factors", "scales") or list(filter(None, map(node.attributes.get, _ATEN_SCALES)))
    fields = {"op": "resize", "shape": node.shape, "dtype": node.dtype, **method._asdict()}
    if not scales:
        return Reading(case_with(**fields, size=size))
    case = case_with(**fields, scale=list(map(_as_written, scales)))
    if size and any(m not in options for m, options in zip(size, case.size_options, strict=True)):
        raise Unresolved("it has sizes, and scales that give other sizes, which no case can say")
    return Reading(case, certain_shape=False)


def _read_litert(node: DescribedNode) -> Reading:
    if node.op == REPEAT:
        method, sizing = NEAREST_FLOOR, {"scale": node.attributes["factors"]}
    else:
        flags = bool(node.attributes.get("alignCorners")), bool(node.attributes.get("halfPixelCenters"))
        method, sizing = operator_method(_LITERT_METHODS[node.op], *flags), {"size": node.constant(1, "sizes")}
    shape = (*node.shape[:1], *node.shape[-1:], *node.shape[1:-1])
    return Reading(case_with(op="resize", shape=shape, layout="NHWC", dtype=node.dtype, **method._asdict(), **sizing))


def _openvino_method(attributes: Mapping[str, Any]) -> Method:
    """The attributes may be text."""
    if "shape_calculation_mode" not in attributes:
        raise Unresolved("it is Interpolate-1, which does not say where its samples lie")
    is_padded = any(set(str(attributes[side])) - set("[0, ]") for side in ("pads_begin", "pads_end"))
    coordinates, rounding = attributes["coordinate_transformation_mode"], attributes["nearest_mode"]
    if is_padded or coordinates not in COORDINATES or (attributes["mode"] == "nearest" and rounding not in ROUNDINGS):
        raise Unresolved("no case has its padding, its convention or its rounding")
    coefficient = str(np.float32(attributes["cube_coeff"]))
    return interpolate_method(
        {**attributes, "cube_coeff": coefficient, "antialias": str(attributes["antialias"]) == "True"}
    )


def _without_simple_rounding(attributes: Mapping[str, Any], shrinks: bool) -> Mapping[str, Any]:
    """`simple` rounds up along an axis that shrinks, and down along the others."""
    is_floor = attributes.get("nearest_mode") == "simple" and not shrinks
    return {**attributes, "nearest_mode": "floor"} if is_floor else attributes


def _read_openvino(node: DescribedNode) -> Reading:
    attributes = node.attributes
    shrinks = node.output_shape is None or any(m < n for n, m in zip(node.shape, node.output_shape, strict=True))
    method = _openvino_method(_without_simple_rounding(attributes, shrinks))
    # Interpolate-4 has an input for the sizes and another for the scales, and Interpolate-11 one for either.
    scales_at = 2 if attributes["version"] == "opset4" else 1
    axes = node.constant(scales_at + 1, "axes") or list(range(len(node.shape)))
    own = {name: attributes[name] for name in _INTERPOLATE_11}
    if attributes["shape_calculation_mode"] == "scales":
        scales = node.constant(scales_at, "scales") or []
        sizing = Sizing(scales=list(map(np.float32, scales)))
        call = step(interpolate_by_scales, scales=scales, axes=axes, **own)
    else:
        sizing = Sizing(scales=None, sizes=node.constant(1, "sizes"))
        call = step(interpolate_to_sizes, sizes=sizing.sizes, axes=axes, **own)
    case = case_with(op="resize", dtype=node.dtype, **method._asdict(), **geometry(node.shape, sizing, {"axes": axes}))
    return Reading(case, certain_shape=bool(sizing.sizes), own=OwnOperation(call))


def read_described(node: DescribedNode) -> Reading:
    readers = {"torch": _read_aten, "litert": _read_litert, "openvino": _read_openvino}
    return _read_litert(node) if node.op == REPEAT else readers[node.framework](node)


def read_written(form: str, node: Mapping[str, Any], case: Case) -> Case:
    """A node that a route's converter wrote for `case`, which gives the input."""
    attributes, output_shape = node["attributes"], node["output_shape"]
    if form == "litert" and node["op"] in _LITERT_METHODS:
        flags = attributes["alignCorners"] == "True", attributes["halfPixelCenters"] == "True"
        method = operator_method(_LITERT_METHODS[node["op"]], *flags)
        sizing = {"size": output_shape[1:-1]}
    elif form == "openvino" and node["op"] == "Interpolate" and output_shape:
        method = _openvino_method(attributes)
        size = tuple(output_shape[2:] if case.layout == "NCHW" else output_shape[1:-1])
        # The importer passes scales on as they are, and the runtime takes its coordinates from them.
        by_scale = attributes["shape_calculation_mode"] == "scales" and case.sizing_scale and size == case.size
        sizing = {"scale": case.sizing_scale} if by_scale else {"size": size}
    else:
        raise Unresolved(f"{node['op']} is no resize")
    return case_with(shape=case.shape, layout=case.layout, dtype=case.dtype, **method._asdict(), **sizing)
