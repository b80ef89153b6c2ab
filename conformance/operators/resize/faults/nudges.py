"""Faults that move a coordinate by a constant before nearest rounds it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from conformance.operators.resize.faults.computation import Computation
from reference.accuracy.coordinates import coordinate_slack
from reference.accuracy.ties import nearest_index, tie_options
from reference.compute.axes import Axis
from reference.compute.building import picking
from reference.compute.taps import Taps

_NUDGES = {"floor": 1e-5, "ceil": -1e-5}  # by rounding, in pixels


def _nudged(axis: Axis, roundoff: float) -> Sequence[Taps]:
    whole, fraction = axis.whole_and_fraction()
    slack = coordinate_slack(axis, whole + fraction, roundoff)
    nudged = fraction + _NUDGES[axis.method.rounding]
    picks = [picking(axis.n, nearest_index(whole, nudged + shift, axis.method.rounding)) for shift in (-slack, slack)]
    return [replace(pick, inside=side.inside) for side in tie_options(axis, roundoff) for pick in picks]


def snap_to_whole(computation: Computation) -> Iterator[Computation]:
    if computation.has_mode("nearest") and computation.case.rounding in _NUDGES:
        yield replace(computation, taps_for=_nudged)
