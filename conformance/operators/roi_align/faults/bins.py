"""Faults in how the samples of a bin are pooled. They follow a kernel's choices at ties, and so are in the meaning."""

import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from conformance.operators.scattered.faults import Computation
from reference.accuracy.roi_align import Pooling
from reference.accuracy.scattered import AxisTaps, Points, weighted_sums
from reference.accuracy.scattered_bound import Allowed, allowed_by
from reference.compute.scattered import as_rows, from_rows
from reference.names import Array

Change = Callable[[Pooling, Array, Allowed], Allowed]  # of what is allowed for an x
_TAPS_PER_AXIS = 3  # with the one that a moved sample reaches


@dataclass(frozen=True, eq=False)
class _Changed(Pooling):
    changes: tuple[Change, ...] = ()

    def forward(self, x: Array) -> Allowed:
        allowed = super().forward(x)
        for change in self.changes:
            allowed = change(self, x, allowed)
        return allowed


def changed_by(change: Change, computation: Computation[Pooling]) -> Computation[Pooling]:
    earlier = computation.meaning.changes if isinstance(computation.meaning, _Changed) else ()
    return computation.computed_by(_Changed, changes=(*earlier, change))


def _is_forward_of(pooling: str, computation: Computation[Pooling]) -> bool:
    return computation.meaning.method.pooling == pooling and not computation.trial.backward


def _one_tap(points: Points, down: int, across: int) -> Points:
    def taps_of(piece: slice) -> list[AxisTaps]:
        return [
            AxisTaps._make([*(part[:, [place]] for part in taps[:-1]), taps.rho])
            for taps, place in zip(points.taps_of(piece), (down, across), strict=True)
        ]

    return points._replace(taps_per_point=1, taps_of=taps_of)


def _largest_products(meaning: Pooling, x: Array, allowed: Allowed) -> Allowed:
    """Each is as far off as the worst product in its bin. A sample beyond the image has only products of 0."""
    pixels = as_rows(x)
    products = []
    for down, across in itertools.product(range(_TAPS_PER_AXIS), repeat=2):
        sums = weighted_sums(_one_tap(meaning.taps(), down, across), pixels, meaning.dtype)
        product = allowed_by(sums, meaning.dtype)
        is_taken = (sums.terms > 0) | ~meaning.samples.counts[:, None]
        products.append((np.where(is_taken, product.values, -np.inf), product.tight, product.loose))
    of_samples = np.max(products, 0)
    values, tight, loose = (from_rows(meaning.by_bin(np.maximum, part), meaning.output_shape) for part in of_samples)
    return allowed._replace(values=values, tight=tight, loose=loose)


def largest_weighted_tap(computation: Computation[Pooling]) -> Iterator[Computation[Pooling]]:
    """Takes for max the largest product of a pixel and its weight, in place of the largest sum of four."""
    if _is_forward_of("max", computation):
        yield changed_by(_largest_products, computation)


def _not_below_zero(_meaning: Pooling, _x: Array, allowed: Allowed) -> Allowed:
    return allowed._replace(values=np.maximum(allowed.values, 0))


def max_starts_at_zero(computation: Computation[Pooling]) -> Iterator[Computation[Pooling]]:
    """Gives 0 for a maximum that is negative."""
    if _is_forward_of("max", computation):
        yield changed_by(_not_below_zero, computation)


def without_samples(meaning: Pooling) -> Array:
    """The outputs of the boxes that have none."""
    of_boxes = np.array([not box.has_samples for box in meaning.boxes])
    return np.broadcast_to(of_boxes[:, None, None, None], meaning.output_shape)


def _nan_without_samples(meaning: Pooling, _x: Array, allowed: Allowed) -> Allowed:
    return allowed.with_nan(without_samples(meaning))


def mean_of_no_samples(computation: Computation[Pooling]) -> Iterator[Computation[Pooling]]:
    """Gives NaN for the mean of a bin that adaptive sampling leaves without a sample."""
    if _is_forward_of("avg", computation):
        yield changed_by(_nan_without_samples, computation)


def _spoilt_by_first_pixel(meaning: Pooling, x: Array, allowed: Allowed) -> Allowed:
    reaches_outside = meaning.by_bin(np.logical_or, ~meaning.samples.counts).reshape(-1, 1, *meaning.method.size)
    first_pixels = x[[box.image for box in meaning.boxes], :, :1, :1].astype(np.float64)
    is_spoilt = reaches_outside & ~without_samples(meaning) & ~np.isfinite(first_pixels)
    if meaning.method.pooling == "avg":
        return allowed.with_nan(is_spoilt)
    # As for any other NaN among the samples of a maximum.
    return allowed.with_undefined(is_spoilt)


def outside_reads_first_pixel(computation: Computation[Pooling]) -> Iterator[Computation[Pooling]]:
    """Takes the image's first pixel times zero for a sample beyond the image, which is NaN unless that is finite."""
    if not computation.trial.backward:
        yield changed_by(_spoilt_by_first_pixel, computation)


def _undefined_without_samples(meaning: Pooling, _x: Array, allowed: Allowed) -> Allowed:
    return allowed.with_undefined(without_samples(meaning))


def no_samples_unwritten(computation: Computation[Pooling]) -> Iterator[Computation[Pooling]]:
    """Leaves the outputs of a box without samples unwritten. Those are not checked."""
    yield changed_by(_undefined_without_samples, computation)
