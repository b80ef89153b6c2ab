"""Which sums can overflow on the way to their result. All values are shares of their type's largest one."""

import numpy as np

from reference.names import Array

_MARGIN = 1 + 2.0**-7  # for the rounding of a sum that lies right at the limit


def overflows(relative: Array) -> Array:
    return np.asarray(relative * _MARGIN > 1)


def signs_that_overflow(total: Array, magnitude: Array) -> tuple[Array, Array]:
    """Where the positive terms exceed the type, and where the negative ones do. It takes Σw·x and Σ|w·x|."""
    positive_part, negative_part = (magnitude + total) / 2, (magnitude - total) / 2
    return overflows(positive_part), overflows(negative_part)


def either_sign_overflows(total: Array, magnitude: Array) -> Array:
    return np.asarray(np.logical_or(*signs_that_overflow(total, magnitude)))
