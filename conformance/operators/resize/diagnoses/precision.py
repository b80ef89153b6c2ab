"""Hypotheses that the kernel computes the right thing with too few bits."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial

import numpy as np

from conformance.cases.inputs import numpy_type, to_type
from conformance.cases.model import changed
from conformance.explain.evidence import Hypothesis, holds
from conformance.explain.narrowing import narrow_result, narrower_floats
from conformance.operators.resize.diagnoses.conventions import float_coordinates, taps_at, with_step
from conformance.operators.resize.diagnoses.evidence import ResizeEvidence, as_if
from conformance.operators.resize.diagnoses.weights import IMPULSE
from conformance.operators.resize.oracle.comparison import compare
from conformance.verdicts.changes import Change
from reference.accuracy.coordinates import coordinate_slack
from reference.accuracy.ties import nearest_index
from reference.accuracy.weights import FILTERS
from reference.compute.axes import Axis
from reference.compute.building import filtering, picking, taps_of
from reference.compute.taps import Taps
from reference.names import FLOATS, HALVES, Array
from reference.operators.resize import BOX_MODES

Round = Callable[[Array], Array]


def _to(dtype: str) -> Round:
    return lambda values: to_type(values, dtype).astype(np.float64)


def _placed(axis: Axis, coordinates: Array, roundoff: float) -> Taps:
    coordinates = np.clip(np.nan_to_num(coordinates), -2.0 * axis.n - 8, 3.0 * axis.n + 8)
    if axis.method.mode != "nearest":
        return taps_at(axis, coordinates, roundoff)
    index = nearest_index(np.zeros(axis.m, np.int64), coordinates, axis.method.rounding)
    return replace(picking(axis.n, index), inside=taps_of(axis, roundoff).inside)


def _narrow_formulas(axis: Axis, r: Round) -> list[Array]:
    """The coordinates by the ways that kernels write them, with `r` after each operation."""
    i = np.arange(axis.m, dtype=np.float64)
    step, start = np.array(axis.step / axis.unit), np.array(axis.start / axis.unit)
    half = 0.5 if "half_pixel" in axis.method.coordinates and 2 * axis.start == axis.step - axis.unit else 0.0
    offset = np.array(-half) if half else start
    centre = r(r(i) + half)
    formulas = {
        "every operation narrow": r(r(centre * r(step)) + r(offset)),
        "a wide last addition": r(centre * r(step)) + offset,
        "a wide ratio": r(r(centre * step) + r(offset)),
        "divided by the scale": r(r(centre / r(1 / step)) + r(offset)) if step else np.full(axis.m, start),
        "start plus index times step": r(r(r(i) * r(step)) + r(start)),
        "computed in float32 and stored narrow": r(_to("float32")(float_coordinates(axis))),
        "a narrow ratio and result": r((i + half) * r(step) + offset),
        "a narrow ratio alone": (i + half) * r(step) + offset,
    }
    return list(formulas.values())


def _narrow_coordinates(evidence: ResizeEvidence, dtype: str) -> float | None:
    formulas = [_narrow_formulas(axis, _to(dtype)) for axis in evidence.trial.axes]
    for coordinates in zip(*formulas, strict=True):
        options = [
            [_placed(a, c, evidence.trial.roundoff)] for a, c in zip(evidence.trial.axes, coordinates, strict=True)
        ]
        if (residual := evidence.with_options(options)) is not None:
            return residual
    return None


def _summed_coordinates(evidence: ResizeEvidence) -> float | None:
    options = []
    for axis in evidence.trial.axes:
        steps = np.full(axis.m, axis.step / axis.unit, np.float32)
        steps[0] = axis.start / axis.unit
        options.append([_placed(axis, np.cumsum(steps).astype(np.float64), evidence.trial.roundoff)])
    return evidence.with_options(options)


def _fixed_point_ratio(evidence: ResizeEvidence, bits: int) -> float | None:
    for cut in (math.floor, round):
        steps = [Fraction(cut(Fraction(axis.step << bits, axis.unit)), 2**bits) for axis in evidence.trial.axes]
        if (residual := evidence.with_axes(list(map(with_step, evidence.trial.axes, steps)))) is not None:
            return residual
    return None


def narrow_coordinates(evidence: ResizeEvidence) -> Iterator[Hypothesis]:
    if evidence.case.mode in BOX_MODES:
        return
    for dtype in (*HALVES, "float32") if evidence.case.dtype == "float64" else HALVES:
        yield Hypothesis(Change.of("narrow-coordinates", dtype=dtype), partial(_narrow_coordinates, dtype=dtype))
    yield Hypothesis(Change("coordinates-summed"), _summed_coordinates)


def fixed_point_ratio(evidence: ResizeEvidence) -> Iterator[Hypothesis]:
    for bits in (0, 8, 10, 12, 16) if evidence.case.mode not in BOX_MODES else ():
        change = Change.of("fixed-point-ratio", bits=bits) if bits else Change("whole-ratio")
        yield Hypothesis(change, partial(_fixed_point_ratio, bits=bits))


def _with_weights_rounded(taps: Taps, r: Round) -> Taps:
    """A weight that the kernel's own rounding may tip into the next step is allowed that step."""
    doubt = taps.rounding + np.maximum(np.abs(taps.ahead), np.abs(taps.behind))
    tipping = r(taps.weight + doubt) - r(taps.weight - doubt)
    return replace(taps, weight=r(taps.weight), rounding=taps.rounding + tipping)


