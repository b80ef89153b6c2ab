"""A failing resize, on which other taps can be tried."""

import itertools
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import reduce
from typing import cast

import numpy as np

from conformance.cases.model import Case, changed
from conformance.explain.evidence import Bias, Evidence
from conformance.hosts.answers import Status
from conformance.hosts.base import Host
from conformance.operators.resize.diagnoses.weights import real_weights, taps_of_worst
from conformance.operators.resize.fields import PADDLE_FLAGS
from conformance.operators.resize.oracle.bias import bias_samples
from conformance.operators.resize.oracle.choices import Options, choose
from conformance.operators.resize.oracle.comparison import compare, wrong_elements
from conformance.operators.resize.oracle.trial import ResizeTrial
from conformance.verdicts.rows import new_row
from conformance.verdicts.trial import Trial
from conformance.verdicts.verdict import Verdict
from reference.accuracy.ties import tie_options
from reference.compute.axes import Axis
from reference.compute.sampling import through
from reference.compute.taps import Part, Taps
from reference.names import INTEGERS, Array

AXIS_NAMES = "DHW"

# The quick look at one plane should rule out nothing that would fit, so its margin is a generous sum of these.
_MARGIN_IN_BOUNDS = 8
_MARGIN_IN_ERRORS = 1 / 4
_MARGIN_IN_DOUBTS = 2  # what the uncertainty of the weights makes of the largest input


class ResizeEvidence(Evidence):
    trial: ResizeTrial

    @property
    def taps(self) -> list[Taps]:
        return self.trial.taps

    @property
    def spatial_axes(self) -> Sequence[str]:
        return AXIS_NAMES[-len(self.trial.axes) :]

    def axis_name(self, axis: int) -> str:
        return self.spatial_axes[axis]

    @property
    def has_rows_and_columns(self) -> bool:
        """Whether the output has several of each."""
        return len(self.taps) > 1 and min(self.seen.shape[-2:]) > 1

    @property
    def largest_matrix(self) -> int:
        """The number of entries that the taps of one axis have at most as a dense matrix."""
        return max(axis.n * axis.m for axis in self.trial.axes)

    def with_options(self, options: Options, trial: ResizeTrial | None = None) -> float | None:
        """The largest error left when these taps replace the reference's, or None if it exceeds their bound."""
        trial = trial or self.trial
        residual = self.residual(options, trial, self._promising)
        if residual is None:
            return None
        output_is_unchanged = trial.seen is self.trial.seen
        if self.sceptical and output_is_unchanged:
            allows_right_output = self.residual(options, replace(trial, seen=self.right_output)) is not None
            if allows_right_output:
                return None
        return residual

    def residual(
        self,
        options: Options,
        trial: ResizeTrial,
        promising: Callable[[ResizeTrial, Sequence[Taps]], bool] | None = None,
    ) -> float | None:
        """The same, and never sceptical."""
        strict = self.verdict.strict
        has_ties = any(len(axis) > 1 for axis in options)
        choices: Iterable[Sequence[Taps] | None]
        if has_ties and not trial.backward:
            choices = [choose(trial, options, strict)]
        else:
            choices = (taps for taps in itertools.product(*options) if not promising or promising(trial, taps))
        for taps in choices:
            if taps is None:
                continue
            if trial.copies and wrong_elements(trial, taps, strict).any():
                continue  # without measuring errors that nobody will read
            comparison = compare(trial, taps, strict)
            if comparison.grade:
                return float(comparison.error.max())
        return None

    def with_axes(self, axes: Sequence[Axis]) -> float | None:
        trial = self.trial
        mode = axes[0].method.mode
        if mode != self.case.mode:  # which decides whether the result must be bit-exact
            trial = replace(trial, case=changed(unflagged(self.case), mode=mode))
        return self.with_options([tie_options(axis, trial.roundoff) for axis in axes], trial)

    def _promising(self, trial: ResizeTrial, taps: Sequence[Taps]) -> bool:
        """A look at the values of one plane, which rules most hypotheses out at a tenth of the cost."""
        if trial.copies or not self.finite or self.case.roi or not self.wrong.any():
            return True
        image, channel = self.worst[:2]
        plane = np.s_[image : image + 1, channel : channel + 1]
        values = through(taps, Part.WEIGHT, trial.as_operand(trial.source[plane]), trial.backward)
        if self.case.dtype in INTEGERS:
            values = np.clip(values, *INTEGERS[self.case.dtype])
        doubt = sum(axis.uncertainty[trial.backward] for axis in taps) * np.abs(self.source[plane]).max()
        bound = self.comparison.allowed[plane].max()
        margin = _MARGIN_IN_BOUNDS * bound + _MARGIN_IN_ERRORS * self.error + _MARGIN_IN_DOUBTS * doubt
        return bool(np.abs(values - trial.seen[plane].astype(np.float64)).max() <= margin)

    def rerun(self, source: Array, host: Host | None = None) -> ResizeTrial | None:
        return cast(ResizeTrial | None, super().rerun(source, host))

    def is_right(self, trial: Trial) -> bool:
        assert isinstance(trial, ResizeTrial)
        return self.residual(trial.options, trial) is not None

    def origin_of_worst(self, whose: str) -> Iterable[str]:
        return taps_of_worst(self, whose)

    def measured_origin(self, whose: str) -> Iterable[str]:
        return real_weights(self, whose)

    def tied(self) -> Array:
        outcomes = [compare(self.trial, taps).expected for taps in itertools.product(*self.trial.options)]
        differences = ((outcome != outcomes[0]) & ~np.isnan(outcome) for outcome in outcomes)
        return np.asarray(reduce(np.logical_or, differences))

    def bias(self) -> Bias | None:
        """Every element is then within the bound. Mended, the result need not be rounded to nearest."""
        trial, case = self.trial, self.case
        if case.dtype not in INTEGERS:
            return None
        if compare(trial, self.taps, self.verdict.strict, with_bias=False).grade is None:
            return None
        expected = trial.expected_with(self.taps)
        # The verdict's own samples: the mean of any others might hide the bias, or show one by chance.
        for sample in bias_samples(trial, self.taps, expected):
            if abs(sample.mean(trial.seen - expected.values)) > sample.largest_bias:
                counted = np.zeros(trial.seen.shape, bool)
                counted[sample.planes] = sample.members
                return Bias(counted, float(expected.values[counted].mean()), sample.largest_bias)
        return None


def as_if(trial: ResizeTrial, case: Case) -> ResizeEvidence:
    """The trial, judged as if that case had been asked for."""
    supposed = ResizeTrial(case, trial.source, trial.seen, trial.backward)
    return ResizeEvidence(Verdict(case, new_row(case.id, "", Status.FAIL), supposed), None)


def unflagged(case: Case) -> Case:
    """A case of the same method and size, written without align flags."""
    if case.paddle_call is None:
        return case
    dropped = dict.fromkeys((*PADDLE_FLAGS, "scale"))
    return changed(case, **dropped, size=case.size, coordinates=case.coordinates, rounding=case.rounding)
