"""Hypotheses about where things are: layouts and strides, and the region in which the errors lie."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial, reduce

import numpy as np

from conformance.explain.evidence import Hypothesis, holds
from conformance.explain.regions import Place, Region, end_of_buffer
from conformance.operators.resize.diagnoses.evidence import ResizeEvidence
from conformance.verdicts.changes import Change
from reference.names import Array, channels_first, in_layout, shape_in_layout

_FEWEST_STEPS = 3  # to show a period
_SHORTEST_TILE = 8
_AXIS_WORDS = {"N": "image", "C": "channel", "D": "slice", "H": "row", "W": "column"}


def _misread(array: Array, layout: str) -> Array:
    """The array's memory as a kernel sees it that assumes the other layout."""
    other = "NCHW" if layout == "NHWC" else "NHWC"
    return channels_first(in_layout(array, layout).reshape(shape_in_layout(array.shape, other)), other)


def _other_layout(evidence: ResizeEvidence, source: bool, seen: bool) -> float | None:
    trial, layout = evidence.trial, evidence.case.layout
    trial = replace(trial, source=_misread(trial.source, layout)) if source else trial
    trial = replace(trial, seen=_misread(trial.seen, layout)) if seen else trial
    return evidence.with_options(trial.options, trial)


def _planes_exchanged(evidence: ResizeEvidence) -> float | None:
    """Each wrong plane is, within the bound, what another plane should have been."""
    arrays = (evidence.seen, evidence.expected, evidence.comparison.allowed)
    seen, expected, allowed = (array.reshape(-1, math.prod(array.shape[2:])) for array in arrays)
    if seen.shape[1] < 4 or len(seen) ** 2 * seen.shape[1] > 2**25 or not evidence.finite:
        return None
    wrong = evidence.wrong.reshape(seen.shape)
    if wrong.mean(axis=1).max() < 0.2:
        return None
    return holds(all((np.abs(expected - plane) <= allowed).all(axis=1).any() for plane in seen[wrong.any(axis=1)]))


def _index_wraps(evidence: ResizeEvidence, bits: int) -> float | None:
    return evidence.with_options(
        [[replace(t, index=t.index % 2**bits) for t in axis] for axis in evidence.trial.options]
    )


def _strays(evidence: ResizeEvidence) -> float | None:
    """Copies of input values, from planes that they do not belong to. Equal values would blur this."""
    if (
        len(np.unique(evidence.source)) < 0.9 * evidence.source.size
        or evidence.wrong.sum() < 4
        or evidence.case.dtype == "bfloat16"
    ):
        return None
    own_plane = (
        np.isin(evidence.seen[plane], evidence.source[plane]).all() for plane in np.ndindex(evidence.seen.shape[:2])
    )
    return holds(np.isin(evidence.seen, evidence.source).all() and not all(own_plane))


def _reversed(evidence: ResizeEvidence, axis: int) -> float | None:
    return evidence.with_values(np.flip(evidence.expected, axis))


def _transposed(evidence: ResizeEvidence) -> float | None:
    return evidence.with_values(evidence.expected.swapaxes(-1, -2).reshape(evidence.seen.shape))


def _layouts_differ(array: Array) -> bool:
    return array.shape[1] > 1 and math.prod(array.shape[2:]) > 1


def layout(evidence: ResizeEvidence) -> Iterator[Hypothesis]:
    layouts = {"asked": evidence.case.layout, "used": "NCHW" if evidence.case.layout == "NHWC" else "NHWC"}
    for name, source, seen in (
        ("other-layout", True, True),
        ("other-input-layout", True, False),
        ("other-output-layout", False, True),
    ):
        if (source and _layouts_differ(evidence.source)) or (seen and _layouts_differ(evidence.seen)):
            yield Hypothesis(Change.of(name, **layouts), partial(_other_layout, source=source, seen=seen))
    for axis, length in enumerate(evidence.seen.shape[2:]):
        if length > 1:
            yield Hypothesis(
                Change.of("axis-reversed", axis=evidence.axis_name(axis)), partial(_reversed, axis=axis + 2)
            )
    for bits in (bits for bits in (8, 15, 16) if 2**bits < max(evidence.case.shape[2:])):
        if (
            evidence.trial.copies or max(axis.n * axis.m for axis in evidence.trial.axes) < 2**23
        ):  # wrapped taps make a dense matrix
            yield Hypothesis(Change.of("index-wraps", bits=bits), partial(_index_wraps, bits=bits))
    if len(evidence.taps) > 1 and min(evidence.seen.shape[-2:]) > 1:
        yield Hypothesis(Change("output-transposed"), _transposed)


