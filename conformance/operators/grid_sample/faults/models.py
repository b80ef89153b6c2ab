"""The models of faults by name. One reproduces the output of its fault, so an entry that names it excuses no other."""

from conformance.operators.grid_sample.faults import far_points, half_kernels, narrow_points, pixels
from conformance.operators.grid_sample.faults.float16_scaling import scaled_in_float16
from conformance.operators.grid_sample.faults.illegal_calls import grid_taken_for_a_plane
from conformance.operators.grid_sample.faults.narrow_sums import narrow_sums_by_tap
from conformance.operators.grid_sample.faults.one_reflection import reflected_once
from conformance.operators.grid_sample.faults.outside_taps import outside_reads_first_pixel
from conformance.operators.grid_sample.faults.overflows import partial_sums_overflow
from conformance.operators.grid_sample.faults.rounded_positions import (
    gradient_has_its_own_ties,
    last_halves_round_away,
    last_pixel_slopes_to_zero,
)
from conformance.operators.grid_sample.faults.values import negative_zero_lost, subnormals_flushed
from conformance.operators.scattered.faults import Model, ModelOfIllegalCall
from conformance.operators.scattered.illegal_calls import all_zeros
from conformance.operators.scattered.narrow_floats import special_values_as_numbers
from reference.accuracy.grid_sample import Sampling

# In the order in which they apply where a kernel has several. docs/grid-sample.md describes each.
MODELS: dict[str, Model[Sampling]] = {
    "float32-in-16-bits": narrow_points.float32_in_16_bits,
    "special-values-as-numbers": special_values_as_numbers,
    "nearest-by-16-bit-fraction": narrow_points.nearest_by_16_bit_fraction,
    "wild-point-at-first-edge": far_points.wild_point_at_first_edge,
    "next-pixel-rounded": far_points.next_pixel_rounded,
    "index-saturates": far_points.index_saturates,
    "scaled-in-float16": scaled_in_float16,
    "reflected-once": reflected_once,
    "positions-limited": pixels.positions_limited,
    "positions-in-32nds": pixels.positions_in_32nds,
    "index-saturates-in-int16": pixels.index_saturates_in_int16,
    "index-overflows-int32": pixels.index_overflows_int32,
    "index-overflows-int64": pixels.index_overflows_int64,
    "next-index-wraps": pixels.next_index_wraps,
    "fraction-overflows-int32": pixels.fraction_overflows_int32,
    "halves-round-up": pixels.halves_round_up,
    "halves-round-away-from-zero": pixels.halves_round_away_from_zero,
    "negative-zero-lost": negative_zero_lost,
    "subnormals-flushed": subnormals_flushed,
    "partial-sums-overflow": partial_sums_overflow,
    "narrow-sums-by-tap": narrow_sums_by_tap,
    "every-step-in-16-bits": half_kernels.every_step_in_16_bits,
    "offsets-in-int16": half_kernels.offsets_in_int16,
    "last-index-rounded-up": half_kernels.last_index_rounded_up,
    "input-in-reverse-order": half_kernels.input_in_reverse_order,
    "outside-reads-first-pixel": outside_reads_first_pixel,
    "last-pixel-slopes-to-zero": last_pixel_slopes_to_zero,
    "last-halves-round-away": last_halves_round_away,
    "gradient-has-its-own-ties": gradient_has_its_own_ties,
}
OF_ILLEGAL_CALLS: dict[str, ModelOfIllegalCall] = {
    "grid-taken-for-a-plane": grid_taken_for_a_plane,
    "all-zeros": all_zeros,
}
