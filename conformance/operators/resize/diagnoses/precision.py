"""Hypotheses that the kernel holds its weights, its input or its result in too few bits."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from conformance.cases.inputs import numpy_type, to_type
from conformance.cases.model import changed
from conformance.explain.evidence import Hypothesis, first_fit, holds
from conformance.explain.narrowing import narrow_result, narrower_floats, shows_its_precision
from conformance.operators.resize.diagnoses.evidence import ResizeEvidence, as_if
from conformance.operators.resize.diagnoses.variants import float_coordinates
from conformance.operators.resize.oracle.choices import Options
from conformance.operators.resize.oracle.comparison import compare
from conformance.verdicts.changes import Change
from reference.accuracy.coordinates import coordinate_slack
from reference.compute.axes import Axis
from reference.compute.building import filtering, taps_of
from reference.compute.taps import Taps
from reference.names import FLOATS, HALVES, Array
from reference.operators.curves import CURVES

Rounder = Callable[[Array], Array]

_WEIGHT_BITS = range(2, 21)  # after the point
# Quantised weights err by about one step times the inputs or, on smooth data, times their differences.
# So a step is tried only within these factors of the error relative to the input.
_STEP_RANGE = 64
_STEP_RANGE_ON_SMOOTH_DATA = 2**14  # upwards


def rounder_to(dtype: str) -> Rounder:
    return lambda values: to_type(values, dtype).astype(np.float64)


def _rounder_to_steps(cut: Rounder, steps: int) -> Rounder:
    return lambda values: cut(values * steps) / steps


def _largest_input(evidence: ResizeEvidence) -> float:
    largest: float = np.abs(evidence.source[np.isfinite(evidence.source)]).max(initial=0)
    return largest


def _with_weights_rounded(taps: Taps, rounder: Rounder) -> Taps:
    """A weight that the kernel's own rounding may tip into the next step is allowed that step."""
    doubt = taps.rounding + taps.shift
    tipping = rounder(taps.weight + doubt) - rounder(taps.weight - doubt)
    return replace(taps, weight=rounder(taps.weight), rounding=taps.rounding + tipping)


def _with_fraction_rounded(axis: Axis, rounder: Rounder, roundoff: float) -> Taps:
    """As from a table of weights, looked up by the coordinate's fraction. That too may tip into the next step."""
    position = float_coordinates(axis)
    whole = np.floor(position)
    fraction = position - whole
    slack = coordinate_slack(axis, position, FLOATS["float32"].roundoff)

    def looked_up(fraction: Array) -> Taps:
        return filtering(axis, whole.astype(np.int64), rounder(fraction), roundoff)

    taps, behind, ahead = looked_up(fraction), looked_up(fraction - slack), looked_up(fraction + slack)
    tipping = np.maximum(np.abs(behind.weight - taps.weight), np.abs(ahead.weight - taps.weight))
    return replace(taps, rounding=taps.rounding + tipping, inside=taps_of(axis, roundoff).inside)


def _quantised(evidence: ResizeEvidence, rounders: list[Rounder]) -> float | None:
    trial = evidence.trial

    def forms() -> Iterator[Options]:
        for rounder in rounders:
            yield [[_with_weights_rounded(taps, rounder)] for taps in trial.exact_taps]
            if evidence.case.mode in CURVES:
                yield [[_with_fraction_rounded(axis, rounder, trial.roundoff)] for axis in trial.axes]

    return first_fit(evidence.with_options(options) for options in forms())


def quantised(evidence: ResizeEvidence) -> Iterator[Hypothesis]:
    largest_input = _largest_input(evidence)
    if evidence.case.mode == "nearest" or not largest_input:
        return
    relative_error = evidence.error / largest_input
    finest_step = relative_error / _STEP_RANGE
    coarsest_step = relative_error * (_STEP_RANGE if evidence.case.data == "uniform" else _STEP_RANGE_ON_SMOOTH_DATA)
    for bits in _WEIGHT_BITS:
        steps = 2**bits
        if finest_step < 1 / steps < coarsest_step:
            rounders = [_rounder_to_steps(cut, steps) for cut in (np.rint, np.floor)]
            yield Hypothesis(Change.of("weights-in-steps", steps=steps), partial(_quantised, rounders=rounders))
    if evidence.case.dtype in ("float32", "float64"):
        for dtype in HALVES:
            change = Change.of("narrow-weights", dtype=dtype)
            yield Hypothesis(change, partial(_quantised, rounders=[rounder_to(dtype)]))


def _within_bound_of(evidence: ResizeEvidence, dtype: str) -> bool:
    trial = evidence.trial
    if trial.copies:
        trial = replace(trial, source=to_type(trial.source, dtype), seen=to_type(trial.seen, dtype))
    narrow = as_if(trial, changed(evidence.case, dtype=dtype))
    return narrow.with_options(narrow.trial.options) is not None


def narrow_arithmetic(evidence: ResizeEvidence) -> Iterator[Hypothesis]:
    return narrow_result(evidence, _within_bound_of)


def _narrow_input(evidence: ResizeEvidence, dtype: str) -> float | None:
    source = to_type(evidence.source, dtype).astype(numpy_type(evidence.case.dtype))
    return evidence.with_options(evidence.trial.options, replace(evidence.trial, source=source))


def narrow_input(evidence: ResizeEvidence) -> Iterator[Hypothesis]:
    if not shows_its_precision(evidence.seen):
        return
    for dtype in narrower_floats(evidence.case.dtype):
        change = Change.of("narrow-input", dtype=dtype, stored=evidence.case.dtype)
        yield Hypothesis(change, partial(_narrow_input, dtype=dtype), general=False)


def _as_precise_as_float32(evidence: ResizeEvidence) -> float | None:
    float32 = FLOATS["float32"]
    if evidence.sceptical and not float32.smallest_normal < _largest_input(evidence) < float32.largest:
        return None  # outside its range, float32's bound lets any output through
    return holds(_within_bound_of(evidence, "float32") and evidence.systematic)


def _passes_as_loose(evidence: ResizeEvidence) -> float | None:
    return holds(compare(evidence.trial, evidence.taps).grade)


def rounding_level(evidence: ResizeEvidence) -> Iterator[Hypothesis]:
    """What is left when no simulation fits: errors that are systematic and as small as some type's rounding."""
    if evidence.case.dtype == "float64":
        yield Hypothesis(Change("float32-precision"), _as_precise_as_float32, general=False)
    if evidence.verdict.strict:
        yield Hypothesis(Change("storage-precision"), _passes_as_loose, general=False)