def _from_other_planes(evidence: ResizeEvidence) -> float | None:
    return holds(_planes_exchanged(evidence) is not None or (evidence.trial.copies and _strays(evidence) is not None))


def strides(evidence: ResizeEvidence) -> Iterator[Hypothesis]:
    images, channels = evidence.seen.shape[:2]
    if images * channels > 1:
        name = "wrong-channel" if images == 1 else "wrong-image" if channels == 1 else "wrong-plane"
        yield Hypothesis(Change(name), _from_other_planes, general=False)


def _along(axis: int, chosen: int | slice) -> Region:
    def region(evidence: ResizeEvidence) -> Array:
        line = np.zeros(evidence.seen.shape[axis], bool)
        line[chosen] = True
        return line.reshape(-1, *[1] * (evidence.seen.ndim - 1 - axis))

    return region


def _border(evidence: ResizeEvidence) -> Array:
    """The elements whose taps reach the first or last input of an axis, or in a gradient lie beside it."""
    lines = []
    for taps in evidence.taps:
        index = np.arange(taps.n) if evidence.trial.backward else taps.index
        reach = taps.terms[0] // 2 if evidence.trial.backward else 0
        touches = (index <= reach) | (index >= taps.n - 1 - reach)
        lines.append(
            (touches if evidence.trial.backward else (touches & (taps.weight != 0)).any(axis=1)) & (taps.n > 1)
        )
    border: Array = reduce(np.logical_or.outer, lines)
    return border


def _last_lines(evidence: ResizeEvidence, side: int) -> Array:
    lines = [(np.arange(length) == side % length) & (length > 1) for length in evidence.seen.shape[2:]]
    region: Array = reduce(np.logical_or.outer, lines)
    return region


def _places_along(evidence: ResizeEvidence, axis: int, name: str) -> Iterator[Place]:
    other_axes = tuple(other for other in range(evidence.wrong.ndim) if other != axis)
    hit = np.flatnonzero(evidence.wrong.any(axis=other_axes))
    first, last = int(hit[0]), int(hit[-1])
    where = partial(Change.of, unit=_AXIS_WORDS[name])
    is_spatial = axis >= 2
    keeps_extent = not is_spatial  # related calls have as many images and channels

    yield Place(where("in-last"), _along(axis, -1), general=True)
    yield Place(where("in-first"), _along(axis, 0), general=True)
    if first < evidence.wrong.shape[axis] - 1:
        region = _along(axis, slice(first, None))
        yield Place(where("in-last-few").measuring(first=first), region, keeps_extent, narrowest="in-last")
    if last > 0:
        region = _along(axis, slice(last + 1))
        yield Place(where("in-first-few").measuring(last=last), region, keeps_extent, narrowest="in-first")
    if first == last:
        yield Place(where("in-one").measuring(first=first), _along(axis, slice(first, first + 1)), keeps_extent)
    elif len(hit) >= _FEWEST_STEPS:
        period = int(np.gcd.reduce(np.diff(hit)))
        if period >= (_SHORTEST_TILE if is_spatial else 2):
            region = _along(axis, slice(first, None, period))
            yield Place(where("at-steps").measuring(first=first, period=period), region, general=True)


def places(evidence: ResizeEvidence) -> Iterator[Place]:
    yield from end_of_buffer(evidence)
    for axis, name in enumerate(("N", "C", *evidence.spatial_axes)):
        yield from _places_along(evidence, axis, name)
    if len(evidence.taps) > 1 and min(evidence.seen.shape[-2:]) > 1:
        yield Place(Change("in-last-lines"), partial(_last_lines, side=-1), general=True)
        yield Place(Change("in-first-lines"), partial(_last_lines, side=0), general=True)
    yield Place(Change("at-edges"), _border, general=True)
