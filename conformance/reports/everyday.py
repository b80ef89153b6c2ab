"""The calls that people make, and the traits in which the condition of an answer is worded."""

from collections.abc import Callable, Collection, Hashable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, NamedTuple

from conformance.cases.fields import Fields
from conformance.cases.model import Case
from conformance.operators.registry import operator_named, operators

_COLOUR_CHANNELS, _MANY_CHANNELS = 4, 128
_NOT_FINITE_DATA = ("nan", "inf")
_EXTREME_DATA = ("tiny", "huge", "wide", "near_max", "signed_half_max", "signed_near_max", "subnormal", "negative_zero")


class EverydayCall(NamedTuple):
    name: str
    known_as: str  # how frameworks spell it
    fields: Fields  # `op`, and all that makes the call but for sizes, type, layout and direction
    sizes: Sequence[Fields]  # at which it is often made
    has_ties: bool = False  # a case's error may be that of a tie, and so is not the size of its fault
    not_made_on: Collection[str] = ()  # the frameworks and routes that have it, and whose adapters do not

    def cases(self, **further: Any) -> list[Case]:
        return [Case(**self.fields, **sizes, **further) for sizes in self.sizes]


class Trait(NamedTuple):
    """Something that is true of some cases."""

    words: str  # they follow "when" and "unless"
    holds: Callable[[Any], bool]  # of a legal case
    unusual: bool = False  # most people's calls lack it
    special: bool = False  # such as a NaN or an empty input. No fault meets only these by chance
    needed: bool = False  # an answer says so if no ordinary case with it was tried
    facet: str = ""  # a question about one value of this facet has no need of it


TRAITS_OF_ANY_CALL = (
    Trait("the input is a strided or unaligned view", lambda case: bool(case.view), unusual=True),
    Trait("the data holds NaN or infinity", lambda case: case.data in _NOT_FINITE_DATA, unusual=True, special=True),
    Trait("values are huge, tiny or −0", lambda case: case.data in _EXTREME_DATA, unusual=True, special=True),
)
TRAITS_OF_IMAGES = (
    Trait("channels are last", lambda case: case.layout == "NHWC", needed=True, facet="layout"),
    Trait("channels are first", lambda case: case.layout == "NCHW", needed=True, facet="layout"),
    Trait("there are several images", lambda case: case.shape[0] > 1),
    Trait("there are several channels", lambda case: case.shape[1] > 1),
    Trait(f"there are over {_COLOUR_CHANNELS} channels", lambda case: case.shape[1] > _COLOUR_CHANNELS),
    Trait(f"there are over {_MANY_CHANNELS} channels", lambda case: case.shape[1] > _MANY_CHANNELS),
    Trait("the input is 1-D", lambda case: len(case.shape[2:]) == 1, unusual=True),
    Trait("the input is 3-D", lambda case: len(case.shape[2:]) == 3, unusual=True),
    Trait("an input extent is 1", lambda case: 1 in case.shape[2:], unusual=True),
    *TRAITS_OF_ANY_CALL,
)


@dataclass(frozen=True, eq=False)
class Everyday:
    """What an operator gives for its answers."""

    calls: Sequence[EverydayCall]
    identity: Callable[[Any], Hashable]  # equal for two legal cases of the same call
    traits: Sequence[Trait]
    checks: Sequence[Fields]  # small ordinary sizes, which together have the needed traits: enough for an answer

    @cached_property
    def _named(self) -> dict[Hashable, str]:
        return {self.identity(call.cases()[0]): call.name for call in self.calls}

    @cached_property
    def unusual(self) -> frozenset[int]:
        return frozenset(place for place, trait in enumerate(self.traits) if trait.unusual)

    @cached_property
    def special(self) -> frozenset[int]:
        return frozenset(place for place, trait in enumerate(self.traits) if trait.special)

    def name_of(self, case: Case) -> str | None:
        return self._named.get(self.identity(case))

    def traits_of(self, case: Case) -> frozenset[int]:
        """Their places in `traits`."""
        return frozenset([place for place, trait in enumerate(self.traits) if trait.holds(case)])


@cache
def everyday_of(op: str) -> Everyday | None:
    return operator_named(op).everyday()


def everyday_calls() -> list[EverydayCall]:
    found = (everyday_of(operator.name) for operator in operators())
    return [call for everyday in found if everyday for call in everyday.calls]
