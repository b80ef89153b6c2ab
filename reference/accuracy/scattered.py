"""Weighted sums at scattered points, each with the terms of its bound. They are those of resize, point by point."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Self

import numpy as np

from reference.accuracy.weights import WEIGHT_AND_PRODUCT, Rho
from reference.compute.scattered import Stencil, all_crossed, crossed
from reference.names import FLOATS, HALVES, Array, arithmetic

_PIECE = 2**21  # products at a time


class AxisTaps(NamedTuple):
    """Along one axis. Each array is points × taps."""

    pixel: Array  # the index into the input
    weight: Array
    ahead: Array  # what is added to the weight when the position is too large by its slack
    behind: Array  # and when it is too small
    is_read: Array  # a correct kernel may read it, if only under a weight of zero
    rho: Rho

    def counting(self, counts: Array) -> Self:
        """With the taps switched off that do not count."""
        weight, ahead, behind, is_read = (
            part * counts for part in (self.weight, self.ahead, self.behind, self.is_read)
        )
        return self._replace(weight=weight, ahead=ahead, behind=behind, is_read=is_read)

    def rounding(self, rho: float, roundoff: float) -> Array:
        allowance: Array = roundoff * (rho * self.is_read + WEIGHT_AND_PRODUCT * np.abs(self.weight))
        return allowance


class Moved(NamedTuple):
    """The positions of points along one axis, and where rounding may take them."""

    exact: Array
    ahead: Array
    behind: Array
    slack: Array

    @classmethod
    def by(cls, slack: Array, positions: Array, then: Callable[[Array], Array] = np.asarray) -> Self:
        """`then` is what a kernel does to a rounded position, such as clamping it."""
        return cls(then(positions), then(positions + slack), then(positions - slack), slack)


def window_taps(moved: Moved, radius: int, curve: Callable[[Array], Array], rho: Rho) -> AxisTaps:
    """The pixels, not yet padded, that a curve reaches from anywhere within a slack of under a half."""
    reach = radius + moved.slack
    pixels = np.ceil(moved.exact - reach)[:, None] + np.arange(2 * radius + 1)
    offsets = pixels - np.array([moved.exact, moved.ahead, moved.behind])[:, :, None]
    weight, ahead, behind = curve(offsets)
    return AxisTaps(pixels, weight, ahead - weight, behind - weight, offsets[0] <= reach[:, None], rho)


class Points(NamedTuple):
    shape: tuple[int, ...]  # of the input
    images: Array  # of each point
    taps_per_point: int
    taps_of: Callable[[slice], Sequence[AxisTaps]]  # of some of the points, for each axis


class Sums(NamedTuple):
    """Rows × channels. Each field is itself a sum, so several of these can be added or averaged."""

    values: Array  # of the finite inputs
    magnitude: Array  # Σ|w·x|
    error: Array  # of the coordinates and the weights, in float32 or float64
    storage_error: Array  # of the weights in a 16-bit type
    flushable: Array  # what a device may lose by taking that type's subnormals for zero
    terms: Array
    # These are positive where something is the case, and None if every input is finite.
    rises: Array | None = None  # a term is +inf or NaN
    falls: Array | None = None  # a term is -inf or NaN
    must_be_special: Array | None = None  # one of those has a weight that rounding cannot take to zero
    reads_special: Array | None = None  # an input that may be read is not finite
    reads_infinity: Array | None = None
    has_firm_sign: Array | None = None  # a term is not finite, and the arithmetic cannot take its weight past zero

    def each(self, change: Callable[[Array], Array]) -> "Sums":
        return Sums._make(None if part is None else change(part) for part in self)


class _Allowances(NamedTuple):
    """For each tap: |w|, and how far w may be off."""

    magnitude: Array
    moved: Array  # by the slack of one axis at a time
    rest: Array  # by rounding, and by several errors together


def _allowances(axes: Sequence[_Allowances]) -> _Allowances:
    """Multiplies out Π(|w| + moved + rest), without the cancellation of taking Π|w| off afterwards."""
    total = axes[0]
    for magnitude, moved, rest in axes[1:]:
        of_the_rest = crossed(total.rest, magnitude + moved + rest) + crossed(total.magnitude, rest)
        total = _Allowances(
            magnitude=crossed(total.magnitude, magnitude),
            moved=crossed(total.moved, magnitude) + crossed(total.magnitude, moved),
            rest=of_the_rest + crossed(total.moved, moved + rest),
        )
    return total


def _in_arithmetic(axis: AxisTaps, dtype: str) -> _Allowances:
    moved = np.maximum(np.abs(axis.ahead), np.abs(axis.behind))
    return _Allowances(np.abs(axis.weight), moved, axis.rounding(axis.rho.evaluation, arithmetic(dtype).roundoff))


def _in_storage(axis: AxisTaps, dtype: str) -> _Allowances:
    rounding = axis.rounding(axis.rho.storage, FLOATS[dtype].roundoff)
    return _Allowances(np.abs(axis.weight), np.zeros(rounding.shape), rounding)


def _with_coordinate_error(stencil: Stencil, axes: Sequence[AxisTaps], x: Array) -> tuple[Array, Array]:
    """The forward, and for each axis the larger of |y(c ± slack) − y(c)|, which follows the slope of the data."""
    weights = [axis.weight for axis in axes]
    changes = [
        all_crossed([*weights[:place], change, *weights[place + 1 :]])
        for place, axis in enumerate(axes)
        for change in (axis.ahead, axis.behind)
    ]
    values, *moved = stencil.apply([all_crossed(weights), *changes], x)
    return values, np.maximum(np.abs(moved[::2]), np.abs(moved[1::2])).sum(0)


def subnormal_part(sizes: Array, dtype: str) -> Array:
    return np.where(sizes < FLOATS[dtype].smallest_normal, sizes, 0)


def _special_sums(stencil: Stencil, weight: Array, is_firm: Array, is_read: Array, source: Array) -> list[Array]:
    is_nan = np.isnan(source)
    signs = [1.0 * (weight > 0), 1.0 * (weight < 0)]
    up_by_positive, up_by_negative = stencil.apply(signs, 1.0 * (is_nan | (source == np.inf)))
    down_by_positive, down_by_negative = stencil.apply(signs, 1.0 * (is_nan | (source == -np.inf)))
    return [
        up_by_positive + down_by_negative,
        down_by_positive + up_by_negative,
        *stencil.apply([1.0 * is_firm, is_read], 1.0 * ~np.isfinite(source)),
        *stencil.apply([is_read], 1.0 * np.isinf(source)),
    ]


def _sums_of(
    stencil: Stencil, axes: Sequence[AxisTaps], source: Array, dtype: str, transposed: bool, all_finite: bool
) -> Sums:
    finite = source if all_finite else np.where(np.isfinite(source), source, 0)
    sizes = np.abs(finite)
    weight = all_crossed([axis.weight for axis in axes])
    is_read = all_crossed([1.0 * axis.is_read for axis in axes])
    allowed = _allowances([_in_arithmetic(axis, dtype) for axis in axes])
    (terms,) = stencil.apply([is_read], np.ones((len(source), 1)))

    if transposed:  # each dy has a position of its own, so their errors do not cancel
        (values,) = stencil.apply([weight], finite)
        magnitude, error = stencil.apply([allowed.magnitude, allowed.moved + allowed.rest], sizes)
    else:
        values, of_coordinates = _with_coordinate_error(stencil, axes, finite)
        magnitude, of_weights = stencil.apply([allowed.magnitude, allowed.rest], sizes)
        error = of_coordinates + of_weights

    storage_error = flushable = np.zeros(terms.shape)
    in_storage = np.zeros(weight.shape)
    if dtype in HALVES:
        in_storage = _allowances([_in_storage(axis, dtype) for axis in axes]).rest
        (storage_error,) = stencil.apply([in_storage], sizes)
        (flushable,) = stencil.apply([allowed.magnitude], subnormal_part(sizes, dtype))
    special = []
    if not all_finite:
        is_firm = allowed.magnitude > allowed.moved + allowed.rest + in_storage
        special = _special_sums(stencil, weight, is_firm, is_read, source)
        keeps_its_sign = allowed.magnitude > allowed.moved + allowed.rest  # which storing it in 16 bits does too
        special += stencil.apply([1.0 * keeps_its_sign], 1.0 * ~np.isfinite(source))
    return Sums(values, magnitude, error, storage_error, flushable, terms, *special)


def weighted_sums(points: Points, source: Array, dtype: str, transposed: bool = False) -> Sums:
    """From the rows of x to one for each point or, `transposed`, from those of dy to one for each pixel."""
    all_finite = bool(np.isfinite(source).all())
    channels = source.shape[1]
    # Each piece of a gradient makes whole arrays, so it should have as much to do.
    products = max(_PIECE, int(np.prod(points.shape)))
    step = max(products // (points.taps_per_point * max(channels, points.taps_per_point)), 1)

    pieces: list[Sums] = []
    for start in range(0, len(points.images), step):
        piece = slice(start, start + step)
        axes = points.taps_of(piece)
        stencil = Stencil(points.shape, points.images[piece], [axis.pixel for axis in axes], transposed)
        pieces.append(_sums_of(stencil, axes, source[piece] if transposed else source, dtype, transposed, all_finite))
        if transposed:
            pieces = [_joined(pieces, sum)]
    return _joined(pieces, np.concatenate)


def _joined(pieces: Sequence[Sums], join: Callable[..., Array]) -> Sums:
    if len(pieces) == 1:
        return pieces[0]
    return Sums._make(None if parts[0] is None else join(parts) for parts in zip(*pieces, strict=True))
