"""Models of the faults of the runtimes that read ONNX, and OpenVINO."""

from collections.abc import Iterator

import numpy as np

from conformance.operators.scattered.faults import Computation, Model, ModelOfIllegalCall
from reference.accuracy.grid_sample import Sampling
from reference.accuracy.scattered_bound import Allowed
from reference.compute.scattered import from_rows
from reference.names import Array
from reference.operators.grid_sample import position_of

_LARGEST_SAFE_POSITION = 2.0**62  # in pixels


def _unclipped_positions(meaning: Sampling) -> Array:
    """Like the grid, with x first."""
    points = np.moveaxis(meaning.grid, -1, 0)
    along_axes = zip(points, meaning.extents[::-1], strict=True)
    return np.stack([position_of(point, n, meaning.method.coordinates) for point, n in along_axes], -1)


def wild_point_at_first_edge(computation: Computation[Sampling]) -> Iterator[Computation[Sampling]]:
    """Takes −1 for a coordinate that is not finite, or that lies more than 2^62 pixels away on either side."""
    meaning = computation.meaning
    is_safe = np.abs(_unclipped_positions(meaning)) <= _LARGEST_SAFE_POSITION
    yield computation.meaning_with(grid=np.where(is_safe, meaning.grid, -1.0))


def next_pixel_rounded(computation: Computation[Sampling]) -> Iterator[Computation[Sampling]]:
    """Rounds the next pixel's index to float32 for linear's first weight, which is then 0 or 2 from 2^24 pixels on."""
    meaning = computation.meaning
    if meaning.method.mode != "linear" or meaning.dtype == "float64" or computation.trial.backward:
        return
    first_pixels = np.floor(_unclipped_positions(meaning).astype(np.float32))
    sums_of_weights = ((first_pixels + np.float32(1)) - first_pixels).prod(-1)
    factors = from_rows(sums_of_weights.reshape(-1, 1), (meaning.shape[0], 1, *meaning.output_shape[2:]))

    def scaled(allowed: Allowed) -> Allowed:
        return allowed.each(lambda part: part if part.dtype == bool else part * factors)

    yield computation.then(scaled)


MODELS: dict[str, Model[Sampling]] = {
    "wild-point-at-first-edge": wild_point_at_first_edge,
    "next-pixel-rounded": next_pixel_rounded,
}
OF_ILLEGAL_CALLS: dict[str, ModelOfIllegalCall] = {}
