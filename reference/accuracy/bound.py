"""The exact result of a weighted resize and, per element, how far honest rounding can lie from it.

This module adds the terms up. Each has its function in a module beside it.
"""

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from reference.accuracy.cap import capped, may_reach_cap
from reference.accuracy.coordinates import coordinate_error
from reference.accuracy.integers import HALF_STEP, constant_planes, passes_where_rounded
from reference.accuracy.requantisation import (
    multiplier_error,
    operand_sizes,
    requantisation_error,
    rescaled_passes,
    where_saturated,
)
from reference.accuracy.storage import (
    underflow_error,
    with_flushed_inputs,
    with_flushed_result,
    with_output_rounding,
    with_truncated_overflow,
)
from reference.accuracy.sums import HUGE, RESCALING, TINY, extrapolation_error, sum_error, sum_error_in_storage
from reference.accuracy.weights import (
    carried_error,
    gradient_weights_error,
    tail_error,
    weights_error,
    weights_error_in_storage,
)
from reference.compute.sampling import merged_at_edges, non_finite, outside, reached_by, through
from reference.compute.taps import Applicable, Part, Taps
from reference.names import FLOATS, HALVES, INTEGERS, Array, arithmetic
from reference.quantisation import Quantisation

_FLOAT64_FACTOR = 1.5  # the reference computes in float64, so there its own rounding counts too
_NEARLY_LARGEST = FLOATS["float64"].largest * (1 - 2.0**-20)  # which leaves room to add an error


def terms_of(taps: Sequence[Taps], backward: bool) -> int:
    """The length of the longest sum."""
    return math.prod([axis.terms[backward] for axis in taps])


def sums(
    taps: Sequence[Applicable], values: Array, magnitude: Array, terms: int | Array, dtype: str, backward: bool
) -> tuple[Array, Array, Array]:
    """The values, Σ|w·x|, and the error of float32 (or float64) arithmetic, one axis at a time."""
    error = None
    for position, axis in enumerate(taps, 2):
        earlier_error = error
        if backward:
            error = gradient_weights_error(axis, magnitude, position)
        else:
            error = coordinate_error(axis, values, position)
            error += weights_error(axis, magnitude, position)
        if isinstance(axis, Taps) and axis.tail:
            error += tail_error(axis, magnitude, position)
        if earlier_error is not None:
            error += carried_error(axis, earlier_error, position, backward)
        values = axis.apply(Part.WEIGHT, values, position, backward)
        magnitude = axis.apply(Part.MAGNITUDE, magnitude, position, backward)
    assert error is not None
    error += sum_error(terms, magnitude, arithmetic(dtype).roundoff)
    if dtype == "float64":
        error *= _FLOAT64_FACTOR
    return values, magnitude, error


def tight_of_floats(error: Array, size: Array, terms: int | Array, rank: int, dtype: str, factor: float = 1) -> Array:
    """`error` is that of the arithmetic, and `size` is |y|. Both, and the result, are magnified by `factor`."""
    underflow = underflow_error(terms, rank, arithmetic(dtype))
    return with_output_rounding(error, size, underflow, FLOATS[dtype], factor)


