"""The pictures of a report: for each cause of failure, the input and the output of its smallest case."""

import math

import numpy as np

from conformance.cases.model import elements_moved
from conformance.explain.evidence import evidence_of
from conformance.runs.job import Part, Picture, Plane
from conformance.verdicts.rows import cause_of
from conformance.verdicts.verdict import Verdict
from reference.names import Array

_SIDE = 24  # elements
_DIGITS = 7
_LARGEST_VALUE = 1e308  # a larger one might round to infinity, which JSON lacks

Index = tuple[int, ...]
Window = tuple[slice, ...]


class Pictures:
    """It orders a cause's cases as a report does, so that the one which the report names has a picture."""

    def __init__(self) -> None:
        self._smallest: dict[str, tuple[int, str]] = {}

    def take(self, verdict: Verdict) -> Picture | None:
        """The surroundings of the worst element, or None if the cause has the picture of a smaller case."""
        cause, size = cause_of(verdict.row), elements_moved(verdict.case)
        order = size, verdict.case.id
        if cause in self._smallest and order >= self._smallest[cause]:
            return None
        self._smallest[cause] = order

        evidence = evidence_of(verdict, None)
        source, seen = np.atleast_1d(evidence.source), evidence.seen
        worst = evidence.worst or (0,)  # a scalar has no axes
        shape = seen.shape or (1,)
        of_output = _window(shape, worst)
        of_input = _window(source.shape, _same_place(worst, shape, source.shape)) if source.size else ()
        return {
            "backend": verdict.row["backend"],
            "cause": cause,
            "case": verdict.case.id,
            "rank": (False, size),
            "expected": _lines(evidence.expected, of_output),
            "seen": _lines(seen, of_output),
            "error": _lines(evidence.comparison.error, of_output),
            "input": _lines(source, of_input) if of_input else None,
            "input_part": _part("dy" if evidence.trial.backward else "x", source.shape, of_input) if of_input else None,
            "output_part": _part("gradient" if evidence.trial.backward else "y", shape, of_output),
            "worst": list(worst),
        }


def _same_place(index: Index, shape: Index, other_shape: Index) -> Index:
    """The index that lies as far along each axis of another array."""
    if len(shape) != len(other_shape):
        place = int(np.ravel_multi_index(index, shape)) * math.prod(other_shape) // math.prod(shape)
        return tuple(map(int, np.unravel_index(place, other_shape)))
    return tuple(
        (2 * at + 1) * other // (2 * extent) for at, extent, other in zip(index, shape, other_shape, strict=True)
    )


def _around(index: int, extent: int, length: int) -> slice:
    start = max(min(index - length // 2, extent - length), 0)
    return slice(start, min(start + length, extent))


def _window(shape: Index, middle: Index) -> Window:
    """The last axis runs across the picture. The others share its height, the later ones first."""
    window = [_around(middle[-1], shape[-1], _SIDE)]
    room = _SIDE
    for index, extent in zip(reversed(middle[:-1]), reversed(shape[:-1]), strict=True):
        along = _around(index, extent, room)
        window.insert(0, along)
        room //= along.stop - along.start
    return tuple(window)


def _part(name: str, shape: Index, window: Window) -> Part:
    return Part(
        name=name, shape=list(shape), start=[along.start for along in window], stop=[along.stop for along in window]
    )


def _shortened(value: float) -> float | None:
    return float(f"{value:.{_DIGITS}g}") if abs(value) < _LARGEST_VALUE else None


def _lines(array: Array, window: Window) -> Plane:
    shown = np.atleast_1d(array)[window]
    return [[_shortened(value) for value in line] for line in shown.reshape(-1, shown.shape[-1])]
