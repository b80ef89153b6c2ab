"""Hypotheses that the kernel computes the right thing with too few bits."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial

import numpy as np

from conformance.cases.inputs import numpy_type, to_type
from conformance.cases.model import changed
from conformance.explain.conventions import float_coordinates, taps_at, with_step
from conformance.explain.evidence import Evidence, Hypothesis, holds
from conformance.verdicts.comparison import compare
from reference.axes import Axis, coordinate_slack
from reference.filters import FILTERS
from reference.names import BOX_MODES, FLOATS, HALVES, Array
from reference.taps import Taps, filtering, picking, taps_of
from reference.ties import nearest_index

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
    i, step, start = (
        np.arange(axis.m, dtype=np.float64),
        np.array(axis.step / axis.unit),
        axis.start / axis.unit,
    )
    half = 0.5 if "half_pixel" in axis.method.coordinates and 2 * axis.start == axis.step - axis.unit else 0.0
    offset = np.array(-half if half else start)
    centre = r(r(i) + half)
    return [
        r(r(centre * r(step)) + r(offset)),
        r(centre * r(step)) + offset,
        r(r(centre * step) + r(offset)),
        r(r(centre / r(1 / step)) + r(offset)) if step else i * 0 + start,
        r(r(r(i) * r(step)) + r(np.array(start))),
        r(_to("float32")(float_coordinates(axis))),
        r((i + half) * r(step) + offset),
        (i + half) * r(step) + offset,
    ]


def _narrow_coordinates(e: Evidence, dtype: str) -> float | None:
    formulas = [_narrow_formulas(axis, _to(dtype)) for axis in e.trial.axes]
    for coordinates in zip(*formulas, strict=True):
        options = [[_placed(a, c, e.trial.roundoff)] for a, c in zip(e.trial.axes, coordinates, strict=True)]
        if (residual := e.with_options(options)) is not None:
            return residual
    return None


def _summed_coordinates(e: Evidence) -> float | None:
    options = []
    for axis in e.trial.axes:
        steps = np.full(axis.m, axis.step / axis.unit, np.float32)
        steps[0] = axis.start / axis.unit
        options.append([_placed(axis, np.cumsum(steps).astype(np.float64), e.trial.roundoff)])
    return e.with_options(options)


def _fixed_point_ratio(e: Evidence, bits: int) -> float | None:
    for cut in (math.floor, round):
        steps = [Fraction(cut(Fraction(axis.step << bits, axis.unit)), 2**bits) for axis in e.trial.axes]
        if (residual := e.with_axes(list(map(with_step, e.trial.axes, steps)))) is not None:
            return residual
    return None


def narrow_coordinates(e: Evidence) -> Iterator[Hypothesis]:
    if e.case.mode in BOX_MODES:
        return
    fault = "narrow-coordinates"
    for dtype in (*HALVES, "float32") if e.case.dtype == "float64" else HALVES:
        text = f"{dtype} coordinates: they are computed in too narrow a type"
        yield Hypothesis(fault, text, partial(_narrow_coordinates, dtype=dtype))
    yield Hypothesis(fault, "the coordinate drifts: it is summed step by step in float32", _summed_coordinates)


def fixed_point_ratio(e: Evidence) -> Iterator[Hypothesis]:
    for bits in (0, 8, 10, 12, 16) if e.case.mode not in BOX_MODES else ():
        text = "the ratio behind the coordinates is cut to " + (f"{bits} fractional bits" if bits else "a whole number")
        yield Hypothesis("narrow-coordinates", text, partial(_fixed_point_ratio, bits=bits))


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


def _quantised(e: Evidence, rounders: list[Round]) -> float | None:
    roundoff = e.trial.roundoff
    for r in rounders:
        weights = [[_with_weights_rounded(taps, r)] for taps in e.trial.exact_taps]
        if (residual := e.with_options(weights)) is not None:
            return residual
        if e.case.mode not in FILTERS:
            continue
        fractions = [[_with_fraction_rounded(axis, r, roundoff)] for axis in e.trial.axes]
        if (residual := e.with_options(fractions)) is not None:
            return residual
    return None


def _in_steps(cut: Round, steps: int) -> Round:
    return lambda values: cut(values * steps) / steps


def quantised(e: Evidence) -> Iterator[Hypothesis]:
    peak = np.abs(e.source[np.isfinite(e.source)]).max(initial=0)
    if e.case.mode == "nearest" or not peak:
        return
    # The error is about one step times the inputs or, on smooth data, times their differences.
    smallest, largest = e.error / peak / 64, e.error / peak * (64 if e.case.data == "uniform" else 2**14)
    for bits in range(2, 21):
        if smallest < 2.0**-bits < largest:
            rounders = [_in_steps(cut, 2**bits) for cut in (np.rint, np.floor)]
            text = f"quantised weights: they come in steps of 1/{2**bits}"
            yield Hypothesis("quantised", text, partial(_quantised, rounders=rounders))
    for dtype in HALVES if e.case.dtype in ("float32", "float64") else ():
        yield Hypothesis(
            "quantised",
            f"quantised weights: they are rounded to {dtype}",
            partial(_quantised, rounders=[_to(dtype)]),
        )


def _within_bound_of(e: Evidence, dtype: str) -> bool:
    if e.case.op == "reshape":
        return False
    narrow = replace(e.trial, case=changed(e.case, dtype=dtype))
    if narrow.copies:
        narrow = replace(narrow, source=to_type(narrow.source, dtype), seen=to_type(narrow.seen, dtype))
    return (
        Evidence(
            replace(e.verdict, case=narrow.case, trial=narrow, strict=False, against=None, taps=narrow.exact_taps),
            None,
        ).with_options(narrow.options)
        is not None
    )


def _narrow_result(e: Evidence, dtype: str) -> float | None:
    telling = np.isfinite(e.seen) & (e.seen != 0)
    if not telling.any() or not np.array_equal(_to(dtype)(e.seen), e.seen, equal_nan=True):
        return None
    if e.case.op == "reshape":
        return holds(np.array_equal(_to(dtype)(e.expected), e.seen, equal_nan=True))
    return holds(_within_bound_of(e, dtype))


def _narrow_input(e: Evidence, dtype: str) -> float | None:
    source = to_type(e.source, dtype).astype(numpy_type(e.case.dtype))
    return e.with_options(e.trial.options, replace(e.trial, source=source))


def _narrower(stored: str) -> list[str]:
    """The narrowest first, since what it holds the wider ones hold too."""
    types = ("bfloat16", "float16", "float32") if stored in ("float32", "float64") else ()
    return [dtype for dtype in types if dtype != stored]


def narrow_input(e: Evidence) -> Iterator[Hypothesis]:
    for dtype in _narrower(e.case.dtype) if (np.isfinite(e.seen) & (e.seen != 0)).any() else ():
        text = f"the input passes through {dtype}, which is narrower than {e.case.dtype}"
        yield Hypothesis("narrow-arithmetic", text, partial(_narrow_input, dtype=dtype), False)


def narrow_arithmetic(e: Evidence) -> Iterator[Hypothesis]:
    stored = e.case.dtype
    for dtype in ("float32", "float64") if stored in ("int32", "int64") else _narrower(stored):
        if _narrow_result(e, dtype) is not None:
            text = f"the arithmetic or the result passes through {dtype}, which is narrower than {stored}"
            yield Hypothesis("narrow-arithmetic", text, partial(_narrow_result, dtype=dtype), False)
            return
    if stored == "int64":
        yield Hypothesis("narrow-arithmetic", "the values pass through int32", _wrapped_to_int32, False)


def _wrapped_to_int32(e: Evidence) -> float | None:
    expected = e.comparison.expected
    forms = (expected.astype(np.int32), np.clip(expected, -(2**31), 2**31 - 1))
    return holds(any(np.array_equal(form, e.trial.seen) for form in forms))


def rounding_level(e: Evidence) -> Iterator[Hypothesis]:
    """What is left when no simulation fits: errors that are systematic and as small as some type's rounding."""
    if e.case.dtype == "float64":
        text = "the result is only about as precise as float32, which is narrower than float64"
        yield Hypothesis(
            "narrow-arithmetic", text, lambda e: holds(_within_bound_of(e, "float32") and e.systematic), False
        )
    if e.verdict.strict and not e.verdict.against:
        text = "the arithmetic is no wider than the storage type, or the result is not rounded to nearest"
        yield Hypothesis("narrow-arithmetic", text, lambda e: holds(compare(e.trial, e.taps).grade), False)


