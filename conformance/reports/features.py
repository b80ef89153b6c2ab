"""The rows of the compatibility table that a case counts toward."""

import math
from functools import lru_cache
from typing import NamedTuple

from conformance.cases.inputs import DTYPES
from conformance.cases.model import Case
from reference.axes import COORDINATES
from reference.names import BOX_MODES, MODES, ROUNDINGS, Method

SECTIONS = (
    "Mode and convention",
    "Align flags",
    "Type",
    "Layout",
    "Direction",
    "Rank",
    "Sizing",
    "Reshape",
    "Illegal calls",
)
SIZE_RANGES = ((16, "up to 16"), (256, "17 to 256"), (4096, "257 to 4,096"), (math.inf, "over 4,096"))
_WITHIN_ONE = ("uniform", "positive", "negative", "extremes", "sparse", "ones", "stripes")


class Feature(NamedTuple):
    section: int
    order: tuple[int, ...]
    name: str


class Profile(NamedTuple):
    """What a report needs to know of a case. Many cases share one."""

    features: tuple[Feature, ...]
    mode: str
    dtype: str
    direction: str
    within_one: bool  # no input is larger than 1, so absolute errors can be compared
    plain: bool  # a resize of uniform data
    length_step: int  # the longest extent, in half octaves
    size_range: int


def _method_feature(method: Method) -> Feature:
    mode = MODES.index(method.mode)
    if method.mode in BOX_MODES:
        return Feature(0, (mode,), method.mode)
    name = f"{method.mode}{' with antialias' * method.antialias}, {method.coordinates}"
    order = (mode, method.antialias, list(COORDINATES).index(method.coordinates))
    if method.mode == "nearest":
        return Feature(0, (*order, ROUNDINGS.index(method.rounding)), f"{name}, {method.rounding}")
    return Feature(0, order, name)


@lru_cache(maxsize=8192)
def _resize_features(
    method: Method,
    flags: tuple[bool, int] | None,
    dtype: str,
    layout: str,
    direction: str,
    rank: int,
    scaled: bool,
) -> tuple[Feature, ...]:
    first = _method_feature(method)
    if flags:
        setting = "align_corners" if flags[0] else f"align_mode {flags[1]}"
        first = Feature(1, (MODES.index(method.mode), 2 if flags[0] else flags[1]), f"{method.mode}, {setting}")
    return (
        first,
        Feature(2, (DTYPES.index(dtype),), dtype),
        Feature(3, (), f"{layout} (channels {'first' if layout == 'NCHW' else 'last'})"),
        Feature(4, (direction == "backward",), direction),
        Feature(5, (), f"rank {rank} ({rank - 2}-D)"),
        Feature(6, (scaled,), "by scale" if scaled else "by size"),
    )


_shared = lru_cache(maxsize=65536)(Profile)


def profile_of(case: Case) -> Profile:
    longest = 1
    if case.invalid:
        features: tuple[Feature, ...] = (Feature(8, (), f"illegal {case.op}"),)
    elif case.op == "reshape":
        features = (Feature(7, (case.direction == "backward",), f"reshape, {case.direction}"),)
    else:
        flags = case.paddle_call and (case.align_corners, case.align_mode)
        scaled = case.sizing_scale is not None
        features = _resize_features(
            case.method, flags, case.dtype, case.layout, case.direction, len(case.shape), scaled
        )
        longest = max(*case.shape[2:], *case.size)
    return _shared(
        *(features, case.mode or "reshape", case.dtype, case.direction, case.data in _WITHIN_ONE),
        case.op == "resize" and case.data == "uniform" and not case.invalid,
        round(2 * math.log2(longest)),
        (longest > 16) + (longest > 256) + (longest > 4096),
    )
