"""Faults in where a box and its samples lie."""

import math
from collections.abc import Iterator
from functools import partial

import numpy as np

from conformance.operators.roi_align.faults.half_positions import divided_last, half_boxes
from conformance.operators.scattered.faults import Computation
from reference.accuracy.roi_align import Box, Pooling, Samples
from reference.operators.roi_align import Method


class _ClampedRows(Pooling):
    def _samples_of(self, box: Box) -> Samples:
        down, across = box.spans
        as_asked = super()._samples_of(box)
        without_top = super()._samples_of(Box(box.image, (down._replace(first=-math.inf), across)))
        is_first_in_its_row = np.arange(len(as_asked.counts)) % max(across.samples, 1) == 0
        return as_asked._replace(counts=np.where(is_first_in_its_row, as_asked.counts, without_top.counts))


def row_clamped_after_first_sample(computation: Computation[Pooling]) -> Iterator[Computation[Pooling]]:
    """Gives 0 only for the first sample in a bin's row above the image, and reads the top row for the others."""
    yield computation.computed_by(_ClampedRows)


def no_half_pixel_shift(computation: Computation[Pooling]) -> Iterator[Computation[Pooling]]:
    """Does not move a box by half a pixel under `half_pixel`, and only leaves a small one as it is."""
    pooling = computation.meaning
    yield computation.meaning_with(rois=pooling.rois + pooling.method.shift / pooling.method.spatial_scale)


class _Widening(Method):
    @property
    def least_extent(self) -> float:
        return 1.0


def small_boxes_widened(computation: Computation[Pooling]) -> Iterator[Computation[Pooling]]:
    """Widens a box to one pixel under half_pixel too, as the older convention does."""
    yield computation.meaning_with(method=_Widening(*computation.meaning.method))


def gradient_has_its_own_ties(computation: Computation[Pooling]) -> Iterator[Computation[Pooling]]:
    """Places the gradient's samples as Mask R-CNN does, in the data's type, whichever its forward took for inside."""
    pooling = computation.meaning
    if computation.trial.backward:
        positions_of = partial(divided_last, dtype=pooling.dtype)
        yield computation.meaning_with(given_boxes=half_boxes(pooling), positions_of=positions_of)
