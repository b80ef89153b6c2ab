"""A simulation of torchvision's CPU kernels on 16-bit data, which they also compute in."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial, reduce

import numpy as np

from conformance.cases.inputs import to_type
from conformance.operators.roi_align.faults.bins import without_samples
from conformance.operators.roi_align.faults.half_positions import (
    divided_last,
    half_boxes,
    has_half_boxes,
    overflowing_boxes,
)
from conformance.operators.scattered.faults import Computation
from conformance.operators.scattered.simulations import added_in_turn, simulated
from reference.accuracy.roi_align import Pooling
from reference.accuracy.scattered_bound import Allowed
from reference.compute.scattered import as_rows, from_rows
from reference.names import HALVES, Array

_FAR_OUTSIDE = -16  # pixels, where a box has no sample that counts


@dataclass(frozen=True, eq=False)
class _HalfKernel(Pooling):
    def _real(self, values: Array | float) -> Array:
        return to_type(values, self.dtype)

    def _pixels_and_weights(self, axis: int) -> list[tuple[Array, Array]]:
        """A sample beyond the image has the first pixel, and no weight."""
        samples, last = self.samples, self.shape[2 + axis] - 1
        position = np.clip(samples.positions[:, axis], 0, last) * samples.counts
        low = position.astype(np.int64)
        fraction = self._real(position - low)
        high = np.minimum(low + 1, last) * samples.counts
        return [(low, (self._real(1) - fraction) * self._real(samples.counts)), (high, fraction)]

    def _rows_and_weights(self) -> Iterator[tuple[Array, Array]]:
        """Of each sample's four taps in turn."""
        height, width = self.shape[2:]
        for (row, down), (column, across) in itertools.product(*map(self._pixels_and_weights, (0, 1))):
            yield (self.samples.images * height + row) * width + column, (down * across)[:, None]

    def forward(self, x: Array) -> Allowed:
        pixels, per_bin = self._real(as_rows(x)), self.samples.per_bin
        samples = reduce(np.add, (weight * pixels[rows] for rows, weight in self._rows_and_weights()))
        sums = added_in_turn(samples, np.repeat(np.arange(len(per_bin)), per_bin), len(per_bin))
        means = from_rows(sums / self._real(per_bin[:, None]), self.output_shape)
        # A box without samples reads no pixel, not even a NaN.
        return simulated(np.where(without_samples(self), np.zeros_like(means), means))

    def backward(self, dy: Array) -> Allowed:
        samples = self.samples
        of_samples = np.repeat(self._real(as_rows(dy)), samples.per_bin, 0)
        counts = np.repeat(self._real(samples.per_bin[:, None]), samples.per_bin, 0)
        rows, weights = (np.stack(part, 1) for part in zip(*self._rows_and_weights(), strict=True))
        terms = of_samples[:, None] * weights / counts[:, None]
        images, channels, height, width = self.shape
        in_turn = terms[samples.counts].reshape(-1, channels), rows[samples.counts].ravel()
        return simulated(from_rows(added_in_turn(*in_turn, images * height * width), self.shape))


def every_step_in_16_bits(computation: Computation[Pooling]) -> Iterator[Computation[Pooling]]:
    """Has its boxes, its weights, its sums and its count of samples in the data's 16-bit type."""
    pooling = computation.meaning
    if has_half_boxes(pooling) and pooling.method.pooling == "avg":
        positions_of = partial(divided_last, dtype=pooling.dtype)
        yield computation.computed_by(_HalfKernel, given_boxes=half_boxes(pooling), positions_of=positions_of)


def overflowed_boxes_give_nan(computation: Computation[Pooling]) -> Iterator[Computation[Pooling]]:
    """Computes in the data's 16-bit type. A box that overflows it gives zeros or NaNs, and in a gradient only NaNs."""
    pooling, trial = computation.meaning, computation.trial
    overflows = overflowing_boxes(pooling)
    if pooling.dtype not in HALVES or not overflows.any():
        return
    may_be_nan = np.isin(np.arange(pooling.shape[0]), pooling.batch_indices[overflows]) if trial.backward else overflows
    nans = np.isnan(trial.seen) & may_be_nan[:, None, None, None]
    outside = _FAR_OUTSIDE / pooling.method.spatial_scale
    moved_outside = computation.meaning_with(rois=np.where(overflows[:, None], outside, pooling.rois))
    for in_16_bits in every_step_in_16_bits(moved_outside):
        yield in_16_bits.then(lambda allowed: allowed.with_undefined(nans))
