"""Every mode as taps: the inputs that each output reads, their weights, and how rounding may change them."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property, lru_cache
from typing import TypeVar

import numpy as np

from reference.axes import Axis, coordinate_slack
from reference.bands import Bands, apply_tap_by_tap, few_long_lines
from reference.filters import FILTERS, ROUNDS_UP
from reference.names import BOX_MODES, CROP, Array

Built = TypeVar("Built")

# Takes indices that may lie outside the axis; returns indices inside it and a factor for their weights.
Edge = Callable[[Array, int], tuple[Array, Array | float]]


def repeat_edge(index: Array, n: int) -> tuple[Array, float]:
    return np.minimum(np.maximum(index, 0), n - 1), 1.0


@dataclass(eq=False)
class Taps:
    """Each array has a row per output and a column per tap."""

    n: int
    index: Array
    weight: Array
    window: Array  # the taps that a kernel may read, if only to weigh them by zero
    ahead: Array  # the change in the weights when the coordinate is too large by its slack
    behind: Array  # and too small
    rounding: Array  # the error of each weight in float32 (or float64) arithmetic
    storage_rounding: Array  # the same in a 16-bit type, in roundoffs of that type
    inside: Array  # one column: false where a crop extrapolates
    _matrices: dict[str, Array] = field(default_factory=dict, init=False, repr=False)

    @cached_property
    def bands(self) -> Bands:
        return Bands(self.index, self.n)

    @cached_property
    def extrapolates(self) -> bool:
        return not self.inside.all()

    @cached_property
    def terms(self) -> tuple[int, int]:
        """The length of the longest sum, forward and in the gradient."""
        used = self.weight != 0
        return max(int(used.sum(axis=1).max()), 1), int(np.bincount(self.index[used], minlength=1).max()) or 1

    @cached_property
    def uncertainty(self) -> tuple[float, float]:
        """The largest total error in the weights of one element, forward and in the gradient."""
        error = self.rounding + _PARTS["shift"](self)
        return float(error.sum(axis=1).max()), float(np.bincount(self.index.ravel(), error.ravel()).max())

    def apply(self, part: str, array: Array, position: int, transpose: bool = False) -> Array:
        """Applies one of `_PARTS` along an axis of a finite array."""
        if (matrix := self._matrices.get(part)) is None:
            values = _PARTS[part](self) * self.inside
            if few_long_lines(self.index, self.n, array.size // array.shape[position]):
                return apply_tap_by_tap(self.index, self.n, values, array, position, transpose)
            matrix = self._matrices[part] = self.bands.matrix(values)
        return self.bands.apply(matrix, array, position, transpose)


_PARTS: dict[str, Callable[[Taps], Array]] = {
    "weight": lambda t: t.weight,
    "magnitude": lambda t: np.abs(t.weight),
    "ahead": lambda t: t.ahead,
    "behind": lambda t: t.behind,
    "shift": lambda t: np.maximum(np.abs(t.ahead), np.abs(t.behind)),
    "rounding": lambda t: t.rounding,
    "rounding and shift": lambda t: t.rounding + _PARTS["shift"](t),
    "widest": lambda t: np.abs(t.weight) + t.rounding + _PARTS["shift"](t),
    "storage rounding": lambda t: t.storage_rounding,
    "window": lambda t: t.window,
    "used": lambda t: t.weight != 0,
    "sign": lambda t: np.sign(t.weight),
}


def picking(n: int, index: Array) -> Taps:
    """Taps that copy one input to each output."""
    column = np.clip(index.astype(np.int64), 0, n - 1)[:, None]
    everywhere, zeros = np.ones(column.shape, bool), np.zeros(column.shape)
    return Taps(n, column, zeros + 1, everywhere, zeros, zeros, zeros, zeros, everywhere)


def filtering(axis: Axis, whole: Array, fraction: Array, roundoff: float, edge: Edge = repeat_edge) -> Taps:
    """The taps of a linear, cubic or Lanczos filter centred on each `whole + fraction`."""
    method, n = axis.method, axis.n
    shape = FILTERS[method.mode]
    slack = coordinate_slack(axis, whole + fraction, roundoff)[:, None]
    support = shape.radius * axis.stretch
    span = math.ceil(support)
    offsets = np.arange(-span, span + 2)
    index = whole[:, None] + offsets
    distance = offsets - fraction[:, None]
    window = np.abs(distance) <= support + slack
    if method.mode == "linear":  # kernels that clamp the coordinate to 0 read input 1
        window |= (whole[:, None] < 0) & (index == 1)

    moved = np.abs(distance - _NONE_AHEAD_BEHIND * slack) / axis.stretch
    raw = shape.weight(moved, method.cubic_a)
    if axis.stretch != 1:  # the division misses the filter's zeros by a rounding
        raw[np.abs(raw) < 2.0**-50] = 0
    if method.exclude_outside:
        within = (index >= 0) & (index < n)
        within |= ~(raw[0] * within).any(axis=1, keepdims=True)  # nothing would be left
        raw, window = raw * within, window & within
    total = raw.sum(axis=2, keepdims=True)
    total = np.where(total == 0, 1, total)
    index, factor = edge(index, n)
    weight, ahead, behind = raw / total * factor

    size, share = np.abs(weight), window / np.abs(total[0])
    evaluation = shape.evaluation_error * share
    if method.mode == "cubic":
        evaluation *= max(1, abs(method.cubic_a) / 0.75)
    rounding = evaluation + 2 * size
    storage = shape.storage_error * share + 2 * size
    if method.antialias or method.exclude_outside or method.mode.startswith("lanczos"):
        # Dividing by the sum of the weights passes its error on to each of them.
        rounding += size * (evaluation + window).sum(axis=1, keepdims=True)
        storage += 2 * size
    everywhere = np.ones((axis.m, 1), bool)
    return Taps(n, index, weight, window, ahead - weight, behind - weight, roundoff * rounding, storage, everywhere)


_NONE_AHEAD_BEHIND = np.array([0.0, 1.0, -1.0]).reshape(3, 1, 1)


def _averaging(axis: Axis, roundoff: float) -> Taps:
    """Output i covers the inputs from i·n/m to (i + 1)·n/m. Lengths here are in units of 1/m."""
    n, m = axis.n, axis.m
    low = n * np.arange(m)[:, None]
    index = low // m + np.arange(-1, n // m + 3)
    overlap = np.minimum(low + n, (index + 1) * m) - np.maximum(low, index * m)
    if axis.method.mode == "adaptive":
        window = overlap > 0
        weight = window / window.sum(axis=1, keepdims=True)
        rounding = 2 * roundoff * weight
    else:
        weight = np.maximum(overlap, 0) / n
        # Each end of the interval moves on its own, and so does the length that divides the sum.
        slack = m * coordinate_slack(axis, (low + n) / m, roundoff)
        window = (overlap >= -slack) & (index >= 0) & (index < n)
        at_an_end = window & ((index * m <= low + slack) | ((index + 1) * m >= low + n - slack))
        rounding = (at_an_end + 2 * weight) * slack / n + 2 * roundoff * weight
    zeros, everywhere = np.zeros(index.shape), np.ones((m, 1), bool)
    storage = window * min(1, m / n) + 3 * weight
    return Taps(n, np.clip(index, 0, n - 1), weight, window, zeros, zeros, rounding, storage, everywhere)


def per_axis(build: Callable[[Axis, float], Built]) -> Callable[[Axis, float], Built]:
    """Remembers many short axes and a few long ones, which keeps the cache's memory bounded."""
    short, medium, long = (lru_cache(maxsize=count)(build) for count in (2048, 96, 4))

    def cached(axis: Axis, roundoff: float) -> Built:
        length = axis.n + axis.m
        return (short if length <= 96 else medium if length <= 1024 else long)(axis, roundoff)

    return cached


@per_axis
def taps_of(axis: Axis, roundoff: float) -> Taps:
    """The exact taps of an axis. `roundoff` affects only their allowances."""
    if axis.method.mode in BOX_MODES:
        return _averaging(axis, roundoff)
    whole, remainder = axis.positions()
    if axis.method.mode == "nearest":
        taps = picking(axis.n, whole + ROUNDS_UP[axis.method.rounding](remainder, axis.unit))
    else:
        taps = filtering(axis, whole, (remainder / axis.unit).astype(np.float64), roundoff)
    if axis.method.coordinates == CROP:
        inside = (whole >= 0) & (whole + (remainder > 0) <= axis.n - 1)
        return replace(taps, inside=inside.astype(bool)[:, None])
    return taps


def mix(options: Sequence[Taps], choice: Array) -> Taps:
    """Taps whose row i comes from `options[choice[i]]`."""
    if not choice.any():
        return options[0]
    rows = np.arange(len(choice))
    names = [part.name for part in fields(Taps) if part.init and part.name != "n"]
    return Taps(options[0].n, *(np.stack([getattr(o, name) for o in options])[choice, rows] for name in names))
