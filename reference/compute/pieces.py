"""A large resize, cut into pieces whose sums fit the processor's cache."""

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from reference.compute.taps import Taps

PIECE_ELEMENTS = 2**17
_STRIP_ELEMENTS = 2**19  # a strip is larger, since it has few lines for each block of a long axis
_WHOLE = slice(None)


class Piece(NamedTuple):
    """Its three indices are each for N, C and the first spatial axis."""

    taps: Sequence[Taps]
    source: tuple[slice, ...]  # what it reads of x, or of dy
    complete: tuple[slice, ...]  # of its own results, those for which it has read all that counts
    target: tuple[slice, ...]  # where these lie in the whole result


def groups_of_planes(images: int, channels: int, plane: int, most_elements: int) -> list[tuple[slice, ...]]:
    """Images and channels, in groups of at most so many elements, or else of one plane."""
    channel_step = max(most_elements // plane, 1)
    image_step = max(channel_step // channels, 1)
    return [
        (slice(image, image + image_step), slice(channel, channel + channel_step))
        for image, channel in itertools.product(range(0, images, image_step), range(0, channels, channel_step))
    ]


def pieces(taps: Sequence[Taps], images: int, channels: int, transpose: bool) -> Iterator[Piece]:
    plane = max(math.prod(axis.n for axis in taps), math.prod(len(axis.index) for axis in taps))
    first_axis, *other_axes = taps
    # A filter with a tail reads the whole of its axis.
    is_cut = plane > _STRIP_ELEMENTS and other_axes and not first_axis.tail
    strips = _strips(first_axis, math.ceil(plane / _STRIP_ELEMENTS), transpose) if is_cut else None
    for strip_taps, source, complete, target in strips or [(first_axis, _WHOLE, _WHOLE, _WHOLE)]:
        for planes in groups_of_planes(images, channels, plane, PIECE_ELEMENTS):
            yield Piece([strip_taps, *other_axes], (*planes, source), (_WHOLE, _WHOLE, complete), (*planes, target))


def _strips(taps: Taps, count: int, transpose: bool) -> Iterator[tuple[Taps, slice, slice, slice]]:
    extent = taps.n if transpose else len(taps.index)
    step = math.ceil(extent / count)
    for start in range(0, extent, step):
        target = slice(start, min(start + step, extent))
        if transpose:
            outputs = _outputs_reading(taps, target)
            read = _inputs_read(taps, outputs)
            inputs = slice(min(read.start, target.start), max(read.stop, target.stop))
            complete = slice(target.start - inputs.start, target.stop - inputs.start)
            yield taps.excerpt(outputs, inputs), outputs, complete, target
        else:
            inputs = _inputs_read(taps, target)
            yield taps.excerpt(target, inputs), inputs, _WHOLE, target


def _inputs_read(taps: Taps, outputs: slice) -> slice:
    index = taps.index[outputs]
    return slice(int(index.min()), int(index.max()) + 1)


def _outputs_reading(taps: Taps, inputs: slice) -> slice:
    """Where none does, any one output will do, since it adds nothing there."""
    reading = np.flatnonzero(((taps.index >= inputs.start) & (taps.index < inputs.stop)).any(axis=1))
    return slice(int(reading[0]), int(reading[-1]) + 1) if len(reading) else slice(0, 1)
