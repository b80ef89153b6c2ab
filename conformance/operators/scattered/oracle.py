"""The oracle of an operator whose outputs read the input at scattered points."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Generic, NamedTuple, Protocol, Self, TypeVar

import numpy as np

from conformance.cases.inputs import to_type
from conformance.cases.model import Case, forward_inputs, input_of
from conformance.hosts.answers import NoResult, Status
from conformance.hosts.base import Call, Calls
from conformance.operators.scattered.comparison import compare, compare_with
from conformance.verdicts.comparison import Comparison
from conformance.verdicts.measures import measure
from conformance.verdicts.oracle import Judgement, Oracle
from conformance.verdicts.rows import Grade
from conformance.verdicts.trial import Trial
from reference.accuracy.scattered_bound import Allowed
from reference.accuracy.sums import HUGE, RESCALING
from reference.names import Array, channels_first, in_layout

_GRADES = (Grade.TIGHT, Grade.LOOSE, None)  # the best first


class Meaning(Protocol):
    """One call, apart from its data. Arrays have their channels second."""

    def forward(self, x: Array) -> Allowed: ...

    def backward(self, dy: Array) -> Allowed: ...

    def readings(self) -> Sequence[Self]:
        """Itself, and any other meaning that the specification leaves open for a whole call."""

    @property
    def has_ties(self) -> bool:
        """Whether a kernel has choices to make, which its gradient must follow."""

    def following(self, x: Array, y: Array) -> Iterator[Self]:
        """With the choices that a kernel made in giving `y`. If others fit too, one follows that allows them all."""

    def probe(self) -> Array:
        """An x on which the choices show."""


ItsMeaning = TypeVar("ItsMeaning", bound=Meaning)


@dataclass(frozen=True)
class ScatteredTrial(Trial):
    probe: Trial | None = None  # for a gradient with ties: the backend's own forward

    @cached_property
    def meaning(self) -> Meaning:
        oracle = self.case.operator.oracle
        assert isinstance(oracle, ScatteredTaps)
        meaning: Meaning = oracle.meaning_of(self.case)
        return meaning

    @np.errstate(all="ignore")
    def allowed_by(self, meaning: Meaning) -> Allowed:
        apply = meaning.backward if self.backward else meaning.forward
        is_huge = self.source.dtype == np.float64 and (np.abs(self.source[np.isfinite(self.source)]) > HUGE).any()
        return apply(self.source / RESCALING).times(RESCALING) if is_huge else apply(self.source)

    @np.errstate(all="ignore")
    def with_own_choices(self, meaning: ItsMeaning) -> ItsMeaning:
        """A gradient whose forward could not be called is held to the exact outcome of each tie."""
        forward = self.probe if self.backward else self
        return next(meaning.following(forward.source, forward.seen)) if forward and meaning.has_ties else meaning

    def beside(self, meaning: Meaning, strict: bool) -> Comparison:
        return compare(self.seen, self.allowed_by(meaning), self.case.dtype, strict)


def trial_before_call(case: Case) -> ScatteredTrial:
    """Of the case's forward. It has no output yet."""
    x = channels_first(input_of(case), case.layout)
    return ScatteredTrial(case, x, x, backward=False)


class _Fit(NamedTuple):
    allowed: Allowed
    comparison: Comparison
    tie: bool  # its outcomes of the ties are other than the reference's


def _outcomes(trial: ScatteredTrial) -> Iterator[Meaning]:
    """The likeliest first, since the later ones take time to find."""
    for reading in trial.meaning.readings():
        if trial.probe and reading.has_ties:
            yield from reading.following(trial.probe.source, trial.probe.seen)
            continue
        yield reading
        chosen = trial.with_own_choices(reading)
        if chosen is not reading:
            yield chosen


@np.errstate(all="ignore")
def _best_fit(trial: ScatteredTrial, strict: bool) -> _Fit:
    fits = []
    for meaning in _outcomes(trial):
        allowed = trial.allowed_by(meaning)
        comparison = compare(trial.seen, allowed, trial.case.dtype, strict)
        fits.append(_Fit(allowed, comparison, meaning is not trial.meaning or _left_the_exact_value(trial, allowed)))
        if comparison.grade is Grade.TIGHT:
            break
    return min(fits, key=lambda fit: (_GRADES.index(fit.comparison.grade), np.count_nonzero(fit.comparison.wrong)))


