"""OpenVINO's ROIAlign-9."""

from typing import Any

from conformance.backends.frameworks.openvino import OpenVino
from conformance.backends.frameworks.recipe import Recipe, step
from conformance.hosts.answers import require
from conformance.operators.roi_align.case import OWN_FIELDS, RoiAlignCase

CONSUMED = OWN_FIELDS
# Its own half_pixel adds a half before it scales a corner, and is neither of ONNX's.
ALIGNED_MODES = {"half_pixel": "half_pixel_for_nn", "output_half_pixel": "asymmetric"}


def roi_align(t: Any, rois: Any, batch_indices: Any, **attributes: Any) -> Any:
    import openvino.opset11 as ops

    return ops.roi_align(t, rois, batch_indices, **attributes)


def recipe(framework: OpenVino, case: RoiAlignCase, backward: bool) -> Recipe:
    require(not framework.variant, "this variant makes linear resizes only")
    require(case.layout == "NCHW", "ROIAlign-9 takes its channels first")
    height, width = case.size
    call = step(
        roi_align,
        pooled_h=height,
        pooled_w=width,
        sampling_ratio=case.sampling_ratio,
        spatial_scale=case.spatial_scale,
        mode=case.pooling,
        aligned_mode=ALIGNED_MODES[case.coordinates],
    )
    return framework.around(call, case, backward)
