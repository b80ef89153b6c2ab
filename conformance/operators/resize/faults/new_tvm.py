"""Where new models are registered."""

from conformance.operators.resize.faults import casts, nudges, volumes
from conformance.operators.resize.faults.computation import Model

FIRST: dict[str, Model] = {
    "computed-in-float32": casts.computed_in_float32,
    "region-in-reverse-order": volumes.region_in_reverse_order,
    "depth-not-extrapolated": volumes.depth_not_extrapolated,
}
MIDDLE: dict[str, Model] = {
    "snap-to-whole": nudges.snap_to_whole,
    "extrapolation-unwritten": casts.extrapolation_unwritten,
}
LAST: dict[str, Model] = {
    "truncation-that-may-wrap": casts.truncation_that_may_wrap,
    "depth-weighed-as-width": volumes.depth_weighed_as_width,
}
