"""Models of the faults of the image libraries and the mobile runtimes."""

from collections.abc import Iterator

import numpy as np

from conformance.operators.grid_sample.faults import pixels
from conformance.operators.grid_sample.faults.float16_scaling import scaled_in_float16
from conformance.operators.grid_sample.faults.narrow_sums import narrow_sums_by_tap
from conformance.operators.grid_sample.faults.one_reflection import reflected_once
from conformance.operators.scattered.empty_inputs import zeros_from_no_pixels
from conformance.operators.scattered.faults import Computation, Model, ModelOfIllegalCall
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


MODELS: dict[str, Model[Sampling]] = {
    "scaled-in-float16": scaled_in_float16,
    "reflected-once": reflected_once,
    "positions-limited": pixels.positions_limited,
    "positions-in-32nds": pixels.positions_in_32nds,
    "index-overflows-int32": pixels.index_overflows_int32,
    "index-overflows-int64": pixels.index_overflows_int64,
    "next-index-wraps": pixels.next_index_wraps,
    "fraction-overflows-int32": pixels.fraction_overflows_int32,
    "halves-round-up": pixels.halves_round_up,
    "halves-round-away-from-zero": pixels.halves_round_away_from_zero,
    "negative-zero-lost": negative_zero_lost,
    "subnormals-flushed": subnormals_flushed,
    "narrow-sums-by-tap": narrow_sums_by_tap,
}
OF_ILLEGAL_CALLS: dict[str, ModelOfIllegalCall] = {"zeros-from-no-pixels": zeros_from_no_pixels}
