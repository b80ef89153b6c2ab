"""What roi_align means: each box is cut into bins, and each bin pools bilinear samples of the box's image.

ONNX's text gives the samples and their pooling. It is silent on the edges, on a bin without samples and on small
boxes, where this follows ONNX's evaluator and the kernels of Mask R-CNN that all others descend from.
"""

import operator
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from reference.names import Array, canonical_layout, channels_first, check_choice, in_layout

POOLINGS = ("avg", "max")
CONVENTIONS = ("half_pixel", "output_half_pixel")


class Method(NamedTuple):
    size: tuple[int, ...]  # bins down and across
    pooling: str = "avg"
    sampling_ratio: int = 0  # samples along each side of a bin. 0 is adaptive
    spatial_scale: float = 1.0
    coordinates: str = "half_pixel"

    @property
    def shift(self) -> float:
        return 0.5 if self.coordinates == "half_pixel" else 0.0

    @property
    def least_extent(self) -> float:
        """The older convention widens a box to one pixel."""
        return 0.0 if self.coordinates == "half_pixel" else 1.0


def check_shape(shape: Sequence[int]) -> None:
    if len(shape) != 4 or 0 in shape[2:]:
        raise ValueError(f"the input {list(shape)} needs N, C, a height and a width, and a pixel to read")


def check_size(size: Sequence[int]) -> None:
    if len(size) != 2 or min(size) < 1:
        raise ValueError(f"size {list(size)} must be a positive height and width")


def corners_of(rois: Array, method: Method) -> tuple[Array, Array]:
    """The first and the last corner of each box x1, y1, x2, y2, in pixels and with y first."""
    scaled = rois * method.spatial_scale - method.shift
    return scaled[:, [1, 0]], scaled[:, [3, 2]]


def samples_per_bin(extents: Array, method: Method) -> Array:
    """For each box and axis. Adaptive sampling takes at least one sample for each pixel."""
    if method.sampling_ratio:
        return np.full(extents.shape, method.sampling_ratio)
    counts: Array = np.ceil(extents / method.size).astype(np.int64)
    return counts


def sample_positions(start: float, extent: float, bins: int, samples: int) -> Array:
    """Bins × samples along one axis: the centres of equal parts of the box."""
    parts = bins * samples
    return (start + (np.arange(parts) + 0.5) * extent / parts).reshape(bins, samples)


def _interpolation(positions: Array, n: int) -> Array:
    """Bins × samples × n weights. Within a pixel of the image a sample is moved onto it, and further out it is 0."""
    is_near = (positions >= -1) & (positions <= n)
    distances = np.abs(np.clip(positions, 0, n - 1)[..., None] - np.arange(n))
    weights: Array = np.maximum(1 - distances, 0) * is_near[..., None]
    return weights


class _Box(NamedTuple):
    number: int
    image: int
    down: Array  # as `_interpolation` gives them
    across: Array

    def samples(self, x: Array) -> Array:
        """C × bins down × bins across × the samples of a bin."""
        image = x[self.image]
        values = self._of(np.where(np.isfinite(image), image, 0))
        for special, where in ((np.inf, image == np.inf), (-np.inf, image == -np.inf), (np.nan, np.isnan(image))):
            if where.any():  # a weight of zero reads nothing
                values = values + np.where(self._of(where) > 0, special, 0)
        return values

    def _of(self, image: Array) -> Array:
        values: Array = np.einsum("ish,chw,jtw->cijst", self.down, image, self.across, optimize=True)
        return values.reshape(*values.shape[:3], -1)

    def spread(self, of_samples: Array) -> Array:
        """The transpose of `samples`, for finite values."""
        values = of_samples.reshape(*of_samples.shape[:3], self.down.shape[1], self.across.shape[1])
        image: Array = np.einsum("ish,cijst,jtw->chw", self.down, values, self.across, optimize=True)
        return image


