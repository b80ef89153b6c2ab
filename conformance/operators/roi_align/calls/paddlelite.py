"""Paddle-Lite's roi_align, with the attributes that Paddle exports."""

from typing import Any

import numpy as np

from conformance.backends.frameworks.paddlelite import PaddleLite
from conformance.backends.frameworks.recipe import Recipe, step
from conformance.hosts.answers import require
from conformance.operators.roi_align.calls.paddle import arguments_of
from conformance.operators.roi_align.case import OWN_FIELDS, RoiAlignCase

CONSUMED = OWN_FIELDS


def roi_align(x: np.ndarray, rois: np.ndarray, batch_indices: np.ndarray, **attributes: Any) -> Any:
    boxes_per_image = np.bincount(batch_indices, minlength=len(x)).astype(np.int32)
    return "roi_align", attributes, {"X": [x], "ROIs": [rois], "RoisNum": [boxes_per_image]}, ["Out"]


def recipe(framework: PaddleLite, case: RoiAlignCase, backward: bool) -> Recipe:
    require(case.dtype == "float32", "its kernel is registered for float32 only")
    height, width = case.size
    call = step(roi_align, pooled_height=height, pooled_width=width, **arguments_of(case))
    # The host's kernel is the one that every CPU uses.
    return framework.around(call, case, backward, kernel_target="Host")