def _with_fraction_rounded(axis: Axis, r: Round, roundoff: float) -> Taps:
    position = float_coordinates(axis)
    whole, slack = np.floor(position), coordinate_slack(axis, position, FLOATS["float32"].roundoff)
    taps, *sides = (
        filtering(axis, whole.astype(np.int64), r(position - whole + side * slack), roundoff) for side in (0, -1, 1)
    )
    tipping = np.maximum(*(np.abs(side.weight - taps.weight) for side in sides))
    return replace(taps, rounding=taps.rounding + tipping, inside=taps_of(axis, roundoff).inside)


def _quantised(evidence: ResizeEvidence, rounders: list[Round]) -> float | None:
    roundoff = evidence.trial.roundoff
    for r in rounders:
        weights = [[_with_weights_rounded(taps, r)] for taps in evidence.trial.exact_taps]
        if (residual := evidence.with_options(weights)) is not None:
            return residual
        if evidence.case.mode not in FILTERS:
            continue
        fractions = [[_with_fraction_rounded(axis, r, roundoff)] for axis in evidence.trial.axes]
        if (residual := evidence.with_options(fractions)) is not None:
            return residual
    return None


def _in_steps(cut: Round, steps: int) -> Round:
    return lambda values: cut(values * steps) / steps


def quantised(evidence: ResizeEvidence) -> Iterator[Hypothesis]:
    peak = np.abs(evidence.source[np.isfinite(evidence.source)]).max(initial=0)
    if evidence.case.mode == "nearest" or not peak:
        return
    # The error is about one step times the inputs or, on smooth data, times their differences.
    smallest, largest = (
        evidence.error / peak / 64,
        evidence.error / peak * (64 if evidence.case.data == "uniform" else 2**14),
    )
    for bits in range(2, 21):
        if smallest < 2.0**-bits < largest:
            rounders = [_in_steps(cut, 2**bits) for cut in (np.rint, np.floor)]
            yield Hypothesis(Change.of("weights-in-steps", steps=2**bits), partial(_quantised, rounders=rounders))
    for dtype in HALVES if evidence.case.dtype in ("float32", "float64") else ():
        yield Hypothesis(Change.of("narrow-weights", dtype=dtype), partial(_quantised, rounders=[_to(dtype)]))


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
    for dtype in (
        narrower_floats(evidence.case.dtype) if (np.isfinite(evidence.seen) & (evidence.seen != 0)).any() else ()
    ):
        change = Change.of("narrow-input", dtype=dtype, stored=evidence.case.dtype)
        yield Hypothesis(change, partial(_narrow_input, dtype=dtype), general=False)


def _as_precise_as_float32(evidence: ResizeEvidence) -> float | None:
    single, peak = FLOATS["float32"], np.abs(evidence.source[np.isfinite(evidence.source)]).max(initial=0)
    if evidence.sceptical and not single.smallest_normal < peak < single.largest:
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


def _stalls(evidence: ResizeEvidence) -> float | None:
    """The call is right on impulses all along the input, where no sum has a second term."""
    for share in (0, 0.15, 0.4, 0.6, 0.85, 1):
        impulse = np.zeros(evidence.source.shape)
        impulse[(..., *(round(share * (length - 1)) for length in evidence.source.shape[2:]))] = IMPULSE
        if (trial := evidence.rerun(impulse)) is None:
            return None
        comparison = compare(trial, evidence.taps)
        if not comparison.error.max() <= np.abs(comparison.expected).max() / 16:
            return None
    return 0.0


def _last_write_wins(evidence: ResizeEvidence) -> float | None:
    predicted = np.zeros(evidence.seen.shape)
    planes = (np.arange(length) for length in evidence.seen.shape[:2])
    predicted[np.ix_(*planes, *(taps.index[:, 0] for taps in evidence.taps))] = evidence.source
    return evidence.with_values(predicted)


def accumulation(evidence: ResizeEvidence) -> Iterator[Hypothesis]:
    if evidence.case.mode == "nearest" and evidence.trial.backward:
        yield Hypothesis(Change("gradient-overwrites"), _last_write_wins)
    terms = math.prod(taps.terms[evidence.trial.backward] for taps in evidence.taps)
    if evidence.case.dtype in HALVES and terms * FLOATS[evidence.case.dtype].roundoff >= 1 / 8 and evidence.finite:
        yield Hypothesis(Change.of("sums-stall", dtype=evidence.case.dtype), _stalls, general=False)
