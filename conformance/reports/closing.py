"""The end of a run: its report, its summary and whether anything was unexpected."""

from conformance.reports.build import build_report
from conformance.reports.markdown import as_markdown
from conformance.reports.summary import summary
from conformance.reports.tally import Cases
from conformance.runs.folder import REPORT, Run


def close_run(run: Run, named: bool, cases: Cases | None = None) -> tuple[list[str], bool]:
    """`named` says that the user chose the backends, so that each of them must have run a case."""
    report = build_report([run], cases, whole_runs=False)
    (run.path / REPORT).write_text(as_markdown(report), "utf-8")
    backends = report["backends"]
    idle = [
        b["name"]
        for b in backends
        if b["unsupported"] and not sum(b[k] for k in ("tight", "tie", "loose", "failed", "known"))
    ]
    # One shard may hold none of a backend's cases by chance.
    matters = (named or len(idle) == len(backends)) and (
        not run.info.shard or run.info.cases >= 100 or run.info.shard[1] == 1
    )
    problems = report["problems"] + [f"{name} ran no case: all are unsupported" for name in idle if matters]
    unexpected = sum(backend["failed"] for backend in backends)
    verdict = (
        f"Unexpected failures: {unexpected:,}" if unexpected else "Not a pass" if problems else "Nothing unexpected"
    )
    lines = [*summary(report), "", *(f"Problem: {problem}" for problem in problems)]
    return [*lines, f"{verdict}. Report: {run.path / REPORT}"], bool(unexpected or problems)
