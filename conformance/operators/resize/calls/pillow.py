"""Pillow's Image.resize."""

from typing import Any

from conformance.backends.frameworks.pillow import Pillow
from conformance.backends.frameworks.recipe import Recipe, step
from conformance.cases.model import changed
from conformance.hosts.answers import require
from conformance.operators.resize.calls.translating import METHOD_AND_SIZING, look_up, require_images, size_only
from conformance.operators.resize.case import ResizeCase, axes_of, fractional
from reference.operators.resize import HALF, OLD_HALF_PIXEL, Method

CONSUMED = METHOD_AND_SIZING
PORTED_INPUT = "each image is a PIL image; the check uses one float32 plane"
CALLS = {
    Method("nearest", "half_pixel", "round_prefer_ceil"): "NEAREST",
    Method("linear", exclude_outside=True, antialias=True): "BILINEAR",
    Method("cubic", cubic_a=-0.5, exclude_outside=True, antialias=True): "BICUBIC",
    Method("lanczos3", exclude_outside=True, antialias=True): "LANCZOS",
    **{
        Method(mode, exclude_outside=True, antialias=True): mode.upper()
        for mode in ("box", "hamming", "mks2013", "mks2021")
    },
}

# A `box` in the middle of the image gives the symmetric coordinates.
_BOX_CALLS = CALLS | {method._replace(coordinates="half_pixel_symmetric"): flag for method, flag in CALLS.items()}

# The modes of 8-bit images, by their channels. Except for nearest, Pillow converts LA and RGBA to La and RGBa, which
# multiplies the colours by alpha, and divides again afterwards. The resize between the two is what a case means.
_NEAREST_MODES = {2: "LA", 3: "RGB", 4: "RGBA"}

_FILTER_MODES = {2: "La", 3: "RGB", 4: "RGBa"}


def resize(images: list[Any], resample: str, **arguments: Any) -> list[Any]:
    from PIL import Image

    return [image.resize(resample=getattr(Image.Resampling, resample), **arguments) for image in images]


def _box(case: ResizeCase) -> tuple[float, ...]:
    """The part of the image that the outputs cover: left, top, right, bottom. The filter reads beyond it."""
    if case.coordinates == OLD_HALF_PIXEL:  # its coordinates lie half a pixel on, which its rounding takes back
        case = changed(case, coordinates="half_pixel")
    starts, ends = [], []
    for axis in reversed(axes_of(case)):
        starts.append(axis.coordinate(0) + HALF - axis.spacing / 2)
        ends.append(starts[-1] + axis.m * axis.spacing)
        require(starts[-1] >= 0 and ends[-1] <= axis.n, "its box must lie inside the image")
    return tuple(map(float, (*starts, *ends)))


def recipe(framework: Pillow, case: ResizeCase, backward: bool) -> Recipe:
    require_images(case, backward)
    resample = look_up(_BOX_CALLS, case)
    require(case.dtype in ("float32", "uint8", "uint16"), "its images hold float32, uint8 or uint16")
    if fractional(case):
        call = step(resize, resample=resample, size=case.size[::-1], box=_box(case))
    else:
        call = step(resize, resample=resample, size=tuple(size_only(case)[::-1]))
    return framework.around(call, case, _NEAREST_MODES if case.mode == "nearest" else _FILTER_MODES)
