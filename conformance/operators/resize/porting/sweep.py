"""The sizes at which two frameworks are compared."""

import contextlib
import math
from collections.abc import Iterator

from conformance.cases.model import Case, changed
from conformance.errors import InputError
from conformance.operators.resize.porting.signatures import Meaning, Shape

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
# For a size that depends on the aspect ratio.
_OBLONGS = ((5, 9), (9, 5), (48, 64), (375, 500), (451, 300))
_BEYOND_THE_SIZE = 2.3  # so that a rule which gives a fixed side is seen to shrink
MOST_OUTPUT_ELEMENTS = 2**23  # a large scale would otherwise take gigabytes


def _with_rank(height_and_width: Shape, rank: int) -> tuple[int, ...]:
    """One axis takes the width, and a third has an extent of 1."""
    return (1, *height_and_width)[-rank:]


def _other_extents(case: Case, meaning: Meaning | None) -> Iterator[Shape]:
    rank = len(case.size)
    yield from ((n,) * rank for n in _SCALED_LENGTHS if n**rank < _MOST_SCALED_PIXELS)
    if meaning and not meaning.scale:
        yield from _OBLONGS
        yield tuple(int(m * _BEYOND_THE_SIZE) for m in case.size)


def at_input(case: Case, meaning: Meaning | None, shape: Shape) -> Case:
    """The same call on an input of another shape."""
    if meaning and meaning.size_rule and not meaning.scale_drives:
        return changed(case, shape=shape, size=meaning.size_at(shape[2:]))
    return changed(case, shape=shape)


def _other_cases(case: Case, meaning: Meaning | None) -> Iterator[Case]:
    rank = len(case.size)
    if case.sizing_scale or (meaning and meaning.size_rule):
        for extents in _other_extents(case, meaning):
            with contextlib.suppress(InputError):  # it leaves no output
                yield at_input(case, meaning, (*_BATCH_AND_CHANNELS, *extents))
    else:
        for extents, size in _GEOMETRIES:
            yield changed(case, shape=(*_BATCH_AND_CHANNELS, *_with_rank(extents, rank)), size=_with_rank(size, rank))


def sweep(case: Case, meaning: Meaning | None = None) -> Iterator[Case]:
    """The call itself, then the same call at other extents. `meaning` may have a rule for the size."""
    yield case
    for other in _other_cases(case, meaning):
        if other != case and math.prod(other.output_shape) <= MOST_OUTPUT_ELEMENTS:
            yield other
