"""Faults that place their samples on a coarse grid."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce

import numpy as np

from conformance.operators.resize.faults.computation import Computation
from conformance.operators.resize.faults.kernel_steps import is_half_pixel
from conformance.operators.resize.faults.precision import fraction_in_steps
from reference.accuracy.ties import nearest_index
from reference.compute.axes import Axis
from reference.compute.building import picking
from reference.compute.taps import Taps
from reference.names import Array

_STEPS_OF_A_ROW = 240
_ONE, _NUDGE = 2**32, 2**16  # in fixed point


def _to_steps_of_a_row(fraction: Array) -> Array:
    return np.asarray(np.rint(fraction * _STEPS_OF_A_ROW) / _STEPS_OF_A_ROW)


def _with_coarse_rows(computation: Computation, taps: Sequence[Taps]) -> bool:
    (coarse,) = fraction_in_steps(computation, cut=_to_steps_of_a_row, bits=0)
    *slices_and_rows, _ = coarse.exact_taps()
    return computation.within_bound([*slices_and_rows, taps[-1]])


def row_fraction_in_240ths(computation: Computation) -> Iterator[Computation]:
    if len(computation.samplings) > 1 and computation.has_mode("linear"):
        yield replace(computation, gives_output=_with_coarse_rows, sees_requantisation=True)


def _index_in_fixed_point(axis: Axis) -> Array:
    ratio = round(axis.spacing * _ONE)
    start = (ratio - _ONE) // 2 if is_half_pixel(axis) else 0
    whole, fraction = np.divmod(start + ratio * np.arange(axis.m, dtype=np.int64) + _NUDGE, _ONE)
    return nearest_index(whole, fraction / _ONE, axis.method.rounding)


def _in_fixed_point(axis: Axis, _: float) -> Sequence[Taps]:
    return [picking(axis.n, _index_in_fixed_point(axis))]


def nudged_fixed_point(computation: Computation) -> Iterator[Computation]:
    """Nearest's ratio has 32 fractional bits, and each coordinate gets 2^-16 more. Past the end it reads any memory."""
    # Rounded up, the nudge would take all of a short axis past its end, and nothing would be left to verify.
    rounds_up = any(sampling.method.rounding == "ceil" for sampling in computation.samplings)
    if computation.has_mode("nearest") and not computation.backward and not rounds_up:
        past_the_end = [_index_in_fixed_point(sampling.axis) >= sampling.n for sampling in computation.samplings]
        yield replace(computation, taps_for=_in_fixed_point).with_checked(reduce(np.logical_or.outer, past_the_end))
