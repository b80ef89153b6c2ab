"""Where new models are registered."""

from conformance.operators.resize.faults import output_size, stray_reads
from conformance.operators.resize.faults.computation import Model

FIRST: dict[str, Model] = {
    "scale-before-scale-tensor": output_size.scale_before_scale_tensor,
    "first-of-scale-tensor": output_size.first_of_scale_tensor,
    "axes-2-and-3-resized": output_size.axes_2_and_3_resized,
    "scale-despite-unchanged-shape": output_size.scale_despite_unchanged_shape,
}
MIDDLE: dict[str, Model] = {}
LAST: dict[str, Model] = {
    "nearest-past-the-end": stray_reads.nearest_past_the_end,
    "window-overflows-int32": stray_reads.window_overflows_int32,
}
