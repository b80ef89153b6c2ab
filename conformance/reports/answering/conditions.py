"""In which traits some cases differ from the others that ran.

A condition holds for every one of those cases, so "safe unless …" is true of all that was run. A trait that a few
cases share by chance would make it too narrow for what was not run, and is left out.
"""

import math
from collections.abc import Collection, Iterator
from itertools import combinations

Traits = frozenset[int]  # of a case, or those that a condition asks for together
ALWAYS: Traits = frozenset()

_MOST_TRAITS = 3  # in one condition
_BY_CHANCE = 0.002  # the probability below which cases are not taken to share a trait by chance
_FEW_OTHERS = 0.25  # for each affected case. A condition that leaves no more needs no further trait
_WORTH_SAYING = 0.75  # a trait must leave no more than this share of the other cases
_WORTH_AN_ALTERNATIVE = 0.5  # and two conditions no more than this share of those that one leaves


def conditions_of(affected: Collection[Traits], others: Collection[Traits], start: Traits = ALWAYS) -> list[Traits]:
    """One condition or two alternatives, which add to `start`.

    Cases with equal traits are given once, since they are much alike.
    """
    single = _narrowed(affected, others, start)
    left = _meeting([single], others)
    best, fewest = [single], _WORTH_AN_ALTERNATIVE * len(left)
    for pair in _alternatives(affected, left, single):
        meeting = len(_meeting(pair, left))
        if meeting < fewest:
            best, fewest = pair, meeting
    return best


def corner_of(affected: Collection[Traits], others: Collection[Traits], unusual: Traits) -> Traits:
    """For cases so few that no one trait stands out: the unusual ones that they share, if these do together."""
    shared = unusual.intersection(*affected)
    return shared if _is_shared_by_no_chance(shared, affected, others) else ALWAYS


def _meeting(conditions: Collection[Traits], cases: Collection[Traits]) -> list[Traits]:
    return [case for case in cases if any(condition <= case for condition in conditions)]


def _is_no_chance(affected: int, others_with: int, others: int) -> bool:
    """Whether so many cases, drawn from all, would hardly all be among those that have a trait."""
    return math.comb(affected + others_with, affected) < _BY_CHANCE * math.comb(affected + others, affected)


def _is_shared_by_no_chance(traits: Traits, affected: Collection[Traits], others: Collection[Traits]) -> bool:
    return _is_no_chance(len(affected), len(_meeting([traits], others)), len(others))


def _is_narrow_enough(condition: Traits, affected: Collection[Traits], others: Collection[Traits]) -> bool:
    """`others` are those that meet it."""
    return len(condition) >= _MOST_TRAITS or len(others) <= _FEW_OTHERS * len(affected)


def _narrowed(affected: Collection[Traits], everything_else: Collection[Traits], condition: Traits) -> Traits:
    """Adds the shared traits that leave the fewest of the others, one by one."""
    shared = frozenset.intersection(*affected)
    others = _meeting([condition], everything_else)
    while others and shared - condition:
        having = {trait: [case for case in others if trait in case] for trait in sorted(shared - condition)}
        trait = min(having, key=lambda trait: len(having[trait]))
        left = having[trait]
        if left:
            is_worth_it = len(left) <= _WORTH_SAYING * len(others) and not _is_narrow_enough(
                condition, affected, others
            )
            is_taken = is_worth_it and _is_no_chance(len(affected), len(left), len(others))
        else:  # it tells them apart, so the whole run may speak for it, and not only the few cases that are left
            is_taken = not condition or _is_shared_by_no_chance(frozenset([trait]), affected, everything_else)
        if not is_taken:
            break
        condition, others = condition | {trait}, left
    return condition


def _alternatives(affected: Collection[Traits], others: Collection[Traits], single: Traits) -> Iterator[list[Traits]]:
    """Pairs of conditions that add a trait each to `single`, where every affected case has one of the two."""
    if _is_narrow_enough(single, affected, others):
        return
    some = frozenset.union(*affected) - frozenset.intersection(*affected)
    lacking = {trait: {case for case in affected if trait not in case} for trait in sorted(some)}
    for one, other in combinations(lacking, 2):
        if not lacking[one].isdisjoint(lacking[other]):
            continue
        pair = [single | {one}, single | {other}]
        # There are many more pairs than traits, so each half must stand on the cases that only it accounts for.
        only_its = (lacking[other], lacking[one])
        if all(_is_shared_by_no_chance(half, cases, others) for half, cases in zip(pair, only_its, strict=True)):
            yield [_narrowed(_meeting([half], affected), others, half) for half in pair]
