"""Faults that find a coordinate exactly, and then keep its fraction in the data's own type."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from conformance.cases.inputs import to_type
from conformance.operators.resize.faults.computation import Computation
from reference.compute.axes import Axis
from reference.compute.building import picking
from reference.compute.taps import Taps
from reference.names import HALVES
from reference.operators.resize import round_coordinates

_LARGEST_UNIT = 2**11  # TOSA's limit


def _remainders_taken_for_half(unit: int, dtype: str) -> int:
    """How many of those below unit/2 give a half, once they, the unit and the quotient are rounded to the type."""
    below_half = np.arange((unit + 1) // 2, dtype=np.float64)
    fractions = to_type(below_half, dtype) / to_type(np.array([unit], np.float64), dtype)
    return int(np.count_nonzero(fractions.astype(np.float64) >= 0.5))


def _switching_early(axis: Axis, _: float, dtype: str) -> Sequence[Taps]:
    """Whatever the rounding, the kernel's coordinates are shifted so that the next pixel begins at a half."""
    early = axis._replace(start=axis.start + _remainders_taken_for_half(axis.unit, dtype))
    return [picking(axis.n, round_coordinates(axis.method.rounding, *early.positions(), axis.unit))]


def nearest_by_16_bit_fraction(computation: Computation) -> Iterator[Computation]:
    dtype = computation.case.dtype
    has_small_units = all(sampling.axis.unit <= _LARGEST_UNIT for sampling in computation.samplings)
    if computation.has_mode("nearest") and dtype in HALVES and has_small_units:
        yield replace(computation, taps_for=partial(_switching_early, dtype=dtype))
