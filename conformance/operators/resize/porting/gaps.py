"""How far a framework's calls lie from the user's own on one image, and which of them lies closest."""

import contextlib
import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from conformance.cases.inputs import to_type
from conformance.cases.model import Case, changed
from conformance.errors import InputError
from conformance.hosts.answers import NoResult
from conformance.hosts.base import Host
from conformance.operators.registry import operator_named
from conformance.operators.resize.case import describe_method
from conformance.operators.resize.catalogue import all_methods
from conformance.operators.resize.oracle.against import compare_with
from conformance.operators.resize.oracle.separable import SeparableTaps
from conformance.operators.resize.oracle.trial import ResizeTrial
from conformance.operators.resize.porting.answers import code_for, first_line, for_target, why_no_call
from conformance.operators.resize.porting.sample import Sample
from reference import resize
from reference.names import Array
from reference.operators.resize import Method

_CALLS_RUN = 3  # of those whose meanings lie closest. A framework may depart from a meaning, so one is too few
_MUCH_CLOSER = 1 / 2  # as a share of the mean gap
_DECIMALS = 3  # of a level: calls whose gaps agree so far count as equally close


class Gap(NamedTuple):
    """In levels, of which uint8 has 255."""

    mean: float
    largest: float

    @staticmethod
    def between(one: Array, other: Array) -> "Gap":
        difference = np.abs(one.astype(np.float64) - other)
        return Gap(float(difference.mean()), float(difference.max()))


@dataclass(frozen=True)
class Measured:
    """One call of a target, beside the user's own."""

    case: Case
    code: str
    same: bool  # in float32, on the sample
    float32: Gap
    uint8: Gap | str  # or why there is none
    output: Array  # in uint8 where there is a gap for that

    def as_json(self) -> dict[str, object]:
        has_uint8 = isinstance(self.uint8, Gap)
        return {
            "meaning": describe_method(self.case.method),
            "case": self.case.id,
            "code": self.code,
            "same": self.same,
            "float32": self.float32._asdict(),
            "uint8": self.uint8._asdict() if isinstance(self.uint8, Gap) else None,
            "no_uint8": None if has_uint8 else self.uint8,
        }


class Gaps(NamedTuple):
    of_the_meaning: Measured | None = None  # the call that means what the user's does
    closest: Measured | None = None  # in float32. It may be that same call
    closest_in_uint8: Measured | None = None  # where that is another, and much closer
    namesake: Measured | None = None  # the plainest call of the same mode, where it is none of those

    @property
    def worth_drawing(self) -> list[Measured]:
        return [one for one in (self.closest, self.closest_in_uint8, self.namesake) if one]


def _grey(image: Array) -> Array:
    grey: Array = image.mean(axis=1, keepdims=True, dtype=np.float64)
    return grey


class Yardstick:
    """The outputs of the user's own call on the sample."""

    def __init__(self, sample: Sample, in_float32: Array, in_uint8: Array | str) -> None:
        """`in_uint8` may be the reason for none. A result in floats is rounded, as a user would before storing it."""
        self.sample, self.in_float32 = sample, in_float32
        self.in_uint8 = in_uint8 if isinstance(in_uint8, str) else to_type(in_uint8.astype(np.float64), "uint8")
        self._grey_input = _grey(sample.pixels)
        self._grey_outputs = _grey(in_float32), _grey(in_float32 if isinstance(self.in_uint8, str) else self.in_uint8)
        self._foreseen: dict[Case, list[float]] = {}

    def foreseen_gaps(self, case: Case) -> list[float]:
        """The mean gap of the case's exact meaning, in float32 and in uint8. It is taken in grey, which is quicker."""
        if case not in self._foreseen:
            exact = resize(self._grey_input, size=case.size, scale=case.exact_scale, **case.method._asdict())
            self._foreseen[case] = [round(Gap.between(exact, theirs).mean, _DECIMALS) for theirs in self._grey_outputs]
        return self._foreseen[case]

    def cases_of(self, method: Method) -> Iterator[Case]:
        """By the user's scale, and by the size that their call really gives."""
        size, own = self.in_float32.shape[2:], self.sample.case
        with contextlib.suppress(InputError):
            if own.sizing_scale and own.size == size:
                yield for_target(Case(shape=own.shape, scale=own.sizing_scale, **method._asdict()))
            yield Case(shape=own.shape, size=size, **method._asdict())


