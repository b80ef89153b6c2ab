"""A model of what a kernel answers to an input without pixels, which is illegal for both operators."""

from conformance.cases.model import Case
from reference.names import Array, channels_first


def zeros_from_no_pixels(case: Case, returned: Array) -> bool:
    """Answers an input that has no pixels with zeros."""
    if 0 not in case.shape or returned.ndim != len(case.output_shape):
        return False
    return channels_first(returned, case.layout).shape == case.output_shape and not returned.any()
