"""What the user gave of a shape and a size, and the examples that stand in for the rest."""

import contextlib
import math
from dataclasses import dataclass
from typing import Any

from conformance.cases.model import Case, changed
from conformance.errors import InputError
from conformance.operators.resize.porting.signatures import Shape
from conformance.operators.resize.porting.values import COMPUTED

EXAMPLE_BATCH, EXAMPLE_CHANNELS = 1, 3
# Depth, height and width. A call with fewer spatial axes takes the last of them.
_EXAMPLE_EXTENTS = (6, 24, 40)
_EXAMPLE_SIZE = (9, 36, 25)
_LONGEST_EXAMPLE = 2**31  # beyond any case's limit; dividing by a tiny scale could otherwise give infinity
_OTHER_RATIOS = (2, 1 / 2)


@dataclass(frozen=True)
class Given:
    """Which parts of the first case are the user's own. The others are examples."""

    shape: bool = False
    size: bool = False  # all of it, or the scale
    written_axes: tuple[int, ...] = ()  # of a size that is given in part, the spatial axes whose extent is
    by_rule: bool = False  # the size follows from the input's extents

    @property
    def everything(self) -> bool:
        return self.shape and self.size

    def fits(self, case: Case, first: Case) -> bool:
        """Whether the case could be the user's call."""
        if self.shape and case.shape != first.shape:
            return False
        if self.size and not self.by_rule and case.size != first.size:
            return False
        return all(case.size[axis] == first.size[axis] for axis in self.written_axes)


def example_extents(rank: int, scale: Any) -> Shape:
    """Large enough that the scale leaves something of each."""
    factors = scale if isinstance(scale, tuple) else (scale or 1,) * rank
    extents = []
    for n, factor in zip(_EXAMPLE_EXTENTS[-rank:], factors, strict=True):
        if n * factor >= 1:
            extents.append(n)
        else:  # enough for two outputs
            extents.append(math.ceil(min(2 / factor, _LONGEST_EXAMPLE)))
    return tuple(extents)


def example_size(written: tuple[Any, ...]) -> Shape:
    """The size, with an example for each extent that is `COMPUTED`."""
    examples = _EXAMPLE_SIZE[-len(written) :]
    return tuple(example if m is COMPUTED else m for m, example in zip(written, examples, strict=True))


def other_examples(first: Case, given: Given) -> list[Case]:
    """An enlargement and a reduction that keep what the user gave, since a target may have only one of the two."""
    if given.everything or given.by_rule:
        return []
    cases = []
    for ratio in _OTHER_RATIOS:
        extents, size = list(first.shape[2:]), list(first.size)
        for axis in range(len(size)):
            if not given.size and axis not in given.written_axes:
                size[axis] = math.ceil(extents[axis] * ratio)
            elif not given.shape:
                extents[axis] = math.ceil(size[axis] / ratio)
        with contextlib.suppress(InputError):  # over a limit
            cases.append(changed(first, shape=(*first.shape[:2], *extents), size=tuple(size)))
    return cases