def _stalls(e: Evidence) -> float | None:
    """The call is right on impulses all along the input, where no sum has a second term."""
    for share in (0, 0.15, 0.4, 0.6, 0.85, 1):
        impulse = np.zeros(e.source.shape)
        impulse[(..., *(round(share * (length - 1)) for length in e.source.shape[2:]))] = 64
        if (trial := e.rerun(impulse)) is None:
            return None
        comparison = compare(trial, e.taps)
        if not comparison.error.max() <= np.abs(comparison.expected).max() / 16:
            return None
    return 0.0


def _last_write_wins(e: Evidence) -> float | None:
    predicted = np.zeros(e.seen.shape)
    planes = (np.arange(length) for length in e.seen.shape[:2])
    predicted[np.ix_(*planes, *(taps.index[:, 0] for taps in e.taps))] = e.source
    return e.with_values(predicted)


def accumulation(e: Evidence) -> Iterator[Hypothesis]:
    if e.case.mode == "nearest" and e.trial.backward:
        yield Hypothesis("accumulation", "the gradient overwrites where it should accumulate", _last_write_wins)
    terms = math.prod(taps.terms[e.trial.backward] for taps in e.taps)
    if e.case.dtype in HALVES and terms * FLOATS[e.case.dtype].roundoff >= 1 / 8 and e.finite:
        yield Hypothesis("accumulation", f"long sums stall: they accumulate in {e.case.dtype}", _stalls, False)
