"""ncnn's Interp layer."""

import math
from typing import Any

from conformance.backends.frameworks.ncnn import Ncnn
from conformance.backends.frameworks.recipe import Recipe, step
from conformance.hosts.answers import require
from conformance.operators.resize.calls.translating import CHANNELS_FIRST, METHOD_AND_SIZING, look_up, size_or_scale
from conformance.operators.resize.case import ResizeCase, extent_pairs, fractional
from reference.operators.resize import Method

CONSUMED = METHOD_AND_SIZING
PORTED_INPUT = CHANNELS_FIRST

_NEAREST, _BILINEAR, _BICUBIC = 1, 2, 3
CALLS: dict[Method, dict[str, int]] = {
    Method("nearest", "asymmetric", "floor"): {"resize_type": _NEAREST},
    Method("linear"): {"resize_type": _BILINEAR},
    Method("linear", "align_corners"): {"resize_type": _BILINEAR, "align_corner": 1},
    Method("cubic"): {"resize_type": _BICUBIC},
    Method("cubic", "align_corners"): {"resize_type": _BICUBIC, "align_corner": 1},
}


def interp(**parameters: float) -> tuple[str, dict[int, float]]:
    numbers = {
        "resize_type": 0,
        "height_scale": 1,
        "width_scale": 2,
        "output_height": 3,
        "output_width": 4,
        "align_corner": 6,
    }
    return "Interp", {numbers[name]: value for name, value in parameters.items()}


def _sizing(case: ResizeCase) -> dict[str, Any]:
    """With one spatial axis the channels are the rows of a matrix, whose height the layer leaves alone."""
    size, scale = size_or_scale(case)
    spatial_rank = len(case.shape) - 2
    require(spatial_rank in (1, 2), "it resizes one or two spatial axes")
    require(len(size or scale or ()) == spatial_rank, "it takes one size or scale for each spatial axis")
    if scale is not None:
        require(all(map(math.isfinite, scale)), "its parameter text has only finite numbers")
        height_scale, width_scale = [1.0, *scale][-2:]
        return {"height_scale": height_scale, "width_scale": width_scale}
    assert size is not None
    require(0 not in size, "a size of 0 means that none is given")
    height, width = [1, *size][-2:]
    return {"output_height": height, "output_width": width}


def _is_a_copy(case: ResizeCase) -> bool:
    """A fractional scale that keeps the extents still moves the samples, unless there is only one pixel to read."""
    if case.invalid or any(n != m for n, m in extent_pairs(case)):
        return False
    return not fractional(case) or max(case.size) == 1


def recipe(framework: Ncnn, case: ResizeCase, backward: bool) -> Recipe:
    call = step(interp, **look_up(CALLS, case), **_sizing(case))
    require(not (framework.on_vulkan and _is_a_copy(case)), "the layer hands its input on, and runs no shader")
    return framework.around(call, case, backward, on_images=True)
