"""How a kernel may have computed an output: the reference, with the steps that its faults change."""

import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from conformance.cases.model import Case
from conformance.operators.resize.faults.kernel_steps import float32_picks
from conformance.operators.resize.faults.sampling import Sampling, exact_samplings
from conformance.operators.resize.oracle.choices import choose
from conformance.operators.resize.oracle.comparison import compare
from conformance.operators.resize.oracle.trial import ResizeTrial
from reference.accuracy.ties import tie_options
from reference.compute.axes import Axis
from reference.compute.taps import Taps
from reference.names import Array, arithmetic


@dataclass(frozen=True)
class Computation:
    """The arrays have their axes in the order N, C, spatial."""

    case: Case
    source: Array
    seen: Array
    strict: bool
    samplings: tuple[Sampling, ...]  # none where the output has no shape that the case allows
    roundoff: float  # of the coordinates and the weights
    # The taps of an axis, and their alternatives at ties.
    taps_for: Callable[[Axis, float], Sequence[Taps]] = tie_options
    # Whether these taps give `seen`, for a kernel that does more than weigh its input with them.
    gives_output: Callable[["Computation", Sequence[Taps]], bool] | None = None
    sees_requantisation: bool = False  # true of a `gives_output` that does not just weigh the stored values
    # Elements that a model has dealt with by itself, such as the NaNs that it foretells, or its stray reads.
    checked: Array | None = None

    @property
    def backward(self) -> bool:
        return self.case.backward

    @property
    def has_allowed_shape(self) -> bool:
        return bool(self.samplings)

    @property
    def is_planar(self) -> bool:
        return len(self.samplings) == 2

    def has_mode(self, *modes: str) -> bool:
        """After the faults so far, which may have changed the case's mode."""
        return any(sampling.method.mode in modes for sampling in self.samplings)

    @cached_property
    def trial(self) -> ResizeTrial:
        return ResizeTrial(self.case, self.source, self.seen, self.backward)

    def with_samplings(self, change: Callable[[Sampling], Sampling]) -> "Computation":
        return replace(self, samplings=tuple(map(change, self.samplings)))

    def with_checked(self, elements: Array) -> "Computation":
        """Beside those that earlier models have checked."""
        return replace(self, checked=elements if self.checked is None else elements | self.checked)

    def within_bound(self, taps: Sequence[Taps]) -> bool:
        comparison = compare(self.trial, taps, self.strict)
        if comparison.grade is not None:
            return True
        return self.checked is not None and self.all_right(~comparison.wrong)

    def all_right(self, right: Array) -> bool:
        """Whether every element is among these, or among those that are checked."""
        if self.checked is not None:
            right = right | self.checked
        return bool(np.all(right))

    def exact_taps(self) -> list[Taps]:
        return [self.taps_for(sampling.axis, self.roundoff)[0] for sampling in self.samplings]

    def reproduces_output(self) -> bool:
        options = [self.taps_for(sampling.axis, self.roundoff) for sampling in self.samplings]
        if self.gives_output and self.case.requantisation and not self.sees_requantisation:
            return False  # it would excuse a kernel that does not requantise
        if self.gives_output:
            return any(self.gives_output(self, taps) for taps in self._outcomes_at_ties(options))
        if not options:
            return False
        has_ties = any(len(sides) > 1 for sides in options)
        output_shows_choices = has_ties and not self.backward and self.checked is None
        if not output_shows_choices:
            return any(map(self.within_bound, self._outcomes_at_ties(options)))
        chosen = choose(self.trial, options, self.strict)
        return chosen is not None and self.within_bound(chosen)

    def _outcomes_at_ties(self, options: Sequence[Sequence[Taps]]) -> Iterator[Sequence[Taps]]:
        """Where the choices cannot be read off the output: one side at every tie, or the side that float32 takes."""
        candidates = []
        for sampling, sides in zip(self.samplings, options, strict=True):
            taps = list(sides)
            if len(sides) > 1 and sampling.method.mode == "nearest" and not sampling.roi:
                taps += float32_picks(sampling.axis)
            candidates.append(taps)
        return itertools.product(*candidates)


# A model gives the computations that its fault can turn one into. It gives none where the fault cannot occur.
Model = Callable[[Computation], Iterable[Computation]]


def exact_computation(case: Case, source: Array, seen: Array, strict: bool) -> Computation:
    roundoff = arithmetic(case.dtype).roundoff
    return Computation(case, source, seen, strict, exact_samplings(case, source, seen), roundoff)
