"""What a correct grid_sample may give: the slack of a position, its ties, and the bounds of the three directions."""

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Self

import numpy as np

from reference.accuracy.scattered import AxisTaps, Moved, Points, Sums, subnormal_part, weighted_sums, window_taps
from reference.accuracy.scattered_bound import Allowed, allowed_by
from reference.accuracy.weights import RHOS, Rho
from reference.compute.scattered import as_rows, from_rows
from reference.names import FLOATS, Array, arithmetic
from reference.operators.curves import CURVES
from reference.operators.grid_sample import (
    MARGIN,
    Method,
    nearest_pixel,
    padded,
    pixels_per_unit,
    positions_of,
    reflected,
    slope_at,
    weight_at,
)

_POSITION_ROUNDINGS = 4  # a sum, a product, a difference, and a factor that was itself rounded
_REFLECTION_ROUNDINGS = 2  # as large as the position, to count the folds; and as many as large as the axis
_MOST_SLACK = 1 / 4  # pixels. Beyond it, a reflected point may be anywhere
_OVERSHOOT = {"nearest": 1.0, "linear": 1.0, "cubic": 1.375}  # the largest Σ|w| along one axis
# A cubic's slope changes by up to 4.5 a pixel, and a fraction in 16 bits is off by up to half a roundoff.
RHOS_OF_SLOPES = {"linear": RHOS["linear"], "cubic": RHOS["cubic"]._replace(storage=2.25)}
_OUTSIDE = -1  # a pixel that stands for the zeros
FACTORS_OF_A_SLOPE = 2  # dy, and the pixels per unit


def _single_tap(pixels: Array) -> AxisTaps:
    ones, zeros = np.ones((len(pixels), 1)), np.zeros((len(pixels), 1))
    return AxisTaps(pixels[:, None], ones, zeros, zeros, ones > 0, Rho(0, 0))


