"""torchvision.ops.roi_align."""

from typing import Any

from conformance.backends.frameworks.recipe import Recipe, step
from conformance.backends.frameworks.torchvision import Torchvision
from conformance.hosts.answers import require
from conformance.operators.roi_align.case import OWN_FIELDS, RoiAlignCase

CONSUMED = OWN_FIELDS


def roi_align(t: Any, rois: Any, batch_indices: Any, **arguments: Any) -> Any:
    import torch
    import torchvision

    boxes = torch.cat([batch_indices[:, None].to(rois.dtype), rois], 1)
    return torchvision.ops.roi_align(t, boxes, **arguments)


def recipe(framework: Torchvision, case: RoiAlignCase, backward: bool) -> Recipe:
    require(not framework.variant, "it has one roi_align, which is not among the transforms")
    require(case.pooling == "avg", "its roi_align only averages")
    call = step(
        roi_align,
        output_size=list(case.size),
        spatial_scale=case.spatial_scale,
        sampling_ratio=case.sampling_ratio or -1,
        aligned=case.coordinates == "half_pixel",
    )
    return framework.around(call, case, backward)
