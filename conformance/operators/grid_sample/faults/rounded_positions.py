"""Faults that show where a position, as a kernel has rounded it, is exactly whole or exactly a half."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from conformance.operators.grid_sample.faults.half_positions import (
    Folded,
    Formula,
    HalfAxis,
    axes_of,
    folded_by_periods,
    from_the_start,
)
from conformance.operators.scattered.faults import Computation
from reference.accuracy.grid_sample import Sampling
from reference.accuracy.scattered_bound import Allowed
from reference.compute.scattered import from_rows
from reference.names import Array

_LANES = 8  # of float32 in a vector of AVX, which Paddle-Lite's wheel is built for


def _from_the_start_fused(point: Array, axis: HalfAxis) -> Array:
    """The product is not rounded before the sum."""
    from_minus_one = (point + axis.real(1)).astype(np.longdouble)
    return axis.real(from_minus_one * float(axis.scale) + float(axis.start))


def _picking(pixels: Array, computation: Computation[Sampling]) -> Computation[Sampling]:
    """These are already reflected."""
    sampling = computation.meaning
    margin = 1 if sampling.method.padding == "zeros" else 0
    return computation.meaning_with(given_positions=np.clip(pixels, -margin, np.add(sampling.extents, margin - 1)))


def _rounded_positions(sampling: Sampling, formula: Formula = from_the_start) -> tuple[Array, Array]:
    """As a kernel has them in the data's type, with their directions. They are reflected, and not yet clipped."""
    along_axes = []
    for point, axis in zip(sampling.points.T, axes_of(sampling), strict=True):
        position = formula(axis.real(point), axis)
        is_reflected = sampling.method.padding == "reflection"
        along_axes.append(folded_by_periods(position, axis) if is_reflected else Folded(position, 1 + 0 * position))
    positions, directions = np.array(along_axes, np.float64).transpose(1, 2, 0)
    return np.nan_to_num(positions), directions


def last_pixel_slopes_to_zero(computation: Computation[Sampling]) -> Iterator[Computation[Sampling]]:
    """Gives a point right on the last pixel of an axis the slope from there to a zero, whatever the padding."""
    sampling = computation.meaning
    if sampling.x is None or sampling.method.mode != "linear":
        return
    positions, directions = _rounded_positions(sampling)
    last = np.subtract(sampling.extents, 1)
    with_zeros = replace(sampling, method=sampling.method._replace(padding="zeros"))

    def like_the_gradient(of_points: Array) -> Array:
        return from_rows(of_points[:, ::-1], computation.trial.seen.shape)

    def with_those_slopes(allowed: Allowed) -> Allowed:
        for is_this_axis in np.eye(len(last), dtype=bool):
            past_the_end = np.where(is_this_axis, last + 0.5, np.clip(positions, 0, last))
            # Any grid that lies inside has the slack of these positions.
            inside = replace(with_zeros, grid=np.clip(sampling.grid, -1, 1), given_positions=past_the_end)
            slopes = computation.trial.allowed_by(inside)
            there = like_the_gradient((positions == last) & is_this_axis)
            values = slopes.values * like_the_gradient(directions)
            parts = {"values": values, "low": values, "high": values, "tight": slopes.tight, "loose": slopes.loose}
            allowed = allowed._replace(**{name: np.where(there, parts[name], getattr(allowed, name)) for name in parts})
        return allowed

    yield computation.then(with_those_slopes)


def last_halves_round_away(computation: Computation[Sampling]) -> Iterator[Computation[Sampling]]:
    """Rounds a half away from zero at the grid's last points, which do not fill a vector, and elsewhere to even."""
    if computation.meaning.method.mode != "nearest":
        return
    positions, _ = _rounded_positions(computation.meaning)
    is_left_over = np.arange(len(positions))[:, None] >= len(positions) // _LANES * _LANES
    away_from_zero = np.trunc(positions + np.copysign(0.5, positions))
    yield _picking(np.where(is_left_over, away_from_zero, np.rint(positions)), computation)


def gradient_has_its_own_ties(computation: Computation[Sampling]) -> Iterator[Computation[Sampling]]:
    """Finds nearest's pixel for the gradient as (g + 1) × n/2 − ½ in the data's type, whichever its forward took."""
    sampling = computation.meaning
    if sampling.method.mode == "nearest" and computation.trial.backward:
        for formula in (from_the_start, _from_the_start_fused):
            positions, _ = _rounded_positions(sampling, formula)
            yield _picking(np.rint(positions), computation)
