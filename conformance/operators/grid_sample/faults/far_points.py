"""Faults at points that lie millions of pixels from the image, where an index no longer fits its type."""

import itertools
from collections.abc import Iterator

import numpy as np

from conformance.operators.grid_sample.positions import as_grid, unpadded_positions
from conformance.operators.scattered.faults import Computation
from reference.accuracy.grid_sample import Sampling
from reference.accuracy.scattered_bound import Allowed
from reference.compute.scattered import Stencil, all_crossed, as_rows, from_rows
from reference.names import FLOATS, Array
from reference.operators.grid_sample import Method, padded, pixels_per_unit

_LARGEST_SAFE_POSITION = 2.0**62  # in pixels
_INT32_IN_FLOAT32 = (-(2.0**31), 2.0**31 - 128)
_FAR = 2.0**31 + 2.0**25  # from here on, 1 less the fraction is the fraction's negative
_ROUNDINGS_OF_A_CUBIC = 16  # of the position, thrice over, and of the polynomial and the sums


def _as_one_channel(of_points: Array, meaning: Sampling) -> Array:
    return from_rows(of_points.reshape(-1, 1), (meaning.shape[0], 1, *meaning.output_shape[2:]))


def wild_point_at_first_edge(computation: Computation[Sampling]) -> Iterator[Computation[Sampling]]:
    """Takes −1 for a coordinate that is not finite, or that lies more than 2^62 pixels away on either side."""
    meaning = computation.meaning
    is_safe = np.abs(unpadded_positions(meaning)) <= _LARGEST_SAFE_POSITION
    yield computation.meaning_with(grid=as_grid(meaning, np.where(is_safe, meaning.points, -1.0)))


def next_pixel_rounded(computation: Computation[Sampling]) -> Iterator[Computation[Sampling]]:
    """Rounds the next pixel's index to float32 for linear's first weight, which is then 0 or 2 from 2^24 pixels on."""
    meaning = computation.meaning
    if meaning.method.mode != "linear" or meaning.dtype == "float64" or computation.trial.backward:
        return
    first_pixels = np.floor(unpadded_positions(meaning).astype(np.float32))
    sums_of_weights = ((first_pixels + np.float32(1)) - first_pixels).prod(-1)
    factors = _as_one_channel(sums_of_weights, meaning)

    def scaled(allowed: Allowed) -> Allowed:
        return allowed.each(lambda part: part if part.dtype == bool else part * factors)

    yield computation.then(scaled)


def _polynomials(fraction: Array, a: float) -> Array:
    """Points × the four weights of a cubic, as they are written for a fraction below 1."""
    t = np.abs(fraction)[:, None]
    distances = np.hstack([t + 1, t, 1 - t, 2 - t])
    inner = ((a + 2) * distances - (a + 3)) * distances**2 + 1
    outer = a * (distances - 1) * (distances - 2) ** 2
    return np.asarray(np.where([False, True, True, False], inner, outer))


def _folded_in_float32(pixels: Array, span: float) -> Array:
    """So far out, the count of folds is even, and the edge is lost in the distance from it."""
    distance, length = np.abs(pixels).astype(np.float32), np.float32(span)
    remainder = np.nan_to_num(distance - distance / length * length)
    return np.where(pixels < 0, remainder, span - remainder)


def _saturated_taps(position: Array, n: int, method: Method) -> tuple[Array, Array]:
    """The indices and the weights of a cubic along one axis."""
    first = np.clip(np.floor(position), *_INT32_IN_FLOAT32)
    pixels = (first.astype(np.int64)[:, None] + np.arange(-1, 3)).astype(np.int32).astype(np.float64)  # which wraps
    if method.padding == "reflection":
        folded = _folded_in_float32(pixels, 2 * pixels_per_unit(n, method.coordinates))
        pixels = np.where(np.abs(pixels) >= _FAR / 2, np.clip(folded, 0, n - 1), pixels)
    index, counts = padded(pixels, n, method)
    weights = _polynomials(position - first, method.cubic_a)
    return index, np.where(np.abs(weights) > FLOATS["float32"].largest, np.nan, weights * counts)


def _cubic_of_far_points(computation: Computation[Sampling], positions: Array, images: Array) -> tuple[Array, Array]:
    """Points × channels: the sums, and how far float32 may round them."""
    meaning = computation.meaning
    taps = map(_saturated_taps, positions.T, meaning.extents, itertools.repeat(meaning.method))
    indices, weights = zip(*taps, strict=True)
    stencil = Stencil(meaning.shape, images, indices, transposed=False)
    pixels, products = as_rows(computation.trial.source), all_crossed(weights)
    (sums,), (magnitudes,) = stencil.apply([products], pixels), stencil.apply([np.abs(products)], np.abs(pixels))
    return sums, _ROUNDINGS_OF_A_CUBIC * FLOATS["float32"].roundoff * np.nan_to_num(magnitudes)


def index_saturates(computation: Computation[Sampling]) -> Iterator[Computation[Sampling]]:
    """Stops the index at 2^31, and takes the rest for the fraction. Linear's weights cancel, and cubic's explode."""
    meaning = computation.meaning
    if meaning.method.mode == "nearest" or meaning.dtype != "float32" or computation.trial.backward:
        return
    positions = unpadded_positions(meaning)
    is_far = np.asarray(np.isfinite(positions).all(1) & (np.abs(positions) > _FAR).any(1))
    values, bound = np.zeros((2, len(positions), meaning.shape[1]))
    if meaning.method.mode == "cubic" and is_far.any():
        values[is_far], bound[is_far] = _cubic_of_far_points(computation, positions[is_far], meaning.images[is_far])
    new_parts = {"values": values, "low": values, "high": values, "tight": bound, "loose": bound}

    def at_far_points(allowed: Allowed) -> Allowed:
        where = _as_one_channel(is_far, meaning)
        for name, rows in new_parts.items():
            if (part := getattr(allowed, name)) is not None:
                allowed = allowed._replace(**{name: np.where(where, from_rows(rows, meaning.output_shape), part)})
        return allowed

    yield computation.then(at_far_points)
