"""The bound of a resize for any data, from the worst output of each axis."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from conformance.cases.inputs import to_type
from conformance.cases.model import Case
from conformance.operators.resize.case import axes_of, has_size_tie
from conformance.tolerances.overflow import require_no_overflow
from conformance.verdicts.promise import EXACT, NOISE_VARIANCE, NoPair, Promise, likely_peak, python_call
from reference.accuracy.any_data import Pair, Worst, arithmetic_error, over_axes, pairs_of_floats, storage_roundoff
from reference.accuracy.integers import HALF_STEP, worst_of_passes, worst_pass
from reference.accuracy.requantisation import multiplier_error, operand_sizes, requantisation_error, rescaled_passes
from reference.accuracy.sums import extrapolation_error
from reference.accuracy.ties import tie_options
from reference.compute.axes import Axis
from reference.compute.taps import Part, Taps
from reference.names import FLOATS, INTEGERS, Array, arithmetic
from reference.operators.resize import Method

_AXES_KEPT = 1024
_TIES_SHOWN = 4
_AXIS_NAMES = ("depth", "height", "width")


class _Sums(NamedTuple):
    """Those along one axis, in one direction."""

    worst: Worst  # with its `storage_error` in roundoffs of the type
    squares: float  # the mean Σw² of the elements that have a weight
    reached: int  # how many those are


class _Summary(NamedTuple):
    """All that is needed of an axis, which unlike its taps is small enough to keep."""

    forward: _Sums
    backward: _Sums
    tied: Array  # the outputs that have a tie
    extrapolates: bool


def _sums(taps: Taps, backward: bool) -> _Sums:
    def totals(of_taps: Array) -> Array:
        return np.bincount(taps.index.ravel(), of_taps.ravel()) if backward else np.asarray(of_taps.sum(axis=1))

    magnitude = taps.values(Part.MAGNITUDE)
    tail = taps.tail * max(len(taps.index) / taps.n, 1)
    worst = Worst(
        magnitude=float(totals(magnitude).max()),
        error=taps.uncertainty[backward] + tail,
        storage_error=float(totals(taps.storage_rounding).max()),
        terms=taps.terms[backward],
    )
    squares = totals(magnitude**2)
    reached = int(np.count_nonzero(squares))
    return _Sums(worst, float(squares.sum()) / max(reached, 1), reached)


@lru_cache(maxsize=_AXES_KEPT)
def _summary(axis: Axis, roundoff: float) -> _Summary:
    exact, *others = tie_options(axis, roundoff)
    is_tied = np.zeros(axis.m, bool)
    for other in others:
        is_tied |= ((other.index != exact.index) | (other.weight != exact.weight) | (other.inside != exact.inside)).any(
            1
        )
    return _Summary(_sums(exact, False), _sums(exact, True), np.flatnonzero(is_tied), exact.extrapolates)


@lru_cache(maxsize=_AXES_KEPT)
def _worst_pass(axis: Axis, dtype: str) -> tuple[float, float]:
    return worst_pass(tie_options(axis, arithmetic(dtype).roundoff)[0], dtype)


def _copies(case: Case) -> bool:
    return case.mode == "nearest" and not case.backward and case.requantisation is None


def _require_no_ties(case: Case, axes: Sequence[_Summary]) -> None:
    if has_size_tie(case):
        raise NoPair(
            "Rounding extent × scale may give either of two sizes, so correct results can differ in shape.",
            "Give the call a size in place of the scale.",
        )
    places = []
    for name, axis in zip(_AXIS_NAMES[-len(axes) :], axes, strict=True):
        if len(axis.tied):
            more = f" and {len(axis.tied) - _TIES_SHOWN:,} more" if len(axis.tied) > _TIES_SHOWN else ""
            places.append(f"{', '.join(map(str, axis.tied[:_TIES_SHOWN]))}{more} along the {name}")
    if places:
        elsewhere = ["Every other output is an exact copy."] if _copies(case) else []
        raise NoPair(
            "It has ties: rounding decides which input some outputs read, and either choice is correct.",
            f"They are at the outputs {'; '.join(places)}.",
            *elsewhere,
        )


def _of_floats(case: Case, worst: Worst, extrapolation: float) -> tuple[Pair, Pair]:
    pairs = pairs_of_floats(worst, case.dtype)
    if not extrapolation:
        return pairs
    if not abs(extrapolation) <= FLOATS[case.dtype].largest / 2:
        raise NoPair("Its extrapolated value is not finite, or so large that a correct sum may overflow.")
    # The error of that value is in proportion to it, so both parts of its pair count as relative.
    error = extrapolation_error(worst.terms, 1, arithmetic(case.dtype).roundoff)
    tight, loose = (
        Pair(pair.atol, max(pair.rtol, sum(own)))
        for pair, own in zip(pairs, pairs_of_floats(Worst(1, error, 0, worst.terms), case.dtype), strict=True)
    )
    return tight, loose


def _of_integers(case: Case, worst: Worst, extrapolation: float) -> tuple[Pair, Pair]:
    ends, quantisation = np.array(INTEGERS[case.dtype], np.float64), case.requantisation
    roundoff = arithmetic(case.dtype).roundoff
    largest_input = float((operand_sizes(ends, quantisation) if quantisation else np.abs(ends)).max())
    extrapolation = abs(extrapolation) / (quantisation.output_scale if quantisation else 1)
    if not math.isfinite(extrapolation):
        raise NoPair("Its extrapolated value is not finite.")

    error = largest_input * arithmetic_error(worst, case.dtype).atol
    error = max(error, extrapolation_error(worst.terms, extrapolation, roundoff))
    passes = worst_of_passes([_worst_pass(axis, case.dtype) for axis in axes_of(case)], case.dtype)
    roundings = max(passes, HALF_STEP)
    if quantisation:
        magnitude = np.array(max(largest_input * worst.magnitude, extrapolation))
        error += float(requantisation_error(magnitude, quantisation, roundoff))
    if quantisation and quantisation.gain != 1:
        roundings = float(rescaled_passes(np.array(passes), quantisation.gain))
        roundings += float(multiplier_error(ends, quantisation).max())
    return Pair(error + HALF_STEP, 0), Pair(error + roundings, 0)


def promise_of(case: Case) -> Promise:
    axes = [_summary(axis, arithmetic(case.dtype).roundoff) for axis in axes_of(case)]
    _require_no_ties(case, axes)
    if _copies(case):
        return EXACT

    sums = [axis.backward if case.backward else axis.forward for axis in axes]
    roundoff = storage_roundoff(case.dtype)
    worst = over_axes(one.worst._replace(storage_error=one.worst.storage_error * roundoff) for one in sums)
    extrapolates = not case.backward and any(axis.extrapolates for axis in axes)
    extrapolation = case.extrapolation if extrapolates else 0.0
    if case.dtype in INTEGERS:
        lowest, highest = INTEGERS[case.dtype]
        return Promise(*_of_integers(case, worst, extrapolation), likely_peak=(highest - lowest) / 2)

    require_no_overflow(worst.magnitude, case.dtype)
    variance = NOISE_VARIANCE * math.prod(one.squares for one in sums)
    elements = math.prod(case.shape[:2]) * math.prod(one.reached for one in sums)
    return Promise(*_of_floats(case, worst, extrapolation), likely_peak(variance, elements, worst.magnitude))


def _keywords(case: Case) -> dict[str, object]:
    """Those of `reference.resize` that are away from their defaults."""
    method, default = case.method._asdict(), Method(mode="")._asdict()
    keywords: dict[str, object] = {name: value for name, value in method.items() if value != default[name]}
    keywords["size"] = list(case.size)
    if case.exact_scale:
        keywords["scale"] = list(map(str, case.exact_scale))
    if case.exact_roi:
        keywords["roi"] = list(map(str, case.exact_roi))
    if case.layout != "NCHW":
        keywords["layout"] = case.layout
    return keywords


def reference_call(case: Case) -> str:
    keywords = _keywords(case)
    if case.backward:
        return python_call("resize_gradient", ["dy", str(list(case.shape))], keywords)

    arguments, quantisation = ["x"], case.requantisation
    if quantisation:
        arguments = [f"(x.astype(np.float64) - {quantisation.input_zero_point}) * {quantisation.input_scale!r}"]
    if case.exact_roi and case.extrapolation:
        value = float(to_type(case.extrapolation, case.dtype)) if _copies(case) else float(case.extrapolation)
        keywords["extrapolation"] = value if math.isfinite(value) else str(value)
    call = python_call("resize", arguments, keywords)
    if quantisation:
        call += f" / {quantisation.output_scale!r} + {quantisation.output_zero_point}"
    if case.dtype in INTEGERS and not _copies(case):
        lowest, highest = INTEGERS[case.dtype]
        return f"np.clip({call}, {lowest}, {highest})"
    return call
