"""The exact result of a weighted resize and, per element, how far honest rounding can lie from it."""

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from reference.integers import HALF_STEP, constant_planes, rounded_passes
from reference.names import FLOATS, HALVES, INTEGERS, Array, arithmetic
from reference.sampling import merged_at_edges, non_finite, outside, through
from reference.taps import Taps

CAP = 1 / 8


class Expected:
    """`values` with the bounds `tight` and `loose`. `source` is x, or dy for a gradient."""

    def __init__(
        self, taps: Sequence[Taps], source: Array, dtype: str, backward: bool, extrapolation: float = 0.0
    ) -> None:
        self._taps, self._dtype, self._backward = taps, dtype, backward
        self._terms = math.prod(axis.terms[backward] for axis in taps)
        source = np.ascontiguousarray(source, dtype=np.float64)
        self._inputs = np.abs(source)
        peak = float(self._inputs.max())
        # The planes of an integer image that must come back exactly.
        self.constant = constant_planes(source) if dtype in INTEGERS else None

        # Where a window holds a NaN or an infinity, even under a weight of zero.
        self.tainted: Array | None = None
        # The infinities that come out where the weights of an edge pixel are added before they are applied.
        self.merged_infinities: Array | None = None
        special = None
        if not math.isfinite(peak):
            finite = np.isfinite(source)
            self.tainted = through(taps, "window", (~finite).astype(np.float64), backward) > 0
            special = non_finite(taps, source, backward)
            self.merged_infinities = non_finite(list(map(merged_at_edges, taps)), source, backward)
            source = np.where(finite, source, 0)
            self._inputs = np.abs(source)
            peak = float(self._inputs.max())

        if peak > 2.0**900 or 0 < peak < 2.0**-900:  # keep the reference's own sums in range
            unit = 2.0**100 if peak > 1 else 2.0**-100
            self.values, self._magnitude, self._error = (
                part * unit for part in self._sums(source / unit, self._inputs / unit)
            )
        else:
            self.values, self._magnitude, self._error = self._sums(source, self._inputs)

        if not backward and (beyond := outside(taps)) is not None:
            self.values[:, :, beyond] = extrapolation
            self._magnitude[:, :, beyond] = abs(extrapolation)
            self._error[:, :, beyond] = (self._terms + 8) * arithmetic(dtype).roundoff * abs(extrapolation)
        if dtype in INTEGERS:
            np.clip(self.values, *INTEGERS[dtype], out=self.values)
        self._size = np.abs(self.values)
        if special is not None:
            self.values += special

    def _sums(self, values: Array, magnitude: Array) -> tuple[Array, Array, Array]:
        """The values, Σ|w·x|, and the error of float32 (or float64) arithmetic, one axis at a time."""
        backward, precision = self._backward, arithmetic(self._dtype)
        error = None
        for position, axis in enumerate(self._taps, 2):
            if backward:
                # weights and coordinates: Σ (|δw| + |Δw|)·|dy|, as each dy has a coordinate of its own
                added = axis.apply("rounding and shift", magnitude, position, True)
            else:
                # coordinate: |y(c ± slack) − y(c)|
                added = np.abs(axis.apply("ahead", values, position))
                np.maximum(added, np.abs(axis.apply("behind", values, position)), out=added)
                # weights: Σ |δw|·|x|
                added += axis.apply("rounding", magnitude, position)
            if error is not None:
                added += axis.apply("widest", error, position, backward)
            error = added
            values = axis.apply("weight", values, position, backward)
            magnitude = axis.apply("magnitude", magnitude, position, backward)
        assert error is not None
        # sums, in any order: (terms − 1)·u·Σ|w·x|
        error += (self._terms - 1) * precision.roundoff * magnitude
        if self._dtype == "float64":  # the reference rounds as much as the kernel does
            error *= 1.5
        return values, magnitude, error

    @cached_property
    def tight(self) -> Array:
        """The bound for float32 or wider arithmetic; for integers, rounded to nearest."""
        precision = arithmetic(self._dtype)
        share = sum(axis.uncertainty[self._backward] for axis in self._taps) + self._terms * precision.roundoff
        error = self._capped(self._error) if share > CAP / 4 else self._error
        if self._dtype in INTEGERS:
            return error + HALF_STEP
        return self._stored(error, (self._terms + len(self._taps)) * precision.smallest)

    @cached_property
    def loose(self) -> Array:
        """The bound for arithmetic in the storage type; for integers, in fixed point and rounded after each axis."""
        if self._dtype in INTEGERS:
            return self.tight + self._further_roundings()
        if self._dtype in HALVES:
            # The terms of 16-bit arithmetic leave room to truncate a result. One that overflows is then the largest.
            overflow = self._size - FLOATS[self._dtype].largest
            return np.maximum(self._flushed(self._in_storage()), overflow)
        return self.tight

    def _further_roundings(self) -> Array:
        assert self.constant is not None
        further = np.maximum(rounded_passes(self._taps) - HALF_STEP, 0)
        if (beyond := outside(self._taps)) is not None:
            further[beyond] = 0
        return np.where(self.constant, 0, further)

    def _in_storage(self) -> Array:
        storage, terms = FLOATS[self._dtype], self._terms
        # weights, products and the result of each axis: Σ |δw|·|x|
        magnitude, weights = self._inputs, np.zeros(self._inputs.shape)
        for position, axis in enumerate(self._taps, 2):
            weights = axis.apply("magnitude", weights, position, self._backward)
            weights += axis.apply("storage rounding", magnitude, position, self._backward)
            magnitude = axis.apply("magnitude", magnitude, position, self._backward)
        # sums: a total that grows drifts by terms/2 roundings; one that cancels, by √terms
        sums = np.minimum((terms - 1) * self._magnitude, terms / 2 * self._size + math.sqrt(terms) * self._magnitude)
        error = self._capped(self._error + storage.roundoff * (weights + sums))
        return self._stored(error, (terms + len(self._taps)) * storage.smallest)

    def _flushed(self, bound: Array) -> Array:
        """Allows subnormal inputs to be read as zero, and a subnormal result to be written as zero."""
        normal = FLOATS[self._dtype].smallest_normal
        subnormals = np.where(self._inputs < normal, self._inputs, 0)
        if subnormals.any():
            bound = bound + through(self._taps, "magnitude", subnormals, self._backward)
        return np.where(self._size - bound < normal, np.maximum(bound, self._size), bound)

    def _stored(self, error: Array, underflow: float) -> Array:
        """Adds one rounding to the output type: u·|y|, and half the smallest subnormal."""
        storage = FLOATS[self._dtype]
        bound = self._size + error
        bound *= storage.roundoff
        bound += error
        bound += underflow + storage.smallest / 2
        return bound

    def _capped(self, error: Array) -> Array:
        """At most an eighth of Σ|w·x|, or of the largest input among the taps if that is more."""
        if (error <= CAP * self._magnitude).all():
            return error
        largest = self._inputs
        for position, axis in enumerate(self._taps, 2):
            largest = _largest_in_window(axis, largest, position, self._backward)
        return np.minimum(error, CAP * np.maximum(self._magnitude, largest))


def _largest_in_window(axis: Taps, array: Array, position: int, transpose: bool) -> Array:
    outputs, columns = np.nonzero(axis.window)
    inputs = axis.index[outputs, columns]
    targets, sources, extent = (inputs, outputs, axis.n) if transpose else (outputs, inputs, len(axis.index))
    order = np.argsort(targets, kind="stable")
    reached, starts = np.unique(targets[order], return_index=True)
    lines = np.moveaxis(array, position, 0)
    result = np.zeros((extent, *lines.shape[1:]))
    if len(reached):
        result[reached] = np.maximum.reduceat(lines[sources[order]], starts)
    return np.moveaxis(result, 0, position)