def _boxes(shape: Sequence[int], rois: ArrayLike, batch_indices: ArrayLike, method: Method) -> Iterator[_Box]:
    """Those that have samples."""
    boxes, images = np.asarray(rois).astype(np.float64), np.asarray(batch_indices)
    if images.ndim != 1 or boxes.shape != (len(images), 4):
        raise ValueError(f"rois {list(boxes.shape)} must have four numbers for each of batch_indices")
    if images.size and (images.dtype.kind not in "iu" or images.min() < 0 or images.max() >= shape[0]):
        raise ValueError(f"batch_indices must be whole numbers from 0 to {shape[0] - 1}")
    if not np.isfinite(boxes).all() or (boxes[:, 2:] < boxes[:, :2]).any():
        raise ValueError("each box must be finite, with x1 <= x2 and y1 <= y2")

    starts, ends = corners_of(boxes, method)
    extents = np.maximum(ends - starts, method.least_extent)
    for number, counts in enumerate(samples_per_bin(extents, method)):
        if counts.all():
            positions = map(sample_positions, starts[number], extents[number], method.size, counts)
            yield _Box(number, images[number], *map(_interpolation, positions, shape[2:]))


def _checked(shape: Sequence[int], size: int | Sequence[int], *options: object) -> Method:
    bins = (size, size) if isinstance(size, int | np.integer) else size
    method = Method._make((tuple(map(operator.index, bins)), *options))
    check_shape(shape)
    check_size(method.size)
    check_choice("pooling", method.pooling, POOLINGS)
    check_choice("coordinates", method.coordinates, CONVENTIONS)
    if operator.index(method.sampling_ratio) < 0:
        raise ValueError("sampling_ratio must not be negative; 0 is adaptive")
    if not 0 < method.spatial_scale < np.inf:
        raise ValueError("spatial_scale must be positive and finite")
    return method


@np.errstate(invalid="ignore")
def roi_align(
    x: ArrayLike,
    rois: ArrayLike,
    batch_indices: ArrayLike,
    *,
    size: int | Sequence[int],
    pooling: str = "avg",
    sampling_ratio: int = 0,
    spatial_scale: float = 1.0,
    coordinates: str = "half_pixel",
    layout: str = "NCHW",
) -> Array:
    """Pools each box x1, y1, x2, y2 from its image of `x`, which is in `layout`, and returns float64."""
    layout = canonical_layout(layout)
    source = channels_first(np.asarray(x).astype(np.float64), layout)
    method = _checked(source.shape, size, pooling, sampling_ratio, spatial_scale, coordinates)
    y = np.zeros((np.size(batch_indices), source.shape[1], *method.size))
    for box in _boxes(source.shape, rois, batch_indices, method):
        samples = box.samples(source)
        y[box.number] = samples.mean(-1) if pooling == "avg" else samples.max(-1)
    return np.ascontiguousarray(in_layout(y, layout))


def roi_align_gradient(
    x: ArrayLike,
    rois: ArrayLike,
    batch_indices: ArrayLike,
    dy: ArrayLike,
    *,
    pooling: str = "avg",
    sampling_ratio: int = 0,
    spatial_scale: float = 1.0,
    coordinates: str = "half_pixel",
    layout: str = "NCHW",
) -> Array:
    """That of `x`, as float64, for a finite `dy`. With max, it goes to the first of a bin's largest samples."""
    layout = canonical_layout(layout)
    source, gradient = (channels_first(np.asarray(array).astype(np.float64), layout) for array in (x, dy))
    method = _checked(source.shape, gradient.shape[2:], pooling, sampling_ratio, spatial_scale, coordinates)
    if gradient.shape[:2] != (np.size(batch_indices), source.shape[1]) or not np.isfinite(gradient).all():
        raise ValueError(f"dy {list(np.shape(dy))} must be finite, and have the shape of the output in {layout}")
    dx = np.zeros(source.shape)
    for box in _boxes(source.shape, rois, batch_indices, method):
        samples = box.samples(source)
        count = samples.shape[-1]
        is_largest = np.arange(count) == samples.argmax(-1)[..., None]
        shares = np.full(count, 1 / count) if pooling == "avg" else is_largest
        dx[box.image] += box.spread(gradient[box.number][..., None] * shares)
    return np.ascontiguousarray(in_layout(dx, layout))
