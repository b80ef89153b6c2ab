"""Faults that multiply inputs by weights of zero, which turns a NaN or an infinity among them into a NaN."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from conformance.operators.resize.faults.computation import Computation
from conformance.operators.resize.faults.kernel_steps import FLOAT32_ROUNDOFF, coordinates_in
from reference.accuracy.coordinates import coordinate_slack
from reference.compute.axes import Axis
from reference.compute.sampling import through
from reference.compute.taps import Part, Taps
from reference.names import Array
from reference.operators.curves import CURVES


class Spans(NamedTuple):
    """Along one axis, the elements that each element of the result reads."""

    first: Array
    end: Array  # one past the last


def _has_special_values(computation: Computation) -> bool:
    return computation.has_allowed_shape and not np.isfinite(computation.source).all()


def _reading_special_values(computation: Computation, spans: Sequence[Spans]) -> Array:
    """`spans` are those of the last axes."""
    reading = ~np.isfinite(computation.source)
    for position, span in enumerate(spans, reading.ndim - len(spans)):
        count_before = np.insert(reading.cumsum(axis=position), 0, 0, axis=position)
        reading = count_before.take(span.end, axis=position) > count_before.take(span.first, axis=position)
    return reading


def _spoilt_within(
    computation: Computation, surely_read: Sequence[Spans], perhaps_read: Sequence[Spans] | None = None
) -> Iterator[Computation]:
    """No element that reads a NaN or an infinity is finite. Those that cannot read one are held to the bound."""
    must_be_spoilt = _reading_special_values(computation, surely_read)
    if np.isfinite(computation.seen[must_be_spoilt]).any():
        return
    may_be_spoilt = _reading_special_values(computation, perhaps_read or surely_read)
    yield replace(computation, checked=may_be_spoilt & np.isnan(computation.seen))


def _each_its_own(length: int) -> Spans:
    return Spans(np.arange(length), np.arange(length) + 1)


def _two_from(first: Array, length: int) -> Spans:
    return Spans(first, np.minimum(first + 2, length))


def dense_weights(computation: Computation, skips_unchanged_axes: bool) -> Iterator[Computation]:
    """Each resampled axis is a product with a full matrix."""
    if not _has_special_values(computation):
        return
    spans = []
    for read, written in zip(computation.source.shape[2:], computation.seen.shape[2:], strict=True):
        if skips_unchanged_axes and read == written:
            spans.append(_each_its_own(read))
        else:
            spans.append(Spans(first=np.zeros(written, np.int64), end=np.full(written, read)))
    yield from _spoilt_within(computation, spans)


class _Windows(NamedTuple):
    """Where the windows of an axis begin, and their common length."""

    first: Array
    length: int


def _forward_windows(axis: Axis) -> tuple[_Windows, _Windows]:
    """Without and with the pixels that lie on a filter's rim, where rounding decides."""
    support = CURVES[axis.method.mode].radius * axis.stretch
    coordinates = coordinates_in(axis, np.float64)
    slack = coordinate_slack(axis, coordinates + support, FLOAT32_ROUNDOFF)
    rim = coordinates - support
    length = 2 * math.ceil(support) + 1

    def windows_from(start: Array) -> _Windows:
        first = np.clip(np.ceil(start), 0, axis.n - 1)
        return _Windows(first.astype(np.int64), length)

    return windows_from(rim + slack), windows_from(rim - slack)


def _gradient_windows(taps: Taps, read: Array) -> _Windows:
    """For each input, from the first output that reads it."""
    outputs, columns = np.nonzero(read)
    inputs = taps.index[outputs, columns]
    first, last = np.full(taps.n, len(taps.index)), np.full(taps.n, -1)
    np.minimum.at(first, inputs, outputs)
    np.maximum.at(last, inputs, outputs)
    length = int((last - first).max()) + 1
    never_read = last < 0
    return _Windows(np.where(never_read, 0, first), length)


def padded_windows(computation: Computation) -> Iterator[Computation]:
    """Every window is padded at its end to one length."""
    if not _has_special_values(computation) or computation.case.mode not in CURVES:
        return
    surely_read, perhaps_read = [], []
    for sampling, taps in zip(computation.samplings, computation.exact_taps(), strict=True):
        if computation.backward:
            narrow, wide = _gradient_windows(taps, taps.weight), _gradient_windows(taps, taps.window)
        else:
            narrow, wide = _forward_windows(sampling.axis)
        extent = sampling.m if computation.backward else sampling.n
        surely_read.append(Spans(narrow.first, np.minimum(wide.first + narrow.length, extent)))
        perhaps_read.append(Spans(wide.first, np.minimum(narrow.first + wide.length, extent)))
    yield from _spoilt_within(computation, surely_read, perhaps_read)


def next_channel_read(computation: Computation) -> Iterator[Computation]:
    """Bilinear over the width and the channels, with the height left alone."""
    if not _has_special_values(computation) or not computation.is_planar or computation.backward:
        return
    rows, columns = computation.samplings
    if rows.n != rows.m:
        return
    channels = computation.case.shape[1]
    coordinates = coordinates_in(columns.axis, np.float64)
    slack = coordinate_slack(columns.axis, coordinates, FLOAT32_ROUNDOFF)
    # At a whole coordinate, the kernel's rounding decides which two pixels it reads.
    behind, ahead = (
        _two_from(np.clip(moved, 0, columns.n - 1).astype(np.int64), columns.n)
        for moved in (coordinates - slack, coordinates + slack)
    )
    others = [_two_from(np.arange(channels), channels), _each_its_own(rows.n)]
    surely_read, perhaps_read = Spans(ahead.first, behind.end), Spans(behind.first, ahead.end)
    yield from _spoilt_within(computation, [*others, surely_read], [*others, perhaps_read])


def channels_filtered(computation: Computation) -> Iterator[Computation]:
    """The filter runs along the channels too, at a ratio of 1, where all of its weights but one are zero."""
    if not _has_special_values(computation) or computation.backward or not computation.has_mode("linear", "cubic"):
        return
    radius = int(CURVES[computation.case.mode].radius)
    channels = np.arange(computation.source.shape[1])
    along_channels = Spans(np.maximum(channels - radius + 1, 0), np.minimum(channels + radius + 1, len(channels)))
    pixels = [_each_its_own(extent) for extent in computation.source.shape[2:]]
    spoilt_inputs = _reading_special_values(computation, [along_channels, *pixels]).astype(np.float64)
    may_be_spoilt = through(computation.exact_taps(), Part.WINDOW, spoilt_inputs) > 0
    yield replace(computation, checked=may_be_spoilt & np.isnan(computation.seen))