class Expected:
    """`values` with the bounds `tight` and `loose`. `source` is x, or dy for a gradient.

    With a `quantisation`, all three are in steps of the output.
    """

    def __init__(
        self,
        taps: Sequence[Taps],
        source: Array,
        dtype: str,
        backward: bool,
        extrapolation: float = 0.0,
        quantisation: Quantisation | None = None,
    ) -> None:
        self._quantisation = quantisation
        self._taps = taps
        self._dtype = dtype
        self._backward = backward
        self._arithmetic = arithmetic(dtype)
        self._terms = terms_of(taps, backward)
        source = np.ascontiguousarray(source, dtype=np.float64)
        # The planes of an integer image that must come back exactly.
        self.constant = constant_planes(source, taps) if dtype in INTEGERS else None
        if quantisation:
            self._inputs = operand_sizes(source, quantisation)
            source = quantisation.dequantise(source) / quantisation.output_scale
            extrapolation /= quantisation.output_scale
        else:
            self._inputs = np.abs(source)
        peak = float(self._inputs.max())

        # Where a window holds a NaN or an infinity, even under a weight of zero.
        self.tainted: Array | None = None
        # The infinities that come out where the weights of an edge pixel are added before they are applied.
        self.merged_infinities: Array | None = None
        # Where an infinity comes only from weights so small that rounding can change their sign.
        self.may_change_sign: Array | None = None
        nans_and_infinities = None
        if not math.isfinite(peak):  # the bound is that of the finite inputs alone
            finite = np.isfinite(source)
            self.tainted = reached_by(taps, ~finite, backward)
            nans_and_infinities = non_finite(taps, source, backward)
            self.merged_infinities = non_finite([merged_at_edges(axis) for axis in taps], source, backward)
            firm_terms = through(taps, Part.FIRM, 1.0 * ~finite, backward)
            self.may_change_sign = np.isinf(nans_and_infinities) & (firm_terms == 0)
            source = np.where(finite, source, 0)
            self._inputs = np.abs(source)
            peak = float(self._inputs.max())

        self.values, self._magnitude, self._error = self._sums_in_range(source, peak)
        if not backward and (beyond := outside(taps)) is not None:
            self.values[:, :, beyond] = extrapolation
            self._magnitude[:, :, beyond] = abs(extrapolation)
            self._error[:, :, beyond] = extrapolation_error(self._terms, extrapolation, self._arithmetic.roundoff)
        self._excess: Array | None = None  # how far a requantised value lies beyond the type's end
        if quantisation:
            self.values += quantisation.output_zero_point
            self._error += requantisation_error(self._magnitude, quantisation, self._arithmetic.roundoff)
            self._excess = np.abs(self.values - np.clip(self.values, *INTEGERS[dtype]))
        if dtype in INTEGERS:
            np.clip(self.values, *INTEGERS[dtype], out=self.values)
        self._size = np.abs(self.values)
        if peak > HUGE:  # a sum that overflows must not make its bound infinite, and so let anything pass
            np.minimum(self._size, _NEARLY_LARGEST, out=self._size)
        if nans_and_infinities is not None:
            self.values += nans_and_infinities

    def _sums_in_range(self, source: Array, peak: float) -> tuple[Array, Array, Array]:
        if peak == 0 or TINY <= peak <= HUGE:
            return sums(self._taps, source, self._inputs, self._terms, self._dtype, self._backward)
        unit = RESCALING if peak > HUGE else 1 / RESCALING
        rescaled = sums(self._taps, source / unit, self._inputs / unit, self._terms, self._dtype, self._backward)
        values, magnitude, error = rescaled
        return values * unit, magnitude * unit, error * unit

    @cached_property
    def _arithmetic_error(self) -> Array:
        if may_reach_cap(self._taps, self._terms, self._backward, self._arithmetic.roundoff):
            return self._capped(self._error)
        return self._error

    @cached_property
    def tight(self) -> Array:
        """The bound for float32 or wider arithmetic; for integers, rounded to nearest."""
        if self._dtype in INTEGERS:
            return self._of_integers(HALF_STEP)
        return tight_of_floats(self._arithmetic_error, self._size, self._terms, len(self._taps), self._dtype)

    @cached_property
    def loose(self) -> Array:
        """The bound for arithmetic in the storage type; for integers, in fixed point and rounded after each axis."""
        if self._dtype in INTEGERS:
            return self._of_integers(self._loose_roundings())
        if self._dtype in HALVES:
            return self._loose_in_16_bits()
        return self.tight

    def _of_integers(self, roundings: Array | float) -> Array:
        bound = self._arithmetic_error + roundings
        return bound if self._excess is None else where_saturated(bound, self._excess)

    def _loose_roundings(self) -> Array:
        assert self.constant is not None
        passes = passes_where_rounded(self._taps, self._dtype, self.constant)
        if self._quantisation and self._quantisation.gain != 1:
            return rescaled_passes(passes, self._quantisation.gain) + multiplier_error(self.values, self._quantisation)
        return np.asarray(np.maximum(passes, HALF_STEP))

    def _loose_in_16_bits(self) -> Array:
        """Truncating a result needs no term of its own: those of the weights and the sums leave room for it."""
        storage = FLOATS[self._dtype]
        weights = weights_error_in_storage(self._taps, self._inputs, self._backward)
        sums = sum_error_in_storage(self._terms, self._magnitude, self._size)
        error = self._capped(self._error + storage.roundoff * (weights + sums))

        underflow = underflow_error(self._terms, len(self._taps), storage)
        bound = with_output_rounding(error, self._size, underflow, storage)
        bound = with_flushed_inputs(bound, self._taps, self._inputs, self._backward, storage)
        bound = with_flushed_result(bound, self._size, storage)
        return with_truncated_overflow(bound, self._size, storage)

    def _capped(self, error: Array) -> Array:
        return capped(error, self._magnitude, self._taps, self._inputs, self._backward)
