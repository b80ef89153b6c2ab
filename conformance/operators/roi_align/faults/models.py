"""The models of faults by name. One reproduces the output of its fault, so an entry that names it excuses no other."""

from conformance.operators.roi_align.faults import bins
from conformance.operators.roi_align.faults.bins import no_samples_unwritten
from conformance.operators.roi_align.faults.boxes import (
    gradient_has_its_own_ties,
    no_half_pixel_shift,
    row_clamped_after_first_sample,
    small_boxes_widened,
)
from conformance.operators.roi_align.faults.half_kernels import every_step_in_16_bits, overflowed_boxes_give_nan
from conformance.operators.roi_align.faults.illegal_calls import fifth_axis_ignored, first_plane_pooled, no_bins
from conformance.operators.roi_align.faults.overflows import partial_sums_overflow
from conformance.operators.scattered.faults import Model, ModelOfIllegalCall
from conformance.operators.scattered.illegal_calls import all_zeros
from conformance.operators.scattered.narrow_floats import float32_in_16_bits, special_values_as_numbers
from reference.accuracy.roi_align import Pooling

# In the order in which they apply where a kernel has several. docs/roi-align.md describes each.
MODELS: dict[str, Model[Pooling]] = {
    "float32-in-16-bits": float32_in_16_bits,
    "special-values-as-numbers": special_values_as_numbers,
    "row-clamped-after-first-sample": row_clamped_after_first_sample,
    "largest-weighted-tap": bins.largest_weighted_tap,
    "max-starts-at-zero": bins.max_starts_at_zero,
    "mean-of-no-samples": bins.mean_of_no_samples,
    "outside-reads-first-pixel": bins.outside_reads_first_pixel,
    "no-half-pixel-shift": no_half_pixel_shift,
    "no-samples-unwritten": no_samples_unwritten,
    "small-boxes-widened": small_boxes_widened,
    "gradient-has-its-own-ties": gradient_has_its_own_ties,
    "partial-sums-overflow": partial_sums_overflow,
    "every-step-in-16-bits": every_step_in_16_bits,
    "overflowed-boxes-give-nan": overflowed_boxes_give_nan,
}
OF_ILLEGAL_CALLS: dict[str, ModelOfIllegalCall] = {
    "no-bins": no_bins,
    "first-plane-pooled": first_plane_pooled,
    "fifth-axis-ignored": fifth_axis_ignored,
    "all-zeros": all_zeros,
}
