"""How a kernel may have computed an output: the reference, with the steps that its faults change."""

import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from conformance.cases.model import Case
from conformance.operators.resize.oracle.choices import choose
from conformance.operators.resize.oracle.comparison import compare
from conformance.operators.resize.oracle.trial import ResizeTrial
from reference.accuracy.ties import nearest_index, tie_options
from reference.compute.axes import Axis, resolve_axis
from reference.compute.building import filtering, picking
from reference.compute.taps import Taps
from reference.names import Array, arithmetic
from reference.operators.resize import Method


class Sampling(NamedTuple):
    """What decides the coordinates along one axis."""

    method: Method
    n: int
    m: int
    scale: Fraction | None
    roi: tuple[Fraction, Fraction] | None
    stuck_at: Fraction | None = None  # one coordinate for all outputs, in place of the method's

    @property
    def axis(self) -> Axis:
        axis = resolve_axis(self.method, self.n, self.m, self.scale, self.roi)
        if self.stuck_at is None:
            return axis
        return axis._replace(start=self.stuck_at.numerator, step=0, unit=self.stuck_at.denominator)

    def with_method(self, **changes: Any) -> "Sampling":
        return self._replace(method=self.method._replace(**changes))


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
    # Elements that a model has checked by itself, such as the NaNs that it foretells.
    checked: Array | bool = False

    @property
    def backward(self) -> bool:
        return self.case.direction == "backward"

    @cached_property
    def trial(self) -> ResizeTrial:
        return ResizeTrial(self.case, self.source, self.seen, self.backward)

    def with_samplings(self, change: Callable[[Sampling], Sampling]) -> "Computation":
        return replace(self, samplings=tuple(map(change, self.samplings)))

    def within_bound(self, taps: Sequence[Taps]) -> bool:
        comparison = compare(self.trial, taps, self.strict)
        return comparison.grade is not None or (self.checked is not False and self.holds(~comparison.wrong))

    def holds(self, right: Array) -> bool:
        return bool(np.all(right | self.checked))

    def exact_taps(self) -> list[Taps]:
        return [self.taps_for(sampling.axis, self.roundoff)[0] for sampling in self.samplings]

    def reproduces_output(self) -> bool:
        options = [self.taps_for(sampling.axis, self.roundoff) for sampling in self.samplings]
        if self.gives_output:
            return any(self.gives_output(self, taps) for taps in self._outcomes_at_ties(options))
        if not options:
            return False
        if self.backward or self.checked is not False or all(len(axis) == 1 for axis in options):
            return any(map(self.within_bound, self._outcomes_at_ties(options)))
        chosen = choose(self.trial, options, self.strict)
        return chosen is not None and self.within_bound(chosen)

    def _outcomes_at_ties(self, options: Sequence[Sequence[Taps]]) -> Iterator[Sequence[Taps]]:
        """Where the choices cannot be read off the output: one side at every tie, or the side that float32 takes."""
        candidates = []
        for sampling, sides in zip(self.samplings, options, strict=True):
            taps = list(sides)
            if len(sides) > 1 and sampling.method.mode == "nearest" and not sampling.roi:
                taps += _float32_picks(sampling.axis)
            candidates.append(taps)
        return itertools.product(*candidates)


# A model gives the computations that its fault can turn one into. It gives none where the fault cannot occur.
Model = Callable[[Computation], Iterable[Computation]]


def exact_computation(case: Case, source: Array, seen: Array, strict: bool) -> Computation:
    roundoff = arithmetic(case.dtype).roundoff
    return Computation(case, source, seen, strict, _samplings(case, source, seen), roundoff)


def _samplings(case: Case, source: Array, seen: Array) -> tuple[Sampling, ...]:
    if case.invalid:
        return ()
    inputs, outputs = (seen, source) if case.direction == "backward" else (source, seen)
    allowed_shapes = itertools.product([case.shape[0]], [case.shape[1]], *case.size_options)
    if inputs.shape != case.shape or outputs.shape not in allowed_shapes:
        return ()
    rank = len(case.size)
    return tuple(
        Sampling(
            case.method,
            n=inputs.shape[2 + axis],
            m=outputs.shape[2 + axis],
            scale=case.exact_scale[axis] if case.exact_scale else None,
            roi=(case.exact_roi[axis], case.exact_roi[rank + axis]) if case.exact_roi else None,
        )
        for axis in range(rank)
    )


def coordinates_in(axis: Axis, real: type[np.floating]) -> Array:
    """The coordinates as most kernels write them, i × ratio or (i + ½) × ratio − ½, with each step in `real`."""
    output = np.arange(axis.m, dtype=np.float32).astype(real)
    ratio = real(axis.step / axis.unit)
    centred = 2 * axis.start == axis.step - axis.unit and "half_pixel" in axis.method.coordinates
    if centred:
        return np.asarray((output + real(0.5)) * ratio - real(0.5), np.float64)
    return np.asarray(output * ratio + real(axis.start / axis.unit), np.float64)


def clamped_linear_taps(axis: Axis, roundoff: float, real: type[np.floating]) -> Sequence[Taps]:
    """Linear as most kernels write it, with no coordinate below 0."""
    coordinates = np.maximum(coordinates_in(axis, real), 0)
    whole = np.floor(np.nan_to_num(coordinates, posinf=0))
    return [filtering(axis, whole.astype(np.int64), coordinates - whole, roundoff)]


def _float32_picks(axis: Axis) -> list[Taps]:
    """The ratio may be a quotient of the extents, or the reciprocal of a scale, and so differ in its last bit."""
    ratio = np.float32(axis.step / axis.unit)
    neighbours = (ratio, np.nextafter(ratio, np.float32(0)), np.nextafter(ratio, np.float32(np.inf)))
    offset = np.float32(0.5 if "half_pixel" in axis.method.coordinates else 0)
    picks = []
    for nearby in neighbours:
        coordinates = (np.arange(axis.m, dtype=np.float32) + offset) * nearby - offset
        index = nearest_index(np.zeros(axis.m, np.int64), coordinates.astype(np.float64), axis.method.rounding)
        picks.append(picking(axis.n, index))
    # A pick that leaves the ties would be another fault, and not a choice.
    low, high = np.sort([side.index for side in tie_options(axis, arithmetic("float32").roundoff)], axis=0)[[0, -1]]
    return [taps for taps in picks if ((low <= taps.index) & (taps.index <= high)).all()]
