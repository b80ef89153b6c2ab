"""A reflection that folds once at each end, and so is right only for grid values from −5 to 3."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import numpy as np

from conformance.operators.grid_sample.faults.pixels import moved_to
from conformance.operators.grid_sample.positions import along_axes, unpadded_positions
from conformance.operators.scattered.faults import Computation
from reference.accuracy.grid_sample import Sampling
from reference.accuracy.scattered import AxisTaps, Moved, window_taps
from reference.accuracy.weights import RHOS
from reference.names import Array
from reference.operators.curves import CURVES
from reference.operators.grid_sample import MARGIN, pixels_per_unit, weight_at

_VECTOR_WIDTHS = (8, 0)  # points at a time: with AVX, and without vectors


def _folded_once(position: Array, n: int, coordinates: str) -> Array:
    """What a second fold should bring back lies before the first pixel."""
    span = 2 * pixels_per_unit(n, coordinates)
    start = (n - 1 - span) / 2
    return np.asarray(start + span - np.abs(np.abs(position - start) - span))


def _float32_position(point: Array, n: int, coordinates: str) -> Array:
    from_the_start = point.astype(np.float32) + 1
    return np.asarray(from_the_start / 2 * (n - 1) if coordinates == "align_corners" else (from_the_start * n - 1) / 2)


def _clamped_points(sampling: Sampling, width: int) -> Array:
    """With aligned corners, only those that whole vectors leave over at each step of the output's first axis."""
    in_a_step = math.prod(sampling.output_shape[3:])
    in_vectors = in_a_step // width * width if width and sampling.method.coordinates == "align_corners" else 0
    return np.asarray(np.arange(len(sampling.points)) % in_a_step >= in_vectors)[:, None]


@dataclass(frozen=True, eq=False)
class _TapsFoldedOnce(Sampling):
    is_clamped: Array = field(kw_only=True)

    def _weights(self, piece: slice, axis: int) -> AxisTaps:
        mode, n = self.method.mode, self.extents[axis]
        moved = Moved.by(self.slack[piece, axis], self.positions[piece, axis])
        taps = window_taps(moved, int(CURVES[mode].radius), lambda offset: weight_at(offset, self.method), RHOS[mode])
        pixels = _folded_once(taps.pixel, n, self.method.coordinates)
        index = np.clip(pixels, 0, n - 1).astype(np.int64)
        return taps._replace(pixel=index).counting((pixels >= 0) | self.is_clamped[piece])


def _with_taps_folded(computation: Computation[Sampling], is_clamped: Array) -> Computation[Sampling]:
    positions = unpadded_positions(computation.meaning)
    reach = 2 * np.array(computation.meaning.extents) + MARGIN  # from here on, all taps end before the first pixel
    is_far = np.isfinite(positions) & (np.abs(positions) > reach)
    near = moved_to(computation, np.clip(positions, -reach, reach), is_far).meaning
    meaning = _TapsFoldedOnce(near.shape, near.dtype, near.method, near.grid, is_clamped=is_clamped)
    return replace(computation, meaning=meaning)


def _with_positions_folded(computation: Computation[Sampling], is_clamped: Array) -> Computation[Sampling]:
    sampling = computation.meaning
    positions = along_axes(sampling, _float32_position, sampling.points).astype(np.float64)
    folded = along_axes(sampling, _folded_once, positions)
    folded = np.where(is_clamped, np.clip(folded, 0, np.subtract(sampling.extents, 1)), folded)
    finite = np.isfinite(positions)
    moved = moved_to(computation, np.where(finite, folded, np.nan), np.ones_like(finite))
    return moved.meaning_with(method=sampling.method._replace(padding="zeros"))


def reflected_once(computation: Computation[Sampling]) -> Iterator[Computation[Sampling]]:
    """Folds once at each end, and further out reads the first pixel or, in aligned vectors of 8 points, zeros."""
    sampling = computation.meaning
    if sampling.method.padding != "reflection" or computation.trial.backward:
        return
    fold = _with_taps_folded if sampling.method.mode == "cubic" else _with_positions_folded
    for width in _VECTOR_WIDTHS:
        yield fold(computation, _clamped_points(sampling, width))
