"""Hypotheses that the kernel computes another convention than the one that was asked for."""

import itertools
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from conformance.explain.evidence import Hypothesis, first_fit, holds
from conformance.operators.resize.diagnoses.evidence import ResizeEvidence
from conformance.verdicts.changes import Change
from reference.accuracy.coordinates import coordinate_slack
from reference.accuracy.weights import FILTERS
from reference.compute.axes import Axis, resolve_axes
from reference.compute.building import Edge, filtering, taps_of
from reference.compute.sampling import outside, through
from reference.compute.taps import Part, Taps
from reference.names import Array
from reference.operators.resize import BOX_MODES, COORDINATES, CROP, MODES, ROUNDINGS, Method

CONVENTIONS = [name for name in COORDINATES if name != CROP]
COEFFICIENTS = (-0.75, -0.5, -1.0)
_SHIFTS = tuple(map(Fraction, ("1/2", "-1/2", "1", "-1")))


class EdgeRule(NamedTuple):
    change: str
    reads: Edge


EDGES = {
    "zeros": EdgeRule("edge-zeros", lambda index, n: (np.clip(index, 0, n - 1), (index >= 0) & (index < n))),
    "a reflection about the last pixel": EdgeRule(
        "edge-reflected", lambda index, n: (n - 1 - np.abs(index % max(2 * n - 2, 1) - (n - 1)), 1.0)
    ),
    "a mirror image": EdgeRule(
        "edge-mirrored", lambda index, n: (np.minimum(index % (2 * n), 2 * n - 1 - index % (2 * n)), 1.0)
    ),
    "the other end of the axis": EdgeRule("edge-wrapped", lambda index, n: (index % n, 1.0)),
}


class _Alternative(NamedTuple):
    change: Change
    fields: dict[str, Any]  # the arguments of `variant` that make it


def variant(
    evidence: ResizeEvidence, use_scale: bool = True, only: int | None = None, **changes: Any
) -> tuple[Axis, ...]:
    """The trial's axes with parts of the method changed, on all axes or `only` one."""
    case = evidence.case
    scale = (case.exact_scale or case.sizing_scale) if use_scale else None
    axes = resolve_axes(case.method._replace(**changes), case.shape[2:], evidence.trial.size, scale, case.exact_roi)
    return tuple(
        new if only in (None, a) else old for a, (old, new) in enumerate(zip(evidence.trial.axes, axes, strict=True))
    )


def _instead(change: Change, **fields: Any) -> Hypothesis:
    def test(evidence: ResizeEvidence) -> float | None:
        forms = [fields]
        if evidence.case.sizing_scale and not evidence.case.scale:
            # The call's own convention goes by the sizes, and the kernel's may or may not use the scale.
            forms.append({**fields, "use_scale": False})
        return first_fit(evidence.with_axes(variant(evidence, **form)) for form in forms)

    return Hypothesis(change, test)


def _alternatives(method: Method) -> dict[str, list[_Alternative]]:
    """For each kind of fault, the single changes to a method."""

    def others(name: str, option: str, values: Iterable[str | float]) -> list[_Alternative]:
        asked = getattr(method, option)
        return [
            _Alternative(Change.of(name, used=used, asked=asked), {option: used}) for used in values if used != asked
        ]

    def toggled(option: str, ignored: str, unasked: str) -> list[_Alternative]:
        asked = getattr(method, option)
        return [_Alternative(Change(ignored if asked else unasked), {option: not asked})]

    if method.mode in BOX_MODES:
        return {}
    found = {"coordinates": others("other-coordinates", "coordinates", CONVENTIONS)}
    if method.mode == "nearest":
        found["rounding"] = others("other-rounding", "rounding", ROUNDINGS)
        return found
    found["antialias"] = toggled("antialias", "antialias-ignored", "antialias-unasked")
    found["edge"] = toggled("exclude_outside", "exclude-outside-ignored", "exclude-outside-unasked")
    if method.mode == "cubic":
        found["coefficient"] = others("other-coefficient", "cubic_a", COEFFICIENTS)
    return found


def _single(fault: str, evidence: ResizeEvidence) -> Iterator[Hypothesis]:
    for change, fields in _alternatives(evidence.case.method).get(fault, ()):
        yield _instead(change, **fields)


coordinates, antialias = partial(_single, "coordinates"), partial(_single, "antialias")


def _copied(evidence: ResizeEvidence) -> float | None:
    return evidence.with_values(evidence.source) if evidence.seen.shape == evidence.source.shape else None


def copy(evidence: ResizeEvidence) -> Iterator[Hypothesis]:
    if evidence.seen.shape == evidence.source.shape:
        yield Hypothesis(
            Change("input-copied-despite-scale" if evidence.case.scale else "input-copied"), _copied, general=False
        )


