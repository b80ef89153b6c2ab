"""The report in Markdown."""

from collections.abc import Iterator
from typing import Any

from conformance.reports.build import STATES, Report
from conformance.reports.text import figure, markdown, markdown_code, markdown_table

_LEGEND = (
    f"{'; '.join(f'{symbol} {state}' for state, symbol in STATES.items())}. "
    "A cell gives the cases that pass, out of those that ran. Known failures count as failures."
)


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
    yield markdown_table(
        (
            "Backend",
            "Version",
            "Device",
            "Tight",
            "Tie",
            "Loose",
            "Unexpected failures",
            "Known failures",
            "Unsupported",
            "Not run",
        ),
        (
            [*map(markdown, (b["label"], b["version"], b["device"]))]
            + [f"{b[key]:,}" for key in ("tight", "tie", "loose", "failed", "known", "unsupported", "not_run")]
            for b in report["backends"]
        ),
    )
    if report["stale"]:
        yield f"Stale known failures, whose cases ran and did not fail: {markdown(', '.join(report['stale']))}."


def compatibility(report: Report) -> Iterator[str]:
    yield _LEGEND
    headers = ["Feature", *(markdown(f"{b['label']} {b['version']}".strip()) for b in report["backends"])]
    for section in dict.fromkeys(row["section"] for row in report["compatibility"]):
        yield f"### {section}"
        rows = (row for row in report["compatibility"] if row["section"] == section)
        yield markdown_table(headers, ([row["feature"], *map(cell_text, row["cells"])] for row in rows))


def causes(report: Report) -> Iterator[str]:
    if not report["causes"]:
        yield "No case that ran failed."
    for number, label in enumerate(_labels(report)):
        entries = []
        for cause in (cause for cause in report["causes"] if cause["backend"] == number):
            standing = "known" if cause["known"] else "unexpected"
            lines = [
                f"- **{markdown(cause['title'])}** ({standing}, failing cases: {cause['count']:,})",
                markdown(cause["explanation"]),
                f"Seen in the smallest: {markdown(cause['detail'][:400])}"
                * (cause["detail"] not in ("", cause["title"])),
                f"Groups: {markdown(', '.join(cause['groups']))}" * bool(cause["groups"] and not cause["known"]),
                markdown_code(cause["command"]),
            ]
            entries.append("\\\n  ".join(filter(None, lines)))
        if entries:
            yield f"### {label}"
            yield "\n".join(entries)


def tolerance(report: Report) -> Iterator[str]:
    labels = _labels(report)
    yield (
        "The largest errors against the exact values, for passing and for failing cases. The absolute error is "
        "that of the cases whose inputs lie in [-1, 1], where there are any. Relative and ULP errors are large "
        "wherever a result is near zero. A share above 1 is a failure."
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
        "resize of uniform data in [-1, 1], ties apart. Scale atol with your data. Integers are compared with "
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
    return document(
        "Resize and reshape conformance",
        *overview(report),
        *("## Compatibility", *compatibility(report)),
        *("## Failures by cause", *causes(report)),
        *("## Tolerance", *tolerance(report)),
    )
