"""The values and the tight bounds of many small resizes at once. They are those of `Expected`, bit for bit."""

import itertools
import math
from collections.abc import Sequence

import numpy as np

from reference.accuracy.bound import is_in_range, sums, terms_of, tight_of_floats
from reference.accuracy.cap import may_reach_cap
from reference.accuracy.integers import HALF_STEP
from reference.compute.stacks import Stack
from reference.compute.taps import Taps
from reference.names import INTEGERS, Array, arithmetic


def can_be_stacked(taps: Sequence[Taps], dtype: str, backward: bool) -> bool:
    """Whether the bound has only the terms that every resize has."""
    for axis in taps:
        if axis.tail or axis.extrapolates:
            return False
    return not may_reach_cap(taps, terms_of(taps, backward), backward, arithmetic(dtype).roundoff)


def in_range(sources: Sequence[Array]) -> list[bool]:
    """For each, whether it is finite and needs no rescaling. Only such a source can be stacked."""
    sizes = np.abs(np.concatenate(sources, axis=None).astype(np.float64))
    starts = np.cumsum([0, *(source.size for source in sources[:-1])])
    return list(map(is_in_range, np.maximum.reduceat(sizes, starts).tolist()))


def values_and_bounds(
    taps: Sequence[Sequence[Taps]], sources: Sequence[Array], dtype: str, backward: bool
) -> list[tuple[Array, Array]]:
    """Each as a line in C order, for resizes of one rank."""
    line = np.concatenate(sources, axis=None).astype(np.float64)
    stacks, shapes = [], [source.shape for source in sources]
    for position, one_axis_of_each in enumerate(zip(*taps, strict=True), 2):
        stacks.append(Stack(one_axis_of_each, shapes, position, backward))
        shapes = stacks[-1].result_shapes
    lengths = list(map(math.prod, shapes))
    terms = np.repeat([float(terms_of(its_taps, backward)) for its_taps in taps], lengths)

    values, _, error = sums(stacks, line, np.abs(line), terms, dtype, backward)
    if dtype in INTEGERS:
        values, tight = np.clip(values, *INTEGERS[dtype]), error + HALF_STEP
    else:
        tight = tight_of_floats(error, np.abs(values), terms, len(stacks), dtype)
    limits = itertools.pairwise(itertools.accumulate(lengths, initial=0))
    return [(values[start:end], tight[start:end]) for start, end in limits]
