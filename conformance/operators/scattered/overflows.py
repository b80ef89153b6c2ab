"""Sums that overflow on the way to a result that would fit."""

import numpy as np

from conformance.operators.scattered.faults import Computation
from conformance.operators.scattered.oracle import ItsMeaning
from reference.compute.scattered import as_rows, from_rows
from reference.names import FLOATS, Array

_MARGIN = 1 + 2.0**-7  # for the rounding of a sum that lies right at the limit


def relative_rows(source: Array, dtype: str) -> Array:
    """The source as a share of its type's largest value, so that the reference's own sums do not overflow."""
    return np.asarray(as_rows(source).astype(np.float64) / FLOATS[dtype].largest)


def signs_that_overflow(total: Array, magnitude: Array) -> tuple[Array, Array]:
    """Where the positive terms exceed the type, and where the negative ones do. It takes Σw·x and Σ|w·x|."""
    positive_part, negative_part = (magnitude + total) / 2, (magnitude - total) / 2
    return positive_part * _MARGIN > 1, negative_part * _MARGIN > 1


def with_overflows(computation: Computation[ItsMeaning], rises: Array, falls: Array) -> Computation[ItsMeaning]:
    """Each of these rows may hold the infinity of its sign, and a NaN where both can meet."""
    seen = as_rows(computation.trial.seen)
    overflowed = (rises & (seen == np.inf)) | (falls & (seen == -np.inf)) | (rises & falls & np.isnan(seen))
    elements = from_rows(overflowed, shape=computation.trial.seen.shape)
    return computation.then(lambda allowed: allowed.with_undefined(elements))
