"""Methods, each as the fields of a group, and sets of them."""

from conformance.cases.fields import Fields
from reference.operators.resize import CROP, ROUNDINGS

_OFF_AND_ON = [False, True]

COMMON_CONVENTIONS = ["half_pixel", "asymmetric", "align_corners"]
_RARE_CONVENTIONS = ["pytorch_half_pixel", "half_pixel_symmetric"]
_CONVENTIONS = [*COMMON_CONVENTIONS, *_RARE_CONVENTIONS]

# ---- What frameworks offer, and so what most kernels implement

NEAREST_FLOOR: Fields = {"mode": "nearest", "coordinates": "asymmetric", "rounding": "floor"}
NEAREST_ROUNDED: Fields = {
    "mode": "nearest",
    "coordinates": ["half_pixel", "align_corners"],
    "rounding": "round_prefer_ceil",
}
DEFAULT_LINEAR: Fields = {"mode": "linear"}
DEFAULT_LINEAR_AND_CUBIC: Fields = {"mode": ["linear", "cubic"]}
LINEAR: Fields = {"mode": "linear", "coordinates": COMMON_CONVENTIONS}
CUBIC: Fields = {"mode": "cubic", "coordinates": ["half_pixel", "align_corners"]}
ANTIALIASED: Fields = {
    "mode": ["linear", "cubic", "lanczos3"],
    "cubic_a": -0.5,
    "exclude_outside": True,
    "antialias": True,
}
ANTIALIASED_LINEAR: Fields = {**ANTIALIASED, "mode": "linear"}
_ANTIALIASED_LANCZOS5: Fields = {**ANTIALIASED, "mode": "lanczos5"}
BOXES: Fields = {"mode": ["area", "adaptive"]}

BASIC = [NEAREST_FLOOR, DEFAULT_LINEAR_AND_CUBIC]
NEAREST = [NEAREST_FLOOR, NEAREST_ROUNDED]
PLAIN = [*NEAREST, LINEAR, CUBIC]  # with a fixed number of taps
WIDE = [ANTIALIASED, BOXES]  # with more taps the more an axis shrinks
COMMON = [*PLAIN, *WIDE]
WEIGHTED = [LINEAR, CUBIC, *WIDE, _ANTIALIASED_LANCZOS5]
AVERAGING = [BOXES, ANTIALIASED_LINEAR]  # wide, and with no negative weight

# ---- Each mode with all of its options

EVERY_NEAREST: Fields = {"mode": "nearest", "coordinates": _CONVENTIONS, "rounding": list(ROUNDINGS)}
_EDGES_AND_ANTIALIAS: Fields = {"exclude_outside": _OFF_AND_ON, "antialias": _OFF_AND_ON}
EVERY_LANCZOS: Fields = {"mode": ["lanczos3", "lanczos5"], "coordinates": COMMON_CONVENTIONS, **_EDGES_AND_ANTIALIAS}
EVERY: list[Fields] = [
    EVERY_NEAREST,
    {"mode": "linear", "coordinates": _CONVENTIONS},
    {"mode": "linear", "coordinates": _CONVENTIONS, "antialias": True, "exclude_outside": _OFF_AND_ON},
    {"mode": "cubic", "coordinates": _CONVENTIONS, "cubic_a": [-0.75, -0.5], **_EDGES_AND_ANTIALIAS},
    {"mode": "cubic", "cubic_a": [-1, -0.6]},
    EVERY_LANCZOS,
    BOXES,
]
IN_RARE_CONVENTIONS: Fields = {"mode": ["nearest", "linear", "cubic"], "coordinates": _RARE_CONVENTIONS}

# ---- Crops, and Paddle's flags

WHOLE_REGION = "0x1"
_INNER_REGION = "0.2x0.7"
OVERHANGING_REGION = "-0.15x1.3"
_REVERSED_REGION = "0.9x0.1"
CROPS: Fields = {
    "mode": ["nearest", "linear", "cubic"],
    "coordinates": CROP,
    "rounding": "round_prefer_ceil",
    "roi": [WHOLE_REGION, _INNER_REGION, OVERHANGING_REGION, _REVERSED_REGION],
    "extrapolation": 10,
}
ALIGN_FLAGS: Fields = {"mode": ["nearest", "linear"], "align_corners": _OFF_AND_ON, "align_mode": [0, 1]}
