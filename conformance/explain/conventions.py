"""Hypotheses that the kernel computes another convention than the one that was asked for."""

import itertools
from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any

import numpy as np

from conformance.explain.evidence import Evidence, Hypothesis, first_fit, holds
from reference.axes import COORDINATES, Axis, coordinate_slack, resolve_axes
from reference.filters import FILTERS
from reference.names import BOX_MODES, CROP, MODES, ROUNDINGS, Array, Method
from reference.sampling import outside, through
from reference.taps import Edge, Taps, filtering, taps_of

CONVENTIONS = [name for name in COORDINATES if name != CROP]
COEFFICIENTS = (-0.75, -0.5, -1.0)
EDGES: dict[str, Edge] = {
    "zeros": lambda index, n: (np.clip(index, 0, n - 1), (index >= 0) & (index < n)),
    "a reflection about the last pixel": lambda index, n: (
        n - 1 - np.abs(index % max(2 * n - 2, 1) - (n - 1)),
        1.0,
    ),
    "a mirror image": lambda index, n: (np.minimum(index % (2 * n), 2 * n - 1 - index % (2 * n)), 1.0),
    "the other end of the axis": lambda index, n: (index % n, 1.0),
}


def variant(e: Evidence, use_scale: bool = True, only: int | None = None, **changes: Any) -> tuple[Axis, ...]:
    """The trial's axes with parts of the method changed, on all axes or `only` one."""
    case = e.case
    scale = (case.exact_scale or case.sizing_scale) if use_scale else None
    axes = resolve_axes(case.method._replace(**changes), case.shape[2:], e.trial.size, scale, case.exact_roi)
    return tuple(new if only in (None, a) else old for a, (old, new) in enumerate(zip(e.trial.axes, axes, strict=True)))


def _instead(fault: str, text: str, **changes: Any) -> Hypothesis:
    def test(e: Evidence) -> float | None:
        # Where the call's own convention goes by the sizes, the kernel's may or may not use the scale.
        forms = [changes, {**changes, "use_scale": False}][: 1 + bool(e.case.sizing_scale and not e.case.scale)]
        return first_fit(e.with_axes(variant(e, **form)) for form in forms)

    return Hypothesis(fault, text, test)


def _alternatives(method: Method) -> dict[str, list[tuple[str, dict[str, Any]]]]:
    """For each kind of fault, the single changes to a method and their descriptions."""
    found: dict[str, list[tuple[str, dict[str, Any]]]] = {}
    if method.mode in BOX_MODES:
        return found
    asked = method.coordinates
    found["coordinates"] = [
        (f"{name} coordinates in place of {asked}", {"coordinates": name}) for name in CONVENTIONS if name != asked
    ]
    if method.mode == "nearest":
        found["rounding"] = [
            (f"{name} rounding in place of {method.rounding}", {"rounding": name})
            for name in ROUNDINGS
            if name != method.rounding
        ]
        return found
    found["antialias"] = [
        (
            "antialias is ignored" if method.antialias else "antialias is applied unasked",
            {"antialias": not method.antialias},
        )
    ]
    edge = "exclude_outside is ignored: the edge pixel is repeated"
    if not method.exclude_outside:
        edge = "taps beyond the edge are left out, as with exclude_outside"
    found["edge"] = [(edge, {"exclude_outside": not method.exclude_outside})]
    if method.mode == "cubic":
        found["coefficient"] = [
            (f"the cubic coefficient is {a:g} in place of {method.cubic_a:g}", {"cubic_a": a})
            for a in COEFFICIENTS
            if a != method.cubic_a
        ]
    return found


def _single(fault: str, e: Evidence) -> Iterator[Hypothesis]:
    for text, changes in _alternatives(e.case.method).get(fault, ()):
        yield _instead(fault, text, **changes)


coordinates, antialias = partial(_single, "coordinates"), partial(_single, "antialias")


def copy(e: Evidence) -> Iterator[Hypothesis]:
    if e.seen.shape == e.source.shape:
        text = "the input is copied, and the scale is ignored" if e.case.scale else "the input is copied"
        yield Hypothesis(
            "copy", text, lambda e: e.with_values(e.source) if e.seen.shape == e.source.shape else None, False
        )


