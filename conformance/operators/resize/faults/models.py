"""Models of faults. A model reproduces the output that its fault gives, so an entry that names it excuses no other."""

from collections.abc import Iterable
from functools import partial

import numpy as np

from conformance.cases.inputs import numpy_type
from conformance.cases.model import input_of
from conformance.hosts.answers import Kind
from conformance.operators.resize.faults import (
    casts,
    coarse_steps,
    coordinates,
    edge_windows,
    half_arithmetic,
    ignored_options,
    illegal,
    image_libraries,
    indexing,
    integers,
    lowering,
    memory,
    narrow_floats,
    narrow_fractions,
    nudges,
    output_size,
    overflowing_products,
    precision,
    requantising,
    spreading,
    stray_reads,
    sums,
    volumes,
    weights,
)
from conformance.operators.resize.faults.computation import Computation, Model, exact_computation
from conformance.verdicts.verdict import Verdict
from reference.names import Array, channels_first

# In the order in which they apply where a kernel has several. docs/known-failures.md describes each.
MODELS: dict[str, Model] = {
    "third-size-ignored": illegal.third_size_ignored,
    "empty-result": illegal.empty_result,
    "not-requantised": requantising.not_requantised,
    "taken-for-channels-first": memory.taken_for_channels_first,
    "written-channels-last": memory.written_channels_last,
    "aspect-ratio-not-kept": ignored_options.aspect_ratio_not_kept,
    "first-lines-only": indexing.first_lines_only,
    "float32-read-as-16-bits": lowering.float32_read_as_16_bits,
    "ratio-from-sizes": coordinates.ratio_from_sizes,
    "depth-not-resized": ignored_options.depth_not_resized,
    "half-pixel-at-own-ratio": ignored_options.half_pixel_at_own_ratio,
    "no-exclude-outside": ignored_options.no_exclude_outside,
    "rows-not-resampled": indexing.rows_not_resampled,
    "scale-before-scale-tensor": output_size.scale_before_scale_tensor,
    "first-of-scale-tensor": output_size.first_of_scale_tensor,
    "axes-2-and-3-resized": output_size.axes_2_and_3_resized,
    "scale-despite-unchanged-shape": output_size.scale_despite_unchanged_shape,
    "computed-in-float32": casts.computed_in_float32,
    "negative-zero-lost": casts.negative_zero_lost,
    "infinities-saturated": casts.infinities_saturated,
    "region-in-reverse-order": volumes.region_in_reverse_order,
    "depth-not-extrapolated": volumes.depth_not_extrapolated,
    "copy-if-shape-unchanged": coordinates.copy_if_shape_unchanged,
    "copy-unchanged-axes": coordinates.copy_unchanged_axes,
    "unchanged-axes-not-filtered": image_libraries.unchanged_axes_not_filtered,
    "spline-start-overwritten": partial(image_libraries.spline_start_overwritten, with_channels=False),
    "spline-start-overwritten-in-channels-too": partial(image_libraries.spline_start_overwritten, with_channels=True),
    "spline-padded-by-12": image_libraries.spline_padded_by_12,
    "blur-truncated": image_libraries.blur_truncated,
    "last-output-outside": image_libraries.last_output_outside,
    "nearest-shortcuts": coordinates.nearest_shortcuts,
    "half-pixel-coordinates": coordinates.half_pixel_coordinates,
    "asymmetric-coordinates": coordinates.asymmetric_coordinates,
    "half-pixel-at-aligned-ratio": coordinates.half_pixel_at_aligned_ratio,
    "ratio-0-at-extent-1": coordinates.ratio_0_at_extent_1,
    "lower-neighbour": coordinates.lower_neighbour,
    "no-antialias": coordinates.no_antialias,
    "coefficient-minus-half": coordinates.coefficient_minus_half,
    "float32-weights": precision.float32_weights,
    "float16-coordinates": precision.float16_coordinates,
    "fraction-rounded-to-10-bits": partial(precision.fraction_in_steps, cut=np.rint, bits=10),
    "fraction-cut-to-10-bits": partial(precision.fraction_in_steps, cut=np.floor, bits=10),
    "fraction-rounded-to-8-bits": partial(precision.fraction_in_steps, cut=np.rint, bits=8),
    "antialias-narrows-when-growing": weights.antialias_narrows_when_growing,
    "negative-fraction-at-edge": weights.negative_fraction_at_edge,
    "fixed-point-ratio": precision.fixed_point_ratio,
    "ratio-in-10-bits": precision.ratio_in_10_bits,
    "ratio-in-10-bits-past-the-end": precision.ratio_in_10_bits_past_the_end,
    "reciprocal-of-size": precision.reciprocal_of_size,
    "snap-to-half": precision.snap_to_half,
    "flat-lanczos-centre": weights.flat_lanczos_centre,
    "total-at-another-coordinate": weights.total_at_another_coordinate,
    "area-by-two-taps": weights.area_by_two_taps,
    "area-drops-slivers": weights.area_drops_slivers,
    "rounding-by-convention": ignored_options.rounding_by_convention,
    "default-convention-and-rounding": ignored_options.default_convention_and_rounding,
    "ceil-when-shrinking": ignored_options.ceil_when_shrinking,
    "row-fraction-in-240ths": coarse_steps.row_fraction_in_240ths,
    "nudged-fixed-point": coarse_steps.nudged_fixed_point,
    "float32-in-16-bits": narrow_floats.float32_in_16_bits,
    "special-values-as-numbers": narrow_floats.special_values_as_numbers,
    "index-product-wraps": indexing.index_product_wraps,
    "coordinates-in-float16": half_arithmetic.coordinates_in_float16,
    "coordinates-overflow-float16": half_arithmetic.coordinates_overflow_float16,
    "cubic-polynomial-in-float16": half_arithmetic.cubic_polynomial_in_float16,
    "cubic-window-moved-inside": edge_windows.cubic_window_moved_inside,
    "nearest-by-16-bit-fraction": narrow_fractions.nearest_by_16_bit_fraction,
    "nearest-index-in-16-bits": lowering.nearest_index_in_16_bits,
    "window-start-rounded-twice": lowering.window_start_rounded_twice,
    "snap-to-whole": nudges.snap_to_whole,
    "extrapolation-unwritten": casts.extrapolation_unwritten,
    "fraction-raised-to-7-bits": partial(precision.fraction_in_steps, cut=np.ceil, bits=7),
    "subnormals-flushed": sums.subnormals_flushed,
    "narrow-sums-by-pixel": sums.narrow_sums_by_pixel,
    "narrow-sums-by-tap": sums.narrow_sums_by_tap,
    "sum-before-dividing": sums.sum_before_dividing,
    "partial-sums-overflow": sums.partial_sums_overflow,
    "dense-weights": partial(spreading.dense_weights, skips_unchanged_axes=True),
    "dense-weights-on-every-axis": partial(spreading.dense_weights, skips_unchanged_axes=False),
    "padded-windows": spreading.padded_windows,
    "next-channel-read": spreading.next_channel_read,
    "channels-filtered": spreading.channels_filtered,
    "gradient-by-windows-of-three": lowering.gradient_by_windows_of_three,
    "window-offsets-0-1-0": lowering.window_offsets_0_1_0,
    "extrapolation-cast": integers.extrapolation_cast,
    "extrapolation-at-channels-first-offsets": memory.extrapolation_at_channels_first_offsets,
    "truncation": integers.truncation,
    "truncation-that-wraps": integers.truncation_that_wraps,
    "rounding-that-wraps": integers.rounding_that_wraps,
    "sum-wraps-in-8-bits": integers.sum_wraps_in_8_bits,
    "sum-and-count-wrap": partial(integers.sum_wraps_in_8_bits, count_wraps=True),
    "saturation-between-axes": integers.saturation_between_axes,
    "int8-saturated-as-uint8": integers.int8_saturated_as_uint8,
    "first-row-everywhere": memory.first_row_everywhere,
    "nothing-written": memory.nothing_written,
    "offsets-lack-channels": memory.offsets_lack_channels,
    "nan-everywhere": narrow_floats.nan_everywhere,
    "nearest-past-the-end": stray_reads.nearest_past_the_end,
    "window-overflows-int32": stray_reads.window_overflows_int32,
    "four-products-overflow": overflowing_products.four_products_overflow,
    "difference-overflows": overflowing_products.difference_overflows,
    "real-values-in-16-bits": requantising.real_values_in_16_bits,
    "real-values-subnormal": requantising.real_values_subnormal,
    "real-values-overflow": requantising.real_values_overflow,
    "input-scale-in-float16": requantising.input_scale_in_float16,
    "requantised-downward": requantising.requantised_downward,
    "truncation-that-may-wrap": casts.truncation_that_may_wrap,
    "depth-weighed-as-width": volumes.depth_weighed_as_width,
}


