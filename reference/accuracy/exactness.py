"""Where float32 has nothing to round, so that there is no tie."""

import math
from fractions import Fraction

from reference.operators.resize import ALIGNED, CROP, Extents

_FLOAT32_WHOLE_NUMBERS = 2**24  # float32 holds every one below this
_LONGEST_EXACT = 2**22  # which leaves two bits for a coordinate's fraction
_CROP_GRID = 256  # a crop's edges may be multiples of one over this


def is_exact(convention: str, extents: Extents) -> bool:
    """Whether float32 computes every coordinate of an axis without rounding."""
    return _has_exact_terms(convention, extents) or _has_exact_ratio(convention, extents)


def fits_float32(value: Fraction) -> bool:
    """For a positive value."""
    return _power_of_two(value.denominator) and value.numerator < _FLOAT32_WHOLE_NUMBERS


def _has_exact_terms(convention: str, extents: Extents) -> bool:
    """Whether every factor and divisor in a coordinate is a power of two, so that no order of them rounds."""
    input_span, output_span = _spans(convention, extents)
    if not (_power_of_two(input_span) and _power_of_two(output_span)):
        return False
    if max(extents.n, extents.m) >= _LONGEST_EXACT:
        return False
    if convention == CROP:
        on_grid = all(_CROP_GRID % edge.denominator == 0 for edge in (extents.low, extents.high))
        return on_grid and extents.m * _CROP_GRID < _LONGEST_EXACT
    return convention == "align_corners" or _power_of_two(extents.ratio)


def _has_exact_ratio(convention: str, extents: Extents) -> bool:
    """Whether the ratio is a power of two, and float32 holds an index times an extent."""
    n, m, ratio, low, high = extents
    if convention in ALIGNED:
        if n == 1 or m == 1:
            return False
        ratio = Fraction(*_spans(convention, extents))
    if not _power_of_two(ratio):
        return False
    if convention == "half_pixel_symmetric" and m * ratio != n:  # its offset divides m by n × scale
        return False
    if convention == CROP:  # the region's edges are factors too
        grid = math.lcm(low.denominator, high.denominator)
        largest_product = n * m * grid * (abs(low) + abs(high))
        return _power_of_two(grid) and largest_product < _FLOAT32_WHOLE_NUMBERS
    return n * m < _FLOAT32_WHOLE_NUMBERS


def _spans(convention: str, extents: Extents) -> tuple[int, int]:
    """The two lengths that the convention maps onto each other."""
    if convention in ALIGNED:
        return extents.n - 1, extents.m - 1
    return extents.n, extents.m


def _power_of_two(value: Fraction | int) -> bool:
    """Zero counts too, since a product with it is exact."""
    return value.numerator.bit_count() <= 1 and value.denominator.bit_count() == 1
