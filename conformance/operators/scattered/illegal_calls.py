"""What comes back from an illegal call that a backend accepts, where that is the same for both operators."""

from conformance.cases.model import Case
from reference.names import Array


def all_zeros(case: Case, returned: Array) -> bool:
    """Answers an illegal call with zeros, in the shape that was asked for."""
    return returned.shape == case.output_shape and not returned.any()