def _array_not_judged(verdict: Verdict) -> Array | None:
    """An output of the wrong shape, or the answer to an illegal call."""
    if verdict.no_result and verdict.row["kind"] == Kind.SHAPE:
        return verdict.no_result.output
    return verdict.returned


def _as_the_reference_computes(verdict: Verdict) -> Computation | None:
    """None where the backend gave no array, or was compared with another backend and not with the reference."""
    case = verdict.case
    if verdict.against:
        return None
    if verdict.trial:
        return exact_computation(case, verdict.trial.source, verdict.trial.seen, verdict.strict)
    returned = _array_not_judged(verdict)
    if returned is None or returned.dtype != numpy_type(case.dtype) or case.backward:
        return None
    source, seen = channels_first(input_of(case), case.layout), channels_first(returned, case.layout)
    return exact_computation(case, source, seen, verdict.strict)


@np.errstate(all="ignore")
def reproduce(names: Iterable[str], verdict: Verdict) -> bool:
    """Whether these faults together give the verdict's output."""
    start = _as_the_reference_computes(verdict)
    if start is None:
        return False
    computations = [start]
    for name in sorted(set(names), key=list(MODELS).index):
        computations = [faulty for computation in computations for faulty in MODELS[name](computation)]
    return any(computation.reproduces_output() for computation in computations)
