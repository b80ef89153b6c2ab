"""Selectors: conditions on a case that must all hold, such as `mode=linear,cubic out_w>2048`."""

import math
import operator
import re
from collections.abc import Callable
from typing import Any, NamedTuple

from conformance.cases.fields import READERS, SIZE_SOURCES, Reader, number, plain_word, real, several, truth
from conformance.cases.model import Case
from conformance.errors import InputError, unknown


class Fact(NamedTuple):
    read: Reader
    of: Callable[[Case], Any]


def _pairs(case: Case) -> list[tuple[int, int]]:
    return list(zip(case.shape[2:], case.size or (), strict=False))


def _of_resize(read: Reader, of: Callable[[Case], Any]) -> Fact:
    def guarded(case: Case) -> Any:
        try:
            return of(case) if case.op == "resize" else None
        except (
            IndexError,
            TypeError,
            ValueError,
            ZeroDivisionError,
        ):  # an axis or a size that the case lacks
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
    "out_elements": Fact(number, lambda c: math.prod(c.output_shape)),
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
_FACTS: dict[str, Fact] = {
    **{name: Fact(read, operator.attrgetter(name)) for name, read in READERS.items()},
    "scale": Fact(several(real), lambda c: c.written.get("scale") and tuple(map(float, c.written["scale"]))),
    "roi": Fact(several(real), lambda c: c.roi),
    **DERIVED,
}
_ORDERINGS = {">": operator.gt, ">=": operator.ge, "<": operator.lt, "<=": operator.le}
_ORDERED = {name for name, fact in DERIVED.items() if fact.read is number} | {
    *("cubic_a", "extrapolation", "seed", "align_mode", "size", "scale")
}
_CONDITION = re.compile(
    r"""\s*([\w-]+)\s*(!=|>=|<=|==|=|>|<)\s*("[^"]*"|'[^']*'|[^\s,=<>]+(?:\s*,\s*[^\s,=<>]+)*)(?:\s+(?:and\s+)?|$)"""
)


_CATEGORY = ("op", "mode", "dtype", "direction", "data", "invalid", "antialias", "exclude_outside")
category = operator.attrgetter(*_CATEGORY)


class Selector:
    def __init__(self, text: str) -> None:
        self.text = text.strip()
        self._conditions: list[Callable[[Case, str], bool]] = []
        self._on_category: list[Callable[[Case, str], bool]] = []
        position = 0
        while position < len(self.text):
            if not (found := _CONDITION.match(self.text, position)):
                raise InputError(
                    f"cannot read {self.text[position:][:80]!r} as a condition; "
                    "a selector looks like 'mode=linear,cubic dtype!=float64 out_w>2048'"
                )
            self._conditions.append(_condition(plain_word(found[1]), found[2], found[3]))
            self._on_category += self._conditions[-1:] * (plain_word(found[1]) in _CATEGORY)
            position = found.end()

    def allows_category(self, case: Case) -> bool:
        """False where no case of the same `category` matches."""
        return all(condition(case, "") for condition in self._on_category)

    def matches(self, case: Case, group: str = "") -> bool:
        return all(condition(case, group) for condition in self._conditions)


def _condition(name: str, sign: str, text: str) -> Callable[[Case, str], bool]:
    words = [text[1:-1]] if text[0] in "'\"" else [word.strip() for word in text.split(",")]
    wanted = sign != "!="
    if name not in _FACTS and name != "group":
        raise unknown("selector key", name, [*_FACTS, "group"])
    if sign in _ORDERINGS and (name not in _ORDERED or len(words) > 1):
        raise InputError(f"{name}{sign}{text}: {sign} compares a numeric key with one number")
    if name == "group":
        return lambda _, group: (group in words) == wanted

    read, of = _FACTS[name]
    if sign in _ORDERINGS:
        compare, limit = _ORDERINGS[sign], real(words[0])
        return lambda case, _: any(compare(value, limit) for value in _each(of(case)))
    values = [read(word) for word in words]
    if name in SIZE_SOURCES:  # one value stands for all axes
        values += [value * rank for value in values if len(value) == 1 for rank in (2, 3)]
    return lambda case, _: (of(case) in values) == wanted


def _each(value: Any) -> tuple[Any, ...]:
    return () if value is None else value if isinstance(value, tuple) else (value,)
