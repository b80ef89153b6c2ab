"""jax.image.resize and jax.image.scale_and_translate."""

from fractions import Fraction
from typing import Any

import numpy as np

from conformance.backends.frameworks.jax import Jax
from conformance.backends.frameworks.recipe import Recipe, Step, step
from conformance.hosts.answers import require
from conformance.operators.resize.calls.translating import (
    CHANNELS_FIRST,
    METHOD_AND_SIZING,
    MOST_DENSE_WEIGHTS,
    look_up,
    same_methods,
    size_only,
    spatial_axes,
)
from conformance.operators.resize.case import ResizeCase, axes_of, extent_pairs, fractional
from reference.compute.axes import Axis
from reference.names import INTEGERS, shape_in_layout
from reference.operators.resize import BOX_MODES, CROP, HALF, Method

CONSUMED = METHOD_AND_SIZING
PORTED_INPUT = CHANNELS_FIRST
CALLS: dict[Method, dict[str, Any]] = {
    Method("nearest", "half_pixel", "round_prefer_ceil"): {"method": "nearest"},
    Method("linear"): {"method": "linear", "antialias": False},
    Method("linear", exclude_outside=True, antialias=True): {"method": "linear", "antialias": True},
    Method("cubic"): {"method": "cubic-pytorch", "antialias": False},
    **{
        Method(mode, cubic_a=a, exclude_outside=True, antialias=antialias): {
            "method": mode,
            "antialias": antialias,
        }
        for mode, a in (("cubic", -0.5), ("lanczos3", -0.75), ("lanczos5", -0.75))
        for antialias in (False, True)
    },
    Method("area"): {"method": "area"},
}

# What `scale_and_translate` reaches with a scale and a translation for each axis.
_CONVENTIONS = ("half_pixel", "pytorch_half_pixel", "half_pixel_symmetric", "asymmetric", "align_corners")

_TRANSLATED_CALLS = {
    method._replace(coordinates=coordinates): call
    for method, call in CALLS.items()
    if method.mode not in ("nearest", "area")
    for coordinates in _CONVENTIONS
}

_EDGE_MARGIN = Fraction(1, 2**20)  # of the extent: float32 could move a sample this near the edge across it


def resize(t: Any, **arguments: Any) -> Any:
    import jax

    return jax.image.resize(t, **arguments)


def scale_and_translate(t: Any, scale: list[float], translation: list[float], **arguments: Any) -> Any:
    import jax

    # Compiled as a whole, as `resize` compiles itself. Step by step, a new shape takes seconds.
    return jax.jit(jax.image.scale_and_translate, static_argnames=("shape", "spatial_dims", "method", "antialias"))(
        t, scale=np.array(scale), translation=np.array(translation), **arguments
    )


def _needs_translation(case: ResizeCase) -> bool:
    """Whether the case is for `scale_and_translate`, since `resize` takes only half-pixel coordinates and a size."""
    if case.invalid or case.mode in ("nearest", *BOX_MODES) or case.coordinates == CROP:
        return False
    return fractional(case) or not any(method in CALLS for method in same_methods(case))


def _scale_and_translation(axis: Axis) -> tuple[float, float]:
    """JAX samples output i at (i + 1/2 - translation) / scale - 1/2, and antialiases over 1 / scale inputs."""
    # One output has no spacing of its own, so there the scale only sets the filter's width.
    spacing = axis.spacing if axis.m > 1 else Fraction(axis.stretch)
    require(spacing > 0, "aligning the corners of a single input would take an infinite scale")
    require(
        not axis.method.antialias or max(float(spacing), 1.0) == axis.stretch,
        "with aligned corners its antialiasing filter is (n - 1) / (m - 1) inputs wide, and the case's is n / m",
    )
    room = axis.n - HALF - axis.coordinate(axis.m - 1)
    exactly_on_edge = room == 0 and spacing == HALF  # a doubling, which rounds nothing
    require(
        room > axis.n * _EDGE_MARGIN or exactly_on_edge,
        "JAX documents zero for a sample beyond the last pixel's edge, where the case repeats that pixel",
    )
    return float(1 / spacing), float(HALF - (axis.coordinate(0) + HALF) / spacing)


def _call(case: ResizeCase) -> Step:
    if not _needs_translation(case):
        shape = shape_in_layout((*case.shape[:2], *size_only(case)), case.layout)
        return step(resize, shape=shape, **look_up(CALLS, case))
    options = look_up(_TRANSLATED_CALLS, case)
    scale, translation = zip(*map(_scale_and_translation, axes_of(case)), strict=True)
    return step(
        scale_and_translate,
        scale=list(scale),
        translation=list(translation),
        shape=shape_in_layout(case.output_shape, case.layout),
        spatial_dims=tuple(spatial_axes(case)),
        **options,
    )


def recipe(framework: Jax, case: ResizeCase, backward: bool) -> Recipe:
    require(3 <= len(case.shape) <= 5, "no rank is illegal in JAX")
    call = _call(case)
    weighs = case.mode != "nearest"
    weights = max((n * m for n, m in extent_pairs(case)), default=0)
    require(not weighs or weights <= MOST_DENSE_WEIGHTS, "its matrix of weights would take gigabytes")
    return framework.around(call, case, backward, promotes=weighs and case.dtype in INTEGERS)
