"""What grid_sample means: each output reads the input at the point that the grid gives for it.

A grid is N × size × rank, with x first. -1 and 1 stand for the two ends of an axis. The input is taken to go on beyond
its edges as the padding says, and each tap is padded on its own.
"""

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from reference.names import Array, canonical_layout, channels_first, check_choice, in_layout
from reference.operators.curves import CURVES
from reference.operators.resize import MODE_ALIASES

MODES = ("nearest", "linear", "cubic")
PADDINGS = ("zeros", "border", "reflection")
CONVENTIONS = ("half_pixel", "align_corners")
RANKS = (2, 3)  # spatial axes
MARGIN = 4  # pixels. From further out than this, no tap reaches the input


class Method(NamedTuple):
    mode: str = "linear"
    padding: str = "zeros"
    coordinates: str = "half_pixel"
    cubic_a: float = -0.75  # no call has another


def check_shapes(shape: Sequence[int], grid_shape: Sequence[int]) -> None:
    rank = len(shape) - 2
    if rank not in RANKS:
        raise ValueError(f"the input {list(shape)} needs N, C and two or three spatial extents")
    if 0 in shape[2:]:
        raise ValueError(f"the input {list(shape)} has no pixel to read")
    if len(grid_shape) != len(shape) or (grid_shape[0], grid_shape[-1]) != (shape[0], rank):
        raise ValueError(f"the grid {list(grid_shape)} must be {shape[0]} × {rank} extents × {rank}")


# ---- Along one axis of n pixels, whose centres lie at 0 to n - 1


def pixels_per_unit(n: int, coordinates: str) -> float:
    """-1 and 1 are the outer edges of the first and the last pixel or, with aligned corners, their centres."""
    return (n - 1) / 2 if coordinates == "align_corners" else n / 2


def position_of(point: Array, n: int, coordinates: str) -> Array:
    return point * pixels_per_unit(n, coordinates) + (n - 1) / 2


def reflected(position: Array, n: int, coordinates: str) -> Array:
    """Folded at the places of -1 and 1 until it lies between them."""
    span = 2 * pixels_per_unit(n, coordinates)
    if span == 0:
        return position * 0
    start = (n - 1 - span) / 2
    within_period = np.fmod(np.abs(position - start), 2 * span)
    folded: Array = start + np.minimum(within_period, 2 * span - within_period)
    return folded


def padded(pixel: Array, n: int, method: Method) -> tuple[Array, Array]:
    """The input's index for a whole position, and whether that counts. With zeros, it does only inside."""
    if method.padding == "reflection":
        pixel = reflected(pixel, n, method.coordinates)
    index = np.clip(pixel, 0, n - 1)
    counts = (index == pixel) | (method.padding != "zeros")
    return index.astype(np.int64), counts


def nearest_pixel(position: Array, n: int, method: Method) -> Array:
    """Halves go to the even index."""
    if method.padding == "reflection":
        position = reflected(position, n, method.coordinates)
    pixel: Array = np.rint(position)
    return pixel


def weight_at(offset: Array, method: Method) -> Array:
    """`offset` is the pixel less the position."""
    return CURVES[method.mode].height(np.abs(offset), method.cubic_a)


def slope_at(offset: Array, method: Method) -> Array:
    """How fast that weight grows with the position. At a whole position, linear has the slope on its right."""
    if method.mode == "nearest":
        return np.zeros(offset.shape)
    if method.mode == "linear":
        return np.select([offset <= -1, offset <= 0, offset <= 1], [0.0, -1.0, 1.0])
    distance, a = np.abs(offset), method.cubic_a
    inner = (3 * (a + 2) * distance - 2 * (a + 3)) * distance
    outer = a * (3 * distance - 4) * (distance - 2)
    slope: Array = -np.sign(offset) * np.select([distance < 1, distance < 2], [inner, outer])
    return slope


class _Tap(NamedTuple):
    """One of each point's taps. The arrays are N × size."""

    pixel: Array  # the index into the input
    weight: Array
    slope: Array  # of the weight, by the grid's value


def _taps(position: Array, n: int, method: Method) -> Iterator[_Tap]:
    if method.mode == "nearest":
        index, counts = padded(nearest_pixel(position, n, method), n, method)
        yield _Tap(index, 1.0 * counts, np.zeros(position.shape))
        return
    radius = int(CURVES[method.mode].radius)
    for step in range(1 - radius, radius + 1):
        pixel = np.floor(position) + step
        index, counts = padded(pixel, n, method)
        slope = slope_at(pixel - position, method) * pixels_per_unit(n, method.coordinates)
        yield _Tap(index, weight_at(pixel - position, method) * counts, slope * counts)


# ---- All axes


