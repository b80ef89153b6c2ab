"""The rounding of the weights: how far each may be off, and what that does to the result.

A weight w may be off by rho + 2|w| roundoffs, where rho stands for what a kernel rounds however small w is.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from reference.accuracy.coordinates import coordinate_slack
from reference.compute.axes import Axis
from reference.compute.taps import Part, Taps
from reference.names import Array
from reference.operators.resize import CURVES, BoxTaps, FilterTaps, Method

# These are in roundoffs of the weight itself.
_WEIGHT_AND_PRODUCT = 2
_NORMALISING_IN_STORAGE = 2
_BOX_IN_STORAGE = 3

_MEASURED_CUBIC_A = 0.75  # the |a| for which the cubic's rho holds; its terms grow with a


class Filter(NamedTuple):
    """A mode's curve, with the rho of a kernel that evaluates it."""

    radius: int
    weight: Callable[[Array, float], Array]
    evaluation_error: float  # in roundoffs of float32 or float64 arithmetic
    storage_error: float  # in roundoffs of a 16-bit type that holds the fraction


FILTERS = {
    # a + (b - a)t rounds a difference and a product, each as large as the input, and t itself.
    "linear": Filter(*CURVES["linear"], evaluation_error=2.5, storage_error=2.5),
    # Written out, the polynomial rounds terms as large as 20a before they cancel.
    "cubic": Filter(*CURVES["cubic"], evaluation_error=64, storage_error=1),
    "lanczos3": Filter(*CURVES["lanczos3"], evaluation_error=8, storage_error=1),
    "lanczos5": Filter(*CURVES["lanczos5"], evaluation_error=8, storage_error=1),
}


class Allowances(NamedTuple):
    """The fields of `Taps` with these names."""

    window: Array
    rounding: Array
    storage_rounding: Array


# ---- Each weight of a filter


def filter_allowances(
    axis: Axis, exact: FilterTaps, weight: Array, whole: Array, slack: Array, roundoff: float
) -> Allowances:
    window = filter_window(axis, exact, whole, slack)
    share = window / np.abs(exact.total)  # of rho, which is divided by the total along with the curve's height
    size = np.abs(weight)
    rounding = roundoff * filter_rounding(axis.method, window, share, size)
    return Allowances(window, rounding, filter_storage_rounding(axis.method, share, size))


def filter_window(axis: Axis, exact: FilterTaps, whole: Array, slack: Array) -> Array:
    """The taps that a kernel may read, if only to weigh them by zero."""
    support = CURVES[axis.method.mode].radius * axis.stretch
    window: Array = np.abs(exact.distance) <= support + slack
    if axis.method.mode == "linear":  # kernels that clamp the coordinate to 0 read input 1
        window |= (whole[:, None] < 0) & (exact.neighbour == 1)
    if exact.kept is not None:
        window &= exact.kept
    return window


def filter_rounding(method: Method, window: Array, share: Array, size: Array) -> Array:
    """The error of each weight, in roundoffs of float32 (or float64)."""
    evaluation = FILTERS[method.mode].evaluation_error * share
    if method.mode == "cubic":
        evaluation *= max(1, abs(method.cubic_a) / _MEASURED_CUBIC_A)
    rounding: Array = evaluation + _WEIGHT_AND_PRODUCT * size
    if _kernels_normalise(method):
        rounding += normalising_error(window, evaluation, size)
    return rounding


def normalising_error(window: Array, evaluation: Array, size: Array) -> Array:
    """Dividing by the sum of the weights passes its error on to each of them."""
    # Each tap in the window brings its own error, and one rounding for the addition.
    error_of_the_sum: Array = (evaluation + window).sum(axis=1, keepdims=True)
    return size * error_of_the_sum


def filter_storage_rounding(method: Method, share: Array, size: Array) -> Array:
    """The error of each weight, in roundoffs of a 16-bit type."""
    rounding: Array = FILTERS[method.mode].storage_error * share + _WEIGHT_AND_PRODUCT * size
    if _kernels_normalise(method):
        rounding += _NORMALISING_IN_STORAGE * size
    return rounding


def _kernels_normalise(method: Method) -> bool:
    """Plain linear and cubic weights sum to 1 as they are."""
    return method.antialias or method.exclude_outside or method.mode.startswith("lanczos")


# ---- Each weight of a box


def box_allowances(axis: Axis, exact: BoxTaps, roundoff: float) -> Allowances:
    rounding = _WEIGHT_AND_PRODUCT * roundoff * exact.weight
    if axis.method.mode == "adaptive":  # its intervals are whole pixels, found without rounding
        window = exact.overlap > 0
    else:
        slack = axis.m * coordinate_slack(axis, (exact.start + axis.n) / axis.m, roundoff)  # in units of 1/m
        window = (exact.overlap >= -slack) & (exact.neighbour >= 0) & (exact.neighbour < axis.n)
        rounding += interval_error(axis, exact, window, slack)
    return Allowances(window, rounding, box_storage_rounding(axis, exact, window))


def interval_error(axis: Axis, exact: BoxTaps, window: Array, slack: Array) -> Array:
    """Each end of an `area` interval moves on its own, and so does the length that divides the sum."""
    n, m = axis.n, axis.m
    at_the_start = exact.neighbour * m <= exact.start + slack
    at_the_end = (exact.neighbour + 1) * m >= exact.start + n - slack
    slacks_in_overlap = np.where(window & (at_the_start | at_the_end), 1, 0)
    slacks_in_length = 2 * exact.weight  # one for each end
    error: Array = (slacks_in_overlap + slacks_in_length) * slack / n
    return error


def box_storage_rounding(axis: Axis, exact: BoxTaps, window: Array) -> Array:
    """The error of each weight, in roundoffs of a 16-bit type. Its rho is the weight of a whole pixel."""
    whole_pixel = min(1, axis.m / axis.n)
    rounding: Array = np.where(window, whole_pixel, 0) + _BOX_IN_STORAGE * exact.weight
    return rounding


# ---- What they do to the result. `magnitude` is Σ|w·x| over the earlier axes.


def weights_error(axis: Taps, magnitude: Array, position: int) -> Array:
    """Σ |δw|·|x|."""
    return axis.apply(Part.ROUNDING, magnitude, position)


def gradient_weights_error(axis: Taps, magnitude: Array, position: int) -> Array:
    """Σ (|δw| + |Δw|)·|dy|. It includes the coordinates' share Δw, as each dy has a coordinate of its own."""
    return axis.apply(Part.ROUNDING_AND_SHIFT, magnitude, position, transpose=True)


def carried_error(axis: Taps, error: Array, position: int, backward: bool) -> Array:
    """The error of the earlier axes, through the largest weights that this one may have."""
    return axis.apply(Part.WIDEST, error, position, backward)


def weights_error_in_storage(taps: Sequence[Taps], inputs: Array, backward: bool) -> Array:
    """Σ |δw|·|x| over all axes, in roundoffs of a 16-bit type that holds weights, products and each axis's result."""
    magnitude = inputs
    error = np.zeros(inputs.shape)
    for position, axis in enumerate(taps, 2):
        error = axis.apply(Part.MAGNITUDE, error, position, backward)
        error += axis.apply(Part.STORAGE_ROUNDING, magnitude, position, backward)
        magnitude = axis.apply(Part.MAGNITUDE, magnitude, position, backward)
    return error
