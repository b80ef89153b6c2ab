"""Faults in how a position in pixels is rounded or limited. Most of them amount to another grid."""

from collections.abc import Iterator

import numpy as np

from conformance.operators.grid_sample.positions import along_axes, as_grid, unpadded_positions
from conformance.operators.scattered.faults import Computation
from reference.accuracy.grid_sample import Sampling
from reference.accuracy.scattered_bound import Allowed
from reference.names import Array
from reference.operators.grid_sample import MARGIN, position_of, reflected

_STEPS_PER_PIXEL = 32
_LEAST_LIMITED_EXTENT = 16
_INT16_END, _INT32_END, _INT64_END = 2.0**15, 2.0**31, 2.0**63


def moved_to(computation: Computation[Sampling], positions: Array, where: Array) -> Computation[Sampling]:
    """With a grid that has these positions in those places. Its other points keep their ties."""
    sampling = computation.meaning
    centres = np.subtract(sampling.extents, 1) / 2
    points = np.where(where & (sampling.scales > 0), (positions - centres) / sampling.scales, sampling.points)
    return computation.meaning_with(grid=as_grid(sampling, points))


def _are_exact_halves(sampling: Sampling) -> Array:
    """A point of more bits may reach a half by rounding alone, and is then a tie."""
    is_short = sampling.points.astype(np.float32) == sampling.points
    return np.asarray(is_short & (unpadded_positions(sampling) % 1 == 0.5) & (sampling.method.mode == "nearest"))


def halves_round_up(computation: Computation[Sampling]) -> Iterator[Computation[Sampling]]:
    """Takes the later pixel at an exact half, after any reflection; or before it, just past the last pixel."""
    sampling = computation.meaning
    positions, halves = unpadded_positions(sampling), _are_exact_halves(sampling)
    if sampling.method.padding != "reflection":
        yield moved_to(computation, positions + 0.5, halves)
        return
    folded = along_axes(sampling, reflected, positions)
    yield moved_to(computation, folded + 0.5, halves)
    is_just_past = (positions > 0) & (positions % (4 * sampling.scales) == np.subtract(sampling.extents, 0.5))
    yield moved_to(computation, np.where(is_just_past, positions, folded) + 0.5, halves)


def halves_round_away_from_zero(computation: Computation[Sampling]) -> Iterator[Computation[Sampling]]:
    """Takes the pixel further from the first at an exact half, and pads that."""
    positions = unpadded_positions(computation.meaning)
    yield moved_to(computation, positions + np.copysign(0.5, positions), _are_exact_halves(computation.meaning))


def positions_in_32nds(computation: Computation[Sampling]) -> Iterator[Computation[Sampling]]:
    """Rounds a float32 position to steps of 1/32 of a pixel."""
    sampling = computation.meaning
    positions = along_axes(sampling, position_of, sampling.points.astype(np.float32)).astype(np.float64)
    rounded = np.rint(positions * _STEPS_PER_PIXEL) / _STEPS_PER_PIXEL
    yield moved_to(computation, rounded, np.isfinite(rounded))


def index_saturates_in_int16(computation: Computation[Sampling]) -> Iterator[Computation[Sampling]]:
    """Holds a position's whole part in an int16, which saturates, after its 32nds have passed through an int32."""
    positions = unpadded_positions(computation.meaning)
    steps = positions * _STEPS_PER_PIXEL
    # A cast that overflows gives the lowest int32 on x86, and saturates on Arm.
    for too_large in (-_INT32_END, _INT32_END - 1):
        held = np.where(steps >= _INT32_END, too_large, np.maximum(steps, -_INT32_END)) / _STEPS_PER_PIXEL
        saturated = np.clip(np.floor(held), -_INT16_END, _INT16_END - 1) + held % 1
        yield moved_to(computation, saturated, np.isfinite(positions) & (np.abs(positions) >= _INT16_END))


def positions_limited(computation: Computation[Sampling]) -> Iterator[Computation[Sampling]]:
    """Keeps a position between −m and 2m before it is reflected, where m is the extent, and at least 16."""
    positions = unpadded_positions(computation.meaning)
    reach = np.maximum(computation.meaning.extents, _LEAST_LIMITED_EXTENT)
    is_beyond = np.isfinite(positions) & ((positions < -reach) | (positions > 2 * reach))
    yield moved_to(computation, np.clip(positions, -reach, 2 * reach), is_beyond)


def _before_the_input_from(end: float, computation: Computation[Sampling]) -> Computation[Sampling]:
    positions = unpadded_positions(computation.meaning)
    # Linear weighs it by inf − inf where the position is infinite, which is allowed as it is.
    is_weighed_as_nan = np.isinf(positions) & (computation.meaning.method.mode != "nearest")
    return moved_to(computation, np.full(positions.shape, -MARGIN), (positions >= end) & ~is_weighed_as_nan)


def index_overflows_int32(computation: Computation[Sampling]) -> Iterator[Computation[Sampling]]:
    """Takes a position of 2^31 or more for one before the first pixel."""
    yield _before_the_input_from(_INT32_END, computation)


def index_overflows_int64(computation: Computation[Sampling]) -> Iterator[Computation[Sampling]]:
    """Takes a position of 2^63 or more for one before the first pixel."""
    yield _before_the_input_from(_INT64_END, computation)


def next_index_wraps(computation: Computation[Sampling]) -> Iterator[Computation[Sampling]]:
    """From 2^31 pixels on, has linear's slope between the last pixel and the first, to which the next index wraps."""
    sampling, dy = computation.meaning, computation.trial.source
    x = sampling.x
    if x is None or (sampling.method.mode, sampling.method.padding) != ("linear", "border"):
        return
    positions = unpadded_positions(sampling)
    slopes, errors = np.zeros((2, *sampling.grid_as_image))
    for axis, scale in enumerate(sampling.scales):
        wraps = (positions >= _INT32_END) & (np.arange(len(sampling.extents)) == axis)
        first = moved_to(computation, np.zeros(positions.shape), wraps).meaning.forward(x)
        last = sampling.forward(x)
        factors = scale * dy * wraps[:, axis].reshape(-1, 1, *sampling.output_shape[2:])
        slopes[:, -1 - axis] = (factors * (first.values - last.values)).sum(1)
        errors[:, -1 - axis] = (np.abs(factors) * (first.loose + last.loose)).sum(1)

    def with_these_slopes(allowed: Allowed) -> Allowed:
        assert allowed.low is not None and allowed.high is not None
        moved = allowed._replace(values=allowed.values + slopes, low=allowed.low + slopes, high=allowed.high + slopes)
        return moved._replace(tight=allowed.tight + errors, loose=allowed.loose + errors)

    yield computation.then(with_these_slopes)


def fraction_overflows_int32(computation: Computation[Sampling]) -> Iterator[Computation[Sampling]]:
    """Gives anything at a point from 2^31 pixels on, whose fraction is taken from a 32-bit index that overflowed."""
    sampling = computation.trial.meaning
    assert isinstance(sampling, Sampling)
    if computation.trial.backward:
        return
    overflows = (np.abs(unpadded_positions(sampling)) >= _INT32_END).any(1)
    in_outputs = np.broadcast_to(overflows.reshape(-1, 1, *sampling.output_shape[2:]), sampling.output_shape)
    yield computation.then(lambda allowed: allowed.with_undefined(in_outputs))
