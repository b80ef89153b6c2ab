"""For the libraries that sample at positions in pixels, to which a user turns the grid first."""

from collections.abc import Sequence
from typing import Any

from conformance.hosts.answers import require
from conformance.operators.grid_sample.case import GridSampleCase


def pixel_positions(grid: Any, extents: Sequence[int], aligned: bool) -> list[Any]:
    """An array for each axis of the input, in that order. It takes the arrays of any framework."""
    positions = []
    for axis, n in enumerate(extents):
        pixels_per_unit = (n - 1) / 2 if aligned else n / 2
        positions.append(grid[..., -1 - axis] * pixels_per_unit + (n - 1) / 2)
    return positions


def placing(case: GridSampleCase) -> dict[str, Any]:
    """The arguments by which a call finds its positions. Sixteen bits would not hold them."""
    require(len(case.size) == len(case.shape) - 2, "a grid of another rank cannot be turned into pixels")
    position_type = "float64" if case.dtype == "float64" else "float32"
    return {"aligned": case.coordinates == "align_corners", "position_type": position_type}


def edge_mode(case: GridSampleCase, *, zeros: str, repeated: str, about_edge: str, about_centre: str) -> str:
    """Of a library's four names. A reflection is about the last pixel's edge or, with aligned corners, its centre."""
    reflection = about_centre if case.coordinates == "align_corners" else about_edge
    return {"zeros": zeros, "border": repeated, "reflection": reflection}[case.padding]


def spline_order(case: GridSampleCase, without_cubic: str) -> int:
    require(case.mode != "cubic", without_cubic)
    return 0 if case.mode == "nearest" else 1
