"""A route may run a call that its own framework refuses. Nobody's working model makes such a call."""

from collections.abc import Collection
from pathlib import Path

from pydantic import BaseModel

from conformance.backends.registry import find_backend
from conformance.backends.routes.base import Route
from conformance.backends.starting import start_isolated
from conformance.cases.model import Case
from conformance.hosts.answers import Status
from conformance.hosts.road import Origin
from conformance.verdicts.judge import judge
from tools.findings.keeping import Kept, digest_of_modules, digest_of_suite, installation_of


class _Refused(BaseModel):
    cases: set[str]


def _source_of(backend: str) -> str | None:
    framework = find_backend(backend).framework
    stops = framework.stops() if isinstance(framework, Route) else []
    return next((stop.name for stop in stops if stop.origin is Origin.SOURCE), None)


def refused_at_source(backend: str, case_ids: Collection[str], folder: Path) -> set[str]:
    """Those that the framework refuses when it is called without the backend's route."""
    source = _source_of(backend)
    if source is None or not case_ids:
        return set()
    spec, ids = find_backend(source), sorted(case_ids)
    kept = Kept(folder, digest_of_suite(), digest_of_modules("sources"), installation_of(spec), source, *ids)
    refused = kept.read(_Refused)
    if refused is None:
        with start_isolated(spec) as host:
            statuses = {case_id: judge(Case.parse(case_id), host).row["status"] for case_id in ids}
        refused = _Refused(cases={case_id for case_id in ids if statuses[case_id] == Status.UNSUPPORTED})
        kept.write(refused)
    return refused.cases
