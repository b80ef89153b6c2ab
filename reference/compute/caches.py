"""A cache for what is built per axis."""

from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar

from reference.compute.axes import Axis

Built = TypeVar("Built")

# An axis's length is n + m.
_SHORT_LENGTH = 96
_MEDIUM_LENGTH = 1024
_SHORT_AXES_KEPT = 2048
_MEDIUM_AXES_KEPT = 96
_LONG_AXES_KEPT = 4


def cached_per_axis(build: Callable[[Axis, float], Built]) -> Callable[[Axis, float], Built]:
    """Remembers many short axes and a few long ones, which keeps the cache's memory bounded."""
    short = lru_cache(_SHORT_AXES_KEPT)(build)
    medium = lru_cache(_MEDIUM_AXES_KEPT)(build)
    long = lru_cache(_LONG_AXES_KEPT)(build)

    def cached(axis: Axis, roundoff: float) -> Built:
        length = axis.n + axis.m
        if length <= _SHORT_LENGTH:
            return short(axis, roundoff)
        if length <= _MEDIUM_LENGTH:
            return medium(axis, roundoff)
        return long(axis, roundoff)

    return cached