class _Target:
    def __init__(self, framework: str, host: Host, yardstick: Yardstick) -> None:
        self._framework, self._host, self._yardstick = framework, host, yardstick
        self._measured: dict[Case, Measured | None] = {}

    def _run(self, case: Case) -> ResizeTrial:
        x = self._yardstick.sample.pixels.astype(case.dtype)
        return self._host.run(SeparableTaps().forward_call(case, x, shape=self._yardstick.in_float32.shape))

    def _in_uint8(self, case: Case) -> tuple[Gap | str, Array | None]:
        theirs = self._yardstick.in_uint8
        if isinstance(theirs, str):
            return f"your call fails there ({theirs})", None
        try:
            seen = self._run(changed(case, dtype="uint8")).seen
        except NoResult as failure:
            return f"this call does not run there ({first_line(failure)})", None
        return Gap.between(seen, theirs), seen

    def _measure(self, case: Case) -> Measured | None:
        try:
            trial = self._run(case)
        except NoResult as failure:
            if failure.fatal:
                raise
            return None
        theirs = self._yardstick.in_float32
        same = compare_with(trial, theirs, strict=False).grade is not None
        in_uint8, seen = self._in_uint8(case)
        code = code_for(self._framework, case)
        return Measured(
            case, code, same, Gap.between(trial.seen, theirs), in_uint8, trial.seen if seen is None else seen
        )

    def measure(self, case: Case) -> Measured | None:
        """None where the framework fails at it. Raises `NoResult` after a crash or a hang."""
        if case not in self._measured:
            self._measured[case] = self._measure(case)
        return self._measured[case]

    def first_that_run(self, cases: list[Case], count: int) -> list[Measured]:
        found: list[Measured] = []
        for case in cases:
            if len(found) < count and (measured := self.measure(case)):
                found.append(measured)
        return found


def _is_usual(method: Method) -> bool:
    """Others can lie closest on noise by chance, and would serve nobody."""
    return method.edges not in ("wrap", "zeros") and not (method.antialias and method.coordinates == "align_corners")


def _calls_of(framework: str, yardstick: Yardstick) -> list[Case]:
    """One case for each distinct call that gives the user's size: first that of their meaning, then the plainest."""
    own = yardstick.sample.case.method
    # An adapter that has a table lists its plainest calls first.
    in_the_table = getattr(operator_named("resize").calls_of(framework), "CALLS", {})
    methods = [own, *filter(_is_usual, (*in_the_table, *all_methods()))]
    if own.mode == "nearest":  # anything else would mix the labels of a mask
        methods = [method for method in methods if method.mode == "nearest"]
    by_code: dict[str, Case] = {}
    for method in methods:
        for case in yardstick.cases_of(method):
            if why_no_call(framework, case) is None:
                by_code.setdefault(code_for(framework, case), case)
    return list(by_code.values())


def _mean_in_uint8(measured: Measured) -> float:
    return measured.uint8.mean if isinstance(measured.uint8, Gap) else math.inf


def measure_gaps(framework: str, host: Host, yardstick: Yardstick) -> Gaps:
    target, calls = _Target(framework, host, yardstick), _calls_of(framework, yardstick)
    own = for_target(yardstick.sample.case)
    of_the_meaning = target.measure(own) if own in calls else None
    if of_the_meaning and of_the_meaning.same:
        return Gaps(of_the_meaning, closest=of_the_meaning)

    by_float32 = sorted(calls, key=lambda case: yardstick.foreseen_gaps(case)[0])
    by_uint8 = sorted(calls, key=lambda case: yardstick.foreseen_gaps(case)[1])
    likeliest = [*target.first_that_run(by_float32, _CALLS_RUN), *target.first_that_run(by_uint8, _CALLS_RUN)]
    namesake = next(iter(target.first_that_run([case for case in calls if case.mode == own.mode], 1)), None)
    measured = [one for one in (of_the_meaning, namesake, *likeliest) if one]
    if not measured:
        return Gaps()

    closest = min(measured, key=lambda one: round(one.float32.mean, _DECIMALS))
    in_uint8 = min(measured, key=_mean_in_uint8)
    is_much_closer = _mean_in_uint8(in_uint8) < _MUCH_CLOSER * _mean_in_uint8(closest) < math.inf
    closest_in_uint8 = in_uint8 if is_much_closer else None
    is_shown_already = of_the_meaning or namesake is closest or namesake is closest_in_uint8
    return Gaps(of_the_meaning, closest, closest_in_uint8, None if is_shown_already else namesake)
