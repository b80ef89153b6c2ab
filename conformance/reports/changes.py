"""A diff in Markdown, which reads as well in a terminal as in a job summary."""

from collections.abc import Iterator

from conformance.reports.text import markdown, markdown_code
from conformance.runs.case_changes import ChangeKind
from conformance.runs.diff import ChangedCases, Diff, Group

_GROUPS_SHOWN = 25
HEADINGS = {
    ChangeKind.NEW_FAILURE: "New failures",
    ChangeKind.PASS_UNSUPPORTED: "Passes that became unsupported",
    ChangeKind.PASS_MISSING: "Passes that went missing",
    ChangeKind.WORSE_GRADE: "Worse grades",
    ChangeKind.FAILURE_NOW_FATAL: "Failures that became a crash or a hang",
    ChangeKind.ERROR_GROWTH: "Error growth",
    ChangeKind.FAILURE_CHANGED: "Failures that changed",
    ChangeKind.NEW_KNOWN_FAILURE: "New known failures",
    ChangeKind.FAILURE_NOT_RUN: "Failures that are no longer run",
    ChangeKind.FIX: "Fixes",
}


def as_text(diff: Diff) -> str:
    verdict = "Regression" if diff.regressed else "No regression"
    lines = [f"# {verdict}", "", f"{diff.compared:,} results compared."]
    for title, items in (("Incomplete", diff.problems), ("Versions that changed", diff.versions)):
        if items:
            lines += ["", f"## {title}", "", *(f"- {markdown(item)}" for item in items)]
    for kind in ChangeKind:
        if groups := diff.changes.get(kind):
            total = sum(cases.count for cases in groups.values())
            lines += ["", f"## {HEADINGS[kind]}: {total:,}", "", *_group_lines(groups)]
    return "\n".join(lines)


def _group_lines(groups: dict[Group, ChangedCases]) -> Iterator[str]:
    largest_first = sorted(groups, key=lambda group: (-groups[group].count, group))
    for group in largest_first[:_GROUPS_SHOWN]:
        cases = groups[group]
        example = markdown_code(cases.example)
        yield f"- {cases.count:,} on {markdown(group.backend)}: {markdown(group.detail)}, as in {example}"
    if len(groups) > _GROUPS_SHOWN:
        yield f"- and {len(groups) - _GROUPS_SHOWN} more groups"
