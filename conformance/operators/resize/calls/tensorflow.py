"""tf.image.resize, the raw resize operators and tf.image.crop_and_resize."""

from typing import Any

from conformance.backends.frameworks.recipe import Recipe, Step, step
from conformance.backends.frameworks.tensorflow import TensorFlow
from conformance.hosts.answers import require
from conformance.operators.resize.calls.translating import CHANNELS_LAST, WITH_CROPS, look_up, size_only
from conformance.operators.resize.case import ResizeCase
from reference.operators.resize import CROP, Method

CONSUMED = WITH_CROPS
PORTED_INPUT = CHANNELS_LAST


def image_resize(t: Any, **arguments: Any) -> Any:
    import tensorflow as tf

    return tf.image.resize(images=t, **arguments)


def raw_resize(t: Any, operator: str, **arguments: Any) -> Any:
    import tensorflow as tf

    return getattr(tf.raw_ops, operator)(images=t, **arguments)


def crop_and_resize(t: Any, **arguments: Any) -> Any:
    import tensorflow as tf

    return tf.image.crop_and_resize(t, **arguments)


CALLS: dict[Method, Step] = {
    Method("nearest", "asymmetric", "floor"): step(raw_resize, operator="ResizeNearestNeighbor"),
    Method("nearest", "half_pixel", "round_prefer_ceil"): step(image_resize, method="nearest"),
    Method("nearest", "align_corners", "round_prefer_ceil"): step(
        raw_resize, operator="ResizeNearestNeighbor", align_corners=True
    ),
    Method("nearest", CROP, "round_prefer_ceil"): step(crop_and_resize, method="nearest"),
    Method("linear"): step(image_resize, method="bilinear"),
    Method("linear", "asymmetric"): step(raw_resize, operator="ResizeBilinear"),
    Method("linear", "align_corners"): step(raw_resize, operator="ResizeBilinear", align_corners=True),
    Method("linear", CROP): step(crop_and_resize, method="bilinear"),
    Method("linear", exclude_outside=True, antialias=True): step(image_resize, method="bilinear", antialias=True),
    Method("cubic", "asymmetric"): step(raw_resize, operator="ResizeBicubic"),
    Method("cubic", "align_corners"): step(raw_resize, operator="ResizeBicubic", align_corners=True),
    **{
        method._replace(exclude_outside=True, antialias=antialias): step(image_resize, method=name, antialias=antialias)
        for method, name in (
            (Method("cubic", cubic_a=-0.5), "bicubic"),
            (Method("lanczos3"), "lanczos3"),
            (Method("lanczos5"), "lanczos5"),
            (Method("gaussian"), "gaussian"),
            (Method("mitchell"), "mitchellcubic"),
        )
        for antialias in (False, True)
    },
    Method("area"): step(image_resize, method="area"),
}


def recipe(framework: TensorFlow, case: ResizeCase, backward: bool) -> Recipe:
    function, options = look_up(CALLS, case)
    require(len(case.shape) == 4, "it resizes two spatial axes only")
    require(not backward or case.mode != "area", "area has no gradient")
    returns_float32 = case.mode != "nearest" or case.coordinates == CROP
    require(
        case.dtype != "float64" or not returns_float32,
        "TensorFlow documents a float32 result for every resize but plain nearest, so it has none in float64",
    )
    if function is crop_and_resize:
        batch = case.shape[0]
        call = step(
            function,
            boxes=[list(case.roi or ()) for _ in range(batch)],
            box_indices=list(range(batch)),
            crop_size=size_only(case),
            **options,
            extrapolation_value=case.extrapolation,
        )
    else:
        call = step(function, size=size_only(case), **options)
    return framework.around(call, case, backward, on_images=True, returns_float32=returns_float32)