def _scale_ignored(evidence: ResizeEvidence) -> float | None:
    """On any of the axes: a shortcut may fire on one and not on another."""
    choices = (
        dict.fromkeys(pair) for pair in zip(variant(evidence, use_scale=False), evidence.trial.axes, strict=True)
    )
    return first_fit(map(evidence.with_axes, itertools.product(*choices)))


def scale(evidence: ResizeEvidence) -> Iterator[Hypothesis]:
    if evidence.case.scale:
        yield Hypothesis(Change("scale-ignored"), _scale_ignored)


def rounding(evidence: ResizeEvidence) -> Iterator[Hypothesis]:
    yield from _single("rounding", evidence)
    if evidence.case.mode == "nearest" and evidence.case.rounding.startswith("round"):
        yield Hypothesis(Change.of("half-to-even", asked=evidence.case.rounding), partial(_rounded_by, rule=np.rint))
    elif evidence.case.mode == "nearest" and evidence.case.rounding == "ceil":
        yield Hypothesis(Change("floor-plus-one"), partial(_rounded_by, rule=lambda c: np.floor(c) + 1))
    elif evidence.case.mode == "nearest":
        yield Hypothesis(Change("ceil-minus-one"), partial(_rounded_by, rule=lambda c: np.ceil(c) - 1))


def _rounded_by(evidence: ResizeEvidence, rule: Callable[[Array], Array]) -> float | None:
    options = []
    for axis, exact in zip(evidence.trial.axes, evidence.trial.exact_taps, strict=True):
        position = float_coordinates(axis)
        slack = 0 if axis.exact else coordinate_slack(axis, position, evidence.trial.roundoff)
        sides = {np.clip(rule(position + side * slack), 0, axis.n - 1).tobytes() for side in (-1, 0, 1)}
        options.append([replace(exact, index=np.frombuffer(side).astype(np.int64)[:, None]) for side in sorted(sides)])
    return evidence.with_options(options)


def float_coordinates(axis: Axis) -> Array:
    whole, remainder = axis.positions()
    return whole + (remainder / axis.unit).astype(np.float64)


def taps_at(axis: Axis, coordinates: Array, roundoff: float, edge: Edge | None = None) -> Taps:
    """The axis's filter, moved to other coordinates."""
    whole = np.floor(coordinates)
    taps = filtering(axis, whole.astype(np.int64), coordinates - whole, roundoff, *filter(None, [edge]))
    return replace(taps, inside=taps_of(axis, roundoff).inside)


def with_edge(axes: tuple[Axis, ...], roundoff: float, edge: Edge) -> list[list[Taps]]:
    plain = (axis._replace(method=axis.method._replace(exclude_outside=False)) for axis in axes)
    return [[taps_at(axis, float_coordinates(axis), roundoff, edge)] for axis in plain]


def edge(evidence: ResizeEvidence) -> Iterator[Hypothesis]:
    yield from _single("edge", evidence)
    if evidence.case.roi and not evidence.trial.backward:
        yield Hypothesis(Change("extrapolation-wrong"), _wrong_outside)
    if evidence.case.mode not in FILTERS or max(axis.n * axis.m for axis in evidence.trial.axes) > 2**22:
        return

    def padded(evidence: ResizeEvidence, rule: Edge) -> float | None:
        return evidence.with_options(with_edge(evidence.trial.axes, evidence.trial.roundoff, rule))

    def each_axis(evidence: ResizeEvidence, build: Callable[[Axis, float], Taps]) -> float | None:
        return evidence.with_options([[build(axis, evidence.trial.roundoff)] for axis in evidence.trial.axes])

    for rule in EDGES.values():
        yield Hypothesis(Change(rule.change), partial(padded, rule=rule.reads))
    for name, above in (("coordinate-clamped-at-0", np.inf), ("coordinate-clamped-to-input", 0)):
        yield Hypothesis(Change(name), partial(each_axis, build=partial(_clamped, above=above)))
    if evidence.case.mode == "linear" and not evidence.case.antialias:
        yield Hypothesis(Change("edge-extrapolated"), partial(each_axis, build=_extrapolating))


def _wrong_outside(evidence: ResizeEvidence) -> float | None:
    beyond = outside(evidence.taps)
    return holds(beyond is not None and np.array_equal(evidence.wrong.any(axis=(0, 1)), beyond) and not beyond.all())


def _clamped(axis: Axis, roundoff: float, above: float) -> Taps:
    return taps_at(axis, np.clip(float_coordinates(axis), 0, axis.n - 1 + above), roundoff)


def _extrapolating(axis: Axis, roundoff: float) -> Taps:
    position = float_coordinates(axis)
    taps = taps_at(axis, np.maximum(position, 0), roundoff)
    # The taps of coordinate 0 are the inputs -1 to 2, so columns 1 and 2 hold inputs 0 and 1.
    tilt = np.minimum(position, 0)[:, None] * np.array([0, -1, 1, 0])
    return replace(taps, weight=taps.weight + tilt)


