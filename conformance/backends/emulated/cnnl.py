"""A model of CNNL's Interp and InterpBackward: channels last, float32 inside, one final rounding."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from conformance.backends.emulated.device import Array

_HALF = np.float32(0.5)


class Settings(NamedTuple):
    nearest: bool
    align_corners: bool
    align_center: bool
    ratios: Sequence[float | None]  # the real library has no such argument, and gets None


def _sources(n: int, m: int, ratio: float | None, settings: Settings) -> list[tuple[Array, Array | None]]:
    """The indices that each output reads, with their weights."""
    i = np.arange(m, dtype=np.float32)
    if settings.align_corners:
        step = np.float32(n - 1) / np.float32(m - 1) if m > 1 else np.float32(0)
    else:
        step = np.float32(n) / np.float32(m) if ratio is None else np.float32(ratio)
    position = (i + _HALF) * step if settings.align_center else i * step
    if settings.nearest:
        index = np.floor(position + _HALF if settings.align_corners else position)
        return [(np.minimum(index.astype(np.int64), n - 1), None)]
    if settings.align_center:
        position = np.maximum(position - _HALF, 0)
    lower = np.minimum(position.astype(np.int64), n - 1)
    fraction = np.minimum(position - lower.astype(np.float32), 1)
    return [(lower, 1 - fraction), (np.minimum(lower + 1, n - 1), fraction)]


def _weighted(rows: Array, weight: Array | None) -> Array:
    return rows if weight is None else rows * weight.reshape(-1, *[1] * (rows.ndim - 1))


def interp(x: Array, size: Sequence[int], settings: Settings) -> Array:
    y = x if settings.nearest else x.astype(np.float32)
    for axis in reversed(range(1, x.ndim - 1)):
        rows = np.swapaxes(y, 0, axis)
        sources = _sources(len(rows), size[axis - 1], settings.ratios[axis - 1], settings)
        first, *others = (_weighted(rows[index], weight) for index, weight in sources)
        y = np.swapaxes(sum(others, first), 0, axis)
    return y.astype(x.dtype)


def interp_backward(dy: Array, extents: Sequence[int], settings: Settings) -> Array:
    dx = dy.astype(np.float32)
    for axis, n in enumerate(extents, 1):
        rows = np.swapaxes(dx, 0, axis)
        total = np.zeros((n, *rows.shape[1:]), np.float32)
        for index, weight in _sources(n, len(rows), settings.ratios[axis - 1], settings):
            np.add.at(total, index, _weighted(rows, weight))
        dx = np.swapaxes(total, 0, axis)
    return dx.astype(dy.dtype)
