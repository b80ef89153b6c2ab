"""The end of a run: its report, its summary and whether it is green."""

from conformance.reports.build import Tallies, build_report, report_of, standing_in
from conformance.reports.case_index import CaseIndex
from conformance.reports.markdown import as_markdown
from conformance.reports.schema import Report
from conformance.reports.summary import conclusion, summary
from conformance.runs.folder import REPORT, Run
from conformance.verdicts.standing import Ledger


def close_run(run: Run, named: bool, cases: CaseIndex | None = None) -> tuple[list[str], bool]:
    """The lines to print, and whether the run failed.

    `named` says that the user chose the backends, so that each of them must have run a case.
    """
    info = run.info.model_copy(update={"named": named})
    return _close(run, build_report([Run(run.path, info)], cases, whole_runs=False))


def close_tallied_run(tallies: Tallies, ledger: Ledger) -> tuple[list[str], bool]:
    """The same without reading the rows again, where both have had all of them as they are in the folder."""
    (run,) = tallies.runs
    tallies.night_of[run.path].take_ledger(run, ledger)
    tallies.add_pictures(run)
    return _close(run, report_of(tallies, whole_runs=False))


def _close(run: Run, report: Report) -> tuple[list[str], bool]:
    (run.path / REPORT).write_text(as_markdown(report), "utf-8")
    standing = standing_in(report)
    *problems, verdict = conclusion(standing)
    return [*summary(report), "", *problems, f"{verdict} Report: {run.path / REPORT}"], not standing.green
