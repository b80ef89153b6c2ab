"""The filters, edges and blur that only image libraries have."""

from conformance.cases.fields import Fields
from conformance.operators.resize.suites import geometries
from conformance.operators.resize.suites.combining import Groups, cross, in_turn
from conformance.operators.resize.suites.variants import ALL_BUT_FLOAT32, WIDE_INTEGERS
from reference.operators.curves import SPLINES
from reference.operators.resize import EDGES

_OFF_AND_ON = [False, True]
_NORMALISED: Fields = {"exclude_outside": True, "antialias": True}

_OF_PILLOW: Fields = {"mode": ["box", "hamming", "mks2013", "mks2021"], **_NORMALISED}
_OF_OPENCV: Fields = {"mode": "lanczos4"}
_OF_TENSORFLOW: Fields = {"mode": ["gaussian", "mitchell"], **_NORMALISED, "antialias": _OFF_AND_ON}
_OF_SCIPY: Fields = {"mode": "spline3", "coordinates": "align_corners", "edges": "reflect"}
_OF_SKIMAGE: Fields = {"mode": ["box", "linear", "spline3"], "edges": "reflect", "blur": True}
_USUAL = [_OF_PILLOW, _OF_OPENCV, _OF_TENSORFLOW, _OF_SCIPY, _OF_SKIMAGE]

_EVERY_DEGREE: Fields = {**_OF_SCIPY, "mode": list(SPLINES), "coordinates": ["half_pixel", "align_corners"]}
_EVERY_EDGE: Fields = {"mode": ["linear", "spline3"], "edges": list(EDGES), "blur": _OFF_AND_ON}
_EVERY_SPLINE: Fields = {**_EVERY_DEGREE, "edges": list(EDGES)}

# Inputs lie at the cuts of box and gaussian at 3 to 2 and 14 to 6. 8 to 26 and 4 to 188 end just past the last pixel
# in float64. Then one axis is unchanged, one grows while the other shrinks, and the extents are 1.
_CORNERS = geometries.family_of("1x2x6x14>4x6 1x1x8x4>26x188 1x2x5x6>5x9 1x2x12x4>3x8 1x2x1x7>4x1")
_LONG = geometries.family_of("1x1x3x300>2x431 1x1x431x3>37x4")
_PHOTOGRAPH = geometries.family_of("1x3x120x160>56x56")


def further_filters() -> Groups:
    yield from in_turn("filters", geometries.GENERAL, _USUAL)
    yield from cross("filters", _CORNERS, _USUAL)
    yield from cross("filters", [*geometries.BY_SIZE, *_PHOTOGRAPH], _USUAL, dtype="uint8")
    yield from cross("filters", geometries.BY_SIZE, [_EVERY_DEGREE, _EVERY_EDGE])


def more_further_filters() -> Groups:
    family = [*geometries.BY_SIZE, *_CORNERS]
    yield from in_turn("filters", family, _USUAL, dtype=["float32", *ALL_BUT_FLOAT32, *WIDE_INTEGERS])
    yield from in_turn("filters", [*geometries.OTHER_RANKS, *_LONG], _USUAL, dtype=["float32", "float64"])
    yield from cross("filters", [*family, *_LONG], [_EVERY_SPLINE, _EVERY_EDGE], dtype=["float32", "float64", "uint8"])
    yield from cross("filters", [*geometries.BY_SIZE, *_LONG], _USUAL, data=["sparse", "wide", "offset", "ramp"])
    yield from cross("filters", geometries.BY_SIZE, _USUAL, dtype="uint8", data=["extremes", "all_mid", "all_high"])
    for small_family in geometries.SMALL_FAMILIES.values():
        yield from cross("filters", small_family, _USUAL)
