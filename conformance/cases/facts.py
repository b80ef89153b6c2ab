"""What a selector can ask about a case: its fields, and facts that follow from them."""

import math
import operator
from collections.abc import Callable
from typing import Any, NamedTuple

from conformance.cases.fields import READERS, Reader, number, real, several, truth
from conformance.cases.inputs import UNSEEDED
from conformance.cases.model import Case
from reference.names import BOX_MODES, CROP


class Fact(NamedTuple):
    """`of` gives None for a case that lacks the fact."""

    read: Reader
    of: Callable[[Case], Any]


def _pairs(case: Case) -> list[tuple[int, int]]:
    return list(zip(case.shape[2:], case.size or (), strict=False))


def _of_resize(read: Reader, of: Callable[[Case], Any]) -> Fact:
    def guarded(case: Case) -> Any:
        try:
            return of(case) if case.op == "resize" else None
        except (IndexError, TypeError, ValueError, ZeroDivisionError):  # an axis or a size that the case lacks
            return None

    return Fact(read, guarded)


def _count(of: Callable[[Case], Any]) -> Fact:
    return _of_resize(number, of)


def _test(of: Callable[[Case], Any]) -> Fact:
    return _of_resize(truth, of)


def _fractional(case: Case) -> bool:
    return any(n * s != m for (n, m), s in zip(_pairs(case), case.exact_scale or (), strict=False))


# docs/cases.md says what each means.
DERIVED: dict[str, Fact] = {
    "rank": Fact(number, lambda c: len(c.shape)),
    "elements": Fact(number, lambda c: math.prod(c.shape)),
    "out_elements": Fact(number, lambda c: None if c.invalid else math.prod(c.output_shape)),
    "flags": Fact(
        truth, lambda c: c.paddle_call is not None or c.shape_input is not None or c.shape_tensor is not None
    ),
    "batch": _count(lambda c: c.shape[0]),
    "channels": _count(lambda c: c.shape[1]),
    "in_d": _count(lambda c: c.shape[2:][-3]),
    "in_h": _count(lambda c: c.shape[2:][-2]),
    "in_w": _count(lambda c: c.shape[2:][-1]),
    "out_d": _count(lambda c: c.size[-3]),
    "out_h": _count(lambda c: c.size[-2]),
    "out_w": _count(lambda c: c.size[-1]),
    "min_in": _count(lambda c: min(c.shape[2:])),
    "max_in": _count(lambda c: max(c.shape[2:])),
    "min_out": _count(lambda c: min(c.size)),
    "max_out": _count(lambda c: max(c.size)),
    "longest": _count(lambda c: max(*c.shape[2:], *c.size)),
    "out_sum": _count(lambda c: sum(c.size)),
    "growth": _count(lambda c: math.prod(max(m / n, 1) for n, m in _pairs(c))),
    "grows": _test(lambda c: any(m > n for n, m in _pairs(c))),
    "shrinks": _test(lambda c: any(m < n for n, m in _pairs(c))),
    "unchanged": _test(lambda c: c.size == c.shape[2:]),
    "unchanged_axis": _test(lambda c: any(m == n for n, m in _pairs(c))),
    "doubled_axis": _test(lambda c: any(m == 2 * n for n, m in _pairs(c))),
    "halved_axis": _test(lambda c: any(n == 2 * m for n, m in _pairs(c))),
    "collapsed_axis": _test(lambda c: any(m == 1 < n for n, m in _pairs(c))),
    "scaled": _test(lambda c: c.scale is not None),
    "sized_by_scale": _test(lambda c: c.sizing_scale is not None),
    "fractional": _test(_fractional),
    "has_out_size": _test(lambda c: c.out_size is not None),
}


def _is_resize(case: Case) -> bool:
    return case.op == "resize"


# Every case carries a default for these options, but only some cases have the option.
# A switch belongs to its whole operator: it is true to say that a nearest resize does not antialias.
OPTIONS: dict[str, Callable[[Case], bool]] = {
    "layout": _is_resize,
    "antialias": _is_resize,
    "exclude_outside": _is_resize,
    "align_corners": _is_resize,
    "allow_zero": lambda case: case.op == "reshape",
    "coordinates": lambda case: _is_resize(case) and case.mode not in BOX_MODES,
    "rounding": lambda case: case.mode == "nearest",
    "cubic_a": lambda case: case.mode == "cubic",
    "extrapolation": lambda case: case.coordinates == CROP,
    "align_mode": lambda case: case.mode in ("nearest", "linear") and not case.antialias,
    "seed": lambda case: case.data not in UNSEEDED,
}


def _option(name: str) -> Fact:
    has_option = OPTIONS[name]
    return Fact(READERS[name], lambda case: getattr(case, name) if has_option(case) else None)


FACTS: dict[str, Fact] = {
    **{name: Fact(read, operator.attrgetter(name)) for name, read in READERS.items()},
    **{name: _option(name) for name in OPTIONS},
    "scale": Fact(several(real), lambda c: c.written.get("scale") and tuple(map(float, c.written["scale"]))),
    "roi": Fact(several(real), lambda c: c.roi),
    **DERIVED,
}
