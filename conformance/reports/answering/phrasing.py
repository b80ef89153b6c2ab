"""The shortest way to say a condition."""

from collections.abc import Sequence

from conformance.reports.answering.conditions import Traits
from conformance.reports.answering.results import Results
from conformance.reports.everyday import Trait

_FEWEST_KINDS = 5  # of cases, before a trait is taken to mean the same as several others


def in_fewest_words(condition: Traits, traits: Sequence[Trait], results: Sequence[Results]) -> list[str]:
    """The words hold for the same results as the condition does."""
    if len(condition) <= 1:
        return [traits[place].words for place in condition]
    kinds = {result.traits for result in results}
    having = [{kind for kind in kinds if place in kind} for place in range(len(traits))]
    meeting = {kind for kind in kinds if condition <= kind}
    if len(meeting) >= _FEWEST_KINDS and meeting in having:
        return [traits[having.index(meeting)].words]

    # An extent over 256 is also over 16. An unusual trait stays, since it is what makes a corner.
    implied = {place for place in condition if any(having[other] < having[place] for other in condition)}
    return [traits[place].words for place in sorted(condition) if place not in implied or traits[place].unusual]
