"""Why a case fails. The backends serve for further calls, and their names play no part."""

from functools import partial

from conformance.explain.search import search, verify
from conformance.explain.sides import judge_sides
from conformance.explain.structure import structural
from conformance.hosts.answers import Status
from conformance.hosts.base import Host
from conformance.verdicts.diagnoses import Diagnosis
from conformance.verdicts.verdict import Verdict

__all__ = ["Diagnosis", "diagnose", "shows"]


def diagnose(verdict: Verdict, backend: Host | None, against: Host | None = None) -> Diagnosis | None:
    """None where nothing fits. `against` is the backend that the verdict compared with, if any."""
    if verdict.row["status"] != Status.FAIL:
        return None
    if verdict.against or against:
        ours, theirs = judge_sides(verdict, backend, against)
        return Diagnosis.between(ours.side(diagnose), theirs.side(diagnose))
    return search(verdict, backend) if verdict.trial else structural(verdict)


def shows(verdict: Verdict, backend: Host | None, fault: str, against: Host | None = None) -> Diagnosis | None:
    """Verifies one kind of fault on the backend's own output, for a known failure that requires it."""
    if verdict.row["status"] != Status.FAIL:
        return None
    if verdict.against or against:
        ours, theirs = judge_sides(verdict, backend, against)
        diagnosis = Diagnosis.between(ours.side(partial(shows, fault=fault)), theirs.side())
        return diagnosis if diagnosis.fault == fault else None
    found = verify(verdict, backend, fault) if verdict.trial else structural(verdict)
    return found if found and found.fault == fault else None
