"""What a row keeps of a comparison: its grade, and its largest errors."""

import itertools
import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from conformance.verdicts.comparison import Comparison
from conformance.verdicts.rows import Figures, Grade
from reference.names import FLOATS, Array

ROUNDOFFS_IN_RTOL = 2  # the rtol beside which a row's `atol` is measured
AT_A_TIME = 2**14  # elements, so that the figures of each stay in the processor's cache
_HALF_STEP = 0.5  # a test would compare integers with the exact value after rounding it
_EXPONENT_BITS = np.uint64(0x7FF << 52)  # of a float64
_LARGEST_FIGURE = 1e308  # rounding a larger one to its digits could overflow


class Largest(NamedTuple):
    """The figures of a row before they are rounded."""

    abs: float = 0.0
    rel: float = 0.0
    ulp: float = 0.0
    share: float = 0.0
    atol: float = 0.0
    bound: float = 0.0


_FOUR_DIGITS_EACH = "%.4g " * len(Largest._fields)


class Measure(NamedTuple):
    grade: Grade | None  # None: it fails
    largest: Largest
    wrong: int = 0  # elements
    message: str = ""


class Scales(NamedTuple):
    """What turns the errors of a line of elements into figures."""

    size: Array
    spacing: Array  # between neighbouring values of the type
    bound: Array
    forgiven: Array  # the part of an error that does not count toward `atol`
    widest_bound: float
    of_integers: bool
    factor: float  # by which all of these, and the errors, are magnified

    def largest(self, error: Array, absolute: float) -> Largest:
        """`absolute` is the largest of the errors. The caller silences NumPy's warnings."""
        size, spacing, bound, forgiven, widest_bound, of_integers, factor = self
        relative, ulps, share = _largest(error / size), _largest(error / spacing), _largest(error / bound)
        atol = _largest(error - forgiven) / factor
        if of_integers and atol < math.inf:
            atol = math.ceil(atol)
        return Largest(absolute / factor, relative, ulps, share, atol, widest_bound / factor)

    def split(self, lengths: Sequence[int]) -> list["Scales"]:
        """Those of several outputs that lie end to end."""
        size, spacing, bound, forgiven, _, of_integers, factor = self
        limits = list(itertools.accumulate(lengths, initial=0))
        widest_bounds = np.fmax.reduceat(bound, limits[:-1]).tolist()
        return [
            Scales(size[own], spacing[own], bound[own], forgiven[own], widest_bound, of_integers, factor)
            for own, widest_bound in zip(map(slice, limits, limits[1:]), widest_bounds, strict=True)
        ]


def _largest(line: Array) -> float:
    """Zero at least. It passes over a NaN, such as that of 0/0, which is no error."""
    largest: float = line.item(line.argmax())  # on a short line, this takes a fifth of the time of a reduction
    if largest > 0:
        return largest
    return float(np.fmax.reduce(line, initial=0.0)) if math.isnan(largest) else 0.0


def scales_of(expected: Array, allowed: Array, dtype: str, factor: float) -> Scales:
    size = np.abs(expected.astype(np.float64, copy=False))
    if dtype not in FLOATS:
        steps = np.full(len(size), factor)
        return Scales(size, steps, allowed, _HALF_STEP * steps, _largest(allowed), of_integers=True, factor=factor)
    precision = FLOATS[dtype]
    spacing = (size.view(np.uint64) & _EXPONENT_BITS).view(np.float64)  # so far, the power of two below each size
    spacing *= 2 * precision.roundoff
    spacing.clip(precision.smallest * factor, _LARGEST_FIGURE, out=spacing)
    forgiven = size * (ROUNDOFFS_IN_RTOL * precision.roundoff)
    return Scales(size, spacing, allowed, forgiven, _largest(allowed), of_integers=False, factor=factor)


def largest_of_all(several: Iterable[Largest]) -> Largest:
    return Largest._make(map(max, zip(*several, strict=True)))


def largest_errors(error: Array, expected: Array, allowed: Array, dtype: str, factor: float = 1.0) -> Largest:
    """Of lines of any length, all magnified by `factor`. The caller silences NumPy's warnings."""
    if len(error) <= AT_A_TIME:
        return scales_of(expected, allowed, dtype, factor).largest(error, _largest(error))
    parts = [slice(start, start + AT_A_TIME) for start in range(0, len(error), AT_A_TIME)]
    return largest_of_all(largest_errors(error[part], expected[part], allowed[part], dtype, factor) for part in parts)


@np.errstate(all="ignore")
def _largest_in(comparison: Comparison, dtype: str) -> Largest:
    error = comparison.error
    # An exact copy's error is a broadcast zero.
    is_broadcast = not any(error.strides)
    if not error.size or (is_broadcast and not error.flat[0]):
        return Largest()
    return largest_errors(error.reshape(-1), comparison.expected.reshape(-1), comparison.allowed.reshape(-1), dtype)


def measure(comparison: Comparison, dtype: str) -> Measure:
    largest = _largest_in(comparison, dtype)
    if comparison.grade is None:
        return Measure(None, largest, int(np.count_nonzero(comparison.wrong)), comparison.message)
    return Measure(comparison.grade, largest)


def worst_of(measures: Sequence[Measure]) -> Measure:
    """Those of the parts of one output."""
    if len(measures) == 1:
        return measures[0]
    grades = {one.grade for one in measures}
    grade = next(grade for grade in (None, Grade.LOOSE, Grade.TIGHT) if grade in grades)
    message = next((one.message for one in measures if one.message), "")
    return Measure(grade, largest_of_all(one.largest for one in measures), sum(one.wrong for one in measures), message)


def figures(largest: Sequence[float]) -> Figures:
    """Those of a `Largest`, to four digits."""
    rounded: list[float | None] = list(map(float, (_FOUR_DIGITS_EACH % tuple(largest)).split()))
    if max(largest) >= _LARGEST_FIGURE:
        rounded = [figure if value < _LARGEST_FIGURE else None for figure, value in zip(rounded, largest, strict=True)]
    absolute, relative, ulps, share, atol, bound = rounded
    return {"abs": absolute, "rel": relative, "ulp": ulps, "share": share, "atol": atol, "bound": bound}
