"""For models of faults: a format with float16's bits, whose last exponent holds numbers and not infinity and NaN."""

import numpy as np

from reference.names import Array

LARGEST = 131008.0
_FRACTION_BITS, _FLOAT32_FRACTION_BITS = 10, 23
_LEAST_EXPONENT, _LAST_EXPONENT = -14, 16


def _power_of_two(size: Array) -> Array:
    """That of the leading bit; for subnormals, that of the smallest normal number."""
    _, exponent = np.frexp(np.maximum(size, 2.0**_LEAST_EXPONENT))
    return np.asarray(np.ldexp(1.0, exponent - 1))


def to_16_bits(values: Array) -> Array:
    """As float64. Halves round away from zero, and all that is too large, NaN too, saturates."""
    size = np.fmin(np.abs(values.astype(np.float64)), LARGEST)
    step = _power_of_two(size) / 2**_FRACTION_BITS
    return np.asarray(np.copysign(np.floor(size / step + 0.5) * step, values))


def through_16_bits(values: Array) -> Array:
    """To that format and back to float32, which sets the last of 23 fractional bits in all but zero."""
    size = np.abs(to_16_bits(values))
    last_bit = np.where(size == 0, 0, _power_of_two(size) / 2**_FLOAT32_FRACTION_BITS)
    return np.asarray(np.copysign(size + last_bit, values), np.float32)


def as_numbers(halves: Array) -> Array:
    """The bits of float16 values, read in that format. Infinity is then 65,536, and the usual NaN 98,304."""
    fraction = halves.view(np.uint16) % 2**_FRACTION_BITS / 2**_FRACTION_BITS
    special = np.copysign((1 + fraction) * 2.0**_LAST_EXPONENT, halves)
    return np.where(np.isfinite(halves), halves, special)
