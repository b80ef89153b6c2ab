"""The taps of an axis: the weights that `operators.resize` specifies, with the allowances of `accuracy`."""

from dataclasses import replace
from fractions import Fraction

import numpy as np

from reference.accuracy.coordinates import coordinate_slack, weights_at_moved_coordinates
from reference.accuracy.weights import blur_allowances, box_allowances, filter_allowances
from reference.compute.axes import Axis
from reference.compute.caches import cached_per_axis
from reference.compute.taps import Taps
from reference.names import Array
from reference.operators.curves import SPLINE_TAIL, SPLINES
from reference.operators.resize import (
    BOX_MODES,
    CROP,
    EDGES,
    UNMOVED,
    Edge,
    Widening,
    blur_taps,
    box_taps,
    clamp,
    filter_taps,
    inside_the_input,
    nearest_inputs,
)


@cached_per_axis
def taps_of(axis: Axis, roundoff: float) -> Taps:
    """The exact taps of an axis. `roundoff` affects only their allowances."""
    method = axis.method
    if method.mode in BOX_MODES:
        return _averaging(axis, roundoff)

    whole, remainder = axis.positions()
    if method.mode == "nearest":
        taps = _copying(axis.n, nearest_inputs(method.rounding, axis.n, whole, remainder, axis.unit))
    else:
        fraction = (remainder / axis.unit).astype(np.float64)
        taps = filtering(axis, whole, fraction, roundoff)

    if method.coordinates == CROP:
        return replace(taps, inside=inside_the_input(axis.n, whole, remainder)[:, None])
    return taps


def picking(n: int, index: Array) -> Taps:
    """Taps that copy one input to each output. An index beyond an edge reads the pixel at that edge."""
    return _copying(n, clamp(index.astype(np.int64), n))


def _copying(n: int, index: Array) -> Taps:
    column = index[:, None]
    everywhere = np.ones(column.shape, bool)
    zeros = np.zeros(column.shape)
    return Taps(
        n,
        index=column,
        weight=zeros + 1,
        window=everywhere,
        ahead=zeros,
        behind=zeros,
        rounding=zeros,
        storage_rounding=zeros,
        inside=everywhere,
    )


def filtering(
    axis: Axis, whole: Array, fraction: Array, roundoff: float, edge: Edge | None = None, widening: Widening = UNMOVED
) -> Taps:
    """The taps of a filter centred on each `whole + fraction`. `edge` takes the place of the method's own rule."""
    edge = edge or EDGES[axis.method.edges]
    exact = filter_taps(axis.method, axis.n, axis.stretch, whole, fraction, widening)
    index, factor = edge(exact.neighbour, axis.n)
    weight = exact.weight * factor

    slack = coordinate_slack(axis, whole + fraction, roundoff)[:, None]
    weight_ahead, weight_behind = weights_at_moved_coordinates(axis, exact, slack)
    allowances = filter_allowances(axis, exact, weight, whole, slack, roundoff)
    taps = Taps(
        axis.n,
        index=index,
        weight=weight,
        window=allowances.window,
        ahead=weight_ahead * factor - weight,
        behind=weight_behind * factor - weight,
        rounding=allowances.rounding,
        storage_rounding=allowances.storage_rounding,
        inside=np.ones((axis.m, 1), bool),
        tail=SPLINE_TAIL if axis.method.mode in SPLINES else 0.0,
    )
    return _after_a_blur(taps, axis, edge, roundoff) if axis.deviation else taps


def _after_a_blur(taps: Taps, axis: Axis, edge: Edge, roundoff: float) -> Taps:
    """Each tap reads a blurred pixel, and so stands for one tap on each of that pixel's neighbours."""
    offsets, blur = blur_taps(Fraction(axis.deviation))
    of_the_blur = blur_allowances(blur, roundoff)
    index, factor = edge(taps.index[:, :, None] + offsets, axis.n)

    def spread(of_a_tap: Array, of_a_neighbour: Array) -> Array:
        product: Array = of_a_tap[:, :, None] * of_a_neighbour * factor
        return product.reshape(axis.m, -1)

    size = np.abs(taps.weight)
    return replace(
        taps,
        index=index.reshape(axis.m, -1),
        weight=spread(taps.weight, blur),
        window=spread(taps.window, of_the_blur.window) > 0,
        ahead=spread(taps.ahead, blur),
        behind=spread(taps.behind, blur),
        rounding=spread(taps.rounding, blur) + spread(size, of_the_blur.rounding),
        storage_rounding=spread(taps.storage_rounding, blur) + spread(size, of_the_blur.storage_rounding),
        blurred=True,
    )


def _averaging(axis: Axis, roundoff: float) -> Taps:
    exact = box_taps(axis.method.mode, axis.n, axis.m)
    allowances = box_allowances(axis, exact, roundoff)
    zeros = np.zeros(exact.weight.shape)  # the slack of an interval's ends is part of `rounding`
    return Taps(
        axis.n,
        index=clamp(exact.neighbour, axis.n),
        weight=exact.weight,
        window=allowances.window,
        ahead=zeros,
        behind=zeros,
        rounding=allowances.rounding,
        storage_rounding=allowances.storage_rounding,
        inside=np.ones((axis.m, 1), bool),
    )
