"""The shape that a reshape target stands for."""

import math
from collections.abc import Sequence


def resolve_target(shape: Sequence[int], target: Sequence[int], allow_zero: bool) -> tuple[int, ...]:
    """-1 takes the elements that are left, and 0 copies the input's extent unless `allow_zero`."""
    if any(extent < -1 for extent in target):
        raise ValueError(f"target {list(target)} has an extent below -1")
    if list(target).count(-1) > 1:
        raise ValueError(f"target {list(target)} has more than one -1")
    if not allow_zero and 0 in target[len(shape) :]:
        raise ValueError(f"target {list(target)} copies an axis that shape {list(shape)} lacks")

    extents = [shape[a] if extent == 0 and not allow_zero else extent for a, extent in enumerate(target)]
    count = math.prod(shape)
    if -1 in extents:
        given = -math.prod(extents)
        if given == 0:
            raise ValueError(f"target {list(target)} has -1 beside an extent of 0, so it could be any size")
        extents[extents.index(-1)] = count // given
    if math.prod(extents) != count:
        raise ValueError(f"target {list(target)} does not hold the {count} elements of shape {list(shape)}")
    return tuple(extents)
