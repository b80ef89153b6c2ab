"""Positions as TVM has them for a float16 grid. Only its shift by half a pixel brings in float32."""

from collections.abc import Iterator

import numpy as np

from conformance.operators.grid_sample.faults.half_positions import HalfAxis, axes_of, half_positions
from conformance.operators.scattered.faults import Computation
from reference.accuracy.grid_sample import Sampling
from reference.names import Array
from reference.operators.grid_sample import MARGIN


def _shifted_in_float32(point: Array, axis: HalfAxis) -> Array:
    scaled = (point + axis.real(1)) * axis.real(axis.n) / axis.real(2)
    return np.asarray(scaled.astype(np.float32) - 0.5)


def _aligned_and_padded(point: Array, axis: HalfAxis, padding: str) -> Array:
    """The last index is rounded too, and may then lie past the end."""
    span, last = axis.n - 1, axis.real(axis.n - 1)
    position = (axis.real(point) + axis.real(1)) * last / axis.real(2)
    if padding == "reflection":
        distance = np.abs(position)
        spans = distance.astype(np.float64) // span
        rest = distance - axis.real(spans * span)
        folded = np.where(spans % 2 == 0, rest, last - rest)
        position = np.where((position >= 0) & (position <= last), position, folded)
    if padding != "zeros":
        position = np.clip(position, axis.real(0), last)
    return np.asarray(np.clip(np.nan_to_num(position.astype(np.float64)), -MARGIN, span + MARGIN))


def scaled_in_float16(computation: Computation[Sampling]) -> Iterator[Computation[Sampling]]:
    """Scales a point to pixels in float16. With aligned corners it pads it so too, and otherwise in float32."""
    sampling, method = computation.meaning, computation.meaning.method
    if sampling.dtype != "float16":
        return
    if method.coordinates == "half_pixel":
        yield computation.meaning_with(given_positions=half_positions(sampling, _shifted_in_float32))
        return
    along_axes = zip(sampling.points.T, axes_of(sampling), strict=True)
    positions = np.stack([_aligned_and_padded(point, axis, method.padding) for point, axis in along_axes], 1)
    yield computation.meaning_with(given_positions=positions, method=method._replace(padding="zeros"))
