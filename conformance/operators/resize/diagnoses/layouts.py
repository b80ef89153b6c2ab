"""Hypotheses that the kernel reads or writes in the wrong place: layouts, strides and indices."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from conformance.explain.evidence import Hypothesis, holds
from conformance.explain.layouts import OTHER_LAYOUT, read_as_other_layout
from conformance.operators.resize.diagnoses.evidence import ResizeEvidence
from conformance.verdicts.changes import Change
from reference.compute.taps import Taps
from reference.names import Array

_INDEX_BITS = (8, 15, 16)
_LARGEST_WRAPPED_MATRIX = 2**23  # n × m of an axis: wrapped taps make a dense matrix

# Whole planes that come from another plane.
_SMALLEST_PLANE = 4  # elements; a smaller one may match by chance
_MOST_COMPARISONS = 2**25  # of elements, since each plane is held against every other
_LEAST_SHARE_WRONG = 0.2  # of the worst plane

# Single copied values that come from another plane.
_FEWEST_STRAYS = 4
_LEAST_SHARE_DISTINCT = 0.9  # of the input's values, since equal ones hide where a copy came from


def _layouts_differ(array: Array) -> bool:
    return array.shape[1] > 1 and math.prod(array.shape[2:]) > 1


def _in_other_layout(evidence: ResizeEvidence, reads: bool = False, writes: bool = False) -> float | None:
    trial, layout = evidence.trial, evidence.case.layout
    if reads:
        trial = replace(trial, source=read_as_other_layout(trial.source, layout))
    if writes:
        trial = replace(trial, seen=read_as_other_layout(trial.seen, layout))
    return evidence.with_options(trial.options, trial)


def _other_layouts(evidence: ResizeEvidence) -> Iterator[Hypothesis]:
    change = partial(Change.of, asked=evidence.case.layout, used=OTHER_LAYOUT[evidence.case.layout])
    shows_in_input, shows_in_output = _layouts_differ(evidence.source), _layouts_differ(evidence.seen)
    if shows_in_input or shows_in_output:
        yield Hypothesis(change("other-layout"), partial(_in_other_layout, reads=True, writes=True))
    if shows_in_input:
        yield Hypothesis(change("other-input-layout"), partial(_in_other_layout, reads=True))
    if shows_in_output:
        yield Hypothesis(change("other-output-layout"), partial(_in_other_layout, writes=True))


def _reversed(evidence: ResizeEvidence, axis: int) -> float | None:
    return evidence.with_values(np.flip(evidence.expected, axis))


def _transposed(evidence: ResizeEvidence) -> float | None:
    return evidence.with_values(evidence.expected.swapaxes(-1, -2).reshape(evidence.seen.shape))


def _index_wraps(evidence: ResizeEvidence, bits: int) -> float | None:
    def wrapped(taps: Taps) -> Taps:
        return replace(taps, index=taps.index % 2**bits)

    return evidence.with_options([[wrapped(taps) for taps in options] for options in evidence.trial.options])


def layout(evidence: ResizeEvidence) -> Iterator[Hypothesis]:
    yield from _other_layouts(evidence)
    for axis, extent in enumerate(evidence.seen.shape[2:]):
        if extent > 1:
            change = Change.of("axis-reversed", axis=evidence.axis_name(axis))
            yield Hypothesis(change, partial(_reversed, axis=axis + 2))
    if evidence.trial.copies or evidence.largest_matrix < _LARGEST_WRAPPED_MATRIX:
        for bits in _INDEX_BITS:
            if 2**bits < max(evidence.case.shape[2:]):
                yield Hypothesis(Change.of("index-wraps", bits=bits), partial(_index_wraps, bits=bits))
    if evidence.has_rows_and_columns:
        yield Hypothesis(Change("output-transposed"), _transposed)


def _one_row_per_plane(array: Array) -> Array:
    return array.reshape(-1, math.prod(array.shape[2:]))


def _planes_are_exchanged(evidence: ResizeEvidence) -> bool:
    """Each wrong plane is, within the bound, what another plane should have been."""
    seen, expected = _one_row_per_plane(evidence.seen), _one_row_per_plane(evidence.expected)
    allowed, wrong = _one_row_per_plane(evidence.comparison.allowed), _one_row_per_plane(evidence.wrong)
    planes, plane_size = seen.shape
    if plane_size < _SMALLEST_PLANE or planes**2 * plane_size > _MOST_COMPARISONS or not evidence.finite:
        return False
    if wrong.mean(axis=1).max() < _LEAST_SHARE_WRONG:
        return False

    def is_expected_somewhere(plane: Array) -> bool:
        return bool((np.abs(expected - plane) <= allowed).all(axis=1).any())

    return all(is_expected_somewhere(plane) for plane in seen[wrong.any(axis=1)])


def _has_stray_copies(evidence: ResizeEvidence) -> bool:
    """Every output is an input value, and some come from a plane that is not their own."""
    source, seen = evidence.source, evidence.seen
    if not evidence.trial.copies or evidence.wrong.sum() < _FEWEST_STRAYS:
        return False
    if evidence.case.dtype == "bfloat16" or len(np.unique(source)) < _LEAST_SHARE_DISTINCT * source.size:
        return False
    if not np.isin(seen, source).all():
        return False
    return any(not np.isin(seen[plane], source[plane]).all() for plane in np.ndindex(seen.shape[:2]))


def _from_other_planes(evidence: ResizeEvidence) -> float | None:
    return holds(_planes_are_exchanged(evidence) or _has_stray_copies(evidence))


def strides(evidence: ResizeEvidence) -> Iterator[Hypothesis]:
    images, channels = evidence.seen.shape[:2]
    if images * channels <= 1:
        return
    if images == 1:
        name = "wrong-channel"
    elif channels == 1:
        name = "wrong-image"
    else:
        name = "wrong-plane"
    yield Hypothesis(Change(name), _from_other_planes, general=False)
