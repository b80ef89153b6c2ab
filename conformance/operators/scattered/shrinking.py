"""The steps of shrinking that both operators share."""

from collections.abc import Iterator

from conformance.cases.fields import Fields
from conformance.cases.model import Case
from conformance.cases.smaller import smaller_extents, with_item

_PLAINER_FIELDS = ("view", "data", "seed")


def smaller(case: Case) -> Iterator[Fields]:
    for field in ("shape", "size"):
        extents = getattr(case, field)
        for axis, extent in enumerate(extents):
            yield from ({field: with_item(extents, axis, less)} for less in smaller_extents(extent))
    yield from ({field: None} for field in _PLAINER_FIELDS)
    yield {"layout": "NCHW"}


def complications(case: Case) -> int:
    return sum(field in case.written for field in _PLAINER_FIELDS) + (case.layout != "NCHW")


def at_other_extents(case: Case) -> Iterator[Fields]:
    """The size stays, since a node holds that of roi_align as an attribute."""
    images, channels, *extents = case.shape
    yield {"shape": (images + 1, channels, *(extent % 7 + 2 for extent in extents))}
