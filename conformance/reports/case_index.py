"""Each case of a report, parsed once and given a number."""

import sys
from array import array
from functools import lru_cache
from typing import TypeVar

from conformance.cases.model import Case, apart_from_seed, elements_moved
from conformance.cases.seeds import parse_among_seeds
from conformance.reports.features import Profile, profile_of
from conformance.reports.situations import Situation, situation_of

Item = TypeVar("Item")
_CALLS_KEPT = 1024
NO_SITUATION = -1


class CaseIndex:
    """It keeps little for each case, since there may be a million."""

    def __init__(self) -> None:
        self.profiles: list[Profile] = []
        self.situations: list[Situation] = []
        # These three go by the number of the case.
        self.profile_numbers = array("I")  # places in `profiles`; a number is much quicker to hash than a profile
        self.situation_numbers = array("i")  # places in `situations`, or NO_SITUATION
        self.sizes = array("d")  # the elements of the input and the output
        self._profile_numbers: dict[Profile, int] = {}
        self._situation_numbers: dict[Situation, int] = {}
        self._numbers: dict[str, int] = {}
        self._describe = lru_cache(_CALLS_KEPT)(self._description)  # for cases that differ only in their seed

    def __len__(self) -> int:
        return len(self._numbers)

    def number_of(self, case_id: str) -> int:
        """Adds the case if it is new."""
        number = self._numbers.get(case_id)
        if number is None:
            case = parse_among_seeds(case_id)
            number = self._add(sys.intern(case.id), case)
        return number

    def add(self, case: Case) -> None:
        self._add(case.id, case)

    def _add(self, case_id: str, case: Case) -> int:
        number = self._numbers.setdefault(case_id, len(self._numbers))
        if number == len(self.sizes):
            profile, situation, size = self._describe(apart_from_seed(case)) if case.seed else self._description(case)
            self.profile_numbers.append(profile)
            self.situation_numbers.append(situation)
            self.sizes.append(size)
        return number

    def _description(self, case: Case) -> tuple[int, int, int]:
        """The numbers of its profile and its situation, and its size."""
        profile = profile_of(case)
        situation = situation_of(case, profile)
        return (
            _place_of(profile, self.profiles, self._profile_numbers),
            _place_of(situation, self.situations, self._situation_numbers) if situation else NO_SITUATION,
            elements_moved(case),
        )


def _place_of(item: Item, items: list[Item], places: dict[Item, int]) -> int:
    """Adds the item if it is new."""
    place = places.setdefault(item, len(items))
    if place == len(items):
        items.append(item)
    return place