@dataclass(frozen=True, eq=False)
class Sampling:
    """One call, apart from its data. Arrays of points have a row for each, and their axes in the input's order."""

    shape: tuple[int, ...]
    dtype: str
    method: Method
    grid: Array  # the stored values, as float64
    x: Array | None = None  # only for the gradient of the grid, which is then what `backward` gives
    # ONNX's text can be read to move a cubic point from beyond -1 or 1 onto the border, before its taps are padded.
    moves_points_to_border: bool = False
    given_positions: Array | None = None  # in place of the exact ones: a kernel's choices at ties, or a fault's

    @property
    def extents(self) -> tuple[int, ...]:
        return self.shape[2:]

    @property
    def output_shape(self) -> tuple[int, ...]:
        return (*self.shape[:2], *self.grid.shape[1:-1])

    @property
    def grid_as_image(self) -> tuple[int, ...]:
        """The shape of the grid's gradient, whose channels are x, y and z."""
        return (self.shape[0], len(self.extents), *self.grid.shape[1:-1])

    @cached_property
    def points(self) -> Array:
        return self.grid.reshape(-1, len(self.extents))[:, ::-1]

    @cached_property
    def images(self) -> Array:
        return np.repeat(np.arange(self.shape[0]), math.prod(self.grid.shape[1:-1]))

    @cached_property
    def scales(self) -> Array:
        return np.array([pixels_per_unit(n, self.method.coordinates) for n in self.extents])

    # Positions

    @cached_property
    def _exact(self) -> tuple[Array, Array]:
        return positions_of(self.points[:, ::-1], self.extents, self.method)

    @cached_property
    def any_slack(self) -> Array:
        """How far rounding may move each position, even where that makes no difference."""
        roundoff = arithmetic(self.dtype).roundoff
        with np.errstate(invalid="ignore", over="ignore"):
            largest_term = (np.abs(self.points) + 1) * self.scales + 1
            slack: Array = _POSITION_ROUNDINGS * roundoff * largest_term
            if self.method.padding == "reflection":
                slack += _REFLECTION_ROUNDINGS * roundoff * (largest_term + self.extents)
        return slack

    @cached_property
    def lost(self) -> Array:
        """The points that have no position, or one that rounding may take anywhere."""
        _, nowhere = self._exact
        if self.method.padding != "reflection":
            return nowhere
        return np.asarray(nowhere | (self.any_slack > _MOST_SLACK).any(1))

    @cached_property
    def positions(self) -> Array:
        if self.given_positions is not None:
            return self.given_positions
        positions = np.where(self.lost[:, None], 0, self._exact[0])
        if self.moves_points_to_border:
            return np.where(np.abs(self.points) > 1, np.clip(positions, 0, np.subtract(self.extents, 1)), positions)
        return positions

    @cached_property
    def slack(self) -> Array:
        exact, _ = self._exact
        is_clear_of_the_input = (exact <= -MARGIN) | (exact >= np.add(self.extents, MARGIN - 1))
        is_settled = self.lost[:, None] | (is_clear_of_the_input & (self.method.padding != "reflection"))
        return np.where(is_settled, 0, self.any_slack)

    # Ties

    def readings(self) -> Sequence[Self]:
        """The meanings that the specification leaves open. A kernel must keep to one throughout a call."""
        is_open = (self.method.mode, self.method.padding) == ("cubic", "border") and (np.abs(self.points) > 1).any()
        return (self, replace(self, moves_points_to_border=True)) if is_open else (self,)

    def _by_axis(self, pixels: Array) -> Array:
        """As indices into the input, or `_OUTSIDE`."""
        padded_axes = map(padded, pixels.T, self.extents, itertools.repeat(self.method))
        return np.stack([np.where(counts, index, _OUTSIDE) for index, counts in padded_axes], 1)

    def _nearest(self, positions: Array) -> Array:
        pixels = map(nearest_pixel, positions.T, self.extents, itertools.repeat(self.method))
        return self._by_axis(np.stack(list(pixels), 1))

    @cached_property
    def nearest(self) -> Array:
        return self._nearest(self.positions)

    def _has_nothing_to_round(self) -> Array:
        """Where every sum and product on the way to a position fits the arithmetic."""
        points = np.where(self.slack > 0, self.points, 0)
        _, whole_bits = np.frexp((np.abs(points) + 1) * self.extents + 1)
        fraction_bits = -round(math.log2(arithmetic(self.dtype).roundoff)) - whole_bits - 1
        return np.asarray(np.ldexp(points, fraction_bits) % 1 == 0)

    @cached_property
    def _other_nearest(self) -> Array:
        """The other pixel at a tie, and elsewhere the same."""
        below, above = self._nearest(self.positions - self.slack), self._nearest(self.positions + self.slack)
        after_rounding = np.where(below == self.nearest, above, below)
        # An exact half may be rounded before it is reflected, as in ONNX's evaluator, or after, as in torch.
        rounded_first = self._by_axis(np.rint(self.positions))
        return np.where(self._has_nothing_to_round(), rounded_first, after_rounding)

    @cached_property
    def has_ties(self) -> bool:
        if self.method.mode != "nearest" or self.given_positions is not None or self.x is not None:
            return False
        return bool(self.tied_points.any())

    @property
    def tied_points(self) -> Array:
        return np.asarray((self._other_nearest != self.nearest).any(1))

    def tie_outcomes(self) -> Iterator[Self]:
        """With the exact pixel or the other one along each axis, at all ties alike. The exact outcome comes first."""
        for takes_the_other in itertools.product((False, True), repeat=len(self.extents)):
            yield replace(self, given_positions=1.0 * np.where(takes_the_other, self._other_nearest, self.nearest))

    def probe(self) -> Array:
        """An input in which each pixel differs from its neighbours, and from the zeros."""
        parities = (index % 2 * 2**axis for axis, index in enumerate(np.indices(self.extents, sparse=True)))
        return np.broadcast_to(1.0 + sum(parities), self.shape)

    def following(self, x: Array, y: Array) -> Iterator[Self]:
        """With the choice at each tie that gives `y`, in every channel. The probe leaves no doubt of it."""
        pixels, seen = as_rows(x), as_rows(y)
        chosen, is_settled = self.nearest.copy(), np.zeros(len(seen), bool)
        for outcome in self.tie_outcomes():
            candidate = outcome.nearest
            copied = self._copies(pixels, candidate)
            same = (copied == seen) & ((np.signbit(copied) == np.signbit(seen)) | _in_the_zeros(candidate))
            fits = (same | (np.isnan(copied) & np.isnan(seen))).all(1) & ~is_settled
            chosen[fits] = candidate[fits]
            is_settled |= fits
        yield self if np.array_equal(chosen, self.nearest) else replace(self, given_positions=1.0 * chosen)

    # Taps

    def _padded(self, taps: AxisTaps, axis: int) -> AxisTaps:
        index, counts = padded(taps.pixel, self.extents[axis], self.method)
        return taps._replace(pixel=index).counting(counts)

    def _brought_inside(self, position: Array, axis: int) -> Array:
        """As a linear kernel does first. It changes no value, but may add a tap of weight zero."""
        n = self.extents[axis]
        if self.method.padding == "reflection":
            position = reflected(position, n, self.method.coordinates)
        return np.clip(position, 0, n - 1)

    def _weights(self, piece: slice, axis: int) -> AxisTaps:
        mode = self.method.mode
        if mode == "nearest":
            return self._padded(_single_tap(self.nearest[piece, axis]), axis)
        position, slack = self.positions[piece, axis], self.slack[piece, axis]
        if mode == "linear" and self.method.padding != "zeros":
            moved = Moved.by(slack, position, partial(self._brought_inside, axis=axis))
        else:
            moved = Moved.by(slack, position)
        curve = partial(weight_at, method=self.method)
        return self._padded(window_taps(moved, int(CURVES[mode].radius), curve, RHOS[mode]), axis)

    def _slopes(self, piece: slice, axis: int, side: int) -> AxisTaps:
        """A linear slope jumps at each pixel. `side` is -1 or 1 for the slope on that side of the slack."""
        mode, position, slack = self.method.mode, self.positions[piece, axis], self.slack[piece, axis]
        if mode == "linear":
            middle_of_the_cell = np.floor(position + side * slack) + 0.5
            moved = Moved.by(0 * slack, middle_of_the_cell)
        else:
            moved = Moved.by(slack, position)
        curve = partial(slope_at, method=self.method)
        taps = window_taps(moved, int(CURVES[mode].radius), curve, RHOS_OF_SLOPES[mode])
        if self.moves_points_to_border:  # a point that was moved has no slope, so at -1 and 1 it jumps too
            distance = np.abs(self.points[piece, axis, None])
            taps = taps.counting(distance <= 1 if side > 0 else distance < 1)
        return self._padded(taps, axis)

    def taps(self, sloped_axis: int | None = None, side: int = 0) -> Points:
        def taps_of(piece: slice) -> list[AxisTaps]:
            axes = range(len(self.extents))
            return [self._slopes(piece, one, side) if one == sloped_axis else self._weights(piece, one) for one in axes]

        window = 1 if self.method.mode == "nearest" else 2 * int(CURVES[self.method.mode].radius) + 1
        return Points(self.shape, self.images, window ** len(self.extents), taps_of)

    # Results

    def _copies(self, pixels: Array, chosen: Array) -> Array:
        rows = np.ravel_multi_index((self.images, *np.maximum(chosen, 0).T), (self.shape[0], *self.extents))
        return np.where(_in_the_zeros(chosen), 0.0, pixels[rows])

    def _copied(self, pixels: Array) -> Allowed:
        values = self._copies(pixels, self.nearest)
        nothing = np.zeros(values.shape)
        is_copy = np.broadcast_to(~_in_the_zeros(self.nearest), values.shape)
        return Allowed(values, nothing, nothing, signed_zero=is_copy)

    def forward(self, x: Array) -> Allowed:
        pixels = as_rows(x)
        if self.method.mode == "nearest":
            allowed = self._copied(pixels)
        else:
            allowed = allowed_by(weighted_sums(self.taps(), pixels, self.dtype), self.dtype)
        if self.lost.any() or np.isinf(self.points).any():
            allowed = self._with_wild_points(allowed, x)
        return allowed.each(partial(from_rows, shape=self.output_shape))

    def _with_wild_points(self, allowed: Allowed, x: Array) -> Allowed:
        def in_each_channel(of_points: Array) -> Array:
            return np.broadcast_to(of_points[:, None], allowed.values.shape)

        _, nowhere = self._exact
        # A finite point that may be anywhere still reads the image.
        anywhere = in_each_channel(self.lost & ~nowhere)
        peak = np.abs(x.astype(np.float64)).reshape(*self.shape[:2], -1).max(2)[self.images]
        reach = peak * _OVERSHOOT[self.method.mode] ** len(self.extents) * (1 + 8 * FLOATS[self.dtype].roundoff)
        # The weights of an infinite point may be worked out from inf − inf.
        may_be_nan = in_each_channel(np.asarray(np.isinf(self.points).any(1)))
        return allowed._replace(
            low=np.where(anywhere, -reach, allowed.values),
            high=np.where(anywhere, reach, allowed.values),
            may_be_nan=may_be_nan if allowed.may_be_nan is None else may_be_nan | allowed.may_be_nan,
            undefined=in_each_channel(nowhere) | (anywhere & ~np.isfinite(peak)),
        )

    @cached_property
    def _without_gradient(self) -> Array:
        return np.asarray(self.lost | ~np.isfinite(self.points).all(1))

    def backward(self, dy: Array) -> Allowed:
        if self.x is not None:
            return self._gradient_of_grid(as_rows(self.x), as_rows(dy))
        sums = weighted_sums(self.taps(), as_rows(dy), self.dtype, transposed=True)
        allowed = allowed_by(sums, self.dtype).each(partial(from_rows, shape=self.shape))
        if not self._without_gradient.any():
            return allowed
        undefined = np.zeros(self.shape, bool)
        undefined[self.images[self._without_gradient]] = True  # such a point's dy may go to any pixel of its image
        return allowed._replace(undefined=undefined)

    def _gradient_of_grid(self, pixels: Array, dy: Array) -> Allowed:
        if self.method.mode == "nearest":
            allowed = Allowed(*np.zeros((3, *self.points.shape)))
        else:
            by_axis = [self._gradient_along(axis, pixels, dy) for axis in reversed(range(len(self.extents)))]
            parts = ((one.values, one.tight, one.loose, *one.ends) for one in by_axis)
            allowed = Allowed(*map(np.hstack, zip(*parts, strict=True)))
        allowed = allowed._replace(undefined=np.broadcast_to(self._without_gradient[:, None], self.points.shape))
        return allowed.each(partial(from_rows, shape=self.grid_as_image))

    def _gradient_along(self, axis: int, pixels: Array, dy: Array) -> Allowed:
        """Where the slope jumps, anything between its two sides is right."""

        def on_side(side: int) -> Allowed:
            slopes = weighted_sums(self.taps(axis, side), pixels, self.dtype)
            return allowed_by(_times_dy(slopes, dy, self.scales[axis], self.dtype), self.dtype)

        position, slack = self.positions[:, axis, None], self.slack[:, axis, None]
        cell_on_the_right = np.floor(position + slack)
        is_linear = self.method.mode == "linear"
        may_jump = (cell_on_the_right != np.floor(position - slack)).any() if is_linear else self.moves_points_to_border
        right = on_side(1)
        left = on_side(-1) if may_jump else right
        return Allowed(
            values=np.where(is_linear & (cell_on_the_right != np.floor(position)), left.values, right.values),
            tight=np.maximum(left.tight, right.tight),
            loose=np.maximum(left.loose, right.loose),
            low=np.minimum(left.values, right.values),
            high=np.maximum(left.values, right.values),
        )


def _in_the_zeros(pixels: Array) -> Array:
    return np.asarray((pixels == _OUTSIDE).any(1, keepdims=True))


def _times_dy(slopes: Sums, dy: Array, scale: float, dtype: str) -> Sums:
    """Σ scale × dy × slope over the channels. A kernel may add the products of taps and channels in any order."""

    def over_channels(terms: Array) -> Array:
        return np.asarray(scale * terms.sum(1, keepdims=True))

    sizes = np.abs(dy)
    underflow = slopes.terms * FLOATS[dtype].smallest * (1 + sizes)  # which the later factors magnify
    flushable = slopes.flushable * sizes + slopes.magnitude * subnormal_part(sizes, dtype) + underflow
    return Sums(
        values=over_channels(slopes.values * dy),
        magnitude=over_channels(slopes.magnitude * sizes),
        error=over_channels(slopes.error * sizes),
        storage_error=over_channels(slopes.storage_error * sizes),
        flushable=over_channels(flushable),
        terms=slopes.terms * dy.shape[1] + FACTORS_OF_A_SLOPE,
    )
