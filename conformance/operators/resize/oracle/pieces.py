"""A large output is measured piece by piece, which takes less time, and little memory."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from conformance.operators.resize.oracle.bias import find_bias
from conformance.operators.resize.oracle.comparison import compare
from conformance.operators.resize.oracle.trial import ResizeTrial
from conformance.verdicts.comparison import Comparison
from conformance.verdicts.measures import Measure, measure, worst_of
from conformance.verdicts.rows import Grade
from reference.compute.pieces import PIECE_ELEMENTS, Piece, pieces
from reference.compute.taps import Taps
from reference.names import HALVES, INTEGERS, Array


class Whole(NamedTuple):
    """Put together from pieces."""

    values: Array
    tight: Array

    @classmethod
    def empty(cls, shape: tuple[int, ...]) -> "Whole":
        return cls(np.empty(shape), np.empty(shape))

    def fill(self, piece: Piece, values: Array, tight: Array) -> None:
        self.values[piece.target] = values[piece.complete]
        self.tight[piece.target] = tight[piece.complete]


def is_large(source: Array, result_shape: tuple[int, ...]) -> bool:
    return max(source.size, math.prod(result_shape)) > PIECE_ELEMENTS


def measure_part(part: ResizeTrial, taps: Sequence[Taps], strict: bool) -> Measure:
    """What does not plainly pass in pieces is compared whole."""
    if not part.copies and is_large(part.source, part.seen.shape):
        has_loose = not strict and part.case.dtype in (*HALVES, *INTEGERS)
        for grade in (Grade.TIGHT, Grade.LOOSE) if has_loose else (Grade.TIGHT,):
            if passed := _passing_in_pieces(part, taps, grade):
                return passed
    return measure(compare(part, taps, strict), part.case.dtype)


@np.errstate(all="ignore")
def _passing_in_pieces(part: ResizeTrial, taps: Sequence[Taps], grade: Grade) -> Measure | None:
    may_be_biased = grade is Grade.LOOSE and part.case.dtype in INTEGERS
    whole = Whole.empty(part.seen.shape) if may_be_biased else None
    measures = []
    images, channels = part.source.shape[:2]
    for piece in pieces(taps, images, channels, part.backward):
        expected = replace(part, source=part.source[piece.source]).expected_with(piece.taps)
        # A piece cannot tell whether its plane is constant, or how far a NaN reaches.
        if expected.tainted is not None or (may_be_biased and np.any(expected.constant)):
            return None
        values = expected.values[piece.complete]
        allowed = (expected.tight if grade is Grade.TIGHT else expected.loose)[piece.complete]
        error = part.seen[piece.target].astype(np.float64, order="C")
        error -= values
        np.abs(error, out=error)
        if not (error <= allowed).all():
            return None
        measures.append(measure(Comparison(values, error, allowed, grade), part.case.dtype))
        if whole:
            whole.fill(piece, expected.values, expected.tight)

    worst = worst_of(measures)
    if not math.isfinite(worst.largest.abs) or (whole and find_bias(part, taps, whole)):
        return None
    return worst
