"""The sums of an average that overflow on the way to a result that would fit."""

from collections.abc import Iterator

import numpy as np

from conformance.operators.scattered.faults import Computation
from conformance.operators.scattered.overflows import relative_rows, signs_that_overflow, with_overflows
from reference.accuracy.roi_align import Pooling
from reference.accuracy.scattered import weighted_sums


def partial_sums_overflow(computation: Computation[Pooling]) -> Iterator[Computation[Pooling]]:
    """Overflows among the terms of one sign: in a bin's sum before it is divided, or in a gradient's."""
    if computation.meaning.method.pooling != "avg":
        return
    pooling = computation.trial.with_own_choices(computation.meaning)
    relative, per_bin = relative_rows(computation), pooling.samples.per_bin
    if computation.trial.backward:
        shares = np.repeat(relative / per_bin[:, None], per_bin, 0)
        sums = weighted_sums(pooling.taps(), shares, "float64", transposed=True)
    else:
        of_samples = weighted_sums(pooling.taps(), relative, "float64")
        sums = of_samples.each(lambda part: pooling.by_bin(np.add, part))
    yield with_overflows(computation, *signs_that_overflow(sums.values, sums.magnitude))
