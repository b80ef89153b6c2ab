"""cv2.resize."""

from typing import Any

import numpy as np

from conformance.backends.frameworks.opencv import OpenCv
from conformance.backends.frameworks.recipe import Recipe, step
from conformance.hosts.answers import require
from conformance.operators.resize.calls.translating import METHOD_AND_SIZING, look_up, require_images
from conformance.operators.resize.case import ResizeCase, fractional
from reference.operators.resize import Method

CONSUMED = METHOD_AND_SIZING
PORTED_INPUT = "each image is height × width × channels"
CALLS = {
    Method("nearest", "asymmetric", "floor"): "INTER_NEAREST",
    Method("nearest", "half_pixel", "round_prefer_ceil"): "INTER_NEAREST_EXACT",
    Method("linear"): "INTER_LINEAR",
    Method("cubic"): "INTER_CUBIC",
    Method("area"): "INTER_AREA",
    Method("lanczos4"): "INTER_LANCZOS4",
}

EXACT_CALLS = {Method("linear"): "INTER_LINEAR_EXACT"}


def resize(images: np.ndarray, interpolation: str, **arguments: Any) -> list[Any]:
    import cv2

    return [cv2.resize(image, interpolation=getattr(cv2, interpolation), **arguments) for image in images]


def _sizing(case: ResizeCase) -> dict[str, Any]:
    """fx and fy both give the size and drive the coordinates, so they serve where they do both as the case does."""
    scale = case.scale
    if case.invalid:
        by_scale = case.size is None
    elif fractional(case):
        rounded = tuple(round(n * factor) for n, factor in zip(case.shape[2:], scale or (), strict=True))
        require(rounded == case.size, "it rounds n × scale to the nearest size")
        by_scale = True
    else:
        scale = tuple(m / n for n, m in zip(case.shape[2:], case.size, strict=True))
        by_scale = scale == tuple(map(float, case.sizing_scale or ()))
    if by_scale and scale:
        return {"dsize": None, "fx": scale[1], "fy": scale[0]}
    return {"dsize": case.size[::-1]}


def recipe(framework: OpenCv, case: ResizeCase, backward: bool) -> Recipe:
    require_images(case, backward)
    interpolation = look_up(EXACT_CALLS if framework.variant else CALLS, case)
    return framework.around(step(resize, interpolation=interpolation, **_sizing(case)), case)
