"""A Resize or Upsample node as a case."""

import numpy as np

from conformance.models.auditor import FoundNode, IllegalNode, Reading, Unresolved, case_with
from conformance.operators.resize.audit.geometry import Sizing, geometry, shortest_decimal
from conformance.operators.resize.onnx_attributes import method_of, only_width_follows
from reference.operators.resize import CROP, Method

# The places of a node's inputs.
_OLD_SCALES = 1  # before opset 11
_ROI, _SCALES, _SIZES = 1, 2, 3
_OLD_LINEAR = (
    "before opset 11 linear is always asymmetric, which no bilinear layer of torch or Keras is; "
    "--source shows whether the export changed it"
)


def _before_opset_11(node: FoundNode) -> tuple[Method, Sizing]:
    mode = node.attributes.get("mode", "nearest")
    if mode not in ("nearest", "linear"):
        raise IllegalNode(f"before opset 11, ONNX has no mode {mode!r}")
    in_attribute = [np.float32(scale) for scale in node.attributes.get("scales", ())]
    scales = in_attribute or node.graph.constant(node.proto, _OLD_SCALES, "scales")
    shrinks = any(scale < 1 for scale in scales or ())
    if shrinks and node.proto.op_type == "Upsample":
        raise IllegalNode("ONNX forbids a scale below 1 in Upsample")
    if shrinks and mode == "nearest":
        raise Unresolved("before opset 11, ONNX does not say how nearest rounds when it shrinks")
    return Method(mode, "asymmetric", "floor"), Sizing(scales)


def _since_opset_11(node: FoundNode) -> tuple[Method, Sizing]:
    method = method_of(node.attributes)
    scales = node.graph.constant(node.proto, _SCALES, "scales")
    sizes = node.graph.constant(node.proto, _SIZES, "sizes")
    if scales and sizes:
        raise IllegalNode("it has both scales and sizes, which ONNX forbids")
    roi = node.graph.constant(node.proto, _ROI, "roi values") if method.coordinates == CROP else None
    return method, Sizing(scales, sizes, roi)


def read_resize(node: FoundNode) -> Reading:
    method, sizing = _before_opset_11(node) if node.graph.opset < 11 else _since_opset_11(node)
    fields = {**method._asdict(), **geometry(node.shape, sizing, node.attributes)}
    if method.coordinates == CROP:
        extrapolation = node.attributes.get("extrapolation_value", 0)
        fields["extrapolation"] = shortest_decimal(extrapolation, "extrapolation_value")
    case = case_with(op="resize", dtype=node.dtype, **fields)

    scaled_axes = zip(case.shape[2:], case.sizing_scale or (), strict=False)
    if any(only_width_follows(method, scale) and n * scale % 1 != 0 for n, scale in scaled_axes):
        raise Unresolved(
            f"with antialias and {method.coordinates}, ONNX takes the filter's width from the scale and the "
            "coordinates from the sizes, which no case can say where n × scale is not whole"
        )
    is_old_linear = node.graph.opset < 11 and method.mode == "linear"
    return Reading(case, certain_shape=bool(sizing.sizes), warnings=(_OLD_LINEAR,) if is_old_linear else ())
