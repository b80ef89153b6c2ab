"""Faults that multiply inputs by weights of zero, which turns a NaN or an infinity among them into a NaN."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from conformance.known.models.computation import Computation, coordinates_in
from reference.axes import Axis
from reference.filters import FILTERS
from reference.names import Array
from reference.taps import Taps

# Along one axis, each element of the result reads the elements from a first index up to an end.
Spans = tuple[Array, Array]


def _has_special_values(computation: Computation) -> bool:
    return bool(computation.samplings) and not np.isfinite(computation.source).all()


def _spoilt_within(computation: Computation, spans: Sequence[Spans], first_axis: int = 2) -> Iterator[Computation]:
    """No element that reads a NaN or an infinity is finite. All the others are held to the bound."""
    spoilt = ~np.isfinite(computation.source)
    for position, (first, end) in enumerate(spans, first_axis):
        before = np.insert(spoilt.cumsum(axis=position), 0, 0, axis=position)
        spoilt = before.take(end, axis=position) > before.take(first, axis=position)
    if not np.isfinite(computation.seen[spoilt]).any():
        yield replace(computation, checked=spoilt & np.isnan(computation.seen))


def _each_its_own(length: int) -> Spans:
    return np.arange(length), np.arange(length) + 1


def dense_weights(computation: Computation) -> Iterator[Computation]:
    """Each axis that changes is a product with a full matrix."""
    if not _has_special_values(computation):
        return
    whole_axes, changed_axes = [], []
    for length, result in zip(computation.source.shape[2:], computation.seen.shape[2:], strict=True):
        everything = (np.zeros(result, np.int64), np.full(result, length))
        whole_axes.append(everything)
        changed_axes.append(_each_its_own(length) if length == result else everything)
    yield from _spoilt_within(computation, changed_axes)
    yield from _spoilt_within(computation, whole_axes)


def _forward_spans(axis: Axis) -> Spans:
    support = np.float32(FILTERS[axis.method.mode].radius * axis.stretch)
    length = 2 * math.ceil(support) + 1
    first = np.clip(np.ceil(coordinates_in(axis, np.float32) - support), 0, axis.n - 1).astype(np.int64)
    return first, np.minimum(first + length, axis.n)


def _gradient_spans(axis: Axis, taps: Taps) -> Spans:
    outputs, columns = np.nonzero(taps.window if axis.method.mode.startswith("lanczos") else taps.weight)
    inputs = taps.index[outputs, columns]
    first, last = np.full(axis.n, axis.m), np.full(axis.n, -1)
    np.minimum.at(first, inputs, outputs)
    np.maximum.at(last, inputs, outputs)
    first[last < 0] = 0
    return first, np.minimum(first + (last - first).max() + 1, axis.m)


def padded_windows(computation: Computation) -> Iterator[Computation]:
    """Every window is padded at its end to one length."""
    if not _has_special_values(computation) or computation.case.mode not in FILTERS:
        return
    axes = [sampling.axis for sampling in computation.samplings]
    if computation.backward:
        yield from _spoilt_within(computation, list(map(_gradient_spans, axes, computation.exact_taps())))
    else:
        yield from _spoilt_within(computation, list(map(_forward_spans, axes)))


def next_channel_read(computation: Computation) -> Iterator[Computation]:
    """Bilinear over the width and the channels, with the height left alone."""
    if not _has_special_values(computation) or len(computation.samplings) != 2 or computation.backward:
        return
    rows, columns = computation.samplings
    if rows.n != rows.m:
        return

    def pairs(first: Array, length: int) -> Spans:
        return first, np.minimum(first + 2, length)

    channels = computation.case.shape[1]
    lower = np.clip(coordinates_in(columns.axis, np.float32), 0, columns.n - 1).astype(np.int64)
    spans = [pairs(np.arange(channels), channels), _each_its_own(rows.n), pairs(lower, columns.n)]
    yield from _spoilt_within(computation, spans, first_axis=1)