@np.errstate(invalid="ignore", over="ignore")
def positions_of(grid: Array, extents: Sequence[int], method: Method) -> tuple[Array, Array]:
    """With the axes in the input's order, and which points have no position: NaN, or an infinity that is reflected."""
    along_axes = []
    for point, n in zip(np.moveaxis(grid, -1, 0)[::-1], extents, strict=True):
        position = position_of(point, n, method.coordinates)
        if method.padding != "reflection":
            position = np.clip(position, -MARGIN, n - 1 + MARGIN)
        along_axes.append(position)
    positions = np.stack(along_axes, -1)
    nowhere = ~np.isfinite(positions).all(-1)
    positions[nowhere] = 0
    return positions, nowhere


class _Call:
    """The arguments, checked. Its arrays have their channels last."""

    def __init__(self, shape: Sequence[int], grid: ArrayLike, mode: str, padding: str, coordinates: str) -> None:
        method = Method(MODE_ALIASES.get(mode, mode), padding, coordinates)
        check_choice("mode", method.mode, MODES)
        check_choice("padding", padding, PADDINGS)
        check_choice("coordinates", coordinates, CONVENTIONS)
        points = np.asarray(grid).astype(np.float64)
        check_shapes(shape, points.shape)
        positions, self.nowhere = positions_of(points, shape[2:], method)
        self.output_shape = (*points.shape[:-1], shape[1])
        self._image = np.arange(shape[0]).reshape(-1, *[1] * len(shape[2:]))
        self._taps = [list(_taps(positions[..., axis], n, method)) for axis, n in enumerate(shape[2:])]

    def taps(self) -> Iterator[tuple[tuple[Array, ...], Sequence[_Tap]]]:
        """Each combination of one tap on each axis, after its index into the input."""
        for taps in itertools.product(*self._taps):
            yield (self._image, *(tap.pixel for tap in taps)), taps

    def output_gradient(self, dy: ArrayLike, layout: str) -> Array:
        gradient = _channels_last(dy, layout)
        if gradient.shape != self.output_shape:
            raise ValueError(f"dy {list(np.shape(dy))} does not have the shape of the output in {layout}")
        return gradient


def _channels_last(array: ArrayLike, layout: str) -> Array:
    return in_layout(channels_first(np.asarray(array).astype(np.float64), canonical_layout(layout)), "NHWC")


def _laid_out(array: Array, layout: str) -> Array:
    return np.ascontiguousarray(in_layout(channels_first(array, "NHWC"), canonical_layout(layout)))


def _weighed(factors: Sequence[Array], values: Array) -> Array:
    """A weight of zero reads nothing, not even a NaN."""
    weight = np.asarray(math.prod(factors))[..., None]
    product: Array = weight * np.where(weight == 0, 0, values)
    return product


@np.errstate(invalid="ignore")
def grid_sample(
    x: ArrayLike,
    grid: ArrayLike,
    *,
    mode: str = "linear",
    padding: str = "zeros",
    coordinates: str = "half_pixel",
    layout: str = "NCHW",
) -> Array:
    """Samples `x`, which is in `layout`, and returns float64. A point that has no position gives NaN."""
    pixels = _channels_last(x, layout)
    call = _Call(channels_first(pixels, "NHWC").shape, grid, mode, padding, coordinates)
    y = np.full(call.output_shape, -0.0)  # the sum of nothing, which keeps the sign of a zero that is copied
    for index, taps in call.taps():
        y += _weighed([tap.weight for tap in taps], pixels[index])
    y[call.nowhere] = np.nan
    return _laid_out(y, layout)


@np.errstate(invalid="ignore")
def grid_sample_gradients(
    x: ArrayLike,
    grid: ArrayLike,
    dy: ArrayLike,
    *,
    mode: str = "linear",
    padding: str = "zeros",
    coordinates: str = "half_pixel",
    layout: str = "NCHW",
) -> tuple[Array, Array]:
    """Those of `x` and of the grid, as float64. A point without a position adds nothing, and gets NaN."""
    pixels = _channels_last(x, layout)
    call = _Call(channels_first(pixels, "NHWC").shape, grid, mode, padding, coordinates)
    gradient = np.where(call.nowhere[..., None], 0, call.output_gradient(dy, layout))
    dx = np.zeros(pixels.shape)
    dgrid = np.zeros(np.shape(grid))
    for index, taps in call.taps():
        np.add.at(dx, index, _weighed([tap.weight for tap in taps], gradient))
        for axis, moved in enumerate(taps):
            factors = [tap.slope if tap is moved else tap.weight for tap in taps]
            dgrid[..., -1 - axis] += _weighed(factors, pixels[index] * gradient).sum(-1)
    dgrid[call.nowhere] = np.nan
    return _laid_out(dx, layout), dgrid
