"""cv2.remap."""

from typing import Any

import numpy as np

from conformance.backends.frameworks.opencv import OpenCv
from conformance.backends.frameworks.recipe import Recipe, step
from conformance.hosts.answers import require
from conformance.operators.grid_sample.calls.translating import edge_mode, pixel_positions, placing
from conformance.operators.grid_sample.case import OWN_FIELDS, GridSampleCase

CONSUMED = OWN_FIELDS
_INTERPOLATIONS = {"nearest": "INTER_NEAREST", "linear": "INTER_LINEAR", "cubic": "INTER_CUBIC"}
_EXTENT_LIMIT = 32767
_MOST_CUBIC_CHANNELS = 4


def remap(
    images: np.ndarray, grid: np.ndarray, aligned: bool, position_type: str, interpolation: str, border: str
) -> list[Any]:
    import cv2

    rows, columns = pixel_positions(grid.astype(position_type), images.shape[1:3], aligned)
    options = {"interpolation": getattr(cv2, interpolation), "borderMode": getattr(cv2, border)}
    return [cv2.remap(image, columns[number], rows[number], **options) for number, image in enumerate(images)]


def recipe(framework: OpenCv, case: GridSampleCase, backward: bool) -> Recipe:
    require(not backward, "no gradient")
    require(not framework.variant, "remap has no INTER_LINEAR_EXACT")
    require(len(case.shape) == 4, "remap takes two spatial axes")
    require(case.dtype != "float64", "its maps hold positions in float32 only")
    require(max(*case.shape[2:], *case.size) < _EXTENT_LIMIT, f"remap takes extents below {_EXTENT_LIMIT:,}")
    has_kernel = case.mode != "cubic" or case.shape[1] <= _MOST_CUBIC_CHANNELS
    require(has_kernel, f"its cubic takes at most {_MOST_CUBIC_CHANNELS} channels")
    border = edge_mode(
        case,
        zeros="BORDER_CONSTANT",
        repeated="BORDER_REPLICATE",
        about_edge="BORDER_REFLECT",
        about_centre="BORDER_REFLECT_101",
    )
    return framework.around(step(remap, **placing(case), interpolation=_INTERPOLATIONS[case.mode], border=border), case)
