"""The warps that people make."""

import math

from conformance.operators.grid_sample.points import WILD_PATTERNS
from conformance.reports.everyday import TRAITS_OF_IMAGES, Everyday, EverydayCall, Trait

_SIZES = [{"shape": (1, 1, extent, extent), "size": extent} for extent in (32, 128)]
_CHECKS = [
    {"shape": (batch, 3, 24, 32), "size": size, "points": points}
    for batch, size, points in (
        (1, (24, 32), "flow"),
        (2, (24, 32), "affine"),
        (1, (7, 9), "random"),
        (1, (30, 40), "inside"),
        (2, (12, 12), "just_outside"),
    )
]
_MANY_ELEMENTS = 2**15
_LONG = 256
_PATTERNS_INSIDE = ("inside", "centres", "pile")

_CALLS = (
    EverydayCall(
        "grid_sample",
        "the defaults of F.grid_sample and ONNX's GridSample: bilinear, with zeros outside",
        {"op": "grid_sample"},
        _SIZES,
    ),
    EverydayCall(
        "grid_sample, align_corners",
        "F.grid_sample with align_corners=True: bilinear, with zeros outside",
        {"op": "grid_sample", "coordinates": "align_corners"},
        _SIZES,
    ),
    EverydayCall(
        "grid_sample, border",
        'F.grid_sample with padding_mode="border": bilinear',
        {"op": "grid_sample", "padding": "border"},
        _SIZES,
    ),
)
_TRAITS = (
    Trait("points lie outside the image", lambda case: case.points not in _PATTERNS_INSIDE, needed=True),
    Trait("a point is huge, infinite or NaN", lambda case: case.points in WILD_PATTERNS, unusual=True, special=True),
    Trait("many points share a pixel", lambda case: case.points == "pile", unusual=True),
    Trait(f"an extent is over {_LONG}", lambda case: max(*case.shape[2:], *case.size) > _LONG),
    Trait(f"an image has over {_MANY_ELEMENTS:,} elements", lambda case: math.prod(case.shape[1:]) > _MANY_ELEMENTS),
    *TRAITS_OF_IMAGES,
)

EVERYDAY = Everyday(_CALLS, lambda case: case.method, _TRAITS, _CHECKS)
