"""The taps of one axis with their allowances, and their application along an axis of an array."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, fields, replace
from enum import StrEnum
from functools import cached_property
from typing import Any, Protocol

import numpy as np

from reference.compute.bands import Bands, apply_tap_by_tap, few_long_lines, is_short, multiply_small, takes_one_call
from reference.names import Array

NEAR_ONE = 1e-9  # the weights of an output sum to 1 only to within their rounding


class Part(StrEnum):
    """A number that each tap has, which can be applied in place of its weight. `_VALUES` says what each is."""

    WEIGHT = "weight"
    MAGNITUDE = "magnitude"
    AHEAD = "ahead"
    BEHIND = "behind"
    ROUNDING = "rounding"
    ROUNDING_AND_SHIFT = "rounding and shift"
    WIDEST = "widest"
    STORAGE_ROUNDING = "storage rounding"
    WINDOW = "window"
    USED = "used"
    SIGN = "sign"
    FIRM = "firm"


class Applicable(Protocol):
    """The taps of one axis, of one resize or of a stack of them."""

    def apply(self, part: Part, array: Array, position: int, transpose: bool = False) -> Array: ...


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
    tail: float = 0.0  # at most this much weight, of a filter that never ends, has no taps
    blurred: bool = False  # the taps stand for two passes: a blur, and then a filter
    _matrices: dict[Part | tuple[Part, ...], Array] = field(default_factory=dict, init=False, repr=False)

    @cached_property
    def bands(self) -> Bands:
        return Bands(self.index, self.n)

    @cached_property
    def is_short(self) -> bool:
        return is_short(len(self.index), self.n)

    @cached_property
    def extrapolates(self) -> bool:
        return not self.inside.all()

    @cached_property
    def keeps_constants(self) -> bool:
        """Not where a filter reads zeros beyond the edges."""
        return bool((np.abs(self.weight.sum(axis=1) - 1) <= NEAR_ONE).all())

    @cached_property
    def shift(self) -> Array:
        """The most that the coordinate's slack changes each weight."""
        shift: Array = np.maximum(np.abs(self.ahead), np.abs(self.behind))
        return shift

    @cached_property
    def terms(self) -> tuple[int, int]:
        """The length of the longest sum, forward and in the gradient."""
        return self._most_taps(self.weight != 0)

    @cached_property
    def widest_window(self) -> tuple[int, int]:
        """The most taps that may be read for one element, forward and in the gradient."""
        return self._most_taps(self.window)

    def _most_taps(self, counted: Array) -> tuple[int, int]:
        """The most of the ``counted`` taps that one element has, forward and in the gradient."""
        forward = int(counted.sum(axis=1).max())
        backward = int(np.bincount(self.index[counted], minlength=1).max())
        return max(forward, 1), max(backward, 1)

    @cached_property
    def uncertainty(self) -> tuple[float, float]:
        """The largest total error in the weights of one element, forward and in the gradient."""
        error = self.rounding + self.shift
        forward = error.sum(axis=1).max()
        backward = np.bincount(self.index.ravel(), error.ravel()).max()
        return float(forward), float(backward)

    def values(self, part: Part) -> Array:
        """That part of each tap, or zero where a crop extrapolates."""
        values = _VALUES[part](self)
        return values * self.inside if self.extrapolates else values

    def matrix(self, part: Part) -> Array:
        matrix = self._matrices.get(part)
        if matrix is None:
            matrix = self._matrices[part] = self.bands.matrix(self.values(part))
        return matrix

    def matrices(self, parts: tuple[Part, ...]) -> Array:
        matrices = self._matrices.get(parts)
        if matrices is None:
            matrices = self._matrices[parts] = np.array([self.bands.matrix(self.values(part)) for part in parts])
        return matrices

    def apply(self, part: Part, array: Array, position: int, transpose: bool = False) -> Array:
        """Σ part × input for each output, along axis `position` of a finite array; or the transpose of that."""
        if takes_one_call(self.is_short, array.size, array.ndim, position):
            return multiply_small(self.matrix(part), array, position == array.ndim - 1, transpose)
        if few_long_lines(self.index, self.n, array.shape, position) or self.bands.is_wasteful:
            return apply_tap_by_tap(self.index, self.n, self.values(part), array, position, transpose)
        return self.bands.apply(self.matrix(part), array, position, transpose)

    def excerpt(self, outputs: slice, inputs: slice) -> "Taps":
        """The taps of some outputs, for some inputs that hold all which they read. The allowances stay the axis's."""
        arrays: dict[str, Any] = {name: getattr(self, name)[outputs] for name in _ARRAYS}
        arrays["index"] = arrays["index"] - inputs.start
        excerpt = replace(self, n=inputs.stop - inputs.start, **arrays)
        excerpt.terms, excerpt.uncertainty = self.terms, self.uncertainty
        return excerpt


_VALUES: dict[str, Callable[[Taps], Array]] = {
    Part.WEIGHT: lambda taps: taps.weight,
    Part.MAGNITUDE: lambda taps: np.abs(taps.weight),
    Part.AHEAD: lambda taps: taps.ahead,
    Part.BEHIND: lambda taps: taps.behind,
    Part.ROUNDING: lambda taps: taps.rounding,
    Part.ROUNDING_AND_SHIFT: lambda taps: taps.rounding + taps.shift,
    Part.WIDEST: lambda taps: np.abs(taps.weight) + taps.rounding + taps.shift,
    Part.STORAGE_ROUNDING: lambda taps: taps.storage_rounding,
    Part.WINDOW: lambda taps: taps.window,
    Part.USED: lambda taps: taps.weight != 0,
    Part.SIGN: lambda taps: np.sign(taps.weight),
    Part.FIRM: lambda taps: np.abs(taps.weight) > taps.rounding + taps.shift,  # rounding cannot take it past zero
}
_ARRAYS = [member.name for member in fields(Taps) if member.type is Array]


def mix(options: Sequence[Taps], choice: Array) -> Taps:
    """Taps whose row i comes from `options[choice[i]]`."""
    if not choice.any():
        return options[0]
    rows = np.arange(len(choice))
    arrays: dict[str, Any] = {}
    for name in _ARRAYS:
        stacked = np.stack([getattr(option, name) for option in options])
        arrays[name] = stacked[choice, rows]
    return replace(options[0], **arrays)
