"""What a case should give, known before its call, and therefore kept in disguise.

A kernel may run in the process that makes the forecast. If it leaves part of its output unwritten, that part holds
whatever was freed before. So neither a forecast nor any step toward it may hold the right answer as it is.
"""

from typing import NamedTuple

import numpy as np

from reference.names import Array

MAGNIFICATION = 2.0**13  # a power of two, so that it changes no digit
_FLIPPED_BITS = 0x5A  # of each byte
_FLIPPED = bytes(byte ^ _FLIPPED_BITS for byte in range(256))


class Forecast(NamedTuple):
    """For the case's own inputs. Each array is a line, in the order of a trial's axes."""

    values: Array  # float64, times `MAGNIFICATION`; or the bytes of an output that must be bit-exact, `flipped`
    tight: Array | None = None  # times `MAGNIFICATION`; None where the output must be bit-exact


def flipped(array: Array) -> Array:
    """A new array of the same type and shape, with some bits of each byte inverted."""
    bits = np.dtype(f"u{array.itemsize}")
    mask = bits.type(int.from_bytes(bytes([_FLIPPED_BITS]) * array.itemsize))
    return np.asarray(array.view(bits) ^ mask).view(array.dtype)


def has_the_bits_of(forecast: Forecast, seen: Array) -> bool:
    return seen.tobytes().translate(_FLIPPED) == forecast.values.tobytes()
