"""The report in Markdown."""

from collections.abc import Iterator
from typing import Any

from conformance.reports.build import STATES, Report
from conformance.reports.text import figure, markdown, markdown_code, markdown_table
from conformance.reports.wording import STALE, cause_label, disjoint_counts, report_title, split_causes

_LEGEND = (
    f"{'; '.join(f'{symbol} {state}' for state, symbol in STATES.items())}. "
    "A cell gives the cases that pass, out of those that ran. Known failures count as failures. "
    "A documented difference is neither a pass nor a failure."
)
_HEADINGS = {
    "tight": "Tight",
    "tie": "Tie",
    "loose": "Loose",
    "documented": "Documented differences",
    "failed": "Unexpected failures",
    "known": "Known failures",
    "unsupported": "Unsupported",
    "not_run": "Not run",
}
_DETAIL_LENGTH = 400


def _labels(report: Report) -> list[str]:
    """Each backend's label, with its version and device where two would look alike."""
    backends = report["backends"]
    plain = [backend["label"] for backend in backends]
    return [
        markdown(b["label"] if plain.count(b["label"]) == 1 else f"{b['label']} {b['version']} {b['device']}")
        for b in backends
    ]


def cell_text(cell: dict[str, Any]) -> str:
    passed = cell["tight"] + cell["tie"] + cell["loose"]
    ran = passed + cell["failed"] + cell["known"]
    text = f"{STATES[cell['state']]} " + (
        f"{passed:,}/{ran:,}" if ran else f"{cell['not_run'] or cell['unsupported']:,}"
    )
    return text + (f" ({cell['not_run']:,} not run)" if ran and cell["not_run"] else "")


def overview(report: Report) -> Iterator[str]:
    days = sorted({run["started"][:10] for run in report["runs"]})
    yield f"{report['cases']:,} cases, run on {markdown(' to '.join(dict.fromkeys((days[0], days[-1]))))}."
    for problem in report["problems"]:
        yield f"**Incomplete:** {markdown(problem)}"
    any_documented = any(backend["documented"] for backend in report["backends"])
    keys = [key for key in _HEADINGS if any_documented or key != "documented"]
    yield markdown_table(
        ("Backend", "Version", "Device", *(_HEADINGS[key] for key in keys)),
        (
            [markdown(backend[key]) for key in ("label", "version", "device")]
            + [f"{disjoint_counts(backend)[key]:,}" for key in keys]
            for backend in report["backends"]
        ),
    )
    if report["stale"]:
        yield f"{STALE}: {markdown(', '.join(report['stale']))}."


def compatibility(report: Report) -> Iterator[str]:
    yield _LEGEND
    headers = ["Feature", *(markdown(f"{b['label']} {b['version']}".strip()) for b in report["backends"])]
    for section in dict.fromkeys(row["section"] for row in report["compatibility"]):
        yield f"### {section}"
        rows = (row for row in report["compatibility"] if row["section"] == section)
        yield markdown_table(headers, ([row["feature"], *map(cell_text, row["cells"])] for row in rows))


def causes(report: Report) -> Iterator[str]:
    failures, _ = split_causes(report["causes"])
    if not failures:
        yield "No case that ran failed."
    yield from _by_backend(report, failures, "failing cases")


def differences(report: Report) -> Iterator[str]:
    _, documented = split_causes(report["causes"])
    yield from _by_backend(report, documented, "cases")


def _by_backend(report: Report, listed: list[dict[str, Any]], counted: str) -> Iterator[str]:
    for number, label in enumerate(_labels(report)):
        entries = ["\\\n  ".join(_cause_lines(cause, counted)) for cause in listed if cause["backend"] == number]
        if entries:
            yield f"### {label}"
            yield "\n".join(entries)


def _cause_lines(cause: dict[str, Any], counted: str) -> Iterator[str]:
    yield f"- **{markdown(cause['title'])}** ({markdown(cause_label(cause))}, {counted}: {cause['count']:,})"
    if cause["explanation"]:
        yield markdown(cause["explanation"])
    if cause["hardware"]:
        yield f"Needs: {markdown(cause['hardware'])}"
    if cause["source"]:
        yield f"Source: {markdown(cause['source'])}"
    if cause["detail"] not in ("", cause["title"]):
        yield f"Seen in the smallest: {markdown(cause['detail'][:_DETAIL_LENGTH])}"
    if cause["probe_death"]:
        yield f"It died in a further call made for the diagnosis: {markdown(cause['probe_death'][:_DETAIL_LENGTH])}"
    if cause["groups"] and not cause["known"]:
        yield f"Groups: {markdown(', '.join(cause['groups']))}"
    yield markdown_code(cause["command"])


def tolerance(report: Report) -> Iterator[str]:
    labels = _labels(report)
    yield (
        "The largest errors against the exact values, by result. The absolute error is "
        "that of the cases whose inputs lie in [-1, 1], where there are any. Relative and ULP errors are large "
        "wherever a result is near zero. A share above 1 is beyond the bound."
    )
    yield markdown_table(
        (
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
        ),
        (
            [
                labels[row["backend"]],
                row["mode"],
                row["dtype"],
                row["direction"],
                row["result"],
                f"{row['cases']:,}",
            ]
            + [figure(row[key]) for key in ("abs", "rel", "ulp", "share")]
            + [markdown_code(row["worst_case"]) if row["share"] != 0 else ""]
            for row in report["tolerance"]
        ),
    )
    yield "### Tolerances for your own tests"
    yield (
        "The smallest values with which `assert_allclose(actual, exact, atol=…, rtol=…)` accepts every passing "
        "case of uniform data in [-1, 1], ties apart. Scale atol with your data. Integers are compared with "
        "the exact value after rounding."
    )
    yield markdown_table(
        (
            "Backend",
            "Type",
            "Direction",
            "Longest axis",
            "Cases",
            "atol",
            "with rtol",
            "atol alone",
            "rtol alone",
        ),
        (
            [labels[row["backend"]], row["dtype"], row["direction"], row["longest_axis"], f"{row['cases']:,}"]
            + [figure(row[key]) for key in ("atol", "rtol", "atol_alone", "rtol_alone")]
            for row in report["suggested"]
        ),
    )


def document(title: str, *blocks: str) -> str:
    return "\n\n".join((f"# {title}", *blocks)) + "\n"


def as_markdown(report: Report) -> str:
    documented = list(differences(report))
    return document(
        report_title(),
        *overview(report),
        *("## Compatibility", *compatibility(report)),
        *("## Failures by cause", *causes(report)),
        *(("## Documented differences", *documented) if documented else ()),
        *("## Tolerance", *tolerance(report)),
    )
