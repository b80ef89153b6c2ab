"""A sum that may overflow has no pair."""

from conformance.verdicts.promise import NoPair
from reference.names import FLOATS


def require_no_overflow(largest_sum: float, dtype: str) -> None:
    if largest_sum > FLOATS[dtype].largest / 2:
        raise NoPair(f"Its sums can be as large as {largest_sum:.3g}, and may overflow {dtype}.")
