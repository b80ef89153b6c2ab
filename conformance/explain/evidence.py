"""A failing trial, and the hypotheses that can be tested on it."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from conformance.cases.inputs import to_type
from conformance.hosts.answers import NoResult
from conformance.hosts.base import Host
from conformance.verdicts.changes import Change
from conformance.verdicts.comparison import Comparison, difference
from conformance.verdicts.trial import Trial
from conformance.verdicts.verdict import Verdict
from reference.names import FLOATS, Array

_ROOM_AFTER_SHRINKING = 4  # where a change makes the values smaller, the bound shrinks this many times less


class Evidence:
    """A trial beside its expected output, and the host that can be asked for more.

    With `sceptical`, a change fits only if it rules the right output out.
    One that allows the right output too fits by its allowance for ties or rounding, and so explains nothing.
    """

    def __init__(self, verdict: Verdict, host: Host | None, sceptical: bool = False) -> None:
        assert verdict.trial is not None
        self.verdict, self.host, self.sceptical = verdict, host, sceptical
        self.case, self.trial = verdict.case, verdict.trial

    @cached_property
    def comparison(self) -> Comparison:
        return self.verdict.comparison()

    @cached_property
    def seen(self) -> Array:
        return self.trial.seen.astype(np.float64)

    @cached_property
    def source(self) -> Array:
        return self.trial.source.astype(np.float64)

    @cached_property
    def expected(self) -> Array:
        return self.comparison.expected.astype(np.float64)

    @cached_property
    def wrong(self) -> Array:
        return self.comparison.wrong

    @property
    def fails(self) -> bool:
        return self.comparison.grade is None

    def wrong_indices(self, axis: int) -> Array:
        """The places along one axis at which some element is wrong."""
        other_axes = tuple(other for other in range(self.wrong.ndim) if other != axis)
        return np.flatnonzero(self.wrong.any(axis=other_axes))

    @cached_property
    def worst(self) -> tuple[int, ...]:
        """The index of the wrong element with the largest error."""
        errors_of_wrong = np.where(self.wrong, self.comparison.error, -1)
        return tuple(map(int, np.unravel_index(errors_of_wrong.argmax(), errors_of_wrong.shape)))

    @cached_property
    def error(self) -> float:
        return float(self.comparison.error[self.worst])

    @cached_property
    def finite(self) -> bool:
        return bool(np.isfinite(self.source).all() and np.isfinite(self.seen).all())

    @cached_property
    def right_output(self) -> Array:
        return to_type(self.comparison.expected, self.case.dtype)

    def with_values(self, predicted: Array) -> float | None:
        """The largest error left when these values replace the expected ones, or None if it exceeds the bound.

        They are the expected ones after one more operation.
        """
        if self.trial.copies and (self.wrong & _same_bits(predicted, self.expected)).any():
            return None  # the bits differ there, though the values may be equal, and the operation changes nothing
        allowed = self._allowed_around(predicted)
        if self.sceptical and (difference(self.right_output.astype(np.float64), predicted) <= allowed).all():
            return None
        error = difference(self.seen, predicted)
        return float(error.max()) if (error <= allowed).all() else None

    def _allowed_around(self, predicted: Array) -> Array:
        allowed = self.comparison.allowed
        if self.case.dtype not in FLOATS:
            return allowed
        after, before = _finite_magnitude(predicted), _finite_magnitude(self.expected)
        # Much smaller values come with a much smaller bound.
        shrinkage = min(_ROOM_AFTER_SHRINKING * after.max() / before.max(), 1) if before.any() else 1
        further_rounding = 2 * FLOATS[self.case.dtype].roundoff * after
        around: Array = allowed * shrinkage + further_rounding
        return around

    def rerun(self, source: Array, host: Host | None = None) -> Trial | None:
        """The same call on another input, whose axes are in the order of the trial's."""
        host = host or self.host
        if host is None:
            return None
        try:
            calls = self.case.operator.oracle.call_again(self.trial, to_type(source, self.case.dtype))
            trial: Trial = host.run(calls)
        except NoResult:
            return None
        return trial

    def is_right(self, trial: Trial) -> bool:
        """Whether the output of a rerun would pass."""
        return self.case.operator.oracle.compare(trial, self.verdict.strict).grade is not None

    def needs_its_data(self, ordinary: Array) -> bool:
        """For a fault that only special values bring about: the call must then be right on an `ordinary` input."""
        if not self.sceptical:
            return True
        trial = self.rerun(ordinary)
        return trial is None or self.is_right(trial)

    @cached_property
    def systematic(self) -> bool:
        """Whether the errors scale exactly with the input, as no noise does."""
        halved = self.rerun(self.source / -2)
        return halved is not None and self.with_values(-2 * halved.seen.astype(np.float64)) is not None

    # What an operator may add to the account of a failure, and to its script.

    @property
    def leading_axes(self) -> Sequence[str]:
        """The names of the two that come before any spatial ones."""
        return "N", "C"

    @property
    def spatial_axes(self) -> Sequence[str]:
        """Their names, where the output is a batch of images."""
        return ()

    @property
    def reference(self) -> Array:
        """The reference's output, whatever the comparison was made with."""
        return self.case.operator.oracle.compare(self.trial, False).expected

    def origin_of_worst(self, whose: str) -> Iterable[str]:
        """Lines on what the worst element should be made of."""
        return ()

    def measured_origin(self, whose: str) -> Iterable[str]:
        """Lines on what the backend makes it of, found by further calls."""
        return ()

    def tied(self) -> Array:
        """The elements for which more than one value is right."""
        return np.zeros(self.trial.seen.shape, bool)

    def bias(self) -> "Bias | None":
        """For a result that is wrong only in the mean."""
        return None


class Bias(NamedTuple):
    counted: Array  # which elements
    exact_mean: float
    allowed: float


def _finite_magnitude(array: Array) -> Array:
    magnitude: Array = np.nan_to_num(np.abs(array), posinf=0)
    return magnitude


def _same_bits(one: Array, other: Array) -> Array:
    same: Array = (one == other) & (np.signbit(one) == np.signbit(other))
    return same


class Hypothesis(NamedTuple):
    """A change, with a test of whether it explains an output. The error that it leaves is its residual."""

    change: Change
    test: Callable[[Any], float | None]  # of evidence: the residual, or None where it does not fit
    general: bool = True  # it claims to hold at other sizes too


class Family(NamedTuple):
    """Hypotheses of one sort, and how far they are to be trusted."""

    hypotheses: Callable[[Any], Iterable[Hypothesis]]  # for the evidence of its operator
    faults: tuple[str, ...]  # the kinds of their changes
    self_evident: bool = False  # they show on the output itself, and need no witness
    last_resort: bool = False  # a simpler change may fit wherever one of these does
    far_fetched: bool = False  # they are so many that one may fit a few pixels by chance
    whatever_the_size: bool = False  # they say what every call means, so even a pass at another size refutes them
    whatever_the_data: bool = False  # they say what every output is, so even a pass on other data refutes them


def evidence_of(verdict: Verdict, host: Host | None, sceptical: bool = False) -> Evidence:
    return verdict.case.operator.explainer.evidence_type(verdict, host, sceptical)


def holds(condition: object) -> float | None:
    """The result of a test that is true or false."""
    return 0.0 if condition else None


def first_fit(residuals: Iterable[float | None]) -> float | None:
    return next((residual for residual in residuals if residual is not None), None)
