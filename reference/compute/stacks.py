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


class _Group(NamedTuple):
    """Neighbours in the stack that have the same shape before the axis is resized, and after."""

    taps: list[Taps]
    place: slice  # in the line
    shape: Shape  # of each of them
    in_one_call: bool


class Stack:
    """One axis of each resize. It is quickest where equal shapes are neighbours."""

    def __init__(self, taps: Sequence[Taps], shapes: Sequence[Shape], position: int, transpose: bool) -> None:
        self.result_shapes: list[Shape] = []
        self._groups: list[_Group] = []
        extents = [axis.n if transpose else len(axis.index) for axis in taps]
        first = start = 0
        for (shape, extent), members in itertools.groupby(zip(shapes, extents, strict=True)):
            count = len(list(members))
            its_taps = list(taps[first : first + count])
            end = start + count * math.prod(shape)
            in_one_call = takes_one_call(its_taps[0].is_short, math.prod(shape), len(shape), position)
            self._groups.append(_Group(its_taps, slice(start, end), shape, in_one_call))
            self.result_shapes += [(*shape[:position], extent, *shape[position + 1 :])] * count
            first, start = first + count, end

    def apply(self, part: Part, array: Array, position: int, transpose: bool = False) -> Array:
        results = []
        for taps, place, shape, in_one_call in self._groups:
            arrays = array[place].reshape(-1, *shape)
            along_last_axis = position == len(shape) - 1
            if not in_one_call:
                results += [axis.apply(part, one, position, transpose) for axis, one in zip(taps, arrays, strict=True)]
            elif len(taps) == 1:
                results.append(multiply_small(taps[0].matrix(part), arrays, along_last_axis, transpose))
            else:
                matrices = np.array([axis.matrix(part) for axis in taps])
                for_all_planes = (slice(None), *[None] * (len(shape) - 2))
                results.append(multiply_small(matrices[for_all_planes], arrays, along_last_axis, transpose))
        return np.concatenate(results, axis=None)
