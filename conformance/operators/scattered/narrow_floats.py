"""Faults of a 16-bit float that has no infinity and no NaN: float16's bits, with its last exponent for numbers."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from conformance.operators.scattered.faults import Computation
from conformance.operators.scattered.oracle import ItsMeaning
from conformance.verdicts.sixteen_bits import LARGEST, as_numbers, through_16_bits, to_16_bits
from reference.accuracy.scattered_bound import Allowed
from reference.names import Array


def _saturated(allowed: Allowed) -> Allowed:
    """Such arithmetic is at best loose, so the fault is the same under `--strict`."""
    return allowed._replace(values=np.clip(allowed.values, -LARGEST, LARGEST), tight=allowed.loose)


def _on_numbers(computation: Computation[ItsMeaning], source: Array, seen: Array) -> Computation[ItsMeaning]:
    trial = replace(computation.trial, source=source, seen=seen)
    return replace(computation, trial=trial).meaning_with(dtype="float16").then(_saturated)


def float32_in_16_bits(computation: Computation[ItsMeaning]) -> Iterator[Computation[ItsMeaning]]:
    """Computes float32 pixels in a 16-bit format."""
    trial = computation.trial
    if trial.case.dtype == "float32" and not trial.backward and np.array_equal(trial.seen, through_16_bits(trial.seen)):
        yield _on_numbers(computation, to_16_bits(trial.source), to_16_bits(trial.seen))


def special_values_as_numbers(computation: Computation[ItsMeaning]) -> Iterator[Computation[ItsMeaning]]:
    """Weighs a NaN or an infinity as the number that its bits would be, and writes a result the same way."""
    trial = computation.trial
    if trial.case.dtype == "float16" and not trial.backward:
        yield _on_numbers(computation, as_numbers(trial.source), as_numbers(trial.seen))
