"""The shortest way to say a condition."""

from collections.abc import Sequence

from conformance.reports.answering.conditions import Traits
from conformance.reports.answering.results import Results
from conformance.reports.everyday import Trait

_FEWEST_COMBINATIONS = 5  # of traits among the cases, before one trait is taken to mean the same as several others


def in_fewest_words(condition: Traits, traits: Sequence[Trait], results: Sequence[Results]) -> list[str]:
    """Among these results, the words hold for the same ones as the condition. A trait is its index in `traits`."""
    if len(condition) <= 1:
        return [traits[trait].words for trait in condition]
    combinations = {result.traits for result in results}
    with_trait = [{one for one in combinations if trait in one} for trait in range(len(traits))]
    with_condition = {one for one in combinations if condition <= one}
    if len(with_condition) >= _FEWEST_COMBINATIONS and with_condition in with_trait:
        return [traits[with_trait.index(with_condition)].words]

    def follows_from_another(trait: int) -> bool:
        """An extent over 256 is also over 16: the cases of the one are a proper subset of those of the other."""
        return any(with_trait[other] < with_trait[trait] for other in condition)

    # An unusual trait stays, since it is what makes a corner.
    kept = (trait for trait in sorted(condition) if traits[trait].unusual or not follows_from_another(trait))
    return [traits[trait].words for trait in kept]
