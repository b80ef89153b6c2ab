"""The bound of a sum at scattered points for any data, wherever within a pixel each point lies."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from conformance.tolerances.overflow import require_no_overflow
from conformance.verdicts.promise import NOISE_VARIANCE, Promise, likely_peak
from reference.accuracy.any_data import Worst, pairs_of_floats, storage_roundoff
from reference.accuracy.scattered import AxisTaps, Points
from reference.accuracy.scattered_bound import LONGEST_WORST_CASE
from reference.accuracy.weights import RHOS, WEIGHT_AND_PRODUCT, Rho
from reference.compute.scattered import Stencil, all_crossed
from reference.names import Array, arithmetic

_PIECE = 2**16  # points at a time
_BENDING = 8  # within a slack of δ, a curve's steepness grows by less than a share of 8δ
_BUSIEST = (16, 256, 4096)  # numbers of elements


class Curve(NamedTuple):
    """The worst of one point's taps along one axis."""

    taps: int  # that may be read
    magnitude: float  # Σ|w|
    steepness: float  # Σ|dw/dc|, with each tap on its steeper side
    rho: Rho
    squares: float = 1  # the mean Σw², over all places within a pixel

    def worst(self, slack: float, dtype: str) -> Worst:
        def rounding(rho: float) -> float:
            return rho * self.taps + WEIGHT_AND_PRODUCT * self.magnitude

        moved = self.steepness * slack * (1 + _BENDING * slack)
        error = moved + arithmetic(dtype).roundoff * rounding(self.rho.evaluation)
        return Worst(self.magnitude, error, storage_roundoff(dtype) * rounding(self.rho.storage), self.taps)


WEIGHTS = {
    "nearest": Curve(taps=1, magnitude=1, steepness=0, rho=Rho(0, 0)),
    "linear": Curve(taps=3, magnitude=1, steepness=3, rho=RHOS["linear"], squares=2 / 3),
    "cubic": Curve(taps=5, magnitude=1.375, steepness=3, rho=RHOS["cubic"], squares=0.85),
}


class Crowd(NamedTuple):
    """How the points of a call fall on the pixels."""

    most_points: int  # that read one pixel
    squares: Array  # Σw² of each pixel that has a weight, the largest first

    def likely_peak(self, channels: int, share: float) -> float:
        """Of the gradient, where each point gets this share of a dy."""
        peaks = [0.0]
        for count in (*_BUSIEST, len(self.squares)):
            if 0 < count <= len(self.squares):
                squares = float(self.squares[count - 1])
                # Σ|w| is never less than the root of Σw².
                peaks.append(likely_peak(NOISE_VARIANCE * squares, count * channels, math.sqrt(squares)))
        return share * max(peaks)


def _first_reads(axis: AxisTaps) -> Array:
    """Padding can give several taps of a point the same pixel."""
    is_first = axis.is_read.copy()
    for tap in range(1, is_first.shape[1]):
        for earlier in range(tap):
            is_first[:, tap] &= ~(axis.is_read[:, earlier] & (axis.pixel[:, earlier] == axis.pixel[:, tap]))
    return is_first


def crowd_of(points: Points) -> Crowd:
    pixels = points.shape[0] * math.prod(points.shape[2:])
    readers, squares = np.zeros(pixels), np.zeros(pixels)
    step = max(_PIECE, pixels // points.taps_per_point)  # each piece makes whole arrays
    for start in range(0, len(points.images), step):
        piece = slice(start, start + step)
        axes = points.taps_of(piece)
        rows = Stencil(points.shape, points.images[piece], [axis.pixel for axis in axes], True).rows.ravel()
        readers += np.bincount(rows, all_crossed([_first_reads(axis) for axis in axes]).ravel(), pixels)
        squares += np.bincount(rows, all_crossed([axis.weight**2 for axis in axes]).ravel(), pixels)
    return Crowd(max(int(readers.max()), 1), np.sort(squares[squares > 0])[::-1])


def promise_from(worst: Worst, dtype: str, peak: float, conditions: Sequence[str], in_runs: bool = False) -> Promise:
    """`in_runs` is as for the bound."""
    require_no_overflow(worst.magnitude, dtype)
    longest_worst_case = math.inf if in_runs else LONGEST_WORST_CASE
    return Promise(*pairs_of_floats(worst, dtype, longest_worst_case), peak, conditions)
