"""Sums that overflow on the way to a result that would fit."""

import numpy as np

from conformance.operators.scattered.faults import Computation
from conformance.operators.scattered.oracle import ItsMeaning
from reference.compute.scattered import as_rows, from_rows
from reference.names import FLOATS, Array


def relative_rows(source: Array, dtype: str) -> Array:
    """The source as a share of its type's largest value, so that the reference's own sums do not overflow."""
    return np.asarray(as_rows(source).astype(np.float64) / FLOATS[dtype].largest)


def with_overflows(computation: Computation[ItsMeaning], rises: Array, falls: Array) -> Computation[ItsMeaning]:
    """Each of these rows may hold the infinity of its sign, and a NaN where both can meet."""
    seen = as_rows(computation.trial.seen)
    overflowed = (rises & (seen == np.inf)) | (falls & (seen == -np.inf)) | (rises & falls & np.isnan(seen))
    elements = from_rows(overflowed, shape=computation.trial.seen.shape)
    return computation.then(lambda allowed: allowed.with_undefined(elements))
