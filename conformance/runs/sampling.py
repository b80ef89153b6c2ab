"""Chooses the cases for a budget: first every feature, then every threshold, then pairs of them, evenly.

Gains are whole numbers, and ties go by a hash of the id, so that every run and every shard draws the same sample.
"""

import hashlib
import heapq
from collections.abc import Collection, Iterable

import numpy as np
from numpy.typing import NDArray

from conformance.runs.traits import NO_TRAIT, Profile, Traits, traits_of

Rows = NDArray[np.intp]

_SHORTLIST = 16  # cases that are weighed for one place, which keeps the time linear
_NEW_PAIR = 2**24  # what a pair is worth that no chosen case has
_PAIRED_ANSWERS = 64  # of one question. Further ones share their places, so that the table of pairs stays small
_ELEMENTS_OF_A_CALL = 2**18  # so many elements are taken to cost as much as the call itself


def hash_of(case_id: str, purpose: bytes) -> int:
    return int.from_bytes(hashlib.blake2b(case_id.encode(), digest_size=8, person=purpose).digest())


def choose(profiles: Iterable[Profile], budget: int, given: Collection[str] = ()) -> set[str]:
    """The ids of `budget` of the cases. Those that are `given` come first, and are all kept even if they are more."""
    cases = sorted(profiles, key=lambda profile: (profile.elements, hash_of(profile.id, b"sample"), profile.id))
    if len(cases) <= budget:
        return {case.id for case in cases}
    given_rows = [row for row, case in enumerate(cases) if case.id in given]
    if len(given_rows) >= budget:
        return {cases[row].id for row in given_rows}

    sample = _Sample(traits_of(cases), np.array([case.elements for case in cases]), budget)
    for row in given_rows:
        sample.add(row)
    sample.cover_traits()
    sample.cover_pairs()
    return {cases[row].id for row in sample.rows}


class _Pairs:
    """How often the chosen cases have each pair of traits. A pair is worth less each time."""

    def __init__(self, traits: Traits) -> None:
        answer = np.arange(len(traits.is_feature)) - traits.first_of_question
        kept, place = np.unique(traits.first_of_question + answer % _PAIRED_ANSWERS, return_inverse=True)
        self._places = place[traits.of_case]
        self._size = len(kept)

        # The thresholds are many, and tell of the same few extents. Pairs of two would outvote all the others.
        is_feature = traits.is_feature[kept]
        wanted = is_feature[:, None] | is_feature[None, :]
        wanted[NO_TRAIT, :] = wanted[:, NO_TRAIT] = False
        self._first_worth = np.where(wanted, _NEW_PAIR, 0).ravel()
        self._worth = self._first_worth.copy()
        self._times = np.zeros_like(self._worth)

        # A row has its features first, so these columns hold every wanted pair.
        features = traits.is_feature[traits.of_case].sum(axis=1)
        left, right = np.triu_indices(traits.of_case.shape[1], 1)
        self._left, self._right = left[left < features.max()], right[left < features.max()]
        others = (traits.of_case != NO_TRAIT).sum(axis=1) - features
        self._pairs_of_case = np.maximum(features * (features - 1) // 2 + features * others, 1)

    def _of(self, rows: Rows | int) -> NDArray[np.intp]:
        """A column for each case, which is the quicker way round."""
        places = np.ascontiguousarray(self._places[rows].T)
        pairs: NDArray[np.intp] = (places * self._size).take(self._left, axis=0)
        pairs += places.take(self._right, axis=0)
        return pairs

    def gains(self, rows: Rows) -> NDArray[np.int64]:
        """The mean worth of each case's pairs, so that an operator with few fields gets its share."""
        gains: NDArray[np.int64] = self._worth.take(self._of(rows)).sum(axis=0) // self._pairs_of_case[rows]
        return gains

    def add(self, row: int) -> None:
        pairs = self._of(row)
        self._times[pairs] += 1
        self._worth[pairs] = self._first_worth[pairs] // (self._times[pairs] + 1) ** 2


class _Sample:
    """A case is a row of the traits. The cheapest come first, and win ties."""

    def __init__(self, traits: Traits, elements: NDArray[np.int64], budget: int) -> None:
        self.rows: set[int] = set()
        self._traits, self._budget = traits, budget
        self._costs = elements.astype(np.int64) + _ELEMENTS_OF_A_CALL
        self._pairs = _Pairs(traits)
        # One feature outweighs all the thresholds that a case can have.
        self._worth_of_trait = np.where(traits.is_feature, traits.of_case.shape[1], 1)
        self._worth_of_trait[NO_TRAIT] = 0

    def add(self, row: int) -> None:
        self.rows.add(row)
        self._pairs.add(row)
        self._worth_of_trait[self._traits.of_case[row]] = 0

    def _merits(self, rows: Rows) -> NDArray[np.int64]:
        """What each case would add, for its cost."""
        return self._pairs.gains(rows) * _ELEMENTS_OF_A_CALL // self._costs[rows]

    def cover_traits(self) -> None:
        """The rarest go first, since their cases bring the common ones along."""
        of_case, is_feature = self._traits.of_case, self._traits.is_feature
        counts = np.bincount(of_case.ravel())
        rows_by_trait = np.argsort(of_case, axis=None, kind="stable") // of_case.shape[1]
        rows_with = np.split(rows_by_trait, np.cumsum(counts))
        for trait in sorted(range(len(counts)), key=lambda trait: (not is_feature[trait], counts[trait])):
            if self._worth_of_trait[trait] and len(self.rows) < self._budget:
                rows = rows_with[trait]
                new_traits = self._worth_of_trait[of_case[rows]].sum(axis=1)
                shortlist = rows[new_traits == new_traits.max()][:_SHORTLIST]
                self.add(int(shortlist[self._merits(shortlist).argmax()]))

    def cover_pairs(self) -> None:
        """A case's merit only falls, so each place goes to the best of those whose merit was highest when last seen."""
        if len(self.rows) >= self._budget:
            return
        others = np.setdiff1d(np.arange(len(self._costs)), list(self.rows))
        batches = (others[start : start + _SHORTLIST] for start in range(0, len(others), _SHORTLIST))
        waiting = [entry for batch in batches for entry in self._ranked(batch)]
        heapq.heapify(waiting)
        while len(self.rows) < self._budget:
            shortlist = [heapq.heappop(waiting)[1] for _ in range(min(_SHORTLIST, len(waiting)))]
            (_, best), *rest = self._ranked(np.array(shortlist))
            self.add(best)
            for entry in rest:
                heapq.heappush(waiting, entry)

    def _ranked(self, rows: Rows) -> list[tuple[int, int]]:
        """Each row after its negated merit, the best first."""
        return sorted(zip((-self._merits(rows)).tolist(), rows.tolist(), strict=True))
