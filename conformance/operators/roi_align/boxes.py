"""The patterns of boxes. They use only exact draws and correctly rounded operations, so the bytes never vary."""

import math
from collections.abc import Callable
from functools import lru_cache

import numpy as np

from conformance.operators.scattered.cases import draws, stored
from reference.names import Array
from reference.operators.roi_align import Method

MISSING_IMAGE = "missing_image"
_WIDEST_BOX = 1.25  # times its image, apart from two pixels
_FAR = 50  # images away
_PATTERNS_OUT_OF_ORDER = ("other_images", MISSING_IMAGE)

Corners = tuple[Array, Array]  # the first and the last of each box, with x first. The image lies from 0 to its extents


class _Boxes:
    def __init__(self, shape: tuple[int, ...], method: Method, count: int, seed: int) -> None:
        self.method, self._count, self._seed = method, count, seed
        self.extents = np.maximum(np.resize(shape[:1:-1], 2), 1)  # an illegal call may lack an axis
        self.bins = np.maximum(method.size[::-1], 1)
        self.turn = np.arange(count)[:, None]

    def unit(self, stream: int = 0) -> Array:
        return draws((self._count, 2), self._seed, stream)

    def inside(self) -> Corners:
        """Each covers at least a quarter of the image's width and height."""
        lengths = (0.25 + 0.75 * self.unit(1)) * self.extents
        starts = self.unit() * (self.extents - lengths)
        return starts, starts + lengths

    def on_axes_in_turn(self, starts: Array, ends: Array) -> Corners:
        """These along both axes, x, y, and then neither, so that one box in four is an ordinary one."""
        is_special = np.array([[True, True], [True, False], [False, True], [False, False]])[self.turn[:, 0] % 4]
        ordinary_starts, ordinary_ends = self.inside()
        return np.where(is_special, starts, ordinary_starts), np.where(is_special, ends, ordinary_ends)

    def at_either_end(self, starts: Array, ends: Array) -> Corners:
        """These near the first edge, or their mirror images near the last."""
        is_mirrored = self.unit(2) < 0.5
        return np.where(is_mirrored, self.extents - ends, starts), np.where(is_mirrored, self.extents - starts, ends)


def _whole(boxes: _Boxes) -> Corners:
    return 0 * boxes.unit(), 0 * boxes.unit() + boxes.extents


def _on_pixels(boxes: _Boxes) -> Corners:
    """Where the image has room, each bin is a whole number of pixels, at which the adaptive count steps up."""
    per_bin = 1 + np.floor(boxes.unit(1) * (boxes.extents // boxes.bins))
    lengths = np.minimum(per_bin * boxes.bins, boxes.extents)
    starts = np.floor(boxes.unit() * (boxes.extents - lengths + 1))
    return starts, starts + lengths


def _small(boxes: _Boxes, lengths: Array | float) -> Corners:
    starts = boxes.unit(2) * (boxes.extents - lengths)
    return boxes.on_axes_in_turn(starts, starts + lengths)


def _straddling(boxes: _Boxes) -> Corners:
    """The last of each four covers the image, and more on every side."""
    beyond = boxes.unit() * (boxes.extents * (_WIDEST_BOX - 1) / 2 + 1)
    within = boxes.unit(1) * boxes.extents
    covers = boxes.turn % 4 == 3
    return boxes.at_either_end(np.where(covers, -beyond, -2 * beyond), np.where(covers, boxes.extents + beyond, within))


def _outside(boxes: _Boxes) -> Corners:
    gaps = np.where(boxes.turn % 3 == 2, _FAR * boxes.extents, 2) * boxes.unit(3)
    lengths = 1 + boxes.unit(4) * boxes.extents / 2
    return boxes.on_axes_in_turn(*boxes.at_either_end(-gaps - lengths, -gaps))


def _at_the_cut(boxes: _Boxes) -> Corners:
    """The first or the last sample lies one pixel beyond the image's first or last centre, where samples become 0."""
    step = 1 / max(boxes.method.sampling_ratio, 1)  # each bin is one pixel
    first = boxes.method.shift - 1 - step / 2
    last = boxes.method.shift + boxes.extents + step / 2
    starts = np.where(boxes.unit(2) < 0.5, first, last - boxes.bins)
    return boxes.on_axes_in_turn(starts, starts + boxes.bins)


def _repeated(boxes: _Boxes) -> Corners:
    starts, ends = boxes.inside()
    return 0 * starts + starts[0], 0 * ends + ends[0]


PATTERNS: dict[str, Callable[[_Boxes], Corners]] = {
    "random": _Boxes.inside,
    "whole": _whole,
    "on_pixels": _on_pixels,
    "empty": lambda boxes: _small(boxes, 0.0),
    "subpixel": lambda boxes: _small(boxes, 0.125 + 0.75 * boxes.unit(3)),
    "straddling": _straddling,
    "outside": _outside,
    "at_the_cut": _at_the_cut,
    "repeated": _repeated,
    "other_images": _Boxes.inside,
    MISSING_IMAGE: _Boxes.inside,
}


def _images(pattern: str, images: int, count: int) -> Array:
    """In rising order and spread evenly, as detectors give them, unless the pattern is about the images."""
    numbers = np.arange(count, dtype=np.int64)
    if pattern not in _PATTERNS_OUT_OF_ORDER:
        return numbers * images // count
    last = images if pattern == MISSING_IMAGE else images - 1
    return last - numbers % images


def most_samples(extents: tuple[int, ...], size: tuple[int, ...], sampling_ratio: int) -> float:
    """Of one box in one channel. An illegal call may have a negative size, or another number of extents."""
    along_axes = (
        abs(bins) * sampling_ratio or _WIDEST_BOX * n + abs(bins) for n, bins in zip(extents, size, strict=False)
    )
    return math.prod(along_axes)


@lru_cache(maxsize=4)
def make_boxes(
    pattern: str, shape: tuple[int, ...], method: Method, count: int, dtype: str, seed: int
) -> tuple[Array, Array]:
    """rois and batch_indices, read-only."""
    corners = np.hstack(PATTERNS[pattern](_Boxes(shape, method, count, seed))) / method.spatial_scale
    batch_indices = _images(pattern, shape[0], count)
    batch_indices.setflags(write=False)
    return stored(corners, dtype), batch_indices
