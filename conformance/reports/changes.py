"""A diff in Markdown, which reads as well in a terminal as in a job summary."""

from conformance.reports.text import markdown, markdown_code
from conformance.runs.diff import CHANGES, Diff

_GROUPS_SHOWN = 25


def as_text(diff: Diff) -> str:
    verdict = "Regression" if diff.regressed else "No regression"
    lines = [f"# {verdict}", "", f"{diff.compared:,} results compared."]
    for title, items in (("Incomplete", diff.problems), ("Versions that changed", diff.versions)):
        if items:
            lines += ["", f"## {title}", "", *(f"- {markdown(item)}" for item in items)]
    for kind in filter(diff.changes.__contains__, CHANGES):
        groups = sorted(diff.changes[kind].items(), key=lambda item: (-item[1].count, item[0]))
        lines += ["", f"## {kind}: {sum(change.count for _, change in groups):,}", ""]
        for (backend, detail), change in groups[:_GROUPS_SHOWN]:
            lines.append(
                f"- {change.count:,} on {markdown(backend)}: {markdown(detail)}, as in {markdown_code(change.example)}"
            )
        if len(groups) > _GROUPS_SHOWN:
            lines.append(f"- and {len(groups) - _GROUPS_SHOWN} more groups")
    return "\n".join(lines)
