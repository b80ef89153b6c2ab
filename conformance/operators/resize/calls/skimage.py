"""skimage.transform.resize and resize_local_mean."""

from typing import Any

import numpy as np

from conformance.backends.frameworks.recipe import Recipe, Step, step
from conformance.backends.frameworks.skimage import ScikitImage
from conformance.hosts.answers import require
from conformance.operators.resize.calls.scipy import FILTER_ORDERS
from conformance.operators.resize.calls.translating import MOST_DENSE_WEIGHTS, WITH_EDGES, look_up, size_only
from conformance.operators.resize.case import ResizeCase, extent_pairs
from reference.operators.resize import Method

CONSUMED = WITH_EDGES | {"blur"}
PORTED_INPUT = "each image has its channels last; for integers, the result of a filter is in floats"
_MODES = {"repeat": "edge", "reflect": "reflect", "symmetric": "symmetric", "wrap": "wrap", "zeros": "constant"}


def resize(images: np.ndarray, **arguments: Any) -> list[Any]:
    import skimage.transform

    return [skimage.transform.resize(image, clip=False, preserve_range=True, **arguments) for image in images]


def resize_local_mean(images: np.ndarray, **arguments: Any) -> list[Any]:
    import skimage.transform

    return [skimage.transform.resize_local_mean(image, preserve_range=True, **arguments) for image in images]


CALLS: dict[Method, Step] = {
    Method("nearest", "half_pixel", "round_prefer_ceil"): step(resize, order=0, anti_aliasing=False),
    Method("area"): step(resize_local_mean),
    **{
        Method(mode, edges=edges, blur=blur): step(resize, order=order, mode=_MODES[edges], anti_aliasing=blur)
        for mode, order in FILTER_ORDERS.items()
        for edges in _MODES
        for blur in (False, True)
    },
    # A box that is one pixel wide picks the nearest of the blurred pixels.
    **{
        Method("box", edges=edges, blur=True): step(resize, order=0, mode=_MODES[edges], anti_aliasing=True)
        for edges in _MODES
    },
}


def recipe(framework: ScikitImage, case: ResizeCase, backward: bool) -> Recipe:
    function, options = look_up(CALLS, case)
    size = size_only(case)
    require(3 <= len(case.shape) <= 5 and len(size) == len(case.shape) - 2, "no rank is illegal in scikit-image")
    weights = max(n * m for n, m in extent_pairs(case))
    require(case.mode != "area" or weights <= MOST_DENSE_WEIGHTS, "its matrix of weights would take gigabytes")
    return framework.around(step(function, output_shape=tuple(size), **options), case, backward)
