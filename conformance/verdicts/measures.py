"""What a row keeps of a comparison: its grade, and its largest errors."""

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


class Measure(NamedTuple):
    grade: Grade | None  # None: it fails
    largest: Largest
    wrong: int = 0  # elements
    message: str = ""


def scales_of(expected: Array, allowed: Array, dtype: str) -> Array:
    """For lines of elements, the four lines by which their errors become `rel`, `ulp`, `share` and `atol`."""
    scales = np.empty((4, len(expected)))
    size, spacing, bound, forgiven = scales
    np.abs(expected.astype(np.float64, copy=False), out=size)
    bound[:] = allowed
    if dtype in FLOATS:
        precision = FLOATS[dtype]
        power_of_two = (size.view(np.uint64) & _EXPONENT_BITS).view(np.float64)
        power_of_two *= 2 * precision.roundoff
        np.maximum(power_of_two, precision.smallest, out=spacing)
        np.minimum(spacing, _LARGEST_FIGURE, out=spacing)
        np.multiply(size, ROUNDOFFS_IN_RTOL * precision.roundoff, out=forgiven)
    else:
        spacing[:], forgiven[:] = 1, _HALF_STEP
    return scales


def largest_by_scales(error: Array, scales: Array, dtype: str) -> Largest:
    """The caller silences NumPy's warnings."""
    by_element = np.empty((len(Largest._fields), len(error)))
    by_element[0] = error
    np.divide(error, scales[:3], out=by_element[1:4])
    np.subtract(error, scales[3], out=by_element[4])
    by_element[5] = scales[2]
    if dtype not in FLOATS:
        np.ceil(by_element[4], out=by_element[4])
    # fmax passes over the NaN of 0/0, which is no error.
    return Largest._make(np.fmax.reduce(by_element, axis=1, initial=0.0).tolist())


def largest_of_all(several: Iterable[Largest]) -> Largest:
    return Largest._make(map(max, zip(*several, strict=True)))


@np.errstate(all="ignore")
def _largest_errors(comparison: Comparison, dtype: str) -> Largest:
    error = comparison.error
    # An exact copy's error is a broadcast zero.
    is_broadcast = not any(error.strides)
    if not error.size or (is_broadcast and not error.flat[0]):
        return Largest()
    error, expected, allowed = (array.reshape(-1) for array in (error, comparison.expected, comparison.allowed))
    found = []
    for start in range(0, len(error), AT_A_TIME):
        some = slice(start, start + AT_A_TIME)
        found.append(largest_by_scales(error[some], scales_of(expected[some], allowed[some], dtype), dtype))
    return largest_of_all(found)


def measure(comparison: Comparison, dtype: str) -> Measure:
    largest = _largest_errors(comparison, dtype)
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


def figures(largest: Largest) -> Figures:
    """To four digits. The sum turns −0 into 0."""
    rounded = [float(f"{value:.4g}") + 0.0 if value < _LARGEST_FIGURE else None for value in largest]
    as_figures: Figures = dict(zip(Largest._fields, rounded, strict=True))  # type: ignore[assignment]
    return as_figures
