"""Faults of a compiler that writes a resize as index arithmetic in floating point."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from conformance.cases.inputs import to_type
from conformance.cases.model import changed
from conformance.operators.resize.faults.computation import Computation
from reference.accuracy.coordinates import coordinate_slack
from reference.compute.axes import Axis
from reference.compute.building import filtering, picking
from reference.compute.sampling import weigh
from reference.compute.taps import Taps
from reference.names import HALVES, Array, channels_first, in_layout

_WINDOW = 3  # pixels that the compiled linear weighs for one output
_SHORTEST_FUSED_AXIS = 4096  # outputs from which XLA has YNNPACK compute an axis's weights


def _rounded(values: Array | float, dtype: str) -> Array:
    return to_type(np.asarray(values, np.float64), dtype).astype(np.float64)


def _picks_in(axis: Axis, _roundoff: float, dtype: str, rounds_product: bool) -> Sequence[Taps]:
    aligned = axis.method.coordinates == "align_corners"
    ratio = np.float32(axis.n - 1) / np.float32(axis.m - 1) if aligned and axis.m > 1 else np.float32(axis.n / axis.m)
    position = _rounded(np.arange(axis.m), dtype)
    if not aligned and axis.method.coordinates != "asymmetric":  # a pixel's centre
        position = _rounded(position + 0.5, dtype)
    coordinate = _rounded(position * _rounded(float(ratio), dtype), dtype if rounds_product else "float32")
    index = np.floor(coordinate + 0.5) if aligned else np.floor(coordinate)
    within = np.minimum(np.nan_to_num(index), _rounded(axis.n - 1, dtype))
    return [picking(axis.n, np.minimum(within, axis.n - 1).astype(np.int64))]


def nearest_index_in_16_bits(computation: Computation) -> Iterator[Computation]:
    """The output's index, the ratio and the last input's index have the data's type. Their product may be wider."""
    dtype = computation.case.dtype
    if dtype in HALVES and computation.has_mode("nearest"):
        for rounds_product in (True, False):
            yield replace(computation, taps_for=partial(_picks_in, dtype=dtype, rounds_product=rounds_product))


def _window_starts(axis: Axis) -> list[Array]:
    """The ceiling of the coordinate less 1, in float32, where the product is rounded or is fused with a subtraction."""
    half = 0.0 if axis.start == 0 else 0.5
    product = (np.arange(axis.m) + half) * float(np.float32(axis.n / axis.m))  # exact in float64
    less_one = [_rounded(product, "float32") - 1, product - 1]
    unrounded = [*(_rounded(value, "float32") - half for value in less_one), product - 1 - half]
    starts = (np.ceil(_rounded(value, "float32")) for value in unrounded)
    return [np.clip(start, 0, max(axis.n - _WINDOW, 0)).astype(np.int64) for start in starts]


def _with_windows_moved(axis: Axis, roundoff: float) -> Sequence[Taps]:
    starts = _window_starts(axis)
    shifts = {(one - other).tobytes(): one - other for one, other in itertools.product(starts, repeat=2)}
    whole, fraction = axis.whole_and_fraction()
    return [filtering(axis, whole + shift, fraction, roundoff) for shift in shifts.values()]


def window_start_rounded_twice(computation: Computation) -> Iterator[Computation]:
    """The weights are those of one start, and are added at another, where a coordinate is whole."""
    if computation.backward and computation.has_mode("linear"):
        yield replace(computation, taps_for=_with_windows_moved)


def gradient_by_windows_of_three(computation: Computation) -> Iterator[Computation]:
    """Each element of dy is handed to three pixels along each axis, and to one or two of them times zero."""
    spoilt = ~np.isfinite(computation.source)
    if not (computation.backward and computation.has_mode("linear") and spoilt.any()):
        return
    for position, sampling in enumerate(computation.samplings, start=2):
        outputs = np.moveaxis(spoilt, position, 0)
        inputs = np.zeros((sampling.n, *outputs.shape[1:]), bool)
        for start, offset in itertools.product(_window_starts(sampling.axis), range(min(_WINDOW, sampling.n))):
            np.logical_or.at(inputs, start + offset, outputs)
        spoilt = np.moveaxis(inputs, 0, position)
    foretold = spoilt & np.isnan(computation.seen)
    yield computation.with_checked(foretold)


