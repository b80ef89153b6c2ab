"""Models of the faults of the runtimes that read ONNX, and OpenVINO."""

from conformance.cases.model import Case
from conformance.operators.roi_align.faults import bins
from conformance.operators.scattered.faults import Model, ModelOfIllegalCall
from reference.accuracy.roi_align import Pooling
from reference.names import Array


def no_bins(case: Case, returned: Array) -> bool:
    """Answers a size of 0 with an output that has no elements."""
    return returned.size == 0 and returned.shape == case.output_shape


MODELS: dict[str, Model[Pooling]] = {
    "largest-weighted-tap": bins.largest_weighted_tap,
    "max-starts-at-zero": bins.max_starts_at_zero,
    "mean-of-no-samples": bins.mean_of_no_samples,
    "outside-reads-first-pixel": bins.outside_reads_first_pixel,
}
OF_ILLEGAL_CALLS: dict[str, ModelOfIllegalCall] = {"no-bins": no_bins}
