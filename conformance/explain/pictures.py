"""The pictures of a report: one small part of an output for each cause of failure."""

import math

import numpy as np

from conformance.explain.evidence import evidence_of
from conformance.runs.job import Picture
from conformance.verdicts.rows import cause_of
from conformance.verdicts.verdict import Verdict
from reference.names import Array

_SIDE = 24  # elements
_SMALLEST_PLANE = 16  # elements; a smaller one shows little
_LARGEST_VALUE = 1e308  # a larger one might round to infinity, which JSON lacks


class Pictures:
    """Of each cause, it prefers the smallest case that is large enough to look at."""

    def __init__(self) -> None:
        self._best_rank: dict[str, tuple[bool, int]] = {}

    def take(self, verdict: Verdict) -> Picture | None:
        """The surroundings of the worst element, or None if the cause already has as good a picture."""
        assert verdict.trial is not None
        cause, seen = cause_of(verdict.row), verdict.trial.seen
        too_small = math.prod(seen.shape[2:]) < _SMALLEST_PLANE
        rank = (too_small, seen.size)  # the lower the better
        if cause in self._best_rank and rank >= self._best_rank[cause]:
            return None
        self._best_rank[cause] = rank
        evidence = evidence_of(verdict, None)
        return {
            "backend": verdict.row["backend"],
            "cause": cause,
            "case": verdict.case.id,
            "rank": rank,
            "expected": _window(evidence.expected, evidence.worst),
            "seen": _window(evidence.seen, evidence.worst),
            "error": _window(evidence.comparison.error, evidence.worst),
        }


def _around(index: int, extent: int) -> slice:
    start = max(min(index - _SIDE // 2, extent - _SIDE), 0)
    return slice(start, start + _SIDE)


def _shortened(value: float) -> float | None:
    return float(f"{value:.4g}") if abs(value) < _LARGEST_VALUE else None


def _window(array: Array, worst: tuple[int, ...]) -> list[list[float | None]]:
    shown_axes = 1 if array.ndim == 3 else 2
    plane = array[worst[:-shown_axes]]
    window = tuple(map(_around, worst[-shown_axes:], array.shape[-shown_axes:]))
    return [[_shortened(value) for value in line] for line in np.atleast_2d(plane[window])]
