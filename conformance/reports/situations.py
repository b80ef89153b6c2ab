"""A case of an everyday call, as an answer sees it."""

from typing import NamedTuple

from conformance.cases.model import Case
from conformance.reports.answering.conditions import Traits
from conformance.reports.everyday import everyday_of
from conformance.reports.features import Facets, Profile


class Situation(NamedTuple):
    call: str
    facets: Facets
    traits: Traits
    ordinary: bool  # none of them is unusual


def situation_of(case: Case, profile: Profile) -> Situation | None:
    """None for a case that is no everyday call."""
    everyday = everyday_of(case.op)
    if everyday is None or case.invalid:
        return None
    call = everyday.name_of(case)
    if call is None:
        return None
    traits = everyday.traits_of(case)
    return Situation(call, profile.facets, traits, everyday.unusual.isdisjoint(traits))
