"""jax.scipy.ndimage.map_coordinates, mapped over the images and the channels."""

from typing import Any

from conformance.backends.frameworks.jax import Jax
from conformance.backends.frameworks.recipe import Recipe, step
from conformance.operators.grid_sample.calls.translating import edge_mode, pixel_positions, placing, spline_order
from conformance.operators.grid_sample.case import OWN_FIELDS, GridSampleCase

CONSUMED = OWN_FIELDS


def map_coordinates(t: Any, grid: Any, aligned: bool, position_type: str, channels_last: bool, **arguments: Any) -> Any:
    import jax
    import jax.scipy.ndimage

    def of_plane(plane: Any, points: Any) -> Any:
        positions = pixel_positions(points.astype(position_type), plane.shape, aligned)
        return jax.scipy.ndimage.map_coordinates(plane, positions, **arguments)

    channel_axis = -1 if channels_last else 0
    of_image = jax.vmap(of_plane, in_axes=(channel_axis, None), out_axes=channel_axis)
    return jax.vmap(of_image)(t, grid)


def recipe(framework: Jax, case: GridSampleCase, backward: bool) -> Recipe:
    order = spline_order(case, "map_coordinates has no cubic")
    mode = edge_mode(case, zeros="constant", repeated="nearest", about_edge="reflect", about_centre="mirror")
    call = step(map_coordinates, **placing(case), channels_last=case.layout == "NHWC", order=order, mode=mode)
    return framework.around(call, case, backward)
