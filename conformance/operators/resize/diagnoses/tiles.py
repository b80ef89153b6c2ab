"""Hypotheses that the kernel works in tiles, and goes wrong where they meet."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from conformance.errors import InputError
from conformance.explain.evidence import Hypothesis, first_fit
from conformance.explain.lines import AXIS_WORDS
from conformance.operators.resize.diagnoses.evidence import ResizeEvidence
from conformance.operators.resize.diagnoses.places import along_any_axis
from conformance.operators.resize.diagnoses.related import Extents, asked_extents, resized
from conformance.operators.resize.diagnoses.tilings import (
    INPUT,
    Cut,
    Tiling,
    heavy_lines,
    pixel_of_each_output,
    seam_of_each_line,
    tilings,
)
from conformance.verdicts.changes import Change
from conformance.verdicts.judge import judge
from reference.compute.axes import Axis
from reference.compute.taps import Taps
from reference.names import Array

_LARGEST_SHARE = 1 / 2  # of the output that counts as beside a seam
_FEWEST_SEAMS = 2
_LEAST_SHARE_WRONG = 3 / 4  # of the seams of an axis
_CONTRAST = 8  # between the errors at the seams and those elsewhere
_OTHER_RATIO = 1.21  # times the first


class _Span(NamedTuple):
    """For each output, the first and the last input that its tile holds."""

    first: Array
    last: Array


def _spans(axis: Axis, cut: Cut) -> tuple[_Span, _Span]:
    """A tile of the output loads either its outputs' own pixels, or its share of the input."""
    pixels = pixel_of_each_output(axis)
    if cut.side == INPUT:
        first = pixels // cut.length * cut.length
        return (_Span(first, first + cut.length - 1),) * 2
    start = np.arange(axis.m) // cut.length * cut.length
    end = start + cut.length
    last_pixel = np.where(end < axis.m, pixels[np.minimum(end, axis.m) - 1], axis.n - 1)
    own_pixels = _Span(np.where(start > 0, pixels[start], 0), last_pixel)
    share = _Span(start * axis.n // axis.m, -(-end * axis.n // axis.m) - 1)
    return own_pixels, share


def _taps_within_tiles(axis: Axis, taps: Taps, cut: Cut) -> Iterator[Taps]:
    """Beyond its tile, a tap reads the tile's outer pixel, or zero."""
    for span in _spans(axis, cut):
        index = np.clip(taps.index, span.first[:, None], span.last[:, None])
        yield replace(taps, index=index)
        yield replace(taps, weight=taps.weight * (index == taps.index))


def _without_halo(evidence: ResizeEvidence, tiling: Tiling) -> float | None:
    axes, exact = evidence.trial.axes, evidence.taps

    def residual_with(forms: tuple[Taps, ...]) -> float | None:
        by_position = {cut.position: taps for cut, taps in zip(tiling, forms, strict=True)}
        return evidence.with_options([[by_position.get(position, taps)] for position, taps in enumerate(exact)])

    forms_by_cut = [_taps_within_tiles(axes[cut.position], exact[cut.position], cut) for cut in tiling]
    return first_fit(map(residual_with, zip(*forms_by_cut, strict=True)))


def _change(name: str, evidence: ResizeEvidence, tiling: Tiling) -> Change:
    cuts = (f"{cut.length} {cut.side} {AXIS_WORDS[evidence.axis_name(cut.position)]}s" for cut in tiling)
    return Change(name).measuring(tile=" and ".join(cuts))


def halo(evidence: ResizeEvidence) -> Iterator[Hypothesis]:
    if evidence.case.mode != "nearest":
        for tiling in tilings(evidence):
            yield Hypothesis(_change("halo-missing", evidence, tiling), partial(_without_halo, tiling=tiling))


def _beside_a_seam(evidence: ResizeEvidence, tiling: Tiling) -> Array:
    lines = [np.zeros(extent, bool) for extent in evidence.seen.shape[2:]]
    for cut in tiling:
        lines[cut.position] = seam_of_each_line(evidence, cut) > 0
    return np.broadcast_to(along_any_axis(lines), evidence.seen.shape)


def _at_another_ratio(evidence: ResizeEvidence, tiling: Tiling) -> ResizeEvidence | None:
    """The side that is cut keeps its extent, and so its seams. None unless that call fails too."""
    if evidence.host is None:
        return None
    extents = asked_extents(evidence.case)
    for cut in tiling:
        n, m = extents[cut.position]
        longer = math.ceil(_OTHER_RATIO * (m if cut.side == INPUT else n))
        extents[cut.position] = Extents(n, longer) if cut.side == INPUT else Extents(longer, m)
    try:
        verdict = judge(resized(evidence.case, extents, keep_scale=False), evidence.host)
    except InputError:  # beyond the limits on a case
        return None
    other = ResizeEvidence(verdict, evidence.host) if verdict.trial else None
    return other if other and other.fails else None


def _only_at_seams(evidence: ResizeEvidence, tiling: Tiling) -> float | None:
    if evidence.wrong[~_beside_a_seam(evidence, tiling)].any():
        return None
    if not evidence.sceptical:
        return 0.0
    # The weights repeat with the ratio's period, so a fault at one phase looks like seams at any one ratio.
    other = _at_another_ratio(evidence, tiling)
    return None if other is None else _only_at_seams(other, tiling)


def _marks_out_the_errors(evidence: ResizeEvidence, tiling: Tiling) -> bool:
    wrong_seams = 0
    for cut in tiling:
        seam = seam_of_each_line(evidence, cut)
        count = len(np.unique(seam[heavy_lines(evidence, cut.position)]))
        if count < _LEAST_SHARE_WRONG * seam.max():
            return False
        wrong_seams += count
    beside, error = _beside_a_seam(evidence, tiling), evidence.comparison.error
    if wrong_seams < _FEWEST_SEAMS or beside.mean() > _LARGEST_SHARE:
        return False
    return bool(np.median(error[evidence.wrong]) > _CONTRAST * error[~beside].max())


def seams(evidence: ResizeEvidence) -> Iterator[Hypothesis]:
    for tiling in tilings(evidence):
        if _marks_out_the_errors(evidence, tiling):
            yield Hypothesis(_change("seams", evidence, tiling), partial(_only_at_seams, tiling=tiling))
