"""skimage.transform.warp with an array of coordinates, on each channel."""

from typing import Any

import numpy as np

from conformance.backends.frameworks.recipe import Recipe, step
from conformance.backends.frameworks.skimage import ScikitImage
from conformance.operators.grid_sample.calls.translating import edge_mode, pixel_positions, placing, spline_order
from conformance.operators.grid_sample.case import OWN_FIELDS, GridSampleCase

CONSUMED = OWN_FIELDS


def warp(images: np.ndarray, grid: np.ndarray, aligned: bool, position_type: str, **arguments: Any) -> list[Any]:
    import skimage.transform

    positions = np.stack(pixel_positions(grid.astype(position_type), images.shape[1:-1], aligned), 1)
    warped = []
    for number, image in enumerate(images):
        planes = [
            skimage.transform.warp(plane, positions[number], clip=False, preserve_range=True, **arguments)
            for plane in np.moveaxis(image, -1, 0)
        ]
        warped.append(np.stack(planes, -1))
    return warped


def recipe(framework: ScikitImage, case: GridSampleCase, backward: bool) -> Recipe:
    order = spline_order(case, "at given coordinates, its cubic is SciPy's spline")
    mode = edge_mode(case, zeros="constant", repeated="edge", about_edge="symmetric", about_centre="reflect")
    return framework.around(step(warp, **placing(case), order=order, mode=mode), case, backward)
