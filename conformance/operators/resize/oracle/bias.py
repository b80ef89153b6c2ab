"""The mean error of an integer resize, which shows truncation where no single element does."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol

import numpy as np

from conformance.cases.inputs import NOISE_PATTERNS
from conformance.operators.resize.oracle.trial import ResizeTrial
from reference.accuracy.integers import HALF_STEP, LARGEST_BIAS, enough_roundings, halves_are_rare
from reference.accuracy.requantisation import NARROWEST_SPREAD, largest_rescaled_bias
from reference.compute.sampling import outside
from reference.compute.taps import Taps
from reference.names import INTEGERS, Array


class _Reference(Protocol):
    @property
    def values(self) -> Array: ...

    @property
    def tight(self) -> Array: ...


class _Sample(NamedTuple):
    """Elements whose mean error can be judged."""

    name: str
    planes: tuple[slice, ...]
    members: Array
    largest_bias: float

    def mean(self, array: Array) -> float:
        return float(array[self.planes][self.members].mean())


def bias_samples(trial: ResizeTrial, taps: Sequence[Taps], expected: _Reference) -> Iterator[_Sample]:
    """They are taken part by part, so that a trial has the same verdict whole as in parts."""
    lowest, highest = INTEGERS[trial.case.dtype]
    beyond = outside(taps)
    quantisation = trial.requantisation
    zero_point = trial.case.output_zero_point or 0
    for planes in trial.planes_of_parts():
        values = expected.values[planes]
        counted = (values >= lowest + 1) & (values <= highest - 1)
        # Far along an axis, float32's own error in a coordinate can be worth more than the bias.
        counted &= expected.tight[planes] <= HALF_STEP + LARGEST_BIAS
        if beyond is not None:
            counted &= ~beyond
        groups = {"unsaturated elements": counted}
        if lowest < 0:  # truncation toward zero cancels between the signs
            groups["positive unsaturated elements"] = counted & (values > 0)
            groups["negative unsaturated elements"] = counted & (values < 0)
        if zero_point and lowest < zero_point < highest:  # and so does truncation toward the zero point
            groups["unsaturated elements above the zero point"] = counted & (values > zero_point)
            groups["unsaturated elements below the zero point"] = counted & (values < zero_point)
        for name, members in groups.items():
            if not enough_roundings(taps, members):
                continue
            if quantisation is None or quantisation.gain == 1:
                yield _Sample(name, planes, members, LARGEST_BIAS)
            elif values[members].std() >= NARROWEST_SPREAD:
                yield _Sample(name, planes, members, largest_rescaled_bias(values[members], quantisation))


def find_bias(trial: ResizeTrial, taps: Sequence[Taps], expected: _Reference, theirs: Array | None = None) -> str:
    """The bias in words, or "" where there is none or the trial cannot show one.

    With another backend's output, `theirs`, a bias that the two share is none.
    """
    if trial.case.data not in NOISE_PATTERNS:
        return ""  # on regular data the same few roundings repeat, and need not cancel
    error = trial.seen.astype(np.float64) - expected.values
    for sample in bias_samples(trial, taps, expected):
        bias, limit = sample.mean(error), sample.largest_bias
        if theirs is not None:
            their_bias = sample.mean(theirs - expected.values)
            if max(abs(bias), abs(their_bias)) <= limit:
                continue  # each is unbiased, however far apart they are
            bias -= their_bias
        if abs(bias) > limit and halves_are_rare(taps, trial.source[sample.planes]):
            measure = "error" if theirs is None else "difference"
            return (
                f"the result is biased: the mean {measure} of {int(sample.members.sum()):,} {sample.name} "
                f"is {bias:+.2f} steps, and at most {limit:.2f} is allowed"
            )
    return ""
