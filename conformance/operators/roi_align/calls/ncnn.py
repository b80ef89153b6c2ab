"""ncnn's ROIAlign layer, which takes one image and one box."""

from collections.abc import Callable
from typing import Any

import numpy as np

from conformance.backends.frameworks.ncnn import Ncnn, run
from conformance.backends.frameworks.recipe import Recipe, step
from conformance.hosts.answers import require
from conformance.operators.roi_align.boxes import MISSING_IMAGE
from conformance.operators.roi_align.case import OWN_FIELDS, RoiAlignCase

CONSUMED = OWN_FIELDS
_AS_IN_DETECTRON2 = 1  # the default version, 0, cuts each bin to the image before it places the samples


def roi_align(**parameters: float) -> tuple[str, dict[int, float]]:
    names = ["pooled_width", "pooled_height", "spatial_scale", "sampling_ratio", "aligned", "version"]
    return "ROIAlign", {names.index(name): value for name, value in parameters.items()}


def run_on_each_box(call: Callable[[], Any], inputs: dict[str, np.ndarray], **options: Any) -> Any:
    pooled = []
    for number, image in enumerate(inputs["batch_indices"]):
        y = run(call, {"x": inputs["x"][image, None], "roi": inputs["rois"][number, None]}, **options)
        if not isinstance(y, np.ndarray):  # it has a negative extent
            return y
        pooled.append(y)
    return np.concatenate(pooled)


def recipe(framework: Ncnn, case: RoiAlignCase, backward: bool) -> Recipe:
    require(case.pooling == "avg", "its ROIAlign only averages")
    require(case.boxes != MISSING_IMAGE, "the layer is handed a box's image, and not its number")
    framework.require_float32_on_the_cpu(case)
    height, width = case.size
    call = step(
        roi_align,
        pooled_width=width,
        pooled_height=height,
        spatial_scale=case.spatial_scale,
        sampling_ratio=case.sampling_ratio,
        aligned=int(case.coordinates == "half_pixel"),
        version=_AS_IN_DETECTRON2,
    )
    on_one_box = framework.around(call, case, backward, on_images=True).runner
    return Recipe(call, step(run_on_each_box, **on_one_box.arguments))
