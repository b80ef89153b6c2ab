"""Hypotheses that say only where the errors lie."""

import math
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from conformance.explain.evidence import Evidence, Family, Hypothesis, holds
from conformance.verdicts.changes import LOCATION, Change
from reference.names import Array, channels_first, in_layout, shape_in_layout

_LONGEST_TAIL = 64  # elements at the end of the buffer
_LARGEST_SHARE = 0.75  # of the output: "all but the first few columns" says nothing of a place
_CHANCE = 1e-3  # of scattered errors all falling inside a region
_SMALL_SHARE = 0.05  # a region this small counts if all of it is wrong, however few its elements
_LEAST_SHARE_WRONG = 0.2  # of a region's elements
_CONTRAST = 8  # between the errors inside a region and those outside

Region = Callable[[Any], Array]  # from evidence to a mask that broadcasts against the output


class Place(NamedTuple):
    change: Change
    region: Region
    general: bool  # its description holds at other sizes too
    narrowest: str = ""  # the change that names a place of this sort where it has shrunk to one line


Places = Callable[[Any], Iterable[Place]]


def _last_in_memory(evidence: Evidence, count: int) -> Array:
    layout, size = evidence.case.result_layout, evidence.seen.size
    flat = np.arange(size) >= size - count
    return channels_first(flat.reshape(shape_in_layout(evidence.seen.shape, layout)), layout)


def end_of_buffer(evidence: Evidence) -> Iterator[Place]:
    in_memory = in_layout(evidence.wrong, evidence.case.result_layout).ravel()
    first_wrong = int(in_memory.argmax())
    count = len(in_memory) - first_wrong
    if count <= _LONGEST_TAIL:
        change = Change("at-end-of-buffer").measuring(count=count)
        yield Place(change, partial(_last_in_memory, count=count), general=False)


def _inside(evidence: Evidence, region: Region) -> Array:
    return np.broadcast_to(region(evidence), evidence.wrong.shape)


def _confined(evidence: Evidence, region: Region) -> float | None:
    return holds(not evidence.wrong[~_inside(evidence, region)].any())


def _confined_alike(evidence: Evidence, place: Place, places: Places) -> float | None:
    """For a place that moves with the sizes: the errors of another call lie in a place of the same sort."""
    if not evidence.fails:
        return 0.0
    for other in places(evidence):
        same_sort = other.change.name in (place.change.name, place.narrowest)
        if not same_sort or other.change.parameters != place.change.parameters:
            continue
        small_enough = _inside(evidence, other.region).mean() <= _LARGEST_SHARE
        if small_enough and _confined(evidence, other.region) is not None:
            return 0.0
    return None


def _marks_out_the_errors(evidence: Evidence, place: Place) -> bool:
    """Whether it holds every error, where chance would not put them there."""
    inside, wrong, error = _inside(evidence, place.region), evidence.wrong, evidence.comparison.error
    if wrong[~inside].any() or not evidence.expected[~inside].any():
        return False
    wrong_count, region_size, share = int(wrong.sum()), inside.sum(), inside.mean()
    if wrong_count < _LEAST_SHARE_WRONG * region_size:
        return False
    if share > _LARGEST_SHARE and not place.general:
        return False

    unlikely_by_chance = wrong_count * math.log(share) < math.log(_CHANCE)
    all_of_a_small_region = wrong_count == region_size and share < _SMALL_SHARE
    # Noise near the bound fails where the bound is smallest, and leaves no clean rest.
    stands_out = np.median(error[wrong]) > _CONTRAST * error[~inside].max()
    return bool((unlikely_by_chance or all_of_a_small_region) and stands_out)


def _hypotheses(evidence: Evidence, places: Places) -> Iterator[Hypothesis]:
    def general_and_small_first(place: Place) -> tuple[bool, int]:
        return not place.general, int(_inside(evidence, place.region).sum())

    if not evidence.wrong.ndim or not evidence.wrong.any():
        return
    fitting = [place for place in places(evidence) if _marks_out_the_errors(evidence, place)]
    for place in sorted(fitting, key=general_and_small_first):
        if place.general:
            yield Hypothesis(place.change, partial(_confined, region=place.region))
        else:
            yield Hypothesis(place.change, partial(_confined_alike, place=place, places=places))


def location_among(places: Places) -> Family:
    return Family(partial(_hypotheses, places=places), (LOCATION,), last_resort=True)


END_OF_BUFFER = location_among(end_of_buffer)
