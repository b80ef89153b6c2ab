"""Sets of methods, each as the lists of a matrix."""

from conformance.operators.resize.suites.geometries import Group
from reference.operators.resize import CROP, ROUNDINGS

BOTH = [False, True]
LAYOUTS = ["NCHW", "NHWC"]
DIRECTIONS = ["forward", "backward"]
OTHER_TYPES = ["bfloat16", "float64", "uint8", "int8"]
CONVENTIONS = ["half_pixel", "asymmetric", "align_corners", "pytorch_half_pixel", "half_pixel_symmetric"]
REGIONS = ["0x1", "0.2x0.7", "-0.15x1.3", "0.9x0.1"]

# What frameworks offer, and so what most kernels implement.
NEAREST: list[Group] = [
    {"mode": "nearest", "coordinates": "asymmetric", "rounding": "floor"},
    {"mode": "nearest", "coordinates": ["half_pixel", "align_corners"], "rounding": "round_prefer_ceil"},
]
LINEAR: Group = {"mode": "linear", "coordinates": CONVENTIONS[:3]}
CUBIC: Group = {"mode": "cubic", "coordinates": ["half_pixel", "align_corners"]}
PLAIN = [*NEAREST, LINEAR, CUBIC]
ANTIALIASED: Group = {
    "mode": ["linear", "cubic", "lanczos3"],
    "cubic_a": -0.5,
    "exclude_outside": True,
    "antialias": True,
}
BOXES: Group = {"mode": ["area", "adaptive"]}
WIDE = [ANTIALIASED, BOXES]
COMMON = [*PLAIN, *WIDE]
WEIGHTED = [LINEAR, CUBIC, *WIDE, {**ANTIALIASED, "mode": "lanczos5"}]
BASIC = [NEAREST[0], {"mode": ["linear", "cubic"]}]

EVERY_NEAREST: Group = {"mode": "nearest", "coordinates": CONVENTIONS, "rounding": list(ROUNDINGS)}
EVERY: list[Group] = [
    EVERY_NEAREST,
    {"mode": "linear", "coordinates": CONVENTIONS},
    {"mode": "linear", "coordinates": CONVENTIONS, "antialias": True, "exclude_outside": BOTH},
    {
        "mode": "cubic",
        "coordinates": CONVENTIONS,
        "cubic_a": [-0.75, -0.5],
        "exclude_outside": BOTH,
        "antialias": BOTH,
    },
    {"mode": "cubic", "cubic_a": [-1, -0.6]},
    {
        "mode": ["lanczos3", "lanczos5"],
        "coordinates": CONVENTIONS[:3],
        "exclude_outside": BOTH,
        "antialias": BOTH,
    },
    BOXES,
]
CROPS: Group = {
    "mode": ["nearest", "linear", "cubic"],
    "coordinates": CROP,
    "rounding": "round_prefer_ceil",
    "roi": REGIONS,
    "extrapolation": 10,
}
FLAGS: Group = {"mode": ["nearest", "linear"], "align_corners": BOTH, "align_mode": [0, 1]}
