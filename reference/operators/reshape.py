"""What reshape means: the same elements in the same order, under another shape."""

import math
import operator
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from reference.names import Array


def resolve_target(shape: Sequence[int], target: Sequence[int], allow_zero: bool) -> tuple[int, ...]:
    """The shape that a target stands for.

    -1 takes the elements that are left, and 0 copies the input's extent unless `allow_zero`.
    """
    if any(extent < -1 for extent in target):
        raise ValueError(f"target {list(target)} has an extent below -1")
    if list(target).count(-1) > 1:
        raise ValueError(f"target {list(target)} has more than one -1")
    if not allow_zero and 0 in target[len(shape) :]:
        raise ValueError(f"target {list(target)} copies an axis that shape {list(shape)} lacks")

    extents = [shape[axis] if extent == 0 and not allow_zero else extent for axis, extent in enumerate(target)]
    count = math.prod(shape)
    if -1 in extents:
        given = math.prod(extent for extent in extents if extent != -1)
        if given == 0:
            raise ValueError(f"target {list(target)} has -1 beside an extent of 0, so it could be any size")
        extents[extents.index(-1)] = count // given
    if math.prod(extents) != count:
        raise ValueError(f"target {list(target)} does not hold the {count} elements of shape {list(shape)}")
    return tuple(extents)


def reshape(x: ArrayLike, target: Sequence[int], *, allow_zero: bool = False) -> Array:
    """The same elements in the same order and type, under the shape that `target` stands for."""
    array = np.array(x, order="C")
    shape = resolve_target(array.shape, tuple(map(operator.index, target)), allow_zero)
    return array.reshape(shape)


def reshape_gradient(dy: ArrayLike, shape: Sequence[int]) -> Array:
    return reshape(dy, shape, allow_zero=True)
