"""Selectors: conditions on a case that must all hold, such as `mode=linear,cubic out_w>2048`."""

import math
import operator
import re
from collections.abc import Callable
from typing import Any, NamedTuple

from conformance.cases.fields import READERS, Reader, number, plain_word, real, several, truth
from conformance.cases.model import Case
from conformance.errors import InputError, unknown


class Fact(NamedTuple):
    read: Reader
    of: Callable[[Case], Any]
    meaning: str


def _pairs(case: Case) -> list[tuple[int, int]]:
    return list(zip(case.shape[2:], case.size or (), strict=False))


def _of_resize(read: Reader, of: Callable[[Case], Any], meaning: str) -> Fact:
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

    return Fact(read, guarded, meaning)


def _count(of: Callable[[Case], Any], meaning: str) -> Fact:
    return _of_resize(number, of, meaning)


def _test(of: Callable[[Case], Any], meaning: str) -> Fact:
    return _of_resize(truth, of, meaning)


def _fractional(case: Case) -> bool:
    return any(n * s != m for (n, m), s in zip(_pairs(case), case.exact_scale or (), strict=False))


DERIVED: dict[str, Fact] = {
    "rank": Fact(number, lambda c: len(c.shape), "the number of axes of the input"),
    "elements": Fact(number, lambda c: math.prod(c.shape), "the number of elements in the input"),
    "out_elements": Fact(number, lambda c: math.prod(c.output_shape), "and in the output"),
    "flags": Fact(
        truth,
        lambda c: c.paddle_call is not None or c.shape_input is not None or c.shape_tensor is not None,
        "the case is a call of Paddle's operator",
    ),
    "batch": _count(lambda c: c.shape[0], "N"),
    "channels": _count(lambda c: c.shape[1], "C"),
    "in_d": _count(lambda c: c.shape[2:][-3], "an input extent"),
    "in_h": _count(lambda c: c.shape[2:][-2], "an input extent"),
    "in_w": _count(lambda c: c.shape[2:][-1], "an input extent"),
    "out_d": _count(lambda c: c.size[-3], "an output extent"),
    "out_h": _count(lambda c: c.size[-2], "an output extent"),
    "out_w": _count(lambda c: c.size[-1], "an output extent"),
    "min_in": _count(lambda c: min(c.shape[2:]), "the shortest input extent"),
    "max_in": _count(lambda c: max(c.shape[2:]), "the longest input extent"),
    "min_out": _count(lambda c: min(c.size), "the shortest output extent"),
    "max_out": _count(lambda c: max(c.size), "the longest output extent"),
    "longest": _count(lambda c: max(*c.shape[2:], *c.size), "the longest extent of either"),
    "out_sum": _count(lambda c: sum(c.size), "the sum of the output extents"),
    "growth": _count(lambda c: math.prod(max(m / n, 1) for n, m in _pairs(c)), "the product of the factors above 1"),
    "grows": _test(lambda c: any(m > n for n, m in _pairs(c)), "some axis grows"),
    "shrinks": _test(lambda c: any(m < n for n, m in _pairs(c)), "some axis shrinks"),
    "unchanged": _test(lambda c: c.size == c.shape[2:], "no extent changes"),
    "unchanged_axis": _test(lambda c: any(m == n for n, m in _pairs(c)), "some extent does not change"),
    "doubled_axis": _test(lambda c: any(m == 2 * n for n, m in _pairs(c)), "some extent doubles"),
    "halved_axis": _test(lambda c: any(n == 2 * m for n, m in _pairs(c)), "some extent halves"),
    "collapsed_axis": _test(lambda c: any(m == 1 < n for n, m in _pairs(c)), "some extent goes from more to 1"),
    "scaled": _test(lambda c: c.scale is not None, "a scale drives the coordinates"),
    "sized_by_scale": _test(lambda c: c.sizing_scale is not None, "a scale gave the size"),
    "fractional": _test(_fractional, "a scale drives the coordinates, and n × scale is not the size"),
    "has_out_size": _test(lambda c: c.out_size is not None, "`out_size` is given"),
}
_FACTS: dict[str, Fact] = {
    **{name: Fact(read, operator.attrgetter(name), "") for name, read in READERS.items()},
    "scale": Fact(several(real), lambda c: c.written.get("scale") and tuple(map(float, c.written["scale"])), ""),
    "roi": Fact(several(real), lambda c: c.roi, ""),
    **DERIVED,
}
_ORDERINGS = {">": operator.gt, ">=": operator.ge, "<": operator.lt, "<=": operator.le}
_ORDERED = {name for name, fact in DERIVED.items() if fact.read is number} | {
    *("cubic_a", "extrapolation", "seed", "align_mode", "size", "scale")
}
_PER_AXIS = ("size", "scale", "out_size", "size_tensor", "scale_tensor")
_CONDITION = re.compile(
    r"""\s*([\w-]+)\s*(!=|>=|<=|==|=|>|<)\s*("[^"]*"|'[^']*'|[^\s,=<>]+(?:\s*,\s*[^\s,=<>]+)*)(?:\s+(?:and\s+)?|$)"""
)


class Selector:
    def __init__(self, text: str) -> None:
        self.text = text.strip()
        self._conditions: list[Callable[[Case, str], bool]] = []
        position = 0
        while position < len(self.text):
            if not (found := _CONDITION.match(self.text, position)):
                raise InputError(
                    f"cannot read {self.text[position:][:80]!r} as a condition; "
                    "a selector looks like 'mode=linear,cubic dtype!=float64 out_w>2048'"
                )
            self._conditions.append(_condition(plain_word(found[1]), found[2], found[3]))
            position = found.end()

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

    read, of, _ = _FACTS[name]
    if sign in _ORDERINGS:
        compare, limit = _ORDERINGS[sign], real(words[0])
        return lambda case, _: any(compare(value, limit) for value in _each(of(case)))
    values = [read(word) for word in words]
    if name in _PER_AXIS:  # one value stands for all axes
        values += [value * rank for value in values if len(value) == 1 for rank in (2, 3)]
    return lambda case, _: (of(case) in values) == wanted


def _each(value: Any) -> tuple[Any, ...]:
    return () if value is None else value if isinstance(value, tuple) else (value,)
