"""The sizes at which two frameworks are compared."""

import contextlib
import math
from collections.abc import Iterator

from conformance.cases.fields import Fields
from conformance.cases.model import Case, changed
from conformance.errors import InputError

_LENGTHS = (2, 3, 4, 7, 12)
# Extents of the input and of the output.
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
_BATCH_AND_CHANNELS = (1, 2)
_SCALED_LENGTHS = (*range(1, 17), 25, 40, 90, 224)
_MOST_SCALED_PIXELS = 2**16
_MOST_OUTPUT_ELEMENTS = 2**23  # a large scale would otherwise take gigabytes


def _other_inputs(rank: int) -> Iterator[Fields]:
    for n in _SCALED_LENGTHS:
        extents = (n,) * rank
        if math.prod(extents) < _MOST_SCALED_PIXELS:
            yield {"shape": (*_BATCH_AND_CHANNELS, *extents)}


def _with_rank(height_and_width: tuple[int, int], rank: int) -> tuple[int, ...]:
    """One axis takes the width, and a third has an extent of 1."""
    return (1, *height_and_width)[-rank:]


def _other_geometries(rank: int) -> Iterator[Fields]:
    for extents, size in _GEOMETRIES:
        yield {"shape": (*_BATCH_AND_CHANNELS, *_with_rank(extents, rank)), "size": _with_rank(size, rank)}


def sweep(case: Case) -> Iterator[Case]:
    """The call itself, then the same call at other extents."""
    yield case
    rank = len(case.shape) - 2
    changes = _other_inputs(rank) if case.sizing_scale else _other_geometries(rank)
    for change in changes:
        with contextlib.suppress(InputError):
            other = changed(case, **change)
            if other != case and math.prod(other.output_shape) <= _MOST_OUTPUT_ELEMENTS:
                yield other
