"""Rewrites reports/ from real runs: `tox -e publish`, or `tox -e publish -- FOLDER` to go on there."""

import re
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from conformance.backends.emulated.registry import EMULATORS
from conformance.known.entries import FaultClass
from conformance.known.reading import load_known
from conformance.reports import markdown, markdown_answers
from conformance.reports.backend_groups import GROUP_MEANINGS, Group, group_of
from conformance.reports.build import report_of, standing_in, tally
from conformance.reports.html import as_html
from conformance.reports.markdown_tolerances import everyday_tolerance_blocks
from conformance.reports.schema import Report
from conformance.runs.folder import Run, find_runs
from conformance.runs.provenance import rules_digest
from conformance.runs.writing import new_folder
from tools.findings import FindingsError, publish_findings, readme_defects
from tools.findings.catalogue import faults_of
from tools.porting_table import porting_blocks
from tools.readme import README, headline_answers, with_parts
from tools.runs import PUBLISHED_BACKENDS, make_missing_runs

FOLDER = Path("reports")
_GENERATED = "Written by `tox -e publish`."
_SUITES = "It rests on [the published runs](../docs/reports.md#the-published-tables)."
_WORDS_OF_AN_ENTRY = ("cause", "class", "source", "upstream", "contradicts", "when", "unless")
# As Python writes it, or TorchScript in a comment of its graph.
_FOLDER_IN_A_STACK = re.compile(r'(?<=File ")/([^"\n]*/)?|(?<=# )/\S*/')


def _place_in_the_tables(run: Run) -> int:
    """The columns keep their order, in whatever order the runs were made."""
    return PUBLISHED_BACKENDS.index(next(iter(run.info.backends)))


def _reword_entries(runs: Sequence[Run]) -> None:
    """A run keeps an entry's words and class as they were, and these may have been corrected since."""
    shipped = {entry.name: entry for entry in reversed(load_known())}
    for run in runs:
        if gone := run.info.known.keys() - shipped.keys():
            sys.exit(f"Nothing was published: {', '.join(sorted(gone))} is no longer an entry. Remove {run.path}.")
        for name, record in run.info.known.items():
            now = shipped[name].record()
            record.update({key: now[key] for key in _WORDS_OF_AN_ENTRY})


def _drop_folders_from_stacks(report: Report) -> None:
    """Where the publisher's files lie is nobody's business."""
    for cause in report["causes"]:
        cause["detail"] = _FOLDER_IN_A_STACK.sub("", cause["detail"])
        cause["probe_death"] = _FOLDER_IN_A_STACK.sub("", cause["probe_death"])


def _answer_blocks(report: Report) -> Iterator[str]:
    yield "[The page](index.html) has the other types, each layout and sizing, and what lies behind each answer."
    yield markdown_answers.LEGEND
    yield markdown_answers.names_of_calls(report)
    labels = markdown.labels_of(report)
    groups = [group_of(backend["name"], backend["device_kind"]) for backend in report["backends"]]
    for group in Group:
        if members := {number: label for number, label in enumerate(labels) if groups[number] is group}:
            yield f"## {group}"
            yield GROUP_MEANINGS[group]
            for usage in markdown_answers.usages_that_ran(report, members):
                yield markdown_answers.answer_table(report, usage, members)


def _totals(report: Report) -> str:
    entries = load_known()
    classes = Counter({entry.name: entry.fault_class for entry in entries}.values())
    emulated = [fault for fault in faults_of(entries, FaultClass.DEFECT) if fault.backend in EMULATORS]
    return (
        f"The published runs cover {len(report['backends'])} backends and {report['cases']:,} cases. "
        f"Each failure is traced to one of {classes[FaultClass.DEFECT]} defects ({len(emulated)} of them in our own "
        f"emulators), {classes[FaultClass.LIMIT]} limits and {classes[FaultClass.DOCUMENTED]} documented differences. "
        "The classes are model-labelled."
    )


def publish(folder: Path) -> None:
    make_missing_runs(folder)
    runs = sorted(find_runs([str(folder)]), key=_place_in_the_tables)
    if earlier := [run.path.name for run in runs if run.info.rules != rules_digest()]:
        print(f"The code that judges has changed since these runs. Remove those that it affects: {', '.join(earlier)}")
    _reword_entries(runs)
    tallies = tally(runs)
    report = report_of(tallies, with_trend=False)
    if not standing_in(report).green:
        sys.exit("Nothing was published: the runs are incomplete, or have unexpected failures.")

    _drop_folders_from_stacks(report)
    about = f"{_GENERATED} {_SUITES}"
    files = {
        "answers.md": markdown.document("Is my call safe?", about, *_answer_blocks(report)),
        "compatibility.md": markdown.document(
            "Compatibility", about, *markdown.overview(report), *markdown.compatibility(report)
        ),
        "tolerance.md": markdown.document(
            "Tolerance",
            about,
            "## For your own tests",
            *everyday_tolerance_blocks(),
            "## Largest errors",
            *markdown.tolerance(report),
        ),
        "porting.md": markdown.document("Porting", _GENERATED, *porting_blocks()),
        "index.html": as_html(report, tallies),
    }
    try:
        defects = readme_defects(publish_findings(report, folder, FOLDER))
    except FindingsError as error:
        sys.exit(f"Publishing stopped at the findings:\n{error}")
    parts = {"defects": defects, "answers": headline_answers(report), "totals": _totals(report)}
    README.write_text(with_parts(README.read_text("utf-8"), parts), "utf-8")
    for name, content in files.items():
        (FOLDER / name).write_text(content, "utf-8")


if __name__ == "__main__":
    publish(Path(sys.argv[1]) if sys.argv[1:] else new_folder())
