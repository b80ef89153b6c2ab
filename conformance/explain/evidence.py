"""A failing trial, and the hypotheses that can be tested on it."""

import itertools
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from conformance.backends.base import Backend
from conformance.cases.fields import FLAGS
from conformance.cases.inputs import to_type
from conformance.cases.model import Case, changed
from conformance.verdicts.changes import Change
from conformance.verdicts.choices import Options, choose
from conformance.verdicts.comparison import Comparison, compare, difference
from conformance.verdicts.judge import Verdict
from conformance.verdicts.trial import NoResult, Trial, run_backward, run_forward
from reference.axes import Axis
from reference.names import FLOATS, INTEGERS, Array, in_layout
from reference.sampling import through
from reference.taps import Taps
from reference.ties import tie_options

AXIS_NAMES = "DHW"
IMPULSE = 64  # a height that integer types can weigh too


class Evidence:
    """With `sceptical`, a change fits only if it rules the right output out.

    One that allows the right output too fits by its allowance for ties or rounding, and so explains nothing.
    """

    def __init__(self, verdict: Verdict, backend: Backend | None, sceptical: bool = False) -> None:
        assert verdict.trial is not None and verdict.taps is not None
        self.verdict, self.backend, self.sceptical = verdict, backend, sceptical
        self.case, self.taps = verdict.case, verdict.taps
        self.trial = replace(verdict.trial, seen=verdict.trial.seen.copy())  # later calls may reuse the buffer
        verdict.trial = self.trial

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

    @cached_property
    def worst(self) -> tuple[int, ...]:
        error = self.comparison.error
        return tuple(map(int, np.unravel_index(np.where(self.wrong, error, -1).argmax(), error.shape)))

    @cached_property
    def error(self) -> float:
        return float(self.comparison.error[self.worst])

    @cached_property
    def finite(self) -> bool:
        return bool(np.isfinite(self.source).all() and np.isfinite(self.seen).all())

    @cached_property
    def right_output(self) -> Array:
        return to_type(self.comparison.expected, self.case.dtype)

    def axis_name(self, axis: int) -> str:
        return AXIS_NAMES[axis - len(self.trial.axes)]

    def with_options(self, options: Options, trial: Trial | None = None) -> float | None:
        """The largest error left when these taps replace the reference's, or None if it exceeds their bound."""
        trial = trial or self.trial
        residual = self.residual(options, trial, self._promising)
        checks = residual is not None and self.sceptical and trial.seen is self.trial.seen
        if checks and self.residual(options, replace(trial, seen=self.right_output)) is not None:
            return None
        return residual

    def residual(
        self, options: Options, trial: Trial, promising: Callable[[Trial, Sequence[Taps]], bool] | None = None
    ) -> float | None:
        """The same, and never sceptical."""
        strict = self.verdict.strict
        several = any(len(axis) > 1 for axis in options)
        choices: Iterable[Sequence[Taps] | None]
        if several and not trial.backward:
            choices = [choose(trial, options, strict)]
        else:
            choices = (taps for taps in itertools.product(*options) if not promising or promising(trial, taps))
        for taps in choices:
            if taps is not None and (comparison := compare(trial, taps, strict)).grade:
                return float(comparison.error.max())
        return None

    def with_axes(self, axes: Sequence[Axis]) -> float | None:
        trial = self.trial
        if axes[0].method.mode != self.case.mode:  # which decides whether the result must be bit-exact
            trial = replace(trial, case=with_mode(self.case, axes[0].method.mode))
        return self.with_options([tie_options(axis, trial.roundoff) for axis in axes], trial)

    def _promising(self, trial: Trial, taps: Sequence[Taps]) -> bool:
        """A look at the values of one plane, which rules most hypotheses out at a tenth of the cost."""
        if trial.copies or not self.finite or self.case.roi or not self.wrong.any():
            return True
        plane = np.s_[self.worst[0] : self.worst[0] + 1, self.worst[1] : self.worst[1] + 1]
        values = through(taps, "weight", trial.source[plane].astype(np.float64), trial.backward)
        if self.case.dtype in INTEGERS:
            values = np.clip(values, *INTEGERS[self.case.dtype])
        doubt = sum(axis.uncertainty[trial.backward] for axis in taps) * np.abs(self.source[plane]).max()
        margin = 8 * self.comparison.allowed[plane].max() + self.error / 4 + 2 * doubt
        return bool(np.abs(values - trial.seen[plane].astype(np.float64)).max() <= margin)

    def with_values(self, predicted: Array) -> float | None:
        """The same for values that are the expected ones after one more operation."""
        if self.trial.copies and (self.wrong & _same_bits(predicted, self.expected)).any():
            return None  # the bits differ there, though the values may be equal, and the operation changes nothing
        allowed = self.comparison.allowed
        if self.case.dtype in FLOATS:
            size, before = (np.nan_to_num(np.abs(array), posinf=0) for array in (predicted, self.expected))
            # Much smaller values come with a much smaller bound.
            shrinkage = min(4 * size.max() / before.max(), 1) if before.any() else 1
            allowed = allowed * shrinkage + 2 * FLOATS[self.case.dtype].roundoff * size
        if self.sceptical and (difference(self.right_output.astype(np.float64), predicted) <= allowed).all():
            return None
        error = difference(self.seen, predicted)
        return float(error.max()) if (error <= allowed).all() else None

    def rerun(self, source: Array) -> Trial | None:
        """The same call on another input, given with its axes as N, C, spatial."""
        if self.backend is None:
            return None
        array = np.array(to_type(in_layout(source, self.case.layout), self.case.dtype), order="C")
        try:
            if self.trial.backward:
                trial = run_backward(self.case, self.backend, array)
            else:
                trial = run_forward(self.case, self.backend, array, self.trial.size if self.trial.axes else None)
        except NoResult:
            return None
        return replace(trial, seen=trial.seen.copy())

    def needs_its_data(self, ordinary: Array) -> bool:
        """For a fault that only special values bring about: the call must then be right on an `ordinary` input."""
        trial = self.rerun(ordinary) if self.sceptical else None
        return trial is None or self.residual(trial.options, trial) is not None

    @cached_property
    def systematic(self) -> bool:
        """Whether the errors scale exactly with the input, as no noise does."""
        halved = self.rerun(self.source / -2)
        return halved is not None and self.with_values(-2 * halved.seen.astype(np.float64)) is not None


def _same_bits(one: Array, other: Array) -> Array:
    same: Array = (one == other) & (np.signbit(one) == np.signbit(other))
    return same


class Hypothesis(NamedTuple):
    change: Change
    test: Callable[[Evidence], float | None]  # the largest error that it leaves, or None where it does not fit
    general: bool = True  # it claims to hold at other sizes too


Family = Callable[[Evidence], Iterable[Hypothesis]]


def holds(condition: object) -> float | None:
    """The result of a test that is true or false."""
    return 0.0 if condition else None


def first_fit(residuals: Iterable[float | None]) -> float | None:
    return next((residual for residual in residuals if residual is not None), None)


def with_mode(case: Case, mode: str) -> Case:
    return changed(unflagged(case), mode=mode)


def unflagged(case: Case) -> Case:
    """A case of the same method and size, written without align flags."""
    if case.paddle_call is None:
        return case
    dropped = dict.fromkeys((*FLAGS, "scale"))
    return changed(case, **dropped, size=case.size, coordinates=case.coordinates, rounding=case.rounding)
