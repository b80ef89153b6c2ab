"""The lines of a batch of images in which the errors may lie."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from conformance.explain.evidence import Evidence
from conformance.explain.regions import Place, Region, end_of_buffer
from conformance.verdicts.changes import Change
from reference.names import Array

_FEWEST_STEPS = 3  # to show a period
SHORTEST_TILE = 8  # the least period along a spatial axis
_SHORTEST_PERIOD = 2  # and among images or channels
AXIS_WORDS = {"N": "image", "C": "channel", "D": "slice", "H": "row", "W": "column", "R": "roi", "XYZ": "component"}


def _along(axis: int, chosen: int | slice) -> Region:
    def region(evidence: Evidence) -> Array:
        line = np.zeros(evidence.seen.shape[axis], bool)
        line[chosen] = True
        return line.reshape(-1, *[1] * (evidence.seen.ndim - 1 - axis))

    return region


def _places_along(evidence: Evidence, axis: int, name: str) -> Iterator[Place]:
    indices = evidence.wrong_indices(axis)
    first, last = int(indices[0]), int(indices[-1])
    where = partial(Change.of, unit=AXIS_WORDS[name])
    is_spatial = axis >= 2
    keeps_extent = not is_spatial  # related calls have as many images and channels

    yield Place(where("in-last"), _along(axis, -1), general=True)
    yield Place(where("in-first"), _along(axis, 0), general=True)
    if first < evidence.wrong.shape[axis] - 1:
        region = _along(axis, slice(first, None))
        yield Place(where("in-last-few").measuring(first=first), region, general=keeps_extent, narrowest="in-last")
    if last > 0:
        region = _along(axis, slice(last + 1))
        yield Place(where("in-first-few").measuring(last=last), region, general=keeps_extent, narrowest="in-first")
    if first == last:
        region = _along(axis, slice(first, first + 1))
        yield Place(where("in-one").measuring(first=first), region, general=keeps_extent)
    elif len(indices) >= _FEWEST_STEPS:
        period = int(np.gcd.reduce(np.diff(indices)))
        if period >= (SHORTEST_TILE if is_spatial else _SHORTEST_PERIOD):
            region = _along(axis, slice(first, None, period))
            yield Place(where("at-steps").measuring(first=first, period=period), region, general=True)


def along_each_axis(evidence: Evidence) -> Iterator[Place]:
    yield from end_of_buffer(evidence)
    for axis, name in enumerate((*evidence.leading_axes, *evidence.spatial_axes)):
        yield from _places_along(evidence, axis, name)
