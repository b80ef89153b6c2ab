"""The resizes that people make."""

import math
from collections.abc import Callable
from typing import Any

from conformance.cases.fields import Fields
from conformance.operators.resize.case import ResizeCase, extent_pairs, fractional
from conformance.reports.everyday import TRAITS_OF_IMAGES, Everyday, EverydayCall, Trait
from reference.operators.resize import Method

_STEEP = 16  # a ratio
_FINEST_STEP, _COARSEST_STEP = 5e-4, 100  # of the usual quantisation scales
_SIZES = [
    {"shape": (1, 1, *extents), "size": size}
    for extents, size in (
        ((32, 32), (64, 64)),
        ((128, 128), (224, 224)),
        ((224, 224), (112, 112)),
        ((480, 640), (224, 224)),
        ((1080, 1920), (360, 640)),
    )
]
_CHECKS: list[Fields] = [
    {"shape": (1, 3, 16, 16), "scale": 2},
    {"shape": (1, 3, 32, 32), "size": 56},
    {"shape": (2, 4, 19, 150), "size": (38, 299)},
    {"shape": (1, 3, 56, 56), "scale": 0.5},
    {"shape": (1, 3, 300, 40), "size": (224, 28)},
    {"shape": (2, 8, 45, 37), "size": (20, 29)},
]
_AS_PILLOW: Fields = {"antialias": True, "exclude_outside": True}


def _call(name: str, known_as: str, not_made_on: tuple[str, ...] = (), **fields: Any) -> EverydayCall:
    has_ties = fields["mode"] == "nearest"
    return EverydayCall(name, known_as, {"op": "resize", **fields}, _SIZES, has_ties, not_made_on)


_CALLS = (
    _call(
        "Nearest",
        "torch's mode=\"nearest\", cv2.INTER_NEAREST, TensorFlow 1's resize_nearest_neighbor",
        mode="nearest",
        coordinates="asymmetric",
        rounding="floor",
    ),
    _call(
        "Nearest-exact",
        'torch\'s mode="nearest-exact", tf.image.resize\'s "nearest", Pillow\'s NEAREST, cv2.INTER_NEAREST_EXACT',
        mode="nearest",
        rounding="round_prefer_ceil",
    ),
    _call("Bilinear", 'torch\'s mode="bilinear", the default of tf.image.resize, cv2.INTER_LINEAR', mode="linear"),
    _call(
        "Bilinear, align_corners",
        'torch\'s mode="bilinear" with align_corners=True, nn.UpsamplingBilinear2d',
        mode="linear",
        coordinates="align_corners",
        not_made_on=("keras",),
    ),
    _call(
        "Bilinear, TensorFlow 1",
        "tf.compat.v1.image.resize_bilinear, Paddle's align_mode=1",
        mode="linear",
        coordinates="asymmetric",
        not_made_on=("keras",),
    ),
    _call(
        "Bilinear, antialias",
        "Pillow's BILINEAR, the default of torchvision's Resize, antialias=True in torch and TensorFlow",
        mode="linear",
        **_AS_PILLOW,
    ),
    _call("Bicubic", 'torch\'s mode="bicubic", cv2.INTER_CUBIC; a = −0.75', mode="cubic"),
    _call(
        "Bicubic, align_corners",
        'torch\'s mode="bicubic" with align_corners=True',
        mode="cubic",
        coordinates="align_corners",
    ),
    _call(
        "Bicubic, antialias",
        "Pillow's BICUBIC, antialias=True in torch and TensorFlow; a = −0.5",
        mode="cubic",
        cubic_a=-0.5,
        **_AS_PILLOW,
    ),
    _call(
        "Lanczos, antialias",
        "Pillow's LANCZOS, TensorFlow's \"lanczos3\" with antialias=True",
        mode="lanczos3",
        **_AS_PILLOW,
    ),
    _call("Area", 'cv2.INTER_AREA, tf.image.resize\'s "area"', mode="area", not_made_on=("keras",)),
    _call(
        "Adaptive average",
        'torch\'s mode="area", adaptive_avg_pool2d',
        mode="adaptive",
        not_made_on=("keras", "openvino", "ncnn", "tvm"),
    ),
)


