"""Hypotheses that the kernel computes another convention than the one that was asked for."""

import itertools
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from conformance.explain.evidence import Hypothesis, first_fit
from conformance.operators.resize.diagnoses.evidence import ResizeEvidence
from conformance.operators.resize.diagnoses.variants import float_coordinates, variant
from conformance.verdicts.changes import Change
from reference.accuracy.coordinates import coordinate_slack
from reference.compute.building import taps_of
from reference.compute.sampling import through
from reference.compute.taps import Part
from reference.names import Array
from reference.operators.resize import (
    BOX_MODES,
    COORDINATES,
    CROP,
    MAIN_MODES,
    MODES,
    OLD_HALF_PIXEL,
    ROUNDINGS,
    Method,
)

# The old half-pixel is left out: as it is used, with floor, it is half_pixel with round_prefer_ceil by another name.
CONVENTIONS = [name for name in COORDINATES if name not in (CROP, OLD_HALF_PIXEL)]
COEFFICIENTS = (-0.75, -0.5, -1.0)

# Fitting a cubic coefficient that is none of these.
_FEWEST_FITTED = 8  # elements of a plane
_FITTING_STEPS = 3
_NUDGE = 2**-10  # of the coefficient, to measure the output's slope
_LOWEST_COEFFICIENT, _HIGHEST_COEFFICIENT = -3, 1
_COEFFICIENT_DECIMALS = 3


class Alternative(NamedTuple):
    change: Change
    fields: dict[str, Any]  # the arguments of `variant` that make it


def instead(change: Change, **fields: Any) -> Hypothesis:
    """That the kernel computes the `variant` with these arguments."""

    def test(evidence: ResizeEvidence) -> float | None:
        forms = [fields]
        if evidence.case.sizing_scale and not evidence.case.scale:
            # The call's own convention goes by the sizes, and the kernel's may or may not use the scale.
            forms.append({**fields, "use_scale": False})
        return first_fit(evidence.with_axes(variant(evidence, **form)) for form in forms)

    return Hypothesis(change, test)


def alternatives(method: Method) -> dict[str, list[Alternative]]:
    """For each kind of fault, the single changes to a method."""

    def others(name: str, option: str, values: Iterable[str | float]) -> list[Alternative]:
        asked = getattr(method, option)
        return [
            Alternative(Change.of(name, used=used, asked=asked), {option: used}) for used in values if used != asked
        ]

    def toggled(option: str, ignored: str, unasked: str) -> list[Alternative]:
        asked = getattr(method, option)
        return [Alternative(Change(ignored if asked else unasked), {option: not asked})]

    if method.mode in BOX_MODES:
        return {}
    found = {"coordinates": others("other-coordinates", "coordinates", CONVENTIONS)}
    if method.mode == "nearest":
        found["rounding"] = others("other-rounding", "rounding", ROUNDINGS)
        return found
    found["antialias"] = toggled("antialias", "antialias-ignored", "antialias-unasked")
    if method.blur:
        found["antialias"].append(Alternative(Change("blur-ignored"), {"blur": False}))
    found["edge"] = toggled("exclude_outside", "exclude-outside-ignored", "exclude-outside-unasked")
    if method.mode == "cubic":
        found["coefficient"] = others("other-coefficient", "cubic_a", COEFFICIENTS)
    return found


def single_changes(evidence: ResizeEvidence, fault: str) -> Iterator[Hypothesis]:
    for change, fields in alternatives(evidence.case.method).get(fault, ()):
        yield instead(change, **fields)


def coordinates(evidence: ResizeEvidence) -> Iterator[Hypothesis]:
    return single_changes(evidence, "coordinates")


def antialias(evidence: ResizeEvidence) -> Iterator[Hypothesis]:
    return single_changes(evidence, "antialias")


def _copied(evidence: ResizeEvidence) -> float | None:
    return evidence.with_values(evidence.source) if evidence.seen.shape == evidence.source.shape else None


def copy(evidence: ResizeEvidence) -> Iterator[Hypothesis]:
    if evidence.case.requantisation:
        return  # it would be a copy that is not requantised, and that says more
    if evidence.seen.shape == evidence.source.shape:
        name = "input-copied-despite-scale" if evidence.case.scale else "input-copied"
        yield Hypothesis(Change(name), _copied, general=False)


