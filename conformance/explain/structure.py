"""Failures that show without a look at the values: the wrong type or shape, or a changed input."""

import itertools
import math
from collections.abc import Callable
from fractions import Fraction

from conformance.cases.model import Case
from conformance.verdicts.changes import Change
from conformance.verdicts.diagnoses import Diagnosis
from conformance.verdicts.judge import Verdict

_SIZE_RULES: tuple[tuple[str, Callable[[Fraction], int]], ...] = (
    ("size-rounded-up", math.ceil),
    ("size-rounded-to-nearest", lambda product: math.floor(product + Fraction(1, 2))),
    ("size-rounded-to-nearest", round),  # with halves to even
)


def _ways_to(shape: tuple[int, ...], case: Case) -> list[str]:
    """The changes that would give a case this output shape."""
    if case.op != "resize" or case.direction != "forward" or shape[:2] != case.shape[:2]:
        return []
    names = []
    if case.sizing_scale:
        products = [n * scale for n, scale in zip(case.shape[2:], case.sizing_scale, strict=True)]
        names += [name for name, rule in _SIZE_RULES if shape[2:] == tuple(map(rule, products))]
    if len(case.size) > 1 and shape[2:] == (*case.size[:-2], case.size[-1], case.size[-2]):
        names.append("size-transposed")
    return list(dict.fromkeys(names))


def _right_shapes(case: Case) -> list[tuple[int, ...]]:
    if case.op == "resize" and case.direction == "forward":
        return [(*case.shape[:2], *size) for size in itertools.product(*case.size_options)]
    return []


def structural(verdict: Verdict) -> Diagnosis | None:
    kind, message = verdict.row["kind"], verdict.row.get("message", "")
    if kind == "type":
        return Diagnosis((Change("wrong-type").measuring(message=message),))
    if kind == "input changed":
        return Diagnosis((Change("input-changed"),))
    if kind != "shape" or verdict.no_result is None:
        return None
    if verdict.no_result.shape in _right_shapes(verdict.case):
        return None  # it differs only from another backend's
    names = _ways_to(verdict.no_result.shape, verdict.case) or ["wrong-shape"]
    return Diagnosis(tuple(Change(name).measuring(message=message) for name in names))
