"""A smaller case that fails in the same way."""

import contextlib
import math
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from conformance.backends.base import Backend
from conformance.cases.fields import SIZE_SOURCES
from conformance.cases.model import Case, changed
from conformance.errors import InputError
from conformance.explain.diagnosis import diagnose
from conformance.explain.search import recognise
from conformance.verdicts.diagnoses import Diagnosis
from conformance.verdicts.judge import Verdict, judge

_ATTEMPTS = 500
_COST = {"crash": 12, "timeout": 80}  # in attempts: each costs a new process, and a hang the timeout too


def _smaller(extent: int) -> list[int]:
    return [
        value for value in dict.fromkeys((1, 2, 3, extent // 2, extent * 3 // 4, extent - 1)) if 1 <= value < extent
    ]


def _put(values: tuple[Any, ...], position: int, value: Any) -> tuple[Any, ...]:
    return (*values[:position], value, *values[position + 1 :])


def _axis_moves(case: Case, axis: int) -> Iterator[dict[str, Any]]:
    n, m = case.shape[2 + axis], case.size[axis]

    def move(new_n: int, new_m: int | None, scale: Fraction | None = None) -> dict[str, Any]:
        changes: dict[str, Any] = {"shape": _put(case.shape, 2 + axis, new_n)}
        for name in SIZE_SOURCES:
            value = scale if "scale" in name else new_m
            if name in case.written and value is not None:
                changes[name] = _put(case.written[name], axis, value)
        return changes

    yield move(1, 1, Fraction(1))
    if case.sizing_scale:
        yield from (move(smaller, None) for smaller in (*_smaller(n), *range(4, min(n, 9))))
        return
    common = math.gcd(n, m)
    pairs = [
        (2, 4),
        (2, 3),
        (4, 2),
        (3, 2),
        (n // common, m // common),
        (n // 2, m // 2),
        (n * 3 // 4, m * 3 // 4),
    ]
    pairs += [(smaller, m) for smaller in _smaller(n)] + [(n, smaller) for smaller in _smaller(m)]
    yield from (move(*pair) for pair in pairs)


def _moves(case: Case) -> Iterator[dict[str, Any]]:
    if case.invalid:
        return
    if case.op == "reshape":
        for axis, extent in enumerate(case.shape):
            for smaller in _smaller(extent):
                shape = _put(case.shape, axis, smaller)
                yield {"shape": shape}
                yield {
                    "shape": shape,
                    "target": (math.prod(shape),),
                    "shape_input": None,
                    "shape_tensor": None,
                }
        return
    yield {"shape": (1, 1, *case.shape[2:])}
    for axis in (0, 1):
        yield from ({"shape": _put(case.shape, axis, smaller)} for smaller in _smaller(case.shape[axis]))
    if case.sizing_scale:
        yield {**dict.fromkeys(SIZE_SOURCES), "size": case.size}
    for axis in range(len(case.size)):
        yield from _axis_moves(case, axis)
    yield from ({"layout": "NCHW"}, {"dtype": "float32"}, {"seed": None}, {"data": "ramp"})


def _complexity(case: Case) -> tuple[int, ...]:
    plain = (
        case.sizing_scale is None,
        case.layout == "NCHW",
        case.dtype == "float32",
        not case.seed,
        case.data == "ramp",
    )
    return math.prod(case.shape), math.prod(case.output_shape), plain.count(False)


def _candidates(case: Case) -> Iterator[Case]:
    for changes in _moves(case):
        with contextlib.suppress(InputError):
            candidate = changed(case, **changes)
            if _complexity(candidate) < _complexity(case) and math.prod(candidate.output_shape) <= max(
                4, math.prod(case.output_shape)
            ):
                yield candidate


def _signature(verdict: Verdict) -> tuple[object, ...]:
    row = verdict.row
    message = row.get("message", "").partition("\n")[0]
    return row["status"], row["kind"], "" if row["status"] == "fail" else message.partition(":")[0]


def shrink(verdict: Verdict, diagnosis: Diagnosis | None, backend: Backend, against: Backend | None) -> Verdict:
    """The same way means the same status and kind and, where there is a diagnosis, the same one."""
    tried, attempts = {verdict.case}, 0

    def same(other: Verdict) -> bool:
        if _signature(other) != _signature(verdict):
            return False
        if diagnosis is None:
            return True
        # A test of the known changes is quick, and rules most candidates out before a whole search.
        if other.trial and not against and not recognise(other, backend, diagnosis.changes):
            return False
        return diagnose(other, backend, against) == diagnosis

    best = verdict
    while True:
        for candidate in _candidates(best.case):
            if candidate in tried:
                continue
            if attempts >= _ATTEMPTS:
                return best
            tried.add(candidate)
            other = judge(candidate, backend, verdict.strict, against)
            attempts += _COST.get(other.row["status"], 1)
            if same(other):
                best = other
                break
        else:
            return best
