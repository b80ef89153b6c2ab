"""In which traits some cases differ from the others that ran.

A condition holds for every one of those cases, so "safe unless …" is true of all that was run. A trait that a few
cases share by chance would make it too narrow for what was not run, and is left out.
"""

import math
from collections.abc import Collection, Iterator
from itertools import combinations
from typing import NamedTuple

Traits = frozenset[int]  # of a case, or those that a condition asks for together
ALWAYS: Traits = frozenset()

_MOST_TRAITS = 3  # in one condition
_ODDS_AGAINST_CHANCE = 500  # to one, before cases are taken to share a trait for a reason
_ODDS_FOR_A_CORNER = 20
_FEW_OTHERS = 0.25  # for each affected case. A condition that leaves no more needs no further trait
_WORTH_SAYING = 0.75  # a trait must leave no more than this share of the other cases
_WORTH_AN_ALTERNATIVE = 0.5  # and two conditions no more than this share of those that one leaves


class Contrast(NamedTuple):
    """Cases with equal traits are given once, since they are much alike."""

    affected: Collection[Traits]
    others: Collection[Traits]
    unusual: Traits = frozenset()

    def under(self, condition: Traits) -> "Contrast":
        return self._replace(
            affected=[case for case in self.affected if condition <= case],
            others=[case for case in self.others if condition <= case],
        )

    def is_no_chance(self, condition: Traits, odds: int = _ODDS_AGAINST_CHANCE) -> bool:
        """Whether as many cases as are affected, drawn from all, would hardly all meet the condition."""
        drawn = len(self.affected)
        meeting = drawn + len(self.under(condition).others)
        return odds * math.comb(meeting, drawn) < math.comb(drawn + len(self.others), drawn)

    @property
    def shared(self) -> Traits:
        return frozenset.intersection(*self.affected)

    @property
    def has_ordinary_case(self) -> bool:
        return any(self.unusual.isdisjoint(case) for case in self.affected)


def conditions_of(contrast: Contrast, start: Traits = ALWAYS) -> list[Traits]:
    """One condition or two alternatives, which add to `start`."""
    single = _with_shared_traits(contrast, start)
    left = contrast.under(single)
    best, fewest = [single], _WORTH_AN_ALTERNATIVE * len(left.others)
    for pair in _alternatives(left, single):
        meeting = sum(any(half <= case for half in pair) for case in left.others)
        if meeting < fewest:
            best, fewest = pair, meeting
    return best


def corner_of(contrast: Contrast) -> Traits:
    """On less evidence than `conditions_of` asks for: the rarest unusual trait that the affected cases share."""
    shared = [frozenset([trait]) for trait in sorted(contrast.shared & contrast.unusual)]
    rarest = min(shared, key=lambda trait: len(contrast.under(trait).others), default=ALWAYS)
    return rarest if contrast.is_no_chance(rarest, _ODDS_FOR_A_CORNER) else ALWAYS


def _is_narrow_enough(condition: Traits, left: Contrast) -> bool:
    return len(condition) >= _MOST_TRAITS or len(left.others) <= _FEW_OTHERS * len(left.affected)


def _with_shared_traits(contrast: Contrast, condition: Traits) -> Traits:
    """Adds, one by one, those that leave the fewest of the others. Of two that leave as few, the usual one."""
    while (left := contrast.under(condition)).others and (candidates := contrast.shared - condition):
        leaving = {trait: len(left.under(frozenset([trait])).others) for trait in sorted(candidates)}
        trait = min(leaving, key=lambda trait: (leaving[trait], trait in contrast.unusual))
        if not _deserves_a_place(frozenset([trait]), condition, contrast):
            break
        condition |= {trait}
    return condition


def _deserves_a_place(trait: Traits, condition: Traits, contrast: Contrast) -> bool:
    before = contrast.under(condition)
    after = before.under(trait)
    if after.others:
        says_much = len(after.others) <= _WORTH_SAYING * len(before.others)
        return says_much and not _is_narrow_enough(condition, before) and before.is_no_chance(trait)
    # It tells them apart. A usual trait does no harm, since it makes no call look safe.
    if not condition and contrast.unusual.isdisjoint(trait):
        return True
    return contrast.is_no_chance(trait)


def _alternatives(contrast: Contrast, single: Traits) -> Iterator[list[Traits]]:
    """Pairs of conditions that add a trait each to `single`, where every affected case has one of the two."""
    if _is_narrow_enough(single, contrast):
        return
    some = frozenset.union(*contrast.affected) - contrast.shared
    lacking = {trait: {case for case in contrast.affected if trait not in case} for trait in sorted(some)}
    for one, other in combinations(lacking, 2):
        if not lacking[one].isdisjoint(lacking[other]):
            continue
        # There are many more pairs than traits, so each half must stand on the cases that only it accounts for.
        only_its = {single | {one}: lacking[other], single | {other}: lacking[one]}
        if all(contrast._replace(affected=cases).is_no_chance(half) for half, cases in only_its.items()):
            yield [_with_shared_traits(contrast._replace(affected=contrast.under(half).affected), half) for half in only_its]
