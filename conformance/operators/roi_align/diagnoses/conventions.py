"""Hypotheses that a kernel means something else by a box, its samples or their pooling."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from conformance.explain.evidence import Hypothesis
from conformance.operators.roi_align.diagnoses.evidence import RoiEvidence
from conformance.operators.roi_align.faults.bins import largest_weighted_tap, max_starts_at_zero
from conformance.operators.scattered.evidence import instead, modelled, with_method
from conformance.operators.scattered.faults import Computation
from conformance.verdicts.changes import Change
from reference.accuracy.roi_align import Box, Pooling, Span
from reference.accuracy.scattered_bound import Allowed
from reference.compute.scattered import from_rows
from reference.names import Array
from reference.operators.roi_align import CONVENTIONS, POOLINGS, sample_positions

_SHIFTS = (-1.0, -0.5, 0.5, 1.0)  # pixels
_FIXED_RATIOS = (1, 2)
_COUNTS: dict[str, Callable[[float], int]] = {
    "floor": math.floor,
    "floor, or 1": lambda pixels: max(math.floor(pixels), 1),
    "rounding, or 1": lambda pixels: max(round(pixels), 1),
    "floor plus 1": lambda pixels: math.floor(pixels) + 1,
    "ceil, or 1": lambda pixels: max(math.ceil(pixels), 1),
}


def _moved(meaning: Pooling, pixels: Array | float, **method: Any) -> dict[str, Any]:
    return {"rois": meaning.rois + pixels / meaning.method.spatial_scale, "method": meaning.method._replace(**method)}


def _with_spans(meaning: Pooling, change: Callable[[Span, int, int], Span]) -> dict[str, Any]:
    """`change` takes a span, its bins, and the extent of its axis."""
    size, extents = meaning.method.size, meaning.shape[2:]
    return {"given_boxes": tuple(Box(box.image, tuple(map(change, box.spans, size, extents))) for box in meaning.boxes)}


def _snapped(meaning: Pooling, cut: np.ufunc) -> dict[str, Any]:
    scale = meaning.method.spatial_scale
    return {"rois": cut(meaning.rois * scale) / scale}


def _as_corner_and_extent(meaning: Pooling) -> dict[str, Any]:
    return {"rois": np.hstack([meaning.rois[:, :2], meaning.rois[:, :2] + meaning.rois[:, 2:]])}


def _at_the_corners_of_parts(start: float, extent: float, bins: int, samples: int) -> Array:
    return sample_positions(start - extent / (2 * bins * samples), extent, bins, samples)


def coordinates(evidence: RoiEvidence) -> Iterator[Hypothesis]:
    asked = evidence.case.coordinates
    used = next(name for name in CONVENTIONS if name != asked)
    yield with_method(Change.of("other-coordinates", asked=asked, used=used), coordinates=used)
    for shift in _SHIFTS:
        yield instead(Change.of("coordinates-shifted", shift=shift), partial(_moved, pixels=shift))
    if asked == "half_pixel":
        yield instead(Change("small-boxes-widened"), partial(_moved, pixels=-0.5, coordinates=used))
        yield instead(Change("shifted-before-scaling"), lambda own: _moved(own, (1 - own.method.spatial_scale) / 2))
    else:
        yield instead(Change("small-boxes-not-widened"), partial(_moved, pixels=0.5, coordinates=used))
    yield instead(Change("boxes-read-y-first"), lambda meaning: {"rois": meaning.rois[:, [1, 0, 3, 2]]})
    yield instead(Change("boxes-read-as-extents"), _as_corner_and_extent)
    yield instead(Change("boxes-a-pixel-larger"), partial(_moved, pixels=np.array([0, 0, 1, 1])))
    for cut in (np.rint, np.floor):
        yield instead(Change("boxes-snapped"), partial(_snapped, cut=cut))
    yield instead(Change("samples-at-corners"), lambda _: {"positions_of": _at_the_corners_of_parts})


def scale(evidence: RoiEvidence) -> Iterator[Hypothesis]:
    # An adaptive call on unscaled boxes would take up to a million times the samples.
    if evidence.case.sampling_ratio or evidence.case.spatial_scale >= 1 / 16:
        yield with_method(Change("spatial-scale-ignored"), spatial_scale=1.0)


def _counted_by(meaning: Pooling, rule: Callable[[float], int]) -> dict[str, Any]:
    return _with_spans(meaning, lambda span, bins, _: span._replace(samples=rule(span.extent / bins)))


def _counts_exchanged(meaning: Pooling) -> dict[str, Any]:
    def exchanged(down: Span, across: Span) -> tuple[Span, Span]:
        return down._replace(samples=across.samples), across._replace(samples=down.samples)

    return {"given_boxes": tuple(Box(box.image, exchanged(*box.spans)) for box in meaning.boxes)}


def sampling(evidence: RoiEvidence) -> Iterator[Hypothesis]:
    asked = evidence.case.sampling_ratio
    for used in {0, *_FIXED_RATIOS} - {asked}:
        words = {"asked": asked or "adaptive", "used": used or "adaptive"}
        yield with_method(Change.of("other-sampling-ratio", **words), sampling_ratio=used)
    if asked == 0:
        for name, rule in _COUNTS.items():
            yield instead(Change.of("other-adaptive-count", used=name), partial(_counted_by, rule=rule))
        yield instead(Change("adaptive-counts-exchanged"), _counts_exchanged)


def _over_samples_inside(computation: Computation[Pooling]) -> Iterator[Computation[Pooling]]:
    meaning = computation.meaning
    samples = meaning.samples
    factors = samples.per_bin / np.maximum(meaning.by_bin(np.add, 1.0 * samples.counts), 1)
    of_outputs = from_rows(factors[:, None], (len(meaning.boxes), 1, *meaning.method.size))
    if computation.trial.backward:
        yield computation.on(computation.trial.source.astype(np.float64) * of_outputs)
    else:
        yield computation.then(lambda allowed: Allowed(*(part * of_outputs for part in allowed[:3])))


def edge(evidence: RoiEvidence) -> Iterator[Hypothesis]:
    def cut_at(first: float, beyond_last: float) -> Callable[[Pooling], dict[str, Any]]:
        return partial(_with_spans, change=lambda span, _, n: span._replace(first=first, last=n - 1 + beyond_last))

    yield instead(Change("outside-not-zero"), cut_at(-np.inf, np.inf))
    for margin in (0.0, 0.5):
        yield instead(Change.of("outside-cut-early", margin=margin), cut_at(-margin, margin))
    if evidence.case.pooling == "avg":
        yield modelled(Change("outside-not-counted"), _over_samples_inside)


def pooling(evidence: RoiEvidence) -> Iterator[Hypothesis]:
    asked = evidence.case.pooling
    used = next(name for name in POOLINGS if name != asked)
    yield with_method(Change.of("other-mode", asked=asked, used=used), pooling=used)
    yield modelled(Change("max-of-weighted-taps"), largest_weighted_tap)
    yield modelled(Change("max-starts-at-0"), max_starts_at_zero)


def images(_evidence: RoiEvidence) -> Iterator[Hypothesis]:
    yield instead(Change("batch-indices-ignored"), lambda meaning: {"batch_indices": 0 * meaning.batch_indices})
