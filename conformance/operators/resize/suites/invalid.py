"""The suite `invalid`: illegal calls, which a backend must refuse."""

from conformance.cases.fields import Fields
from conformance.operators.resize.suites.combining import Groups
from conformance.operators.resize.suites.methods import NEAREST_FLOOR

_ILLEGAL_CALLS: list[Fields] = [
    {"name": "sizes", "shape": "1x2x4x4", "size": ["0x0", "0x4", "-1x4", "-2x-2"]},
    {"name": "scales", "shape": "1x2x4x4", "scale": ["0", "-1", "2x-2", "0.1", "nan", "inf"]},
    {"name": "ranks", "shape": "1x2x4x4", "size": "3x3x3"},
    {"name": "ranks", "shape": "4x4", "size": "3x3"},
    {"name": "ranks", "shape": "1x1x2x2x2x2", "size": "3x3x3x3"},
    {"name": "empty-input", "shape": "1x2x0x4", "size": "3x3"},
]
_WEIGHTED: Fields = {"mode": ["linear", "cubic", "area", "adaptive"]}
_FLAGGED: Fields = {"mode": ["nearest", "linear"], "align_mode": 1}
_ANTIALIASED: Fields = {"mode": "linear", "exclude_outside": True, "antialias": True}
_FLAGGED_FLOAT16_NHWC: Fields = {**_FLAGGED, "dtype": "float16", "layout": "NHWC"}


def invalid() -> Groups:
    for call in _ILLEGAL_CALLS:
        for method in (NEAREST_FLOOR, _WEIGHTED, _FLAGGED, _ANTIALIASED, _FLAGGED_FLOAT16_NHWC):
            yield {**call, **method, "invalid": True}
