"""Faults of an NPU that has a grid's points in 16 bits."""

from collections.abc import Iterator

import numpy as np

from conformance.operators.scattered import narrow_floats
from conformance.operators.scattered.faults import Computation
from conformance.verdicts.sixteen_bits import to_16_bits
from reference.accuracy.grid_sample import Sampling

_PAST_A_HALF = 2.0**-10  # pixels


def float32_in_16_bits(computation: Computation[Sampling]) -> Iterator[Computation[Sampling]]:
    """Has float32 pixels and the grid in a 16-bit format, and computes in that."""
    for narrowed in narrow_floats.float32_in_16_bits(computation):
        yield narrowed.meaning_with(grid=to_16_bits(narrowed.meaning.grid))


def nearest_by_16_bit_fraction(computation: Computation[Sampling]) -> Iterator[Computation[Sampling]]:
    """Rounds a position's fraction to float16 before nearest picks by it, and takes a point of +0 to lie above 0."""
    meaning = computation.meaning
    if meaning.method.mode != "nearest" or computation.trial.backward:
        return
    whole = np.floor(meaning.positions)
    positions = whole + (meaning.positions - whole).astype(np.float16)
    is_positive_zero = (meaning.points == 0) & ~np.signbit(meaning.points)
    positions += _PAST_A_HALF * is_positive_zero
    # Where any kernel may go either way, so may this one.
    chosen = computation.trial.with_own_choices(meaning)
    yield computation.meaning_with(
        given_positions=np.where(chosen.nearest != meaning.nearest, chosen.positions, positions)
    )
