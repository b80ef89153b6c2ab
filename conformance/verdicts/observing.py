"""The first step: a case's calls are made, and what came back is kept. Nothing is judged here."""

from typing import NamedTuple

from conformance.cases.model import Case
from conformance.hosts.answers import NoResult, Status
from conformance.hosts.base import Calls, Host
from conformance.verdicts.refusal import Accepted, Refused, illegal_calls
from conformance.verdicts.trial import Trial
from reference.names import Array


class Pair(NamedTuple):
    """Under `--against`."""

    ours: Trial
    theirs: Array


class Observation(NamedTuple):
    case: Case
    backend: str
    outcome: Trial | Pair | Refused | Accepted | NoResult


def observe(case: Case, host: Host, against: Host | None = None) -> Observation:
    outcome: Trial | Pair | Refused | Accepted | NoResult
    try:
        if against:
            outcome = _run_both(case, host, against)
        elif case.invalid:
            outcome = host.run(illegal_calls(case))
        else:
            outcome = declined(case, host) or host.run(_legal_calls(case))
    except NoResult as failure:
        return Observation(case, host.name, failure)
    return Observation(case, host.name, outcome)


def declined(case: Case, host: Host) -> NoResult | None:
    """For a legal case, before any input is made."""
    try:
        host.screen(case)
    except Exception as error:
        return NoResult.of(error)
    return None


def _legal_calls(case: Case) -> Calls[Trial]:
    oracle = case.operator.oracle
    trial = yield from oracle.calls(case)
    completed: Trial = yield from oracle.extra_calls(trial)
    return completed


def _run_both(case: Case, host: Host, other: Host) -> Pair:
    if case.invalid:
        raise NoResult(Status.UNSUPPORTED, f"{other.name} gives no output to compare with: the call is illegal")
    if case.giant:
        raise NoResult(Status.UNSUPPORTED, "a giant case is judged against the reference only")
    oracle = case.operator.oracle
    try:
        theirs = other.run(oracle.calls_to_compare_with(case))
    except NoResult as failure:
        raise _nothing_to_compare(case, host, other, failure) from None
    return Pair(host.run(oracle.calls_beside(theirs)), theirs.seen)


def _nothing_to_compare(case: Case, host: Host, other: Host, failure: NoResult) -> NoResult:
    """What the row says when the other backend gave no output. Its death is not charged to the tested backend."""
    reason = str(failure).partition("\n")[0]
    if failure.status == Status.UNSUPPORTED:
        return NoResult(Status.UNSUPPORTED, f"{other.name} gives no output to compare with: {reason}")
    try:
        host.run(case.operator.oracle.calls(case))
    except NoResult as own:
        if own.status != Status.FAIL:  # it needs no comparison to say unsupported, or to die
            return own
    message = f"{other.name}, the backend to compare with, gave no output ({failure.status}): {reason}"
    return NoResult(Status.ERROR, message)
