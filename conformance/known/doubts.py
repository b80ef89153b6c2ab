"""Warnings about a user's entries that excuse more than their author is likely to mean."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from conformance.cases.notices import warn
from conformance.cases.suites import SUITES, group_names
from conformance.errors import unknown
from conformance.hosts.answers import Kind, Status
from conformance.known.entries import Known
from conformance.verdicts.changes import faults_that_fix_the_output


def _limits_output(entry: Known) -> bool:
    each_case = bool(entry.cases) and all(pin.limits_output for pin in entry.cases.values())
    by_diagnosis = bool(entry.diagnoses) and set(entry.diagnoses) <= faults_that_fix_the_output()
    return each_case or by_diagnosis or entry.ceiling.limits_output or bool(entry.models)


def _ways_to_get_worse(entry: Known) -> Iterator[str]:
    """What else the entry would excuse."""
    if _limits_output(entry):
        return
    may_fail = not entry.statuses or Status.FAIL in entry.statuses
    if may_fail and set(entry.kinds) != {Kind.ACCEPTED}:
        yield "an error of any size, for want of `max_error`"
    may_raise = not entry.statuses or set(entry.statuses) != {Status.FAIL}
    needs_output = entry.kinds or entry.diagnoses or entry.ceiling.max_error is not None
    if may_raise and not needs_output and not entry.messages:
        failures = " or ".join(entry.statuses) or "exception, crash or hang"
        yield f"any {failures}, for want of `message`"


def _unknown_groups(entries: Sequence[Known], sources: Sequence[str], groups: Collection[str]) -> Iterator[str]:
    named = [(entry, name) for entry in entries for selector in entry.selectors for name in sorted(selector.groups)]
    if not named:
        return
    existing = sorted({*groups, *group_names([*sources, *SUITES])})  # one file may serve several suites
    for entry, name in named:
        if name not in existing:
            yield f"the known failure {entry.name!r} names an {unknown('group', name, existing)}"


def _unpinned(entries: Sequence[Known]) -> Iterator[str]:
    for entry in entries:
        if ways := list(_ways_to_get_worse(entry)):
            yield (
                f"the known failure {entry.name!r} is not pinned: it excuses {', and '.join(ways)}. "
                "`conformance baseline` writes pinned entries"
            )


def warn_of_doubts(entries: Iterable[Known], sources: Sequence[str] = (), groups: Collection[str] = ()) -> None:
    """The cases come from the suites and files in `sources`, or else have these `groups`."""
    own = [entry for entry in entries if not entry.shipped]
    for doubt in dict.fromkeys([*_unknown_groups(own, sources, groups), *_unpinned(own)]):
        warn(doubt)
