"""Hypotheses that a kernel means something else by a grid, a mode or a padding."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from conformance.explain.evidence import Hypothesis
from conformance.operators.grid_sample.diagnoses.evidence import GridEvidence
from conformance.operators.grid_sample.positions import along_axes, as_grid, unpadded_positions
from conformance.operators.scattered.evidence import instead, with_method
from conformance.verdicts.changes import Change
from reference.accuracy.grid_sample import Sampling
from reference.names import Array
from reference.operators.grid_sample import CONVENTIONS, MARGIN, MODES, PADDINGS, reflected

_SHIFTS = (-1.0, -0.5, 0.5, 1.0)  # pixels
_COEFFICIENTS = (-0.5, -1.0)
_ROUNDINGS: dict[str, Callable[[Array], Array]] = {
    "floor": np.floor,
    "ceil": np.ceil,
    "round_prefer_floor": lambda position: np.ceil(position - 0.5),
    "round_prefer_ceil": lambda position: np.floor(position + 0.5),
    "half away from zero": lambda position: np.trunc(position + np.copysign(0.5, position)),
    "toward zero": np.trunc,
}


def other_convention(meaning: Sampling) -> str:
    return next(name for name in CONVENTIONS if name != meaning.method.coordinates)


def _last_pixels(meaning: Sampling) -> Array:
    return np.subtract(meaning.extents, 1)


def _at(meaning: Sampling, positions: Array) -> dict[str, Any]:
    """As a grid, so that the ties are those of the new positions."""
    points = (positions - _last_pixels(meaning) / 2) / np.where(meaning.scales == 0, 1, meaning.scales)
    points = np.where(np.isfinite(meaning.points), points, meaning.points)
    return {"grid": as_grid(meaning, points)}


def _shifted(meaning: Sampling, shift: float) -> dict[str, Any]:
    return _at(meaning, unpadded_positions(meaning) + shift)


def _by_exchanged_extents(meaning: Sampling) -> dict[str, Any]:
    return _at(meaning, meaning.points * meaning.scales[::-1] + _last_pixels(meaning)[::-1] / 2)


def coordinates(evidence: GridEvidence) -> Iterator[Hypothesis]:
    asked, used = evidence.case.coordinates, other_convention(evidence.meaning)
    yield with_method(Change.of("other-coordinates", asked=asked, used=used), coordinates=used)
    for shift in _SHIFTS:
        yield instead(Change.of("coordinates-shifted", shift=shift), partial(_shifted, shift=shift))
    yield instead(Change("grid-read-y-first"), lambda meaning: {"grid": meaning.grid[..., ::-1]})
    yield instead(Change("grid-extents-exchanged"), _by_exchanged_extents)


def _of_the_first_image(meaning: Sampling) -> dict[str, Any]:
    return {"grid": np.broadcast_to(meaning.grid[:1], meaning.grid.shape)}


def _read_as_planes(meaning: Sampling) -> dict[str, Any]:
    images, *size, rank = meaning.grid.shape
    return {"grid": meaning.grid.reshape(images, rank, math.prod(size)).swapaxes(1, 2).reshape(meaning.grid.shape)}


def layout(_evidence: GridEvidence) -> Iterator[Hypothesis]:
    yield instead(Change("grid-of-first-image"), _of_the_first_image)
    yield instead(Change("grid-read-as-planes"), _read_as_planes)


def mode(evidence: GridEvidence) -> Iterator[Hypothesis]:
    asked = evidence.case.mode
    for used in MODES:
        if used != asked:
            yield with_method(Change.of("other-mode", asked=asked, used=used), mode=used)


def coefficient(evidence: GridEvidence) -> Iterator[Hypothesis]:
    if evidence.case.mode == "cubic":
        for used in _COEFFICIENTS:
            yield with_method(
                Change.of("other-coefficient", asked=evidence.meaning.method.cubic_a, used=used), cubic_a=used
            )


def _rounded(meaning: Sampling, rule: Callable[[Array], Array], reflects_first: bool) -> dict[str, Any]:
    positions = meaning.positions
    if meaning.method.padding == "reflection" and reflects_first:
        positions = along_axes(meaning, reflected, positions)
    return {"given_positions": rule(positions)}


def rounding(evidence: GridEvidence) -> Iterator[Hypothesis]:
    if evidence.case.mode != "nearest":
        return
    for name, rule in _ROUNDINGS.items():
        for reflects_first in (True, False) if evidence.case.padding == "reflection" else (True,):
            change = Change.of("other-rounding", asked="half to even", used=name)
            yield instead(change, partial(_rounded, rule=rule, reflects_first=reflects_first))


def _reflected_the_other_way(meaning: Sampling) -> dict[str, Any]:
    other = other_convention(meaning)
    positions = along_axes(meaning, lambda position, n, _: reflected(position, n, other), meaning.positions)
    return {"given_positions": positions, "method": meaning.method._replace(padding="border")}


def _reflected_once(meaning: Sampling) -> dict[str, Any]:
    points = np.where(np.abs(meaning.grid) > 1, 2 * np.sign(meaning.grid) - meaning.grid, meaning.grid)
    return {"grid": points, "method": meaning.method._replace(padding="border")}


def _clamped(meaning: Sampling) -> dict[str, Any]:
    return {"given_positions": np.clip(meaning.positions, 0, _last_pixels(meaning))}


def _all_or_nothing(meaning: Sampling, by_centres: bool) -> dict[str, Any]:
    inside = np.clip(meaning.positions, 0, _last_pixels(meaning))
    is_outside = inside != meaning.positions if by_centres else np.abs(meaning.points) > 1
    return {"given_positions": np.where(is_outside, -MARGIN, inside)}


def edge(evidence: GridEvidence) -> Iterator[Hypothesis]:
    asked = evidence.case.padding
    for used in PADDINGS:
        if used != asked:
            yield with_method(Change.of("other-padding", asked=asked, used=used), padding=used)
    if evidence.of_the_grid:  # the others move positions, and say nothing of their slopes
        return
    if asked == "reflection":
        yield instead(Change("reflected-at-other-edge"), _reflected_the_other_way)
        yield instead(Change("reflected-once"), _reflected_once)
    if asked == "zeros" and evidence.case.mode != "nearest":
        for by_centres in (False, True):
            yield instead(Change("zeros-not-blended"), partial(_all_or_nothing, by_centres=by_centres))
    if asked != "zeros" and evidence.case.mode == "cubic":
        yield instead(Change("point-clamped-before-taps"), _clamped)
