"""torchvision.ops.roi_align."""

from typing import Any

from conformance.backends.frameworks.recipe import Recipe, step
from conformance.backends.frameworks.torchvision import Torchvision
from conformance.cases.fields import VIEW
from conformance.hosts.answers import require
from conformance.operators.roi_align.case import OWN_FIELDS, RoiAlignCase

CONSUMED = OWN_FIELDS | {VIEW.name}
_MOST_IMAGES = {"float16": 2**11 + 1, "bfloat16": 2**8 + 1}  # whose numbers the type holds


def roi_align(t: Any, rois: Any, batch_indices: Any, **arguments: Any) -> Any:
    import torch
    import torchvision.ops

    boxes = torch.cat([batch_indices[:, None].to(rois.dtype), rois], 1)
    return torchvision.ops.roi_align(t, boxes, **arguments)


def recipe(framework: Torchvision, case: RoiAlignCase, backward: bool) -> Recipe:
    require(not framework.variant, "it has one roi_align, which is not among the transforms")
    require(case.pooling == "avg", "its roi_align only averages")
    most_images = _MOST_IMAGES.get(case.dtype, case.shape[0])
    require(case.shape[0] <= most_images, f"a box holds its image's number, and {case.dtype} would round that")
    call = step(
        roi_align,
        output_size=list(case.size),
        spatial_scale=case.spatial_scale,
        sampling_ratio=case.sampling_ratio or -1,
        aligned=case.coordinates == "half_pixel",
    )
    return framework.around(call, case, backward)
