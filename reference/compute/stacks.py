"""The taps of many small resizes, applied together to arrays that lie end to end in one line.

Each product is the one that a resize would make alone, so no bit of a result depends on the others in the stack.
"""

import itertools
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from reference.compute.bands import multiply_small, takes_one_call
from reference.compute.taps import Part, Taps
from reference.names import Array

Shape = tuple[int, ...]


# Those that a tight bound applies, forward and in the gradient.
_PARTS = (
    (Part.WEIGHT, Part.MAGNITUDE, Part.WIDEST, Part.ROUNDING, Part.AHEAD, Part.BEHIND),
    (Part.WEIGHT, Part.MAGNITUDE, Part.WIDEST, Part.ROUNDING_AND_SHIFT),
)


class _Group(NamedTuple):
    """Neighbours in the stack that have the same shape before the axis is resized, and after."""

    taps: Sequence[Taps]
    place: slice  # in the line
    shape: Shape  # of them all, with a first axis for the resizes
    matrices: Array | None  # by part and by resize, where one call can apply them


def _group(taps: Sequence[Taps], start: int, shape: Shape, position: int, transpose: bool) -> _Group:
    elements = math.prod(shape)
    matrices = None
    if takes_one_call(taps[0].is_short, elements, len(shape), position):
        by_resize = np.array([axis.matrices(_PARTS[transpose]) for axis in taps])
        for_every_plane = (slice(None), slice(None), *[None] * (len(shape) - 2))
        matrices = by_resize.swapaxes(0, 1)[for_every_plane]
    return _Group(taps, slice(start, start + len(taps) * elements), (len(taps), *shape), matrices)


class Stack:
    """One axis of each resize. It is quickest where equal shapes are neighbours."""

    def __init__(self, taps: Sequence[Taps], shapes: Sequence[Shape], position: int, transpose: bool) -> None:
        self.result_shapes: list[Shape] = []
        self._groups: list[_Group] = []
        extents = [axis.n if transpose else len(axis.index) for axis in taps]
        first = start = 0
        for (shape, extent), members in itertools.groupby(zip(shapes, extents, strict=True)):
            count = len(list(members))
            group = _group(taps[first : first + count], start, shape, position, transpose)
            self._groups.append(group)
            self.result_shapes += [(*shape[:position], extent, *shape[position + 1 :])] * count
            first, start = first + count, group.place.stop

    def apply(self, part: Part, array: Array, position: int, transpose: bool = False) -> Array:
        which = _PARTS[transpose].index(part)
        along_last_axis = position == len(self.result_shapes[0]) - 1
        results = []
        for taps, place, shape, matrices in self._groups:
            arrays = array[place].reshape(shape)
            if matrices is not None:
                results.append(multiply_small(matrices[which], arrays, along_last_axis, transpose))
            else:
                results += [axis.apply(part, one, position, transpose) for axis, one in zip(taps, arrays, strict=True)]
        return np.concatenate(results, axis=None)
