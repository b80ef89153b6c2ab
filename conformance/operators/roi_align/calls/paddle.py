"""paddle.vision.ops.roi_align."""

from typing import Any

import numpy as np

from conformance.backends.frameworks.paddle import Paddle
from conformance.backends.frameworks.recipe import Recipe, step
from conformance.hosts.answers import require
from conformance.operators.roi_align.case import OWN_FIELDS, RoiAlignCase
from conformance.operators.roi_align.oracle import boxes_of

CONSUMED = OWN_FIELDS


def roi_align(t: Any, rois: Any, batch_indices: Any, output_size: list[int], **arguments: Any) -> Any:
    import paddle

    boxes_num = paddle.bincount(batch_indices, minlength=t.shape[0]).astype("int32")
    return paddle.vision.ops.roi_align(t, rois, boxes_num, tuple(output_size), **arguments)


def arguments_of(case: RoiAlignCase) -> dict[str, Any]:
    """They are also attributes of the operator that Paddle exports."""
    require(case.pooling == "avg", "its roi_align only averages")
    require(case.layout == "NCHW", "its roi_align takes channels first only")
    _, batch_indices = boxes_of(case)
    is_grouped = bool((np.diff(batch_indices) >= 0).all())
    # An illegal call has no output, so the order of its boxes means nothing.
    require(
        is_grouped or case.invalid, "it takes a count of boxes for each image, so they must be in the images' order"
    )
    return {
        "spatial_scale": case.spatial_scale,
        "sampling_ratio": case.sampling_ratio or -1,
        "aligned": case.coordinates == "half_pixel",
    }


def recipe(framework: Paddle, case: RoiAlignCase, backward: bool) -> Recipe:
    return framework.around(step(roi_align, output_size=list(case.size), **arguments_of(case)), case, backward)
