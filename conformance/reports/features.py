"""The rows of the compatibility table that a case counts toward."""

import math
from functools import cache, lru_cache
from typing import NamedTuple

from conformance.cases.inputs import DTYPES
from conformance.cases.model import Case
from conformance.operators.registry import operators


class SizeRange(NamedTuple):
    """Lengths of the longest axis, for which one tolerance is suggested."""

    up_to: float
    label: str


SIZE_RANGES = (
    SizeRange(16, "up to 16"),
    SizeRange(256, "17 to 256"),
    SizeRange(4096, "257 to 4,096"),
    SizeRange(math.inf, "over 4,096"),
)
LENGTH_STEPS_PER_OCTAVE = 2
_ILLEGAL_SECTION = "Illegal calls"
_DATA_WITHIN_ONE = ("uniform", "positive", "negative", "extremes", "sparse", "ones", "stripes")


class Feature(NamedTuple):
    """A row."""

    section: str
    order: tuple[int, ...]  # within the section
    name: str


class Placement(NamedTuple):
    """Where an operator puts one of its legal cases."""

    features: tuple[Feature, ...]
    # The length with which its rounding errors grow. Without one it has no part in the suggested tolerances.
    longest_axis: int | None = None
    plotted: bool = False  # in the plot of error against that length
    # For the page's filters. Empty where the operator has no such thing.
    mode: str = ""
    convention: str = ""
    sizing: str = ""
    telling: bool = True  # a backend that lacks this call cannot pass the case with another


class Facets(NamedTuple):
    """What the page's filters go by. Empty where a case has no such thing."""

    operator: str
    mode: str
    convention: str
    type: str
    layout: str
    direction: str
    sizing: str


class Profile(NamedTuple):
    """What a report needs to know of a case. Many cases share one."""

    features: tuple[Feature, ...]
    facets: Facets
    telling: bool
    mode: str
    dtype: str
    direction: str
    within_one: bool  # no input is larger than 1, so absolute errors can be compared
    plain: bool  # it counts toward the suggested tolerances
    plotted: bool
    length_step: int  # the longest axis, on the plot's logarithmic scale
    size_range: int  # its index in SIZE_RANGES


@cache
def _section_places() -> dict[str, int]:
    sections: list[str] = []
    for operator in operators():
        sections += operator.report_sections or [operator.name.capitalize()]
    return {title: place for place, title in enumerate([*dict.fromkeys(sections), _ILLEGAL_SECTION])}


def rows_for_any_call(section: str, case: Case) -> tuple[Feature, ...]:
    """For an operator that has one section: its type, layout and direction, after rows whose order begins with 0."""
    directions = case.operator.field_named["direction"].words
    return (
        Feature(section, (1, DTYPES.index(case.dtype)), f"{case.op}, {case.dtype}"),
        Feature(section, (2, bool(case.view)), f"{case.op}, {'views' if case.view else case.layout}"),
        Feature(section, (3, directions.index(case.direction)), f"{case.op}, {case.direction}"),
    )


def place_in_table(feature: Feature) -> tuple[int, tuple[int, ...], str]:
    return _section_places()[feature.section], feature.order, feature.name


@lru_cache(maxsize=65536)
def _profile(placement: Placement, facets: Facets, mode: str, dtype: str, direction: str, data: str) -> Profile:
    longest = placement.longest_axis or 1
    plain = placement.longest_axis is not None and data == "uniform"
    return Profile(
        features=placement.features,
        facets=facets,
        telling=placement.telling,
        mode=mode,
        dtype=dtype,
        direction=direction,
        within_one=data in _DATA_WITHIN_ONE,
        plain=plain,
        plotted=plain and placement.plotted,
        length_step=round(LENGTH_STEPS_PER_OCTAVE * math.log2(longest)),
        size_range=next(index for index, sizes in enumerate(SIZE_RANGES) if longest <= sizes.up_to),
    )


def profile_of(case: Case) -> Profile:
    if case.invalid:
        placement = Placement((Feature(_ILLEGAL_SECTION, (), f"illegal {case.op}"),))
    else:
        placement = case.operator.placement(case)
    facets = Facets(
        operator=case.op,
        mode=placement.mode,
        convention=placement.convention,
        type=f"quantised {case.dtype}" if "input_scale" in case.written else case.dtype,
        layout=case.layout if "layout" in case.operator.field_named else "",
        direction=case.direction,
        sizing=placement.sizing,
    )
    return _profile(placement, facets, case.variety, case.dtype, case.direction, case.data)
