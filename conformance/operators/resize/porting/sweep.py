"""The sizes at which two frameworks are compared."""

import contextlib
import math
from collections.abc import Iterator
from typing import Any

from conformance.cases.model import Case, changed
from conformance.errors import InputError

_LENGTHS = (2, 3, 4, 7, 12)
# Beside a grid: extent 1, ties, common image sizes, and one axis that grows while the other shrinks.
_SQUARES = (
    *((n, m) for n in _LENGTHS for m in _LENGTHS),
    (5, 1),
    (1, 5),
    (14, 2),
    (2, 82),
    (82, 41),
    (40, 12),
    (26, 22),
    (10, 4),
    (6, 9),
    (224, 299),
    (224, 112),
)
_GEOMETRIES = (*(((n, n), (m, m)) for n, m in _SQUARES), ((5, 9), (8, 4)), ((9, 5), (4, 8)))
_SCALED_LENGTHS = (*range(1, 17), 25, 40, 90, 224)
_MOST_SCALED_PIXELS = 2**16
_MOST_OUTPUT_ELEMENTS = 2**23  # a large scale would otherwise take gigabytes


def sweep(case: Case) -> Iterator[Case]:
    """The call itself, then the same call at other extents."""
    yield case
    rank = len(case.shape) - 2
    changes: list[dict[str, Any]]
    if case.sizing_scale:
        changes = [{"shape": (1, 2, *[n] * rank)} for n in _SCALED_LENGTHS if n**rank < _MOST_SCALED_PIXELS]
    else:
        # A geometry has a height and a width. One axis takes the width, and a third has an extent of 1.
        changes = [
            {"shape": (1, 2, *(1, *extents)[-rank:]), "size": (1, *size)[-rank:]} for extents, size in _GEOMETRIES
        ]
    for change in changes:
        with contextlib.suppress(InputError):
            other = changed(case, **change)
            if other != case and math.prod(other.output_shape) <= _MOST_OUTPUT_ELEMENTS:
                yield other
