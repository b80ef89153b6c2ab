"""The report in Markdown."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal

from conformance.reports.markdown_answers import answers
from conformance.reports.outcomes import disjoint_counts
from conformance.reports.schema import Backend, Cause, Cell, Outcome, Report, ToleranceRow
from conformance.reports.text import figure, markdown, markdown_code, markdown_table
from conformance.reports.wording import (
    PROBE_DEATH,
    STALE,
    SYMBOLS,
    cause_label,
    differences_among,
    failures_among,
    report_title,
)

_LEGEND = (
    f"{'; '.join(f'{symbol} {state}' for state, symbol in SYMBOLS.items())}. "
    "A cell gives the cases that pass, out of those that ran. Known failures count as failures. "
    "A documented difference is neither a pass nor a failure. The cases that a backend declines are counted apart."
)
_HEADINGS = {
    Outcome.TIGHT: "Tight",
    Outcome.TIE: "Tie",
    Outcome.LOOSE: "Loose",
    Outcome.DOCUMENTED: "Documented differences",
    Outcome.FAILED: "Unexpected failures",
    Outcome.KNOWN: "Known failures",
    Outcome.UNSUPPORTED: "Unsupported",
    Outcome.NOT_RUN: "Not run",
}
_TOLERANCE_HEADINGS = (
    "Backend",
    "Mode",
    "Type",
    "Direction",
    "Result",
    "Cases",
    "Absolute",
    "Relative",
    "ULP",
    "Share of the bound",
    "Worst case",
)
_APART: tuple[tuple[Literal["unsupported", "not_run"], str], ...] = (
    ("unsupported", "declined"),
    ("not_run", "not run"),
)
_DETAIL_LENGTH = 400
_DATE_LENGTH = len("YYYY-MM-DD")


def labels_of(report: Report) -> list[str]:
    """Each backend's label, with its version and device where two would look alike."""
    uses = Counter(backend["label"] for backend in report["backends"])
    labels = []
    for backend in report["backends"]:
        label = backend["label"]
        if uses[label] > 1:
            label += f" {backend['version']} {backend['device']}"
        labels.append(markdown(label))
    return labels


def cell_text(cell: Cell) -> str:
    symbol = SYMBOLS[cell["state"]]
    passed = cell["tight"] + cell["tie"] + cell["loose"]
    ran = passed + cell["failed"] + cell["known"]
    if ran == cell["coincidental"]:
        return f"{symbol} {cell['not_run'] or cell['unsupported']:,}"
    others = [f"{cell[key]:,} {words}" for key, words in _APART if cell[key]]
    return f"{symbol} {passed:,}/{ran:,}" + (f" ({', '.join(others)})" if others else "")


def _period(report: Report) -> str:
    days = [run["started"][:_DATE_LENGTH] for run in report["runs"]]
    first, last = min(days), max(days)
    return first if first == last else f"{first} to {last}"


def _counts_table(backends: list[Backend]) -> str:
    headings = dict(_HEADINGS)
    if not any(backend["documented"] for backend in backends):
        del headings[Outcome.DOCUMENTED]
    lines = []
    for backend in backends:
        about = (backend["label"], backend["version"], backend["device"], backend["device_kind"])
        counts = disjoint_counts(backend)
        lines.append([*map(markdown, about), *(f"{counts[outcome]:,}" for outcome in headings)])
    return markdown_table(["Backend", "Version", "Device", "Kind", *headings.values()], lines)


def overview(report: Report) -> Iterator[str]:
    yield f"{report['cases']:,} cases, run on {markdown(_period(report))}."
    for problem in report["problems"]:
        yield f"**Incomplete:** {markdown(problem)}"
    yield _counts_table(report["backends"])
    if report["stale"]:
        yield f"{STALE}: {markdown(', '.join(report['stale']))}."


