"""Faults that take some outputs from outside their axis. Only the other outputs can be verified."""

from collections.abc import Iterator
from dataclasses import replace
from functools import reduce

import numpy as np

from conformance.operators.resize.faults.computation import Computation
from conformance.operators.resize.faults.kernel_steps import coordinates_in
from reference.names import Array


def _all_but(computation: Computation, strays_by_axis: list[Array]) -> Iterator[Computation]:
    if any(strays.any() for strays in strays_by_axis):
        yield replace(computation, checked=reduce(np.logical_or.outer, strays_by_axis))


def nearest_past_the_end(computation: Computation) -> Iterator[Computation]:
    if computation.has_mode("nearest"):
        past = [coordinates_in(sampling.axis, np.float32) >= sampling.n for sampling in computation.samplings]
        yield from _all_but(computation, past)


def window_overflows_int32(computation: Computation) -> Iterator[Computation]:
    """The window of output i ends at (i + 1) × n / m, and the product is an int32."""
    if computation.has_mode("adaptive"):
        products = [np.arange(1, sampling.m + 1) * sampling.n for sampling in computation.samplings]
        yield from _all_but(computation, [product > np.iinfo(np.int32).max for product in products])
