"""Axes and taps that differ from those that were asked for, from which hypotheses are built."""

from dataclasses import replace
from fractions import Fraction
from typing import Any

import numpy as np

from conformance.operators.resize.diagnoses.evidence import ResizeEvidence
from reference.compute.axes import Axis, resolve_axes
from reference.compute.building import filtering, taps_of
from reference.compute.taps import Taps
from reference.names import Array
from reference.operators.resize import Edge


def variant(
    evidence: ResizeEvidence, use_scale: bool = True, only: int | None = None, **changes: Any
) -> tuple[Axis, ...]:
    """The trial's axes with parts of the method changed, on all axes or `only` one."""
    case, trial = evidence.case, evidence.trial
    scale = (case.exact_scale or case.sizing_scale) if use_scale else None
    changed_axes = resolve_axes(case.method._replace(**changes), case.shape[2:], trial.size, scale, case.exact_roi)
    if only is None:
        return changed_axes
    return tuple(changed_axes[position] if position == only else axis for position, axis in enumerate(trial.axes))


def moved(axis: Axis, start: Fraction, step: Fraction) -> Axis:
    """The axis with other coordinates. It gains ties only from a new step, whose products may round."""
    unit = start.denominator * step.denominator
    exact = axis.exact and step == axis.spacing
    return axis._replace(start=int(start * unit), step=int(step * unit), unit=unit, exact=exact)


def with_step(axis: Axis, step: Fraction) -> Axis:
    if step == axis.spacing:
        return axis
    start = (step - 1) / 2 if "half_pixel" in axis.method.coordinates else axis.coordinate(0)
    return moved(axis, start, step)


def float_coordinates(axis: Axis) -> Array:
    whole, fraction = axis.whole_and_fraction()
    coordinates: Array = whole + fraction
    return coordinates


def taps_at(axis: Axis, coordinates: Array, roundoff: float, edge: Edge | None = None) -> Taps:
    """The axis's filter, moved to other coordinates."""
    whole = np.floor(coordinates)
    taps = filtering(axis, whole.astype(np.int64), coordinates - whole, roundoff, edge)
    return replace(taps, inside=taps_of(axis, roundoff).inside)
