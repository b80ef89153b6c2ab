"""keras.ops.image.resize, and the UpSampling layers."""

from typing import Any

from conformance.backends.frameworks.keras import Keras
from conformance.backends.frameworks.recipe import Recipe, step
from conformance.hosts.answers import require
from conformance.operators.resize.calls.translating import CHANNELS_FIRST, METHOD_AND_SIZING, look_up, size_only
from conformance.operators.resize.case import ResizeCase, extent_pairs
from reference.names import FLOATS
from reference.operators.resize import Method

CONSUMED = METHOD_AND_SIZING
PORTED_INPUT = f"{CHANNELS_FIRST}, except for UpSampling1D; Keras runs on TensorFlow"
_REPEATING = Method("nearest", "asymmetric", "floor")  # at a whole factor
CALLS: dict[Method, dict[str, Any]] = {
    Method("nearest", "half_pixel", "round_prefer_ceil"): {"interpolation": "nearest"},
    Method("linear"): {"interpolation": "bilinear"},
    Method("linear", exclude_outside=True, antialias=True): {"interpolation": "bilinear", "antialias": True},
    **{
        method._replace(exclude_outside=True, antialias=antialias): {"interpolation": name, "antialias": antialias}
        for method, name in (
            (Method("cubic", cubic_a=-0.5), "bicubic"),
            (Method("lanczos3"), "lanczos3"),
            (Method("lanczos5"), "lanczos5"),
        )
        for antialias in (False, True)
    },
}


def resize(t: Any, **arguments: Any) -> Any:
    import keras

    return keras.ops.image.resize(t, **arguments)


def up_sampling(t: Any, layer: str, **arguments: Any) -> Any:
    import keras

    return getattr(keras.layers, layer)(**arguments)(t)


def _data_format(case: ResizeCase) -> str:
    return "channels_first" if case.layout == "NCHW" else "channels_last"


def _up_sampling(framework: Keras, case: ResizeCase, backward: bool) -> Recipe:
    size_only(case)
    require(all(m % n == 0 for n, m in extent_pairs(case)), "its UpSampling layers take whole factors only")
    factors = tuple(m // n for n, m in extent_pairs(case))
    options: dict[str, Any] = {"size": factors, "data_format": _data_format(case)}
    if len(factors) == 1:
        options = {"size": factors[0]}
    if case.dtype in FLOATS and case.dtype != "float32":  # a layer casts floats to its own type
        options["dtype"] = case.dtype
    call = step(up_sampling, layer=f"UpSampling{len(factors)}D", **options)
    return framework.around(call, case, backward, channels_last_only=len(factors) == 1)


def recipe(framework: Keras, case: ResizeCase, backward: bool) -> Recipe:
    if case.method == _REPEATING and not case.invalid:
        return _up_sampling(framework, case, backward)
    options = look_up(CALLS, case)
    require(len(case.shape) == 4, "it resizes two spatial axes only")
    require(
        case.dtype != "float64" or case.mode == "nearest",
        "TensorFlow documents a float32 result for every resize but plain nearest, so it has none in float64",
    )
    call = step(resize, size=tuple(size_only(case)), **options, data_format=_data_format(case))
    return framework.around(call, case, backward)
