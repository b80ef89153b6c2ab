"""ONNX's RoiAlign node."""

from typing import Any

from conformance.backends.frameworks.onnxruntime import ReadsOnnx
from conformance.backends.frameworks.recipe import Recipe, step
from conformance.hosts.answers import require
from conformance.operators.roi_align.case import OWN_FIELDS, RoiAlignCase

CONSUMED = OWN_FIELDS
OPSET_OF_CONVENTIONS, _OPSET_OF_BFLOAT16 = 16, 22  # opset 10 has the node too, and names no convention


def roi_align(**attributes: Any) -> tuple[Any, dict[str, Any]]:
    from onnx import helper

    node = helper.make_node("RoiAlign", ["x", "rois", "batch_indices"], ["y"], **attributes)
    return node, {}


def recipe(framework: ReadsOnnx, case: RoiAlignCase, backward: bool) -> Recipe:
    require(not backward, "no gradient")
    require(case.layout == "NCHW", "ONNX RoiAlign takes its channels first")
    height, width = case.size
    call = step(
        roi_align,
        mode=case.pooling,
        output_height=height,
        output_width=width,
        sampling_ratio=case.sampling_ratio,
        spatial_scale=case.spatial_scale,
        coordinate_transformation_mode=case.coordinates,
    )
    opset = _OPSET_OF_BFLOAT16 if case.dtype == "bfloat16" else OPSET_OF_CONVENTIONS
    return framework.around(call, case, backward, opset)