def _scale_ignored(e: Evidence) -> float | None:
    """On any of the axes: a shortcut may fire on one and not on another."""
    choices = (dict.fromkeys(pair) for pair in zip(variant(e, use_scale=False), e.trial.axes, strict=True))
    return first_fit(map(e.with_axes, itertools.product(*choices)))


def scale(e: Evidence) -> Iterator[Hypothesis]:
    if e.case.scale:
        yield Hypothesis("scale", "the scale is ignored: the sizes drive the coordinates", _scale_ignored)


def rounding(e: Evidence) -> Iterator[Hypothesis]:
    yield from _single("rounding", e)
    if e.case.mode == "nearest" and e.case.rounding.startswith("round"):
        text = f"rounding half to even in place of {e.case.rounding}"
        yield Hypothesis("rounding", text, partial(_rounded_by, rule=np.rint))
    elif e.case.mode == "nearest" and e.case.rounding == "ceil":
        text = "rounding by floor plus one in place of ceil"
        yield Hypothesis("rounding", text, partial(_rounded_by, rule=lambda c: np.floor(c) + 1))


def _rounded_by(e: Evidence, rule: Callable[[Array], Array]) -> float | None:
    options = []
    for axis, exact in zip(e.trial.axes, e.trial.exact_taps, strict=True):
        position = float_coordinates(axis)
        slack = 0 if axis.exact else coordinate_slack(axis, position, e.trial.roundoff)
        sides = {np.clip(rule(position + side * slack), 0, axis.n - 1).tobytes() for side in (-1, 0, 1)}
        options.append([replace(exact, index=np.frombuffer(side).astype(np.int64)[:, None]) for side in sorted(sides)])
    return e.with_options(options)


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


def edge(e: Evidence) -> Iterator[Hypothesis]:
    yield from _single("edge", e)
    if e.case.roi and not e.trial.backward:
        yield Hypothesis("edge", "outside the crop it does not give the extrapolation value", _wrong_outside)
    if e.case.mode not in FILTERS or max(axis.n * axis.m for axis in e.trial.axes) > 2**22:
        return

    def padded(e: Evidence, rule: Edge) -> float | None:
        return e.with_options(with_edge(e.trial.axes, e.trial.roundoff, rule))

    def each_axis(e: Evidence, build: Callable[[Axis, float], Taps]) -> float | None:
        return e.with_options([[build(axis, e.trial.roundoff)] for axis in e.trial.axes])

    for name, rule in EDGES.items():
        yield Hypothesis("edge", f"beyond the edge it reads {name}", partial(padded, rule=rule))
    for text, limits in (("at 0", (0, np.inf)), ("to the input", (0, 0))):
        yield Hypothesis(
            "edge",
            f"at the edge the coordinate is clamped {text}",
            partial(each_axis, build=partial(_clamped, above=limits[1])),
        )
    if e.case.mode == "linear" and not e.case.antialias:
        yield Hypothesis(
            "edge",
            "at the first edge it extrapolates: a negative coordinate is not clamped",
            partial(each_axis, build=_extrapolating),
        )


def _wrong_outside(e: Evidence) -> float | None:
    beyond = outside(e.taps)
    return holds(beyond is not None and np.array_equal(e.wrong.any(axis=(0, 1)), beyond) and not beyond.all())


def _clamped(axis: Axis, roundoff: float, above: float) -> Taps:
    return taps_at(axis, np.clip(float_coordinates(axis), 0, axis.n - 1 + above), roundoff)


def _extrapolating(axis: Axis, roundoff: float) -> Taps:
    position = float_coordinates(axis)
    taps = taps_at(axis, np.maximum(position, 0), roundoff)
    # The taps of coordinate 0 are the inputs -1 to 2, so columns 1 and 2 hold inputs 0 and 1.
    tilt = np.minimum(position, 0)[:, None] * np.array([0, -1, 1, 0])
    return replace(taps, weight=taps.weight + tilt)


