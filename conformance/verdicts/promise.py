"""What an oracle can promise of a call without seeing its data."""

from collections.abc import Mapping, Sequence
from statistics import NormalDist
from typing import NamedTuple

_EXCEEDED_BY = 6  # elements, on average. So it is rare that none exceeds a likely peak
_LEAST_DEVIATIONS, _MOST_DEVIATIONS = 0.67, 2.5  # further out, a sum of a few terms is rarer than a normal variable
_SHARE_OF_THE_LARGEST = 0.85
NOISE_VARIANCE = 1 / 3  # of uniform data from −1 to 1

AtolRtol = tuple[float, float]


class NoPair(Exception):
    """Its arguments are sentences that say why."""


class Promise(NamedTuple):
    """No element is further from its exact value y than atol + rtol × |y|, for floats up to 1 or any integers."""

    tight: AtolRtol
    loose: AtolRtol
    likely_peak: float  # a size that some element of the exact result reaches on uniform data
    conditions: Sequence[str] = ()  # sentences on the further inputs


EXACT = Promise(tight=(0, 0), loose=(0, 0), likely_peak=1)


def likely_peak(variance: float, elements: float, largest: float) -> float:
    """Of so many elements, whose values have this variance and never exceed `largest`."""
    beyond = min(_EXCEEDED_BY / max(elements, 1), 1) / 2  # the share on each side
    deviations = min(max(-NormalDist().inv_cdf(beyond), _LEAST_DEVIATIONS), _MOST_DEVIATIONS)
    return float(min(deviations * variance**0.5, _SHARE_OF_THE_LARGEST * largest))


def python_call(function: str, arguments: Sequence[str], keywords: Mapping[str, object]) -> str:
    """Of a function of `reference`. The keywords are plain values."""
    words = [*arguments, *(f"{name}={value!r}".replace("'", '"') for name, value in keywords.items())]
    return f"reference.{function}({', '.join(words)})"
