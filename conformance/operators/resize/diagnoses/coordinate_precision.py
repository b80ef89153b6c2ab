"""Hypotheses that the kernel computes its coordinates with too few bits."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial

import numpy as np

from conformance.explain.evidence import Hypothesis, first_fit
from conformance.operators.resize.diagnoses.evidence import ResizeEvidence
from conformance.operators.resize.diagnoses.precision import Rounder, rounder_to
from conformance.operators.resize.diagnoses.variants import float_coordinates, taps_at, with_step
from conformance.verdicts.changes import Change
from reference.accuracy.ties import nearest_index
from reference.compute.axes import Axis
from reference.compute.building import picking, taps_of
from reference.compute.taps import Taps
from reference.names import HALVES, Array
from reference.operators.resize import BOX_MODES

_RATIO_BITS = (8, 10, 12, 16)  # after the point
_FARTHEST_MARGIN = 8  # pixels


def _sampling_at(axis: Axis, coordinates: Array, roundoff: float) -> Taps:
    # A narrow type may overflow, so a coordinate is kept within two extents and a margin of the input.
    lowest, highest = -2.0 * axis.n - _FARTHEST_MARGIN, 3.0 * axis.n + _FARTHEST_MARGIN
    coordinates = np.clip(np.nan_to_num(coordinates), lowest, highest)
    if axis.method.mode != "nearest":
        return taps_at(axis, coordinates, roundoff)
    index = nearest_index(np.zeros(axis.m, np.int64), coordinates, axis.method.rounding)
    return replace(picking(axis.n, index), inside=taps_of(axis, roundoff).inside)


def _with_coordinates(evidence: ResizeEvidence, of_each_axis: Iterable[Array]) -> float | None:
    trial = evidence.trial
    pairs = zip(trial.axes, of_each_axis, strict=True)
    return evidence.with_options([[_sampling_at(axis, coordinates, trial.roundoff)] for axis, coordinates in pairs])


def _narrow_formulas(axis: Axis, narrow: Rounder) -> list[Array]:
    """The coordinates by each way that kernels write them. Most are forms of (index + half) × step + offset."""
    index = np.arange(axis.m, dtype=np.float64)
    step, start = np.array(axis.step / axis.unit), np.array(axis.start / axis.unit)
    from_centres = "half_pixel" in axis.method.coordinates and 2 * axis.start == axis.step - axis.unit
    half = 0.5 if from_centres else 0.0
    offset = np.array(-half) if from_centres else start

    narrow_centre = narrow(narrow(index) + half)
    narrow_product = narrow(narrow_centre * narrow(step))
    every_operation_narrow = narrow(narrow_product + narrow(offset))
    wide_last_addition = narrow_product + offset
    wide_step = narrow(narrow(narrow_centre * step) + narrow(offset))
    if step:
        narrow_quotient = narrow(narrow_centre / narrow(1 / step))
        divided_by_the_scale = narrow(narrow_quotient + narrow(offset))
    else:
        divided_by_the_scale = np.full(axis.m, start)
    start_plus_steps = narrow(narrow(narrow(index) * narrow(step)) + narrow(start))
    float32_stored_narrow = narrow(rounder_to("float32")(float_coordinates(axis)))
    narrow_step_alone = (index + half) * narrow(step) + offset
    narrow_step_and_result = narrow(narrow_step_alone)
    return [
        every_operation_narrow,
        wide_last_addition,
        wide_step,
        divided_by_the_scale,
        start_plus_steps,
        float32_stored_narrow,
        narrow_step_and_result,
        narrow_step_alone,
    ]


def _computed_in(evidence: ResizeEvidence, dtype: str) -> float | None:
    """Every axis takes the same formula."""
    by_axis = [_narrow_formulas(axis, rounder_to(dtype)) for axis in evidence.trial.axes]
    by_formula = zip(*by_axis, strict=True)
    return first_fit(_with_coordinates(evidence, coordinates) for coordinates in by_formula)


def _running_sum(axis: Axis) -> Array:
    steps = np.full(axis.m, axis.step / axis.unit, np.float32)
    steps[0] = axis.start / axis.unit
    return np.cumsum(steps).astype(np.float64)


def _summed(evidence: ResizeEvidence) -> float | None:
    return _with_coordinates(evidence, map(_running_sum, evidence.trial.axes))


def narrow_coordinates(evidence: ResizeEvidence) -> Iterator[Hypothesis]:
    if evidence.case.mode in BOX_MODES:
        return
    narrow_types = list(HALVES)
    if evidence.case.dtype == "float64":
        narrow_types.append("float32")
    for dtype in narrow_types:
        yield Hypothesis(Change.of("narrow-coordinates", dtype=dtype), partial(_computed_in, dtype=dtype))
    yield Hypothesis(Change("coordinates-summed"), _summed)


def _in_fixed_point(evidence: ResizeEvidence, bits: int) -> float | None:
    def cut_by(cut: Callable[[Fraction], int]) -> list[Axis]:
        one = 2**bits
        return [with_step(axis, Fraction(cut(axis.spacing * one), one)) for axis in evidence.trial.axes]

    return first_fit(evidence.with_axes(cut_by(cut)) for cut in (math.floor, round))


def fixed_point_ratio(evidence: ResizeEvidence) -> Iterator[Hypothesis]:
    if evidence.case.mode in BOX_MODES:
        return
    yield Hypothesis(Change("whole-ratio"), partial(_in_fixed_point, bits=0))
    for bits in _RATIO_BITS:
        yield Hypothesis(Change.of("fixed-point-ratio", bits=bits), partial(_in_fixed_point, bits=bits))
