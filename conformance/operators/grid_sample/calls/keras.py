"""keras.ops.image.map_coordinates, on each plane."""

from typing import Any

from conformance.backends.frameworks.keras import Keras
from conformance.backends.frameworks.recipe import Recipe, step
from conformance.hosts.answers import require
from conformance.operators.grid_sample.calls.translating import edge_mode, pixel_positions, placing, spline_order
from conformance.operators.grid_sample.case import BACKWARD_GRID, OWN_FIELDS, GridSampleCase

CONSUMED = OWN_FIELDS


def map_coordinates(t: Any, grid: Any, aligned: bool, position_type: str, channels_last: bool, **arguments: Any) -> Any:
    from keras import ops

    channel_axis = -1 if channels_last else 0
    grids = ops.unstack(ops.cast(grid, position_type))
    images = []
    for number, image in enumerate(ops.unstack(t)):
        planes = ops.unstack(image, axis=channel_axis)
        positions = ops.stack(pixel_positions(grids[number], planes[0].shape, aligned))
        sampled = [ops.image.map_coordinates(plane, positions, **arguments) for plane in planes]
        images.append(ops.stack(sampled, channel_axis))
    return ops.stack(images)


def recipe(framework: Keras, case: GridSampleCase, backward: bool) -> Recipe:
    order = spline_order(case, "map_coordinates has no cubic")
    require(order > 0 or case.direction != BACKWARD_GRID, "TensorFlow gives no gradient for a rounded position")
    mode = edge_mode(case, zeros="constant", repeated="nearest", about_edge="reflect", about_centre="mirror")
    call = step(map_coordinates, **placing(case), channels_last=case.layout == "NHWC", order=order, fill_mode=mode)
    return framework.around(call, case, backward)
