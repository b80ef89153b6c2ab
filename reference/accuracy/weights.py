"""The rounding of the weights: how far each may be off, and what that does to the result.

A weight w may be off by rho + 2|w| roundoffs, where rho stands for what a kernel rounds however small w is.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from reference.accuracy.coordinates import coordinate_slack
from reference.compute.axes import Axis
from reference.compute.taps import Applicable, Part, Taps
from reference.names import Array
from reference.operators.curves import CURVES, SPLINES
from reference.operators.resize import BoxTaps, FilterTaps, Method

# These are in roundoffs of the weight itself.
WEIGHT_AND_PRODUCT = 2
_NORMALISING_IN_STORAGE = 2
_BOX_IN_STORAGE = 3

_MEASURED_CUBIC_A = 0.75  # the |a| for which the cubic's rho holds; its terms grow with a


class Rho(NamedTuple):
    """That of a kernel which evaluates a mode's curve."""

    evaluation: float  # in roundoffs of float32 or float64 arithmetic
    storage: float  # in roundoffs of a 16-bit type that holds the fraction


_OF_A_SINE = Rho(evaluation=8, storage=1)
RHOS = {
    # a + (b - a)t rounds a difference and a product, each as large as the input, and t itself.
    "linear": Rho(evaluation=2.5, storage=2.5),
    # Written out, the polynomial rounds terms as large as 20a before they cancel.
    "cubic": Rho(evaluation=64, storage=1),
    **dict.fromkeys(("lanczos3", "lanczos4", "lanczos5", "hamming", "gaussian"), _OF_A_SINE),
    "box": Rho(evaluation=0, storage=0),  # its height is 1
    # Written out, the polynomials of these round terms as large as 8, 4.2 and 4.9, where those of cubic reach 15.
    **dict.fromkeys(("mitchell", "mks2013", "mks2021"), Rho(evaluation=32, storage=1)),
    # The factors of the B-splines reach 7.5 times the input, and each of up to six B-splines is rounded a few times.
    **dict.fromkeys(SPLINES, Rho(evaluation=32, storage=2)),
}
# A spline's errors fade with the distance as its weights do: by at least this factor a pixel, beyond its B-splines.
_SPLINE_FADING = 0.44
_WIDEST_B_SPLINE = 3  # its radius

_BLUR_RHO = 8  # in roundoffs of the blur's largest weight
_BLUR_IN_STORAGE = 5  # its weight and product, their normalising, and the blurred pixel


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
    if axis.method.mode in SPLINES:
        share *= _SPLINE_FADING ** np.maximum(np.abs(exact.distance) / axis.stretch - _WIDEST_B_SPLINE, 0)
    size = np.abs(weight)
    rounding = roundoff * filter_rounding(axis.method, window, share, size)
    return Allowances(window, rounding, filter_storage_rounding(axis.method, share, size))


def filter_window(axis: Axis, exact: FilterTaps, whole: Array, slack: Array) -> Array:
    """The taps that a kernel may read, if only to weigh them by zero."""
    curve = CURVES[axis.method.mode]
    if curve.is_cut and exact.kept is not None:  # an input at the cut is a tie
        return exact.kept
    support = curve.radius * axis.stretch
    window: Array = np.abs(exact.distance) <= support + slack
    if axis.method.mode == "linear":  # kernels that clamp the coordinate to 0 read input 1
        window |= (whole[:, None] < 0) & (exact.neighbour == 1)
    if exact.kept is not None:
        window &= exact.kept
    return window


def filter_rounding(method: Method, window: Array, share: Array, size: Array) -> Array:
    """The error of each weight, in roundoffs of float32 (or float64)."""
    evaluation = RHOS[method.mode].evaluation * share
    if method.mode == "cubic":
        evaluation *= max(1, abs(method.cubic_a) / _MEASURED_CUBIC_A)
    rounding: Array = evaluation + WEIGHT_AND_PRODUCT * size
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
    rounding: Array = RHOS[method.mode].storage * share + WEIGHT_AND_PRODUCT * size
    if _kernels_normalise(method):
        rounding += _NORMALISING_IN_STORAGE * size
    return rounding


def _kernels_normalise(method: Method) -> bool:
    """Plain linear and cubic weights sum to 1 as they are."""
    return method.antialias or method.exclude_outside or method.mode not in ("linear", "cubic")


# ---- Each weight of a blur


def blur_allowances(weight: Array, roundoff: float) -> Allowances:
    window = np.ones((1, len(weight)), bool)
    evaluation = np.full(window.shape, _BLUR_RHO * weight.max())
    rounding = evaluation + WEIGHT_AND_PRODUCT * weight + normalising_error(window, evaluation, weight)
    return Allowances(window, roundoff * rounding, _BLUR_IN_STORAGE * weight)


# ---- Each weight of a box


def box_allowances(axis: Axis, exact: BoxTaps, roundoff: float) -> Allowances:
    rounding = WEIGHT_AND_PRODUCT * roundoff * exact.weight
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


def weights_error(axis: Applicable, magnitude: Array, position: int) -> Array:
    """Σ |δw|·|x|."""
    return axis.apply(Part.ROUNDING, magnitude, position)


def gradient_weights_error(axis: Applicable, magnitude: Array, position: int) -> Array:
    """Σ (|δw| + |Δw|)·|dy|. It includes the coordinates' share Δw, as each dy has a coordinate of its own."""
    return axis.apply(Part.ROUNDING_AND_SHIFT, magnitude, position, transpose=True)


def tail_error(axis: Taps, magnitude: Array, position: int) -> Array:
    """What a spline's weights beyond its radius can add. In a gradient, each input has that many more outputs."""
    largest: Array = magnitude.max(axis=position, keepdims=True)
    return largest * axis.tail * max(len(axis.index) / axis.n, 1)


def carried_error(axis: Applicable, error: Array, position: int, backward: bool) -> Array:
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
