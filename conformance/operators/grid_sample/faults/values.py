"""Faults in how an input is read."""

from collections.abc import Iterator

import numpy as np

from conformance.operators.scattered.faults import Computation
from reference.accuracy.grid_sample import Sampling
from reference.names import FLOATS


def negative_zero_lost(computation: Computation[Sampling]) -> Iterator[Computation[Sampling]]:
    """Adds the pixel that nearest picks to a zero."""
    source = computation.trial.source
    yield computation.on(source + np.zeros_like(source))


def subnormals_flushed(computation: Computation[Sampling]) -> Iterator[Computation[Sampling]]:
    """Reads subnormal inputs as zeros of their sign."""
    source = computation.trial.source
    is_subnormal = np.abs(source.astype(np.float64)) < FLOATS[computation.meaning.dtype].smallest_normal
    yield computation.on(np.where(is_subnormal, source * np.zeros_like(source), source))