def _identity(case: ResizeCase) -> Method | None:
    """Paddle's flags and ONNX's older opsets are calls of their own."""
    return None if case.paddle_call or case.opset else case.method


def _on_some_axis(holds: Callable[[int, int], bool]) -> Callable[[ResizeCase], bool]:
    return lambda case: any(holds(n, m) for n, m in extent_pairs(case))


def _grows(case: ResizeCase) -> bool:
    return any(m > n for n, m in extent_pairs(case))


def _shrinks(case: ResizeCase) -> bool:
    return any(m < n for n, m in extent_pairs(case)) or min(case.scale or (1,)) < 1


def _has_idle_scale(case: ResizeCase) -> bool:
    return any(n == m and scale != 1 for (n, m), scale in zip(extent_pairs(case), case.scale or (), strict=False))


def _scale_nearly_keeps_or_doubles(case: ResizeCase) -> bool:
    axes = zip(extent_pairs(case), case.scale or (), strict=False)
    return any(m in (n, 2 * n) and scale * n != m for (n, m), scale in axes)


def _has_extreme_quantisation(case: ResizeCase) -> bool:
    scales = filter(None, (case.input_scale, case.output_scale))
    return any(not _FINEST_STEP <= scale <= _COARSEST_STEP for scale in scales)


def _longer_than(extent: int, unusual: bool) -> Trait:
    return Trait(f"an extent is over {extent:,}", lambda case: max(*case.shape[2:], *case.size) > extent, unusual)


def _is_power_of_two(n: int, m: int) -> bool:
    return math.log2(m / n).is_integer()


_TRAITS = (
    Trait("it shrinks", _shrinks, needed=True),
    Trait("it enlarges", _grows, needed=True),
    Trait("one axis shrinks and another grows", lambda case: _grows(case) and _shrinks(case)),
    Trait("a scale is given", lambda case: case.sizing_scale is not None, needed=True, facet="sizing"),
    Trait("a size is given", lambda case: case.sizing_scale is None, needed=True, facet="sizing"),
    Trait("extent × scale is not whole", fractional, unusual=True),
    Trait("the aspect ratio is kept", lambda case: case.keep_aspect_ratio_policy != "stretch", unusual=True),
    Trait("a ratio is not whole", _on_some_axis(lambda n, m: max(n, m) % min(n, m) > 0)),
    Trait("a ratio is not a power of two", _on_some_axis(lambda n, m: not _is_power_of_two(n, m))),
    Trait(f"it enlarges over {_STEEP} times", _on_some_axis(lambda n, m: m > _STEEP * n), unusual=True),
    Trait(f"it shrinks over {_STEEP} times", _on_some_axis(lambda n, m: n > _STEEP * m), unusual=True),
    Trait("an extent stays the same", _on_some_axis(lambda n, m: n == m), unusual=True),
    Trait("the whole size stays the same", lambda case: case.size == case.shape[2:], unusual=True),
    Trait("a scale is too near 1 to change its extent", _has_idle_scale, unusual=True),
    Trait("a scale just over 1 or 2 keeps or doubles an extent", _scale_nearly_keeps_or_doubles, unusual=True),
    Trait(
        "the scales are too near 1 to change the size",
        lambda case: _has_idle_scale(case) and case.size == case.shape[2:],
        unusual=True,
    ),
    Trait("an output extent is 1", lambda case: 1 in case.size, unusual=True),
    Trait("the quantisation changes", lambda case: case.requantisation is not None),
    Trait("a quantisation scale is extreme", _has_extreme_quantisation, unusual=True),
    _longer_than(16, unusual=False),
    _longer_than(256, unusual=False)._replace(needed=True),
    _longer_than(2048, unusual=False),
    _longer_than(8192, unusual=True),
    *TRAITS_OF_IMAGES,
)

EVERYDAY = Everyday(_CALLS, _identity, _TRAITS, _CHECKS)
