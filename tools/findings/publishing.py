"""From the shipped entries and the runs to the files."""

import re
import shutil
import sys
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from tempfile import gettempdir

from conformance.backends.environments.cache import cache_folder
from conformance.known.entries import FaultClass, Known
from conformance.known.reading import load_known
from conformance.reports.schema import Report
from conformance.runs.folder import find_runs
from tools.findings.catalogue import Fault, FindingsError, faults_of
from tools.findings.harm import VISIBLE_ERROR, Finding, Harm, ranked
from tools.findings.pages import PAGES, SCRIPTS, pages_of
from tools.findings.probing import common_example
from tools.findings.reach import reach_of
from tools.findings.reproducing import reproduce

_KEPT = "findings"  # a folder beside the runs
_PLAIN_NAME = re.compile(r"[a-z0-9]+(-[a-z0-9]+)*")


def _require_complete(defects: Sequence[Fault]) -> None:
    problems = [f"{fault.name}: it lacks `contradicts`" for fault in defects if not fault.contradicts]
    for fault in defects:
        if not _PLAIN_NAME.fullmatch(fault.name):
            problems.append(f"{fault.name}: a name becomes a file and a link, so it is lower-case words and hyphens")
    if problems:
        raise FindingsError("\n".join(problems))


def _require_no_local_path(pages: Mapping[str, str], runs: Path) -> None:
    folders = {Path.cwd(), Path.home(), Path(sys.prefix), Path(gettempdir()), cache_folder(), runs.absolute()}
    local = re.compile(rf"(?<![\w.])({'|'.join(re.escape(str(folder)) for folder in folders)})/")
    for name, text in pages.items():
        if found := local.search(text):
            raise FindingsError(f"{name} would name a folder of this machine: {found[0]}")


def _after_a_probe(finding: Finding, folder: Path) -> Finding:
    if finding.harm is not Harm.SILENT_IN_CORNERS or finding.error < VISIBLE_ERROR:
        return finding
    return finding._replace(reach=replace(finding.reach, example=common_example(finding.fault, folder)))


def publish_findings(report: Report, runs: Path, out: Path, entries: Sequence[Known] | None = None) -> list[Finding]:
    """Writes findings.md, findings/ and scripts/ into `out`, and returns the defects, the gravest first.

    `report` is that of all the runs in the folder `runs`. After a `FindingsError`, nothing has been written to `out`.
    """
    entries = load_known() if entries is None else entries
    defects = faults_of(entries, FaultClass.DEFECT)
    _require_complete(defects)
    reproduced = reproduce(defects, runs / _KEPT)
    reach = reach_of(defects, chain.from_iterable(run.rows() for run in find_runs([runs])), runs / _KEPT)
    by_the_runs = (Finding(fault, seen, script, reach[fault.name]) for fault, seen, script in reproduced)
    findings = ranked(_after_a_probe(finding, runs / _KEPT) for finding in by_the_runs)
    pages = pages_of(findings, entries, report)
    _require_no_local_path(pages, runs)

    for folder in (out / PAGES, out / SCRIPTS):
        shutil.rmtree(folder, ignore_errors=True)  # a defect may be gone
        folder.mkdir(parents=True)
    for name, text in pages.items():
        (out / name).write_text(text, "utf-8")
    return findings
