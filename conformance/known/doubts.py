"""Warnings about a user's entries that excuse more than their author is likely to mean."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from conformance.cases.notices import warn
from conformance.cases.suites import SUITES, group_names
from conformance.errors import unknown
from conformance.known.entries import Known

# Each of these diagnoses fixes the whole output, and so the error.
_EXACT_DIAGNOSES = {"copy", "scale", "antialias", "coordinates", "rounding", "coefficient", "mode", "convention"}
_MEASURED_KINDS = {"values", "unwritten"}


def _has_ceiling(entry: Known) -> bool:
    each_case = bool(entry.cases) and all(ceiling.max_error is not None for ceiling in entry.cases.values())
    return each_case or entry.ceiling.max_error is not None


def _left_open(entry: Known) -> Iterator[str]:
    """The ways in which a failure can get worse under the entry."""
    if entry.models or _has_ceiling(entry):
        return
    may_fail = not entry.statuses or "fail" in entry.statuses
    measured = not entry.kinds or not _MEASURED_KINDS.isdisjoint(entry.kinds)
    exact = bool(entry.diagnoses) and _EXACT_DIAGNOSES.issuperset(entry.diagnoses)
    if may_fail and measured and not exact and not entry.messages:
        yield "an error of any size"
    may_raise = not entry.statuses or set(entry.statuses) != {"fail"}
    if may_raise and not (entry.kinds or entry.diagnoses or entry.messages):
        yield "any exception, crash or hang" if not entry.statuses else f"any {' or '.join(entry.statuses)}"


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
        if ways := list(_left_open(entry)):
            yield (
                f"the known failure {entry.name!r} is not pinned: it excuses {', and '.join(ways)}. "
                "Add `max_error` or `message`, or write it with `conformance baseline`"
            )


def warn_of_doubts(entries: Iterable[Known], sources: Sequence[str] = (), groups: Collection[str] = ()) -> None:
    """The cases come from the suites and files in `sources`, or else have these `groups`."""
    own = [entry for entry in entries if not entry.shipped]
    for doubt in dict.fromkeys([*_unknown_groups(own, sources, groups), *_unpinned(own)]):
        warn(doubt)
