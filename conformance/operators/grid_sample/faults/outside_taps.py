"""A fault in what stands for a tap beyond the image."""

from collections.abc import Iterator

import numpy as np

from conformance.operators.scattered.faults import Computation
from reference.accuracy.grid_sample import Sampling
from reference.compute.scattered import from_rows
from reference.names import Array
from reference.operators.curves import CURVES
from reference.operators.grid_sample import reflected


def _reaches_outside(sampling: Sampling, axis: int) -> Array:
    """For each point. With a padding, only linear's second tap can, at the last pixel."""
    mode, padding, coordinates, _ = sampling.method
    position, last = sampling.positions[:, axis], sampling.extents[axis] - 1
    if padding != "zeros":
        folded = reflected(position, last + 1, coordinates) if padding == "reflection" else position
        return np.asarray((np.maximum(folded, 0) >= last) & (mode == "linear"))
    if mode == "nearest":
        return np.asarray((np.rint(position) < 0) | (np.rint(position) > last))
    radius = CURVES[mode].radius
    return np.asarray((np.floor(position) + 1 - radius < 0) | (np.floor(position) + radius > last))


def outside_reads_first_pixel(computation: Computation[Sampling]) -> Iterator[Computation[Sampling]]:
    """Takes the image's first pixel times zero for a tap beyond the image, which is NaN unless that is finite."""
    sampling, trial = computation.meaning, computation.trial
    if trial.backward:
        return
    axes = range(len(sampling.extents))
    reaches_outside = np.logical_or.reduce([_reaches_outside(sampling, axis) for axis in axes])
    first_pixels = trial.source.reshape(*sampling.shape[:2], -1)[..., 0].astype(np.float64)
    of_points = reaches_outside[:, None] & ~np.isfinite(first_pixels[sampling.images])
    is_spoilt = from_rows(of_points, sampling.output_shape)
    yield computation.then(lambda allowed: allowed.with_nan(is_spoilt))
