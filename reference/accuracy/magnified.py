"""The values and the tight bound of plain resizes, times a power of two, and many small ones at once.

They are those of `Expected` times that factor, bit for bit. No step holds a value as it is.
"""

import itertools
import math
from collections.abc import Sequence

import numpy as np

from reference.accuracy.bound import sums, terms_of, tight_of_floats
from reference.accuracy.cap import may_reach_cap
from reference.accuracy.integers import HALF_STEP
from reference.compute.stacks import Stack
from reference.compute.taps import Applicable, Taps
from reference.names import INTEGERS, Array, arithmetic

# Between these peaks of the data, nothing overflows or underflows, with the factor or without.
_LOWEST_PEAK, _HIGHEST_PEAK = 2.0**-500, 2.0**500

ValuesAndBound = tuple[Array, Array]


def is_plain(taps: Sequence[Taps], dtype: str, backward: bool) -> bool:
    """Whether nothing is extrapolated, and the bound is far from its cap."""
    for axis in taps:
        if axis.extrapolates:
            return False
    return not may_reach_cap(taps, terms_of(taps, backward), backward, arithmetic(dtype).roundoff)


def _is_ordinary(peak: float) -> bool:
    """Not so a NaN or an infinity."""
    return peak == 0 or _LOWEST_PEAK <= peak <= _HIGHEST_PEAK


def _values_and_bound(
    axes: Sequence[Applicable], source: Array, terms: int | Array, dtype: str, backward: bool, factor: float
) -> ValuesAndBound:
    values, _, error = sums(axes, source, np.abs(source), terms, dtype, backward)
    if dtype in INTEGERS:
        lowest, highest = INTEGERS[dtype]
        return np.clip(values, lowest * factor, highest * factor), error + HALF_STEP * factor
    return values, tight_of_floats(error, np.abs(values), terms, len(axes), dtype, factor)


def of_one(taps: Sequence[Taps], source: Array, dtype: str, backward: bool, factor: float) -> ValuesAndBound | None:
    """None where the data is not ordinary."""
    magnified = source.astype(np.float64, order="C")
    magnified *= factor
    if not _is_ordinary(max(magnified.max(), -magnified.min())):
        return None
    return _values_and_bound(taps, magnified, terms_of(taps, backward), dtype, backward, factor)


def of_many(
    taps: Sequence[Sequence[Taps]], sources: Sequence[Array], dtype: str, backward: bool, factor: float
) -> list[ValuesAndBound | None]:
    """The same, each as a line in C order, for small resizes of one rank whose filters have no tail."""
    line = np.concatenate(sources, axis=None, dtype=np.float64, casting="unsafe")
    line *= factor
    starts = np.cumsum([0, *(source.size for source in sources[:-1])])
    peaks = np.maximum.reduceat(np.abs(line), starts).tolist()

    stacks, shapes = [], [source.shape for source in sources]
    for position, one_axis_of_each in enumerate(zip(*taps, strict=True), 2):
        stacks.append(Stack(one_axis_of_each, shapes, position, backward))
        shapes = stacks[-1].result_shapes
    lengths = list(map(math.prod, shapes))
    terms = np.repeat([float(terms_of(its_taps, backward)) for its_taps in taps], lengths)

    values, tight = _values_and_bound(stacks, line, terms, dtype, backward, factor)
    limits = itertools.pairwise(itertools.accumulate(lengths, initial=0))
    return [
        (values[start:end], tight[start:end]) if _is_ordinary(peak) else None
        for (start, end), peak in zip(limits, peaks, strict=True)
    ]
