"""How a black box gets a size from a scale."""

import math
from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from numpy import float32

from conformance.operators.resize.identifying.probes import Probe, Prober

_WHOLE_PRODUCTS_ONLY = "sizes only, or a scale where n × scale is whole"
# An extent and a scale. Their products lie at halves, between, and at or just beside whole numbers.
_PRODUCTS = ((5, "1.5"), (3, "1.5"), (7, "1.1"), (6, "1.2"), (10, "0.7"), (90, "0.7"), (11, "15/11"), (25, "1.16"))


def _single(scale: Fraction) -> float32:
    return float32(float(scale))


_RULES: dict[str, Callable[[int, Fraction], int]] = {
    "floor of the exact product": lambda n, scale: math.floor(n * scale),
    "floor in float64": lambda n, scale: math.floor(n * float(scale)),
    "floor in float32": lambda n, scale: int(float32(n) * _single(scale)),
    "floor of n × the float32 scale, in float64": lambda n, scale: math.floor(n * float(_single(scale))),
    "floor of n × (scale + 1e-6) in float32": lambda n, scale: int(float32(n) * (_single(scale) + float32(1e-6))),
    "round half to even": lambda n, scale: round(n * float(scale)),
    "round half up": lambda n, scale: math.floor(n * float(scale) + 0.5),
    "ceil": lambda n, scale: math.ceil(n * float(scale)),
}


class _Observation(NamedTuple):
    n: int
    scale: Fraction
    m: int | None  # None for an output without axes


def size_rules(prober: Prober) -> list[str]:
    """The rules that give every size that the backend chose."""
    observations = []
    for n, scale in _PRODUCTS:
        shape = prober.output_shape(Probe((2, n), scale=(2, scale)))
        if shape is not None:
            observations.append(_Observation(n, Fraction(scale), shape[-1] if shape else None))
    if all((seen.n * seen.scale).denominator == 1 for seen in observations):
        return [_WHOLE_PRODUCTS_ONLY]
    return [name for name, rule in _RULES.items() if all(rule(seen.n, seen.scale) == seen.m for seen in observations)]
