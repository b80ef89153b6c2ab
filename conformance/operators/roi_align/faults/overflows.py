"""The sums of an average that overflow on the way to a result that would fit."""

from collections.abc import Iterator

import numpy as np

from conformance.operators.roi_align.faults.bins import changed_by
from conformance.operators.scattered.faults import Computation
from conformance.operators.scattered.overflows import relative_rows, with_overflows
from conformance.verdicts.overflows import signs_that_overflow
from reference.accuracy.roi_align import Pooling
from reference.accuracy.scattered import weighted_sums
from reference.accuracy.scattered_bound import Allowed
from reference.compute.scattered import from_rows
from reference.names import Array


def _in_bins(pooling: Pooling, x: Array) -> tuple[Array, Array]:
    of_samples = weighted_sums(pooling.taps(), relative_rows(x, pooling.dtype), "float64")
    return signs_that_overflow(*(pooling.by_bin(np.add, part) for part in (of_samples.values, of_samples.magnitude)))


def _in_pixels(pooling: Pooling, dy: Array) -> tuple[Array, Array]:
    per_bin = pooling.samples.per_bin
    shares = np.repeat(relative_rows(dy, pooling.dtype) / per_bin[:, None], per_bin, 0)
    sums = weighted_sums(pooling.taps(), shares, "float64", transposed=True)
    return signs_that_overflow(sums.values, sums.magnitude)


def _not_finite_where_it_may_overflow(pooling: Pooling, x: Array, allowed: Allowed) -> Allowed:
    """Only for telling a kernel's choices at ties, which an infinity would otherwise hide."""
    may_overflow = from_rows(np.logical_or(*_in_bins(pooling, x)), pooling.output_shape)
    return allowed._replace(may_be_nan=may_overflow, may_be_finite=np.ones_like(may_overflow))


def partial_sums_overflow(computation: Computation[Pooling]) -> Iterator[Computation[Pooling]]:
    """Overflows among the terms of one sign: in a bin's sum before it is divided, or in a gradient's."""
    trial = computation.trial
    if computation.meaning.method.pooling != "avg":
        return
    chosen = trial.with_own_choices(changed_by(_not_finite_where_it_may_overflow, computation).meaning)
    signs = _in_pixels(chosen, trial.source) if trial.backward else _in_bins(chosen, trial.source)
    yield with_overflows(computation.meaning_with(given_boxes=chosen.boxes), *signs)
