"""Where new models are registered."""

from conformance.operators.resize.faults import coarse_steps, ignored_options, narrow_floats
from conformance.operators.resize.faults.computation import Model

FIRST: dict[str, Model] = {
    "depth-not-resized": ignored_options.depth_not_resized,
    "half-pixel-at-own-ratio": ignored_options.half_pixel_at_own_ratio,
    "no-exclude-outside": ignored_options.no_exclude_outside,
}
MIDDLE: dict[str, Model] = {
    "rounding-by-convention": ignored_options.rounding_by_convention,
    "row-fraction-in-240ths": coarse_steps.row_fraction_in_240ths,
    "nudged-fixed-point": coarse_steps.nudged_fixed_point,
    "float32-in-16-bits": narrow_floats.float32_in_16_bits,
    "special-values-as-numbers": narrow_floats.special_values_as_numbers,
}
LAST: dict[str, Model] = {"nan-everywhere": narrow_floats.nan_everywhere}
