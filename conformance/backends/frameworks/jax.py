"""jax.image.resize, jax.image.scale_and_translate and jax.numpy.reshape."""

from fractions import Fraction
from typing import Any

from conformance.backends.base import require
from conformance.backends.frameworks.recipe import (
    Framework,
    Recipe,
    fractional,
    look_up,
    plain_target,
    same_methods,
    size_only,
    stored,
)
from conformance.cases.model import Case, axes_of
from reference.axes import HALF, Axis
from reference.names import BOX_MODES, CROP, FLOATS, INTEGERS, Method, shape_in_layout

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
# Compiled as a whole, as `resize` compiles itself. Step by step, a new shape takes seconds.
_TRANSLATE = "jax.jit(jax.image.scale_and_translate, static_argnames=('shape', 'spatial_dims', 'method', 'antialias'))"
_MOST_WEIGHTS = 2**26  # it builds a dense n×m matrix of them for each axis
_EDGE_MARGIN = Fraction(1, 2**20)  # of the extent: float32 could move a sample this near the edge across it


def _needs_translation(case: Case) -> bool:
    """Whether the case is for `scale_and_translate`, since `resize` takes only half-pixel coordinates and a size."""
    if case.invalid or case.mode in ("nearest", *BOX_MODES) or case.coordinates == CROP:
        return False
    return fractional(case) or not any(method in CALLS for method in same_methods(case))


def _scale_and_translation(axis: Axis) -> tuple[float, float]:
    """JAX samples output i at (i + 1/2 - translation) / scale - 1/2, and antialiases over 1 / scale inputs."""
    # One output has no spacing of its own, so there the scale only sets the filter's width.
    step = Fraction(axis.step, axis.unit) if axis.m > 1 else Fraction(axis.stretch)
    require(step > 0, "aligning the corners of a single input would take an infinite scale")
    require(
        not axis.method.antialias or max(float(step), 1.0) == axis.stretch,
        "with aligned corners its antialiasing filter is (n - 1) / (m - 1) inputs wide, and the case's is n / m",
    )
    room = axis.n - HALF - axis.coordinate(axis.m - 1)
    exactly_on_edge = room == 0 and step == HALF  # a doubling, which rounds nothing
    require(
        room > axis.n * _EDGE_MARGIN or exactly_on_edge,
        "JAX documents zero for a sample beyond the last pixel's edge, where the case repeats that pixel",
    )
    return float(1 / step), float(HALF - (axis.coordinate(0) + HALF) / step)


class Jax(Framework):
    name = "jax"
    modules = ("jax",)
    budget = 600

    def imports(self) -> str:
        return "import jax"

    def describe(self, names: dict[str, Any]) -> tuple[str, str]:
        platform, index = self._placement()
        try:
            return names["jax"].__version__, names["jax"].devices(platform)[index].device_kind
        except (RuntimeError, IndexError) as error:
            raise self.missing_device(error) from None

    def _placement(self) -> tuple[str, int]:
        platform, _, index = (self.device or "cpu").lower().partition(":")
        if not (index or "0").isdigit():
            raise self.missing_device("the index must be a number")
        return platform, int(index or 0)

    def resize(self, case: Case, backward: bool) -> Recipe:
        require(3 <= len(case.shape) <= 5, "no rank is illegal in JAX")
        rank = len(case.shape)
        arguments: dict[str, Any]
        if _needs_translation(case):
            options = look_up(_TRANSLATED_CALLS, case)
            scale, translation = zip(*map(_scale_and_translation, axes_of(case)), strict=True)
            warp = f"scale=np.array({list(scale)}), translation=np.array({list(translation)})"
            call = f"{_TRANSLATE}(t, {warp}, **arguments)"
            spatial = tuple(range(2, rank) if case.layout == "NCHW" else range(1, rank - 1))
            arguments = {"shape": shape_in_layout(case.output_shape, case.layout), "spatial_dims": spatial, **options}
        else:
            call = "jax.image.resize(t, **arguments)"
            shape = shape_in_layout((*case.shape[:2], *size_only(case)), case.layout)
            arguments = {"shape": shape, **look_up(CALLS, case)}
        weights = max((n * m for n, m in zip(case.shape[2:], case.size, strict=False)), default=0)
        require(case.mode == "nearest" or weights <= _MOST_WEIGHTS, "its matrix of weights would take gigabytes")
        return self._around(case, backward, call, arguments)

    def reshape(self, case: Case, backward: bool) -> Recipe:
        return self._around(case, backward, "jax.numpy.reshape(t, **arguments)", {"shape": plain_target(case)})

    def _around(self, case: Case, backward: bool, call: str, arguments: dict[str, Any]) -> Recipe:
        require(not backward or case.dtype in FLOATS, "integers have no gradient")
        platform, index = self._placement()
        before = f"t = jax.device_put(x, jax.devices({platform!r})[{index}]).astype({case.dtype!r})"
        if backward:
            call = f"y, pull_back = jax.vjp(lambda t: {call}, t)"
            after = "result = np.asarray(pull_back(dy.astype(y.dtype))[0])"
        else:
            call = f"y = {call}"
            promoted = case.op == "resize" and case.dtype in INTEGERS and case.mode != "nearest"
            after = stored(case, "np.asarray(y)") if promoted else "result = np.asarray(y)"
        return Recipe(before, call, after, arguments).within(f"jax.enable_x64({case.dtype in ('float64', 'int64')})")