def _weights_at_offsets_0_1_0(distance: Array) -> Array:
    """`distance` runs from each window's start to its coordinate. From 2 on, the kernel divides 0 by 0."""
    outer = np.maximum(1 - np.abs(distance), 0)
    middle = np.where(distance < 1, np.maximum(distance, 0), 1)
    heights = np.stack([outer, middle, outer], axis=1)
    weights: Array = heights / heights.sum(axis=1, keepdims=True)
    return weights


def _taps_at_offsets_0_1_0(axis: Axis, roundoff: float, weighed_from: Array, added_from: Array) -> Taps:
    whole, fraction = axis.whole_and_fraction()
    slack = coordinate_slack(axis, whole + fraction, roundoff)
    distance = whole + fraction - weighed_from
    weight = _weights_at_offsets_0_1_0(distance)
    linear = filtering(axis, whole, fraction, roundoff)
    return replace(
        linear,
        index=added_from[:, None] + np.arange(_WINDOW),
        weight=weight,
        window=np.ones(weight.shape, bool),
        ahead=_weights_at_offsets_0_1_0(distance + slack) - weight,
        behind=_weights_at_offsets_0_1_0(distance - slack) - weight,
        rounding=linear.rounding.max(axis=1, keepdims=True).repeat(_WINDOW, axis=1),
        storage_rounding=linear.storage_rounding.max(axis=1, keepdims=True).repeat(_WINDOW, axis=1),
    )


def _with_offsets_0_1_0(axis: Axis, roundoff: float, faulty: Sequence[Axis]) -> Sequence[Taps]:
    if axis not in faulty:
        return _with_windows_moved(axis, roundoff)
    starts = {start.tobytes(): start for start in _window_starts(axis)}
    return [_taps_at_offsets_0_1_0(axis, roundoff, *pair) for pair in itertools.product(starts.values(), repeat=2)]


def _last_window_has_no_weight(axis: Axis, roundoff: float) -> bool:
    whole, fraction = axis.whole_and_fraction()
    coordinates = whole + fraction
    return bool((coordinates + coordinate_slack(axis, coordinates, roundoff)).max() >= axis.n - 1)


def window_offsets_0_1_0(computation: Computation) -> Iterator[Computation]:
    """Along one long axis or both, the third pixel of a window is weighed as if it were the first."""
    if not (computation.backward and computation.has_mode("linear")):
        return
    axes = [sampling.axis for sampling in computation.samplings]
    long_enough = [axis for axis in axes if axis.n >= _WINDOW and axis.m >= _SHORTEST_FUSED_AXIS]
    for faulty in (*itertools.combinations(long_enough, 1), *itertools.combinations(long_enough, 2)):
        spoilt = np.zeros(computation.seen.shape, bool)
        for position, axis in enumerate(axes, start=2):
            if axis in faulty and _last_window_has_no_weight(axis, computation.roundoff):
                np.moveaxis(spoilt, position, 0)[-_WINDOW:] = True
        foretold = spoilt & np.isnan(computation.seen)
        yield replace(computation.with_checked(foretold), taps_for=partial(_with_offsets_0_1_0, faulty=faulty))


def _is_low_half_of_the_sum(computation: Computation, taps: Sequence[Taps]) -> bool:
    exact = weigh(taps, computation.source.astype(np.float64), transpose=True)
    return exact.astype(np.float32).tobytes().startswith(computation.seen.tobytes())


def float32_read_as_16_bits(computation: Computation) -> Iterator[Computation]:
    """The gradient's bytes are those of the first half of a channels-last float32 one. The second half is lost."""
    case, seen = computation.case, computation.seen
    if case.dtype not in HALVES or not computation.backward or not computation.has_allowed_shape:
        return
    if seen.size == 1:
        yield replace(computation, gives_output=_is_low_half_of_the_sum)
        return
    in_memory = np.ascontiguousarray(in_layout(seen, "NHWC"))
    kept = seen.size // 2
    values = np.zeros(seen.size, np.float32)
    values[:kept] = in_memory.ravel()[: 2 * kept].view(np.float32)
    lost = np.arange(seen.size) >= kept
    yield replace(
        computation,
        case=changed(case, dtype="float32"),
        source=computation.source.astype(np.float32),
        seen=channels_first(values.reshape(in_memory.shape), "NHWC"),
        checked=channels_first(lost.reshape(in_memory.shape), "NHWC"),
    )
