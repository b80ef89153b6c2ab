"""For a model of a fault that goes through a kernel's own steps, and so needs no bound."""

import numpy as np

from reference.accuracy.scattered_bound import Allowed
from reference.names import Array


def added_in_turn(terms: Array, rows: Array, count: int) -> Array:
    """Each term goes to its row among `count`, and every sum on the way is rounded to the terms' type."""
    sums = np.zeros((count, terms.shape[1]), terms.dtype)
    np.add.at(sums, rows, terms)
    return sums


def simulated(values: Array, allowance: float = 0.0, undefined: Array | None = None) -> Allowed:
    """The output must be these values, NaNs and infinities too."""
    bound = np.full(values.shape, allowance)
    mask = None if undefined is None else np.broadcast_to(undefined, values.shape)
    return Allowed(values.astype(np.float64), bound, bound, undefined=mask)
