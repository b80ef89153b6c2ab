"""Models of the faults of the runtimes that read ONNX, and OpenVINO."""

from conformance.operators.grid_sample.faults import far_points, narrow_points
from conformance.operators.scattered.faults import Model, ModelOfIllegalCall
from conformance.operators.scattered.narrow_floats import special_values_as_numbers
from reference.accuracy.grid_sample import Sampling

MODELS: dict[str, Model[Sampling]] = {
    "float32-in-16-bits": narrow_points.float32_in_16_bits,
    "special-values-as-numbers": special_values_as_numbers,
    "nearest-by-16-bit-fraction": narrow_points.nearest_by_16_bit_fraction,
    "wild-point-at-first-edge": far_points.wild_point_at_first_edge,
    "next-pixel-rounded": far_points.next_pixel_rounded,
    "index-saturates": far_points.index_saturates,
}
OF_ILLEGAL_CALLS: dict[str, ModelOfIllegalCall] = {}
