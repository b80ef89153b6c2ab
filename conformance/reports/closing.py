"""The end of a run: its report, its summary and whether it is green."""

from conformance.reports.build import build_report, standing_in
from conformance.reports.case_index import CaseIndex
from conformance.reports.markdown import as_markdown
from conformance.reports.summary import conclusion, summary
from conformance.runs.folder import REPORT, Run


def close_run(run: Run, named: bool, cases: CaseIndex | None = None) -> tuple[list[str], bool]:
    """The lines to print, and whether the run failed.

    `named` says that the user chose the backends, so that each of them must have run a case.
    """
    info = run.info.model_copy(update={"named": named})
    report = build_report([Run(run.path, info)], cases, whole_runs=False)
    (run.path / REPORT).write_text(as_markdown(report), "utf-8")
    standing = standing_in(report)
    *problems, verdict = conclusion(standing)
    return [*summary(report), "", *problems, f"{verdict} Report: {run.path / REPORT}"], not standing.green
