"""Boxes and samples that are worked out in the data's 16-bit type, in each way that kernels write the formula."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from conformance.cases.inputs import to_type
from conformance.operators.scattered.faults import Computation
from reference.accuracy.roi_align import Box, Pooling, Span
from reference.names import HALVES, Array


def half_boxes(pooling: Pooling) -> tuple[Box, ...]:
    """For `given_boxes`. Each step is rounded to the type, as are the scale and the quotient of adaptive sampling."""
    method, real = pooling.method, partial(to_type, dtype=pooling.dtype)
    corners = real(pooling.rois) * real(method.spatial_scale) - real(method.shift)
    starts, ends = corners[:, [1, 0]], corners[:, [3, 2]]
    extents = np.maximum(ends - starts, real(method.least_extent))
    adaptive = np.ceil((extents / real(np.array(method.size))).astype(np.float64))

    def span(exact: Span, place: tuple[int, int]) -> Span:
        samples = method.sampling_ratio or int(adaptive[place])
        return exact._replace(start=float(starts[place]), extent=float(extents[place]), samples=samples)

    return tuple(
        Box(box.image, tuple(span(exact, (number, axis)) for axis, exact in enumerate(box.spans)))
        for number, box in enumerate(pooling.boxes)
    )


def divided_last(start: float, extent: float, bins: int, samples: int, dtype: str) -> Array:
    """start + i × bin + (j + ½) × bin / samples, as in the kernels of Mask R-CNN."""
    real = partial(to_type, dtype=dtype)
    bin_extent = real(extent) / real(bins)
    bin_starts = real(start) + real(np.arange(bins)) * bin_extent
    within_bin = real(np.arange(samples) + 0.5) * bin_extent / real(samples)
    return np.asarray(bin_starts[:, None] + within_bin, np.float64)


def by_steps(start: float, extent: float, bins: int, samples: int, dtype: str) -> Array:
    """start + (k + ½) × step, for the k-th sample of the whole box."""
    real = partial(to_type, dtype=dtype)
    step = real(extent) / real(bins) / real(samples)
    return np.asarray(real(start) + real(np.arange(bins * samples) + 0.5) * step, np.float64).reshape(bins, samples)


def overflowing_boxes(pooling: Pooling) -> Array:
    """For each box, whether a scaled corner or an extent is too large for the data's type."""
    corners = to_type(pooling.rois, pooling.dtype) * to_type(pooling.method.spatial_scale, pooling.dtype)
    return np.asarray(~np.isfinite(corners[:, 2:] - corners[:, :2]).all(1))


def has_half_boxes(pooling: Pooling) -> bool:
    """Whether the data has 16 bits, and they hold the corners and the extent of every box."""
    return pooling.dtype in HALVES and not overflowing_boxes(pooling).any()


def positions_in_16_bits(computation: Computation[Pooling]) -> Iterator[Computation[Pooling]]:
    """Scales each box, counts its samples and places them in the data's 16-bit type."""
    pooling = computation.meaning
    if not has_half_boxes(pooling):
        return
    boxes = half_boxes(pooling)
    for formula in (divided_last, by_steps):
        yield computation.meaning_with(given_boxes=boxes, positions_of=partial(formula, dtype=pooling.dtype))
