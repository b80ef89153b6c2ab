"""Faults of libraries that resize in steps: they blur, fit a spline, and then sample."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from conformance.operators.resize.faults.computation import Computation
from conformance.operators.resize.faults.sampling import Sampling
from reference.accuracy.ties import tie_options
from reference.compute.axes import Axis, resolve_axis
from reference.compute.building import filtering, taps_of
from reference.compute.sampling import through
from reference.compute.taps import Part, Taps
from reference.names import FLOATS, INTEGERS, Array
from reference.operators.curves import SPLINES, b_spline
from reference.operators.resize import EDGES, Method

_FLOAT64_ROUNDOFF = FLOATS["float64"].roundoff
_PADDING = 12  # pixels
_NEAR_WHOLE = 1e-9  # a sum in float64 may fall on either side of such an integer


def unchanged_axes_not_filtered(computation: Computation) -> Iterator[Computation]:
    """Even by a filter that would sharpen or soften them."""

    def copied(sampling: Sampling) -> Sampling:
        is_unchanged = sampling.n == sampling.m and sampling.scale in (None, 1)
        return sampling.with_method(mode="linear") if is_unchanged else sampling

    if not computation.has_mode("nearest"):
        yield computation.with_samplings(copied)


def _with_last_output_outside(axis: Axis, roundoff: float) -> Sequence[Taps]:
    options = tie_options(axis, roundoff)
    if axis.m == 1 or (axis.n - 1) / (axis.m - 1) * (axis.m - 1) <= axis.n - 1:
        return options
    inside = np.arange(axis.m)[:, None] < axis.m - 1
    return [replace(taps, inside=inside) for taps in options]


def last_output_outside(computation: Computation) -> Iterator[Computation]:
    """Where its aligned coordinate rounds to just past the last input in float64, an output is zero."""
    if computation.case.coordinates == "align_corners":
        yield replace(computation, taps_for=_with_last_output_outside)


# ---- The blur as a step of its own


def _blur_alone(sampling: Sampling) -> Taps:
    copying = resolve_axis(Method("linear", edges=sampling.method.edges), sampling.n, sampling.n)
    return taps_of(copying._replace(deviation=sampling.axis.deviation), _FLOAT64_ROUNDOFF)


def _without_blur(computation: Computation) -> Computation:
    return computation.with_samplings(lambda sampling: sampling.with_method(blur=False))


def _blurred_first(computation: Computation) -> Computation:
    blurs = [_blur_alone(sampling) for sampling in computation.samplings]
    blurred = through(blurs, Part.WEIGHT, computation.source.astype(np.float64))
    return replace(_without_blur(computation), source=blurred)


def _picks_between(computation: Computation, taps: Sequence[Taps], low: Array, high: Array) -> bool:
    seen = computation.seen
    return computation.all_right((through(taps, Part.WEIGHT, low) <= seen) & (seen <= through(taps, Part.WEIGHT, high)))


def blur_truncated(computation: Computation) -> Iterator[Computation]:
    """The blur of each axis is stored in the integer type by a plain cast, and then a pixel is picked."""
    case = computation.case
    if not (case.blur and case.mode == "box" and case.dtype in INTEGERS):
        return
    low = high = computation.source.astype(np.float64)
    for position, sampling in enumerate(computation.samplings, 2):
        if sampling.axis.deviation:
            blur = _blur_alone(sampling)
            low = np.trunc(blur.apply(Part.WEIGHT, low, position) - _NEAR_WHOLE)
            high = np.trunc(blur.apply(Part.WEIGHT, high, position) + _NEAR_WHOLE)
    yield replace(_without_blur(computation), gives_output=partial(_picks_between, low=low, high=high))


# ---- The fit of a spline


def _has_spline(computation: Computation, *edges: str) -> bool:
    case = computation.case
    is_finite = np.isfinite(computation.source.astype(np.float64)).all()
    return computation.has_mode(*SPLINES) and case.edges in edges and not case.backward and bool(is_finite)


def _with_short_padding(axis: Axis, roundoff: float) -> Sequence[Taps]:
    beyond_the_padding = EDGES["symmetric" if axis.method.edges == "repeat" else "reflect"]

    def edge(neighbour: Array, n: int) -> tuple[Array, Array | float]:
        in_the_padded, _ = beyond_the_padding(neighbour + _PADDING, n + 2 * _PADDING)
        return EDGES[axis.method.edges](in_the_padded - _PADDING, n)

    return [filtering(axis, *axis.whole_and_fraction(), roundoff, edge)]


def spline_padded_by_12(computation: Computation) -> Iterator[Computation]:
    """The rule for the edges holds for so many pixels, and beyond those the padded input is mirrored."""
    if _has_spline(computation, "repeat", "zeros"):
        yield replace(_blurred_first(computation), taps_for=_with_short_padding)


def _recursion_with_stale_start(line: Array, pole: float) -> Array:
    """One pole of the fit, along the first axis. Its first value is a sum over the input and its mirror image."""
    n = len(line)
    powers = pole ** np.arange(n)
    terms = line + pole**n * line[::-1]
    all_but_the_last = np.tensordot(powers[:-1], terms[:-1], axes=1)
    # The fault: the last term should read the first input, whose place already holds the sum so far.
    total = all_but_the_last + powers[-1] * (line[-1] + pole**n * all_but_the_last)

    result = np.empty(line.shape)
    result[0] = line[0] + total * pole / (1 - pole ** (2 * n))
    for pixel in range(1, n):
        result[pixel] = line[pixel] + pole * result[pixel - 1]
    result[-1] *= pole / (pole - 1)
    for pixel in reversed(range(n - 1)):
        result[pixel] = pole * (result[pixel + 1] - result[pixel])
    return result * (1 - pole) * (1 - 1 / pole)


def _misfitted(line: Array, degree: int) -> Array:
    """What the faulty spline goes through at the pixels of the first axis, in place of their values."""
    offsets = np.arange(-(degree // 2), degree // 2 + 1)
    heights = b_spline(offsets, degree)
    for pole in sorted(root for root in np.roots(heights).real if abs(root) < 1):
        line = _recursion_with_stale_start(line, pole)
    neighbours, _ = EDGES["symmetric"](np.arange(len(line))[:, None] + offsets, len(line))
    return np.tensordot(heights, line[neighbours], axes=(0, 1))


def spline_start_overwritten(computation: Computation, with_channels: bool) -> Iterator[Computation]:
    """With symmetric edges, the sum that starts the fit reads a value that it has already overwritten."""
    if not _has_spline(computation, "symmetric"):
        return
    degree = int(computation.case.mode.removeprefix("spline"))
    computation = _blurred_first(computation)
    source = computation.source
    for position in range(1 if with_channels else 2, source.ndim):
        if source.shape[position] > 1:
            source = np.moveaxis(_misfitted(np.moveaxis(source, position, 0), degree), 0, position)
    yield replace(computation, source=source)
