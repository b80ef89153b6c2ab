"""Faults that multiply inputs by weights of zero, which turns a NaN or an infinity among them into a NaN."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from conformance.operators.resize.faults.computation import Computation, coordinates_in
from reference.accuracy.coordinates import coordinate_slack
from reference.accuracy.weights import FILTERS
from reference.compute.axes import Axis
from reference.compute.taps import Taps
from reference.names import FLOATS, Array

# Along one axis, each element of the result reads the elements from a first index up to an end.
Spans = tuple[Array, Array]


def _has_special_values(computation: Computation) -> bool:
    return bool(computation.samplings) and not np.isfinite(computation.source).all()


def _reading_special_values(computation: Computation, spans: Sequence[Spans]) -> Array:
    """`spans` are those of the last axes."""
    reading = ~np.isfinite(computation.source)
    for position, (first, end) in enumerate(spans, reading.ndim - len(spans)):
        before = np.insert(reading.cumsum(axis=position), 0, 0, axis=position)
        reading = before.take(end, axis=position) > before.take(first, axis=position)
    return reading


def _spoilt_within(
    computation: Computation, surely_read: Sequence[Spans], perhaps_read: Sequence[Spans] | None = None
) -> Iterator[Computation]:
    """No element that reads a NaN or an infinity is finite. Those that cannot read one are held to the bound."""
    if np.isfinite(computation.seen[_reading_special_values(computation, surely_read)]).any():
        return
    may_be_spoilt = _reading_special_values(computation, perhaps_read or surely_read)
    yield replace(computation, checked=may_be_spoilt & np.isnan(computation.seen))


def _each_its_own(length: int) -> Spans:
    return np.arange(length), np.arange(length) + 1


def dense_weights(computation: Computation, skips_unchanged_axes: bool) -> Iterator[Computation]:
    """Each resampled axis is a product with a full matrix."""
    if not _has_special_values(computation):
        return
    spans = []
    for length, result in zip(computation.source.shape[2:], computation.seen.shape[2:], strict=True):
        skipped = skips_unchanged_axes and length == result
        everything = (np.zeros(result, np.int64), np.full(result, length))
        spans.append(_each_its_own(length) if skipped else everything)
    yield from _spoilt_within(computation, spans)


class _Windows(NamedTuple):
    """Where the windows of an axis begin, and their common length."""

    first: Array
    length: int


def _forward_windows(axis: Axis) -> tuple[_Windows, _Windows]:
    """Without and with the pixels that lie on a filter's rim, where rounding decides."""
    support = FILTERS[axis.method.mode].radius * axis.stretch
    coordinates = coordinates_in(axis, np.float64)
    slack = coordinate_slack(axis, coordinates + support, FLOATS["float32"].roundoff)
    late, early = (np.clip(np.ceil(coordinates - support + shift), 0, axis.n - 1) for shift in (slack, -slack))
    length = 2 * math.ceil(support) + 1
    return _Windows(late.astype(np.int64), length), _Windows(early.astype(np.int64), length)


def _gradient_windows(taps: Taps, read: Array) -> _Windows:
    """For each input, from the first output that reads it."""
    outputs, columns = np.nonzero(read)
    inputs = taps.index[outputs, columns]
    first, last = np.full(taps.n, len(taps.index)), np.full(taps.n, -1)
    np.minimum.at(first, inputs, outputs)
    np.maximum.at(last, inputs, outputs)
    length = int((last - first).max()) + 1
    return _Windows(np.where(last < 0, 0, first), length)


def padded_windows(computation: Computation) -> Iterator[Computation]:
    """Every window is padded at its end to one length."""
    if not _has_special_values(computation) or computation.case.mode not in FILTERS:
        return
    surely_read, perhaps_read = [], []
    for sampling, taps in zip(computation.samplings, computation.exact_taps(), strict=True):
        if computation.backward:
            narrow, wide = _gradient_windows(taps, taps.weight), _gradient_windows(taps, taps.window)
        else:
            narrow, wide = _forward_windows(sampling.axis)
        extent = sampling.m if computation.backward else sampling.n
        surely_read.append((narrow.first, np.minimum(wide.first + narrow.length, extent)))
        perhaps_read.append((wide.first, np.minimum(narrow.first + wide.length, extent)))
    yield from _spoilt_within(computation, surely_read, perhaps_read)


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
    yield from _spoilt_within(computation, spans)
