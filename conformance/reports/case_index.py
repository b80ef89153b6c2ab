"""Each case of a report, parsed once and given a number."""

import math
from typing import NamedTuple

from conformance.cases.model import Case
from conformance.reports.features import Profile, profile_of


class IndexedCase(NamedTuple):
    number: int
    profile_number: int  # a place in `CaseIndex.profiles`; a number is much quicker to hash than a profile
    size: int  # the elements of its input and its output


class CaseIndex:
    def __init__(self) -> None:
        self.profiles: list[Profile] = []
        self._profile_numbers: dict[Profile, int] = {}
        self._by_id: dict[str, IndexedCase] = {}

    def __len__(self) -> int:
        return len(self._by_id)

    def __getitem__(self, case_id: str) -> IndexedCase:
        """Adds the case if it is new."""
        return self._by_id.get(case_id) or self.add(Case.parse(case_id))

    def add(self, case: Case) -> IndexedCase:
        size = math.prod(case.shape) + math.prod(case.output_shape)
        indexed = IndexedCase(len(self._by_id), self._number_of(profile_of(case)), size)
        return self._by_id.setdefault(case.id, indexed)

    def _number_of(self, profile: Profile) -> int:
        number = self._profile_numbers.get(profile)
        if number is None:
            number = self._profile_numbers[profile] = len(self.profiles)
            self.profiles.append(profile)
        return number
