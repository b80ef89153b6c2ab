"""The changes that give an output the wrong size."""

import math
from collections.abc import Callable
from fractions import Fraction

from conformance.cases.model import Case

_SIZE_RULES: tuple[tuple[str, Callable[[Fraction], int]], ...] = (
    ("size-rounded-up", math.ceil),
    ("size-rounded-to-nearest", lambda product: math.floor(product + Fraction(1, 2))),
    ("size-rounded-to-nearest", round),  # with halves to even
)


def ways_to_shape(case: Case, shape: tuple[int, ...]) -> list[str]:
    """The changes that would give a case this output shape."""
    if shape[:2] != case.shape[:2]:
        return []
    names = []
    if case.sizing_scale:
        products = [n * scale for n, scale in zip(case.shape[2:], case.sizing_scale, strict=True)]
        names += [name for name, rule in _SIZE_RULES if shape[2:] == tuple(map(rule, products))]
    if len(case.size) > 1:
        *outer, height, width = case.size
        if shape[2:] == (*outer, width, height):
            names.append("size-transposed")
    return list(dict.fromkeys(names))
