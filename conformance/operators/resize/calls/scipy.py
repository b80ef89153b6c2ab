"""scipy.ndimage.zoom."""

from typing import Any

from conformance.backends.frameworks.recipe import Recipe, step
from conformance.backends.frameworks.scipy import SciPy
from conformance.hosts.answers import require
from conformance.operators.resize.calls.translating import WITH_EDGES, look_up, size_only
from conformance.operators.resize.case import ResizeCase
from reference.operators.resize import Method

CONSUMED = WITH_EDGES
PORTED_INPUT = "each plane is one channel of an image"
FILTER_ORDERS = {"linear": 1, "spline2": 2, "spline3": 3, "spline4": 4, "spline5": 5}
_MODES = {
    "repeat": "nearest",
    "reflect": "mirror",
    "symmetric": "reflect",
    "wrap": "grid-wrap",
    "zeros": "grid-constant",
}
CALLS: dict[Method, dict[str, Any]] = {
    Method("nearest", "half_pixel", "round_prefer_ceil"): {"order": 0, "mode": "nearest", "grid_mode": True},
    **{
        Method(mode, coordinates, edges=edges): {"order": order, "mode": _MODES[edges], "grid_mode": grid_mode}
        for mode, order in FILTER_ORDERS.items()
        for coordinates, grid_mode in (("half_pixel", True), ("align_corners", False))
        for edges in _MODES
    },
    # What its defaults mean. No output lies outside, and a spline is fitted to the reflected input.
    Method("nearest", "align_corners", "round_prefer_ceil"): {"order": 0},
    Method("linear", "align_corners"): {"order": 1},
    **{
        Method(mode, "align_corners", edges="reflect"): {"order": order}
        for mode, order in FILTER_ORDERS.items()
        if order > 1
    },
}


def zoom(planes: list[Any], **arguments: Any) -> list[Any]:
    import scipy.ndimage

    return [scipy.ndimage.zoom(plane, **arguments) for plane in planes]


def recipe(framework: SciPy, case: ResizeCase, backward: bool) -> Recipe:
    options = look_up(CALLS, case)
    require(3 <= len(case.shape) <= 5 and min(case.shape) > 0, "no rank is illegal in SciPy, nor an empty input")
    size = size_only(case)
    require(len(size) == len(case.shape) - 2, "its factors are worked out from the size, one for each axis")
    # It rounds n × zoom to the nearest size, and takes the coordinates from the sizes.
    factors = tuple(m / n for n, m in zip(case.shape[2:], size, strict=True))
    return framework.around(step(zoom, zoom=factors, **options), case, backward)