def _caveat(allowed: Allowed, dtype: str, strict: bool) -> str:
    """What a pass does not show."""
    if allowed.undefined is not None and allowed.undefined.any():
        return f"{np.count_nonzero(allowed.undefined):,} of its elements have no defined value, and were not judged"
    if not allowed.values.any() or not _zeros_would_pass(allowed, dtype, strict):
        return ""
    if (np.abs(allowed.exact) <= allowed.tight).all():
        return "its terms cancel to less than their rounding, so zeros would pass too; data=positive shows more"
    return "its type's rounding, or its ties, leave so much room that zeros would pass too"


def _zeros_would_pass(allowed: Allowed, dtype: str, strict: bool) -> bool:
    low, high = allowed.ends
    is_near_zero = (low <= allowed.loose) & (high >= -allowed.loose)  # which is quick to rule out
    return bool(is_near_zero.all()) and compare(np.zeros_like(allowed.values), allowed, dtype, strict).grade is not None


@np.errstate(all="ignore")
def _left_the_exact_value(trial: ScatteredTrial, allowed: Allowed) -> bool:
    if allowed.low is None:
        return False
    is_open = allowed.low != allowed.high
    if allowed.undefined is not None:
        is_open &= ~allowed.undefined
    return bool((is_open & (np.abs(trial.seen.astype(np.float64) - allowed.exact) > allowed.loose)).any())


class ScatteredTaps(Oracle[ScatteredTrial], Generic[ItsMeaning]):
    """A subclass says what a case means."""

    trial_type = ScatteredTrial

    @abstractmethod
    def meaning_of(self, case: Case) -> ItsMeaning: ...

    @abstractmethod
    def may_be_undefined(self, case: Case) -> bool:
        """Whether some elements of its result may have no defined value."""

    # Calling

    def probe(self, case: Case) -> Call | None:
        return self._probe_for(case, self.meaning_of(case)) if case.backward else None

    def _probe_for(self, case: Case, meaning: Meaning) -> Call | None:
        if not meaning.has_ties:
            return None
        x = np.ascontiguousarray(in_layout(to_type(meaning.probe(), case.dtype), case.layout))
        return Call(case, forward_inputs(case, x), is_probe=True)

    def extra_calls(self, trial: ScatteredTrial) -> Calls[ScatteredTrial]:
        if self.may_be_undefined(trial.case):
            _require_something_defined(trial)
        probe = self._probe_for(trial.case, trial.meaning) if trial.backward else None
        if probe is None:
            return trial
        return replace(trial, probe=(yield from self.forward_for_gradient(trial.case, probe.inputs["x"], True)))

    def call_again(self, trial: ScatteredTrial, source: Array) -> Calls[ScatteredTrial]:
        again = yield from super().call_again(trial, source)
        return replace(again, probe=trial.probe)

    # Judging

    def is_bit_exact(self, trial: ScatteredTrial) -> bool:
        return False

    def expected(self, case: Case) -> Array:
        allowed = trial_before_call(case).allowed_by(self.meaning_of(case))
        may_lie_anywhere = allowed.low is not None and (allowed.low != allowed.high).any()
        if may_lie_anywhere or (allowed.undefined is not None and allowed.undefined.any()):
            raise NotImplementedError("part of its output is undefined, so there is no one output to expect")
        return np.array(in_layout(to_type(allowed.exact, case.dtype), case.layout), order="C")

    def compare(self, trial: ScatteredTrial, strict: bool) -> Comparison:
        return _best_fit(trial, strict).comparison

    def compare_with(self, trial: ScatteredTrial, theirs: Array, strict: bool) -> Comparison:
        meanings = dict.fromkeys((*trial.meaning.readings(), trial.with_own_choices(trial.meaning)))
        return compare_with(trial.seen, theirs, list(map(trial.allowed_by, meanings)), trial.case.dtype, strict)

    def judge(self, trials: Sequence[ScatteredTrial], strict: bool) -> list[Judgement]:
        return [_judgement(trial, strict) for trial in trials]


def _judgement(trial: ScatteredTrial, strict: bool) -> Judgement:
    allowed, comparison, tie = _best_fit(trial, strict)
    measured = measure(comparison, trial.case.dtype)
    return Judgement(
        trial,
        measured._replace(message=_caveat(allowed, trial.case.dtype, strict)) if comparison.grade else measured,
        tie,
    )


def _require_something_defined(trial: ScatteredTrial) -> None:
    undefined = trial.allowed_by(trial.meaning).undefined
    if undefined is not None and undefined.all():
        raise NoResult(Status.UNSUPPORTED, "no element of its result has a defined value, so nothing can be judged")