def compatibility(report: Report) -> Iterator[str]:
    yield _LEGEND
    backends = [f"{backend['label']} {backend['version']}".strip() for backend in report["backends"]]
    headers = ["Feature", *map(markdown, backends)]
    for section in dict.fromkeys(row["section"] for row in report["compatibility"]):
        yield f"### {section}"
        rows = (row for row in report["compatibility"] if row["section"] == section)
        yield markdown_table(headers, ([row["feature"], *map(cell_text, row["cells"])] for row in rows))


def causes(report: Report) -> Iterator[str]:
    failures = failures_among(report["causes"])
    if not failures:
        yield "No case that ran failed."
    yield from _by_backend(report, failures, "failing cases")


def differences(report: Report) -> Iterator[str]:
    yield from _by_backend(report, differences_among(report["causes"]), "cases")


def _by_backend(report: Report, listed: list[Cause], counted: str) -> Iterator[str]:
    for number, label in enumerate(labels_of(report)):
        entries = ["\\\n  ".join(_cause_lines(cause, counted)) for cause in listed if cause["backend"] == number]
        if entries:
            yield f"### {label}"
            yield "\n".join(entries)


def _cause_lines(cause: Cause, counted: str) -> Iterator[str]:
    yield f"- **{markdown(cause['title'])}** ({markdown(cause_label(cause))}, {counted}: {cause['count']:,})"
    if cause["explanation"]:
        yield markdown(cause["explanation"])
    if cause["contradicts"]:
        yield f"Contradicts: {markdown(cause['contradicts'])}"
    if cause["hardware"]:
        yield f"Needs: {markdown(cause['hardware'])}"
    if cause["source"]:
        yield f"Source: {markdown(cause['source'])}"
    if cause["upstream"] not in ("", cause["source"]):
        yield f"Reported: {markdown(cause['upstream'])}"
    if cause["detail"] not in ("", cause["title"]):
        yield f"Seen in the smallest: {markdown(cause['detail'][:_DETAIL_LENGTH])}"
    yield from map(markdown, cause["origin"].splitlines())
    if cause["probe_death"]:
        yield f"{PROBE_DEATH}: {markdown(cause['probe_death'][:_DETAIL_LENGTH])}"
    if cause["groups"] and not cause["known"]:
        yield f"Groups: {markdown(', '.join(cause['groups']))}"
    yield markdown_code(cause["command"])


def tolerance(report: Report) -> Iterator[str]:
    labels = labels_of(report)
    yield (
        "The largest errors against the exact values, by result. The absolute error is "
        "that of the cases whose inputs lie in [-1, 1], where there are any. Relative and ULP errors are large "
        "wherever a result is near zero. A share above 1 is beyond the bound. "
        "These are measurements. For your own tests, `conformance tolerance CASE_ID` gives the atol and rtol of a call."
    )
    yield markdown_table(_TOLERANCE_HEADINGS, (_tolerance_line(row, labels) for row in report["tolerance"]))


def _tolerance_line(row: ToleranceRow, labels: list[str]) -> list[str]:
    about = (labels[row["backend"]], row["mode"], row["dtype"], row["direction"], row["result"])
    figures = (row["abs"], row["rel"], row["ulp"], row["share"])
    worst_case = "" if row["share"] == 0 else markdown_code(row["worst_case"])
    return [*about, f"{row['cases']:,}", *map(figure, figures), worst_case]


def document(title: str, *blocks: str) -> str:
    return "\n\n".join((f"# {title}", *blocks)) + "\n"


def as_markdown(report: Report) -> str:
    blocks = list(overview(report))
    blocks += answers(report, dict(enumerate(labels_of(report))))
    blocks += ["## Compatibility", *compatibility(report)]
    blocks += ["## Failures by cause", *causes(report)]
    if documented := list(differences(report)):
        blocks += ["## Documented differences", *documented]
    blocks += ["## Tolerance", *tolerance(report)]
    return document(report_title(), *blocks)
