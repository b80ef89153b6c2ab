"""From a run's options to the job of each backend. Workers do not import this, nor what reads known failures."""

from pathlib import Path

from conformance.backends.registry import find_backend, find_backends
from conformance.explain.examiner import Examiner
from conformance.known.reading import load_known
from conformance.runs.job import Job


def make_jobs(
    backends: list[str],
    against: str | None,
    strict: bool,
    known: list[Path],
    timeout: float | None,
    start_timeout: float | None = None,
    repeat: int = 1,
) -> list[Job]:
    other = find_backend(against) if against else None
    specs = find_backends(backends)
    entries = load_known(known, shipped=other is None, specs=specs)
    jobs = []
    for spec in specs:
        its_entries = tuple(entry for entry in entries if entry.applies_to(spec))
        seconds = timeout or max(spec.timeout, (other or spec).timeout)
        jobs.append(Job(spec, seconds, Examiner, strict, other, its_entries, start_timeout, repeat))
    return jobs