def fitted_coefficient(e: Evidence) -> float | None:
    """The cubic coefficient that is closest to the output, by Gauss-Newton."""

    def output(a: float) -> Array:
        taps = [taps_of(axis, e.trial.roundoff) for axis in variant(e, cubic_a=a)]
        return through(taps, "weight", e.source[:1, :1], e.trial.backward)

    a = e.case.cubic_a
    for _ in range(3):
        here = output(a)
        slope = (output(a + 2**-10) - here) * 2**10
        if not (length := float((slope * slope).sum())) > 0:
            return None
        a += float((slope * (e.seen[:1, :1] - here)).sum()) / length
        if not -3 <= a <= 1:
            return None
    return round(a, 3) + 0.0


def coefficient(e: Evidence) -> Iterator[Hypothesis]:
    yield from _single("coefficient", e)
    fitted = fitted_coefficient(e) if e.case.mode == "cubic" and e.finite and e.seen[0, 0].size >= 8 else None
    if fitted is not None and fitted not in (*COEFFICIENTS, e.case.cubic_a):
        yield _instead(
            "coefficient",
            f"the cubic coefficient is {fitted:g} in place of {e.case.cubic_a:g}",
            cubic_a=fitted,
        )


def mode(e: Evidence) -> Iterator[Hypothesis]:
    asked = e.case.mode
    for name in MODES:
        text = f"it computes {name} in place of {asked}"
        if name == "nearest" != asked:
            yield _instead("mode", text, mode=name, rounding="round_prefer_ceil")
            yield _instead("mode", text, mode=name, coordinates="asymmetric", rounding="floor")
        elif name != asked:
            yield _instead("mode", text, mode=name)


def convention(e: Evidence) -> Iterator[Hypothesis]:
    """Two changes at once, one change on one axis, and coordinates that no convention has."""
    alternatives = _alternatives(e.case.method)
    if e.case.scale:
        alternatives["scale"] = [("the scale is ignored", {"use_scale": False})]
    for one, other in itertools.combinations(alternatives.values(), 2):
        for (first, changes), (second, more) in itertools.product(one, other):
            yield _instead("convention", f"{first}, and {second}", **changes, **more)

    rank = len(e.trial.axes)
    for axis in range(rank) if rank > 1 else ():
        for fault, singles in alternatives.items():
            for text, changes in singles:
                yield _instead(fault, f"along {e.axis_name(axis)} only, {text}", only=axis, **changes)
    if e.case.mode in BOX_MODES:
        return
    for a, b in itertools.permutations(range(rank), 2):
        text = f"the coordinates along {e.axis_name(a)} use the ratio of {e.axis_name(b)}"
        yield Hypothesis("coordinates", text, partial(_with_ratios, sources={a: b}))
        if a < b:
            text = f"the coordinates along {e.axis_name(a)} and {e.axis_name(b)} use each other's ratio"
            yield Hypothesis("coordinates", text, partial(_with_ratios, sources={a: b, b: a}))
    for shift, only in itertools.product(map(Fraction, ("1/2", "-1/2", "1", "-1")), (None, *range(rank * (rank > 1)))):
        where = "" if only is None else f" along {e.axis_name(only)}"
        yield Hypothesis(
            "coordinates",
            f"the coordinates{where} are off by {float(shift):+g}",
            partial(_shifted, shift=shift, only=only),
        )


def moved(axis: Axis, start: Fraction, step: Fraction) -> Axis:
    unit = start.denominator * step.denominator
    return axis._replace(start=int(start * unit), step=int(step * unit), unit=unit, exact=False)


def with_step(axis: Axis, step: Fraction) -> Axis:
    return moved(axis, (step - 1) / 2 if "half_pixel" in axis.method.coordinates else axis.coordinate(0), step)


def _with_ratios(e: Evidence, sources: dict[int, int]) -> float | None:
    axes = e.trial.axes
    steps = [Fraction(axis.step, axis.unit) for axis in axes]
    return e.with_axes([with_step(axis, steps[sources[a]]) if a in sources else axis for a, axis in enumerate(axes)])


def _shifted(e: Evidence, shift: Fraction, only: int | None) -> float | None:
    return e.with_axes(
        [
            moved(axis, axis.coordinate(0) + shift, Fraction(axis.step, axis.unit)) if only in (None, a) else axis
            for a, axis in enumerate(e.trial.axes)
        ]
    )
