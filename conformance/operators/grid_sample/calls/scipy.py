"""scipy.ndimage.map_coordinates."""

from typing import Any

import numpy as np

from conformance.backends.frameworks.recipe import Recipe, step
from conformance.backends.frameworks.scipy import SciPy
from conformance.operators.grid_sample.calls.translating import edge_mode, pixel_positions, placing, spline_order
from conformance.operators.grid_sample.case import OWN_FIELDS, GridSampleCase

CONSUMED = OWN_FIELDS


def map_coordinates(
    planes: list[Any], grid: np.ndarray, aligned: bool, position_type: str, **arguments: Any
) -> list[Any]:
    import scipy.ndimage

    positions = np.stack(pixel_positions(grid.astype(position_type), planes[0].shape, aligned), 1)
    channels = len(planes) // len(grid)
    return [
        scipy.ndimage.map_coordinates(plane, positions[number // channels], **arguments)
        for number, plane in enumerate(planes)
    ]


def recipe(framework: SciPy, case: GridSampleCase, backward: bool) -> Recipe:
    order = spline_order(case, "its cubic is a spline")
    # Its 'constant' is documented not to interpolate beyond an edge.
    mode = edge_mode(case, zeros="grid-constant", repeated="nearest", about_edge="reflect", about_centre="mirror")
    return framework.around(step(map_coordinates, **placing(case), order=order, mode=mode), case, backward)
