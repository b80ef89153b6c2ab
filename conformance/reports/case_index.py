"""Each case of a report, parsed once and given a number."""

import sys
from array import array
from functools import lru_cache

from conformance.cases.model import Case, apart_from_seed, elements_moved
from conformance.cases.seeds import parse_among_seeds
from conformance.reports.features import Profile, profile_of

_CALLS_KEPT = 1024


class CaseIndex:
    """It keeps little for each case, since there may be a million."""

    def __init__(self) -> None:
        self.profiles: list[Profile] = []
        # These two go by the number of the case.
        self.profile_numbers = array("I")  # places in `profiles`; a number is much quicker to hash than a profile
        self.sizes = array("d")  # the elements of the input and the output
        self._profile_numbers: dict[Profile, int] = {}
        self._numbers: dict[str, int] = {}
        self._describe = lru_cache(_CALLS_KEPT)(self._profile_and_size)  # for cases that differ only in their seed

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
            profile_number, size = self._describe(apart_from_seed(case)) if case.seed else self._profile_and_size(case)
            self.profile_numbers.append(profile_number)
            self.sizes.append(size)
        return number

    def _profile_and_size(self, case: Case) -> tuple[int, int]:
        return self._number_of(profile_of(case)), elements_moved(case)

    def _number_of(self, profile: Profile) -> int:
        number = self._profile_numbers.get(profile)
        if number is None:
            number = self._profile_numbers[profile] = len(self.profiles)
            self.profiles.append(profile)
        return number