def _scale_ignored(evidence: ResizeEvidence) -> float | None:
    """On any of the axes: a shortcut may fire on one and not on another."""
    by_sizes, as_asked = variant(evidence, use_scale=False), evidence.trial.axes
    distinct_forms = [dict.fromkeys(pair) for pair in zip(by_sizes, as_asked, strict=True)]
    return first_fit(evidence.with_axes(axes) for axes in itertools.product(*distinct_forms))


def scale(evidence: ResizeEvidence) -> Iterator[Hypothesis]:
    if evidence.case.scale:
        yield Hypothesis(Change("scale-ignored"), _scale_ignored)


def _floor_plus_one(coordinates: Array) -> Array:
    return np.floor(coordinates) + 1


def _ceil_minus_one(coordinates: Array) -> Array:
    return np.ceil(coordinates) - 1


def _rounded_by(evidence: ResizeEvidence, rule: Callable[[Array], Array]) -> float | None:
    options = []
    for axis, exact_taps in zip(evidence.trial.axes, evidence.trial.exact_taps, strict=True):
        position = float_coordinates(axis)
        slack = 0 if axis.exact else coordinate_slack(axis, position, evidence.trial.roundoff)
        picks = (np.clip(rule(position + side * slack), 0, axis.n - 1) for side in (-1, 0, 1))
        distinct_picks = {pick.tobytes(): pick for pick in picks}
        indices = (distinct_picks[key].astype(np.int64) for key in sorted(distinct_picks))
        options.append([replace(exact_taps, index=index[:, None]) for index in indices])
    return evidence.with_options(options)


def rounding(evidence: ResizeEvidence) -> Iterator[Hypothesis]:
    if evidence.case.mode != "nearest":
        return
    yield from single_changes(evidence, "rounding")
    asked = evidence.case.rounding
    if asked.startswith("round"):
        yield Hypothesis(Change.of("half-to-even", asked=asked), partial(_rounded_by, rule=np.rint))
    elif asked == "ceil":
        yield Hypothesis(Change("floor-plus-one"), partial(_rounded_by, rule=_floor_plus_one))
    else:
        yield Hypothesis(Change("ceil-minus-one"), partial(_rounded_by, rule=_ceil_minus_one))


def fitted_coefficient(evidence: ResizeEvidence) -> float | None:
    """The cubic coefficient that is closest to the output's first plane, by Gauss-Newton."""

    def output_with(cubic_a: float) -> Array:
        taps = [taps_of(axis, evidence.trial.roundoff) for axis in variant(evidence, cubic_a=cubic_a)]
        return through(taps, Part.WEIGHT, evidence.source[:1, :1], evidence.trial.backward)

    cubic_a: float = evidence.case.cubic_a
    for _ in range(_FITTING_STEPS):
        output = output_with(cubic_a)
        slope = (output_with(cubic_a + _NUDGE) - output) / _NUDGE
        squared_slope = float((slope * slope).sum())
        if not squared_slope > 0:  # the coefficient makes no difference, or there is a NaN
            return None
        error = evidence.seen[:1, :1] - output
        cubic_a += float((slope * error).sum()) / squared_slope
        if not _LOWEST_COEFFICIENT <= cubic_a <= _HIGHEST_COEFFICIENT:
            return None
    return round(cubic_a, _COEFFICIENT_DECIMALS) + 0.0  # the sum turns −0 into 0


def coefficient(evidence: ResizeEvidence) -> Iterator[Hypothesis]:
    if evidence.case.mode != "cubic":
        return
    yield from single_changes(evidence, "coefficient")
    if not evidence.finite or evidence.seen[0, 0].size < _FEWEST_FITTED:
        return
    asked, fitted = evidence.case.cubic_a, fitted_coefficient(evidence)
    if fitted is not None and fitted not in (*COEFFICIENTS, asked):
        yield instead(Change.of("other-coefficient", used=fitted, asked=asked), cubic_a=fitted)


def mode(evidence: ResizeEvidence) -> Iterator[Hypothesis]:
    asked = evidence.case.mode
    # The further filters lie close together, so they are tried only in each other's place.
    for used in MAIN_MODES if asked in MAIN_MODES else MODES:
        if used == asked:
            continue
        change = Change.of("other-mode", used=used, asked=asked)
        if used == "nearest":  # the call names no rounding, so the two usual forms are tried
            yield instead(change, mode=used, rounding="round_prefer_ceil")
            yield instead(change, mode=used, coordinates="asymmetric", rounding="floor")
        else:
            yield instead(change, mode=used)
