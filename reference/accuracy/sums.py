"""The rounding of a sum of `terms` products. `magnitude` is Σ|w·x|, and `size` is |Σ w·x|."""

import numpy as np

from reference.names import Array

_EXTRAPOLATION_WEIGHTS = 8  # in roundoffs

# Data beyond these is rescaled by a power of two, to keep the reference's own sums in range.
HUGE = 2.0**900
TINY = 2.0**-900
RESCALING = 2.0**100


def sum_error(terms: int | Array, magnitude: Array, roundoff: float) -> Array:
    """The worst case, in any order."""
    error: Array = (terms - 1) * roundoff * magnitude
    return error


def sum_error_in_storage(terms: int | Array, magnitude: Array, size: Array) -> Array:
    """In roundoffs of a 16-bit type, where the worst case would let a long sum be anything."""
    worst_case = (terms - 1) * magnitude
    steady_drift = terms / 2 * size  # of a total that grows
    random_walk = np.sqrt(terms) * magnitude  # of one that cancels
    error: Array = np.minimum(worst_case, steady_drift + random_walk)
    return error


def extrapolation_error(terms: int, extrapolation: float, roundoff: float) -> float:
    """A kernel may put the extrapolated value through weights and a sum, like any input."""
    return (terms + _EXTRAPOLATION_WEIGHTS) * roundoff * abs(extrapolation)
