"""A giant case is judged on a few of its planes, which are resized independently of all the others."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from conformance.cases.model import Case
from conformance.operators.resize.oracle.pieces import measure_part
from conformance.operators.resize.oracle.trial import ResizeTrial
from conformance.verdicts.measures import Measure
from reference.names import Array, shape_in_layout

Plane = tuple[int, int]  # an image and a channel

_INDEX_LIMITS = (2**31, 2**32)  # of a signed and of an unsigned index
_EVENLY_SPREAD = 8  # planes, from the first to the last


def _planes_at_limits(case: Case, array: Array) -> Iterator[Plane]:
    """On both sides of each place where an offset, in elements or in bytes, outgrows 32 bits."""
    in_memory = shape_in_layout(array.shape, case.layout)
    for limit in _INDEX_LIMITS:
        for place in (limit, limit // array.itemsize):
            for offset in (place - 1, place) if place < array.size else ():
                image, *others = map(int, np.unravel_index(offset, in_memory))
                yield image, others[0] if case.layout == "NCHW" else others[-1]


def sample_of(case: Case, source: Array, seen: Array, backward: bool) -> ResizeTrial:
    """A trial of one image, whose channels are copies of the chosen planes."""
    images, channels = case.shape[:2]
    numbers = np.linspace(0, images * channels - 1, _EVENLY_SPREAD).round()
    spread = [divmod(int(number), channels) for number in numbers]
    planes = tuple(sorted({*spread, *_planes_at_limits(case, source), *_planes_at_limits(case, seen)}))
    sources, results = (np.stack([array[plane] for plane in planes])[None] for array in (source, seen))
    return ResizeTrial(case, sources, results, backward, sampled_planes=planes)


def measure_plane_by_plane(trial: ResizeTrial, strict: bool) -> Iterator[Measure]:
    for place, (image, channel) in enumerate(trial.sampled_planes):
        only = np.s_[:, place : place + 1]
        measured = measure_part(replace(trial, source=trial.source[only], seen=trial.seen[only]), trial.taps, strict)
        if measured.grade is None:
            total = math.prod(trial.case.shape[:2])
            sampled = f"{len(trial.sampled_planes)} of its {total:,} planes were judged"
            message = f"{sampled}, and the first wrong one is channel {channel} of image {image}"
            measured = measured._replace(message=message)
        yield measured
