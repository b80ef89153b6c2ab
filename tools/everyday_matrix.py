"""A few ordinary cases of each everyday call, for the backends that otherwise run only a sample."""

from collections.abc import Iterator

from conformance.cases.fields import Fields
from conformance.cases.model import Case
from conformance.errors import InputError
from conformance.reports.everyday import everyday_calls
from conformance.reports.markdown_answers import USUAL

_RESIZES: list[Fields] = [
    {"shape": [1, 3, 16, 16], "scale": 2},
    {"shape": [1, 3, 32, 32], "size": 56},
    {"shape": [2, 4, 19, 25], "size": [38, 61]},
    {"shape": [1, 3, 56, 56], "size": 28},
    {"shape": [1, 3, 60, 80], "size": 28},
    {"shape": [2, 8, 45, 37], "size": [20, 29]},
]
_WARPS: list[Fields] = [
    {"shape": [batch, 3, 24, 32], "size": size, "points": points}
    for batch, size, points in (
        (1, [24, 32], "flow"),
        (2, [24, 32], "affine"),
        (1, [7, 9], "random"),
        (1, [30, 40], "inside"),
        (2, [12, 12], "just_outside"),
    )
]
_POOLINGS: list[Fields] = [
    {"shape": [batch, 4, 25, 38], "size": size, "sampling_ratio": ratio, "spatial_scale": scale, "boxes": boxes}
    for batch, size, ratio, scale, boxes in (
        (1, 7, 2, 0.25, "random"),
        (2, 7, 0, 0.0625, "random"),
        (1, 14, 2, 1, "straddling"),
        (2, 14, 0, 0.25, "straddling"),
        (1, 7, 0, 1, "whole"),
    )
]
_SHUFFLES: list[Fields] = [
    {"shape": [batch, channels, 12, 24], "block": block}
    for batch, channels, block in ((1, 4, 2), (1, 12, 2), (2, 8, 2), (1, 27, 3), (2, 16, 4))
]
_RESHAPES: list[Fields] = [
    {"shape": [2, 3, 4, 6], "target": target} for target in ([2, -1], [2, 3, 24], [-1], [6, 4, 6], [2, 6, 2, 6])
]
_GEOMETRIES: dict[str, list[Fields]] = {
    "resize": _RESIZES,
    "grid_sample": _WARPS,
    "roi_align": _POOLINGS,
    "depth_to_space": _SHUFFLES,
    "space_to_depth": _SHUFFLES,
    "reshape": _RESHAPES,
}


def everyday_groups() -> Iterator[Fields]:
    """The groups of a matrix, of one case each."""
    for call in everyday_calls():
        op = call.fields["op"]
        layouts: list[Fields] = [{}] if op == "reshape" else [{"layout": "NCHW"}, {"layout": "NHWC"}]
        for usage in USUAL:
            for geometry in _GEOMETRIES[op]:
                for layout in layouts:
                    fields = {**call.fields, **geometry, **layout, "dtype": usage.type, "direction": usage.direction}
                    if _exists(fields):
                        yield fields


def _exists(fields: Fields) -> bool:
    """There is no grid_sample of integers, for one."""
    try:
        Case(**fields)
    except InputError:
        return False
    return True
