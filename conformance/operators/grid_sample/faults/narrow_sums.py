"""The gradient that automatic differentiation gives a sum of gathers, on 16-bit data."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from conformance.cases.inputs import to_type
from conformance.operators.scattered.faults import Computation
from conformance.operators.scattered.simulations import added_in_turn
from reference.accuracy.grid_sample import Sampling
from reference.accuracy.scattered_bound import Allowed
from reference.compute.scattered import as_rows, from_rows
from reference.names import FLOATS, HALVES, Array
from reference.operators.grid_sample import padded, position_of


@dataclass(frozen=True, eq=False)
class _ScatteredByTap(Sampling):
    last_axis_first: bool = False  # the order in which the points are added

    def _pixels_and_weights(self, axis: int) -> list[tuple[Array, Array]]:
        n = self.extents[axis]
        if self.method.mode == "nearest":
            pixel = self.nearest[:, axis]
            return [(np.maximum(pixel, 0), np.float32(1) * (pixel >= 0))]
        position = position_of(self.points[:, axis].astype(np.float32), n, self.method.coordinates)
        first = np.floor(position)
        taps = []
        for step, weight in enumerate((1 - (position - first), position - first)):
            index, counts = padded(first.astype(np.float64) + step, n, self.method)
            taps.append((index, weight * counts))
        return taps

    def backward(self, dy: Array) -> Allowed:
        numbers = np.arange(len(self.points)).reshape(self.grid.shape[:-1])
        order = (numbers.T if self.last_axis_first else numbers).ravel()
        rows, of_each_tap = as_rows(dy).astype(np.float32), []
        for taps in itertools.product(*map(self._pixels_and_weights, range(len(self.extents)))):
            pixels, weights = zip(*taps, strict=True)
            places = np.ravel_multi_index((self.images, *pixels), (self.shape[0], *self.extents))
            terms = to_type(np.prod(weights, 0)[:, None] * rows, self.dtype)
            sums = added_in_turn(terms[order], places[order], self.shape[0] * math.prod(self.extents))
            of_each_tap.append(sums.astype(np.float64))
        # These are added in the type too, in an order that is not known.
        bound = (len(of_each_tap) - 1) * FLOATS[self.dtype].roundoff * np.abs(of_each_tap).sum(0)
        return Allowed(np.sum(of_each_tap, 0), bound, bound).each(lambda part: from_rows(part, self.shape))


def narrow_sums_by_tap(computation: Computation[Sampling]) -> Iterator[Computation[Sampling]]:
    """Sums the gradient of x in its 16-bit type, point by point for each tap in turn."""
    sampling = computation.meaning
    is_gradient_of_x = computation.trial.backward and sampling.x is None
    if is_gradient_of_x and sampling.dtype in HALVES and sampling.method.mode != "cubic" and not sampling.lost.any():
        for last_axis_first in (False, True):
            yield computation.computed_by(_ScatteredByTap, last_axis_first=last_axis_first)