def fitted_coefficient(evidence: ResizeEvidence) -> float | None:
    """The cubic coefficient that is closest to the output, by Gauss-Newton."""

    def output(a: float) -> Array:
        taps = [taps_of(axis, evidence.trial.roundoff) for axis in variant(evidence, cubic_a=a)]
        return through(taps, Part.WEIGHT, evidence.source[:1, :1], evidence.trial.backward)

    a: float = evidence.case.cubic_a
    for _ in range(3):
        here = output(a)
        slope = (output(a + 2**-10) - here) * 2**10
        if not (length := float((slope * slope).sum())) > 0:
            return None
        a += float((slope * (evidence.seen[:1, :1] - here)).sum()) / length
        if not -3 <= a <= 1:
            return None
    return round(a, 3) + 0.0


def coefficient(evidence: ResizeEvidence) -> Iterator[Hypothesis]:
    yield from _single("coefficient", evidence)
    fitted = (
        fitted_coefficient(evidence)
        if evidence.case.mode == "cubic" and evidence.finite and evidence.seen[0, 0].size >= 8
        else None
    )
    if fitted is not None and fitted not in (*COEFFICIENTS, evidence.case.cubic_a):
        yield _instead(Change.of("other-coefficient", used=fitted, asked=evidence.case.cubic_a), cubic_a=fitted)


def mode(evidence: ResizeEvidence) -> Iterator[Hypothesis]:
    asked = evidence.case.mode
    for name in MODES:
        change = Change.of("other-mode", used=name, asked=asked)
        if name == "nearest" != asked:
            yield _instead(change, mode=name, rounding="round_prefer_ceil")
            yield _instead(change, mode=name, coordinates="asymmetric", rounding="floor")
        elif name != asked:
            yield _instead(change, mode=name)


def convention(evidence: ResizeEvidence) -> Iterator[Hypothesis]:
    """Two changes at once, one change on one axis, and coordinates that no convention has."""
    alternatives = _alternatives(evidence.case.method)
    if evidence.case.scale:
        alternatives["scale"] = [_Alternative(Change("scale-ignored"), {"use_scale": False})]
    for one_kind, other_kind in itertools.combinations(alternatives.values(), 2):
        for first, second in itertools.product(one_kind, other_kind):
            yield _instead(replace(first.change, together_with=second.change), **first.fields, **second.fields)

    rank = len(evidence.trial.axes)
    single_axes = range(rank) if rank > 1 else ()
    for axis in single_axes:
        for change, fields in itertools.chain(*alternatives.values()):
            yield _instead(replace(change, only_along=evidence.axis_name(axis)), only=axis, **fields)
    if evidence.case.mode in BOX_MODES:
        return
    for a, b in itertools.permutations(range(rank), 2):
        names = {"axis": evidence.axis_name(a), "other": evidence.axis_name(b)}
        yield Hypothesis(Change.of("ratio-of-other-axis", **names), partial(_with_ratios, sources={a: b}))
        if a < b:
            yield Hypothesis(Change.of("ratios-exchanged", **names), partial(_with_ratios, sources={a: b, b: a}))
    for shift in _SHIFTS:
        yield Hypothesis(
            Change.of("coordinates-shifted", shift=float(shift)), partial(_shifted, shift=shift, only=None)
        )
        for axis in single_axes:
            change = Change.of("axis-shifted", axis=evidence.axis_name(axis), shift=float(shift))
            yield Hypothesis(change, partial(_shifted, shift=shift, only=axis))


def moved(axis: Axis, start: Fraction, step: Fraction) -> Axis:
    """The axis with other coordinates. It gains ties only from a new step, whose products may round."""
    unit = start.denominator * step.denominator
    exact = axis.exact and step == Fraction(axis.step, axis.unit)
    return axis._replace(start=int(start * unit), step=int(step * unit), unit=unit, exact=exact)


def with_step(axis: Axis, step: Fraction) -> Axis:
    if step == Fraction(axis.step, axis.unit):
        return axis
    return moved(axis, (step - 1) / 2 if "half_pixel" in axis.method.coordinates else axis.coordinate(0), step)


def _with_ratios(evidence: ResizeEvidence, sources: dict[int, int]) -> float | None:
    axes = evidence.trial.axes
    steps = [Fraction(axis.step, axis.unit) for axis in axes]
    return evidence.with_axes(
        [with_step(axis, steps[sources[a]]) if a in sources else axis for a, axis in enumerate(axes)]
    )


def _shifted(evidence: ResizeEvidence, shift: Fraction, only: int | None) -> float | None:
    return evidence.with_axes(
        [
            moved(axis, axis.coordinate(0) + shift, Fraction(axis.step, axis.unit)) if only in (None, a) else axis
            for a, axis in enumerate(evidence.trial.axes)
        ]
    )
