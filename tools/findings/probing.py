"""Looks for a common case that shows a defect, where the runs gave its backend only a sample of the cases.

Without that, the defect's rank would depend on the luck of the sample.
"""

import zlib
from collections.abc import Iterator
from functools import cache
from itertools import islice
from pathlib import Path

from pydantic import BaseModel

from conformance.backends.frameworks.base import Framework
from conformance.backends.registry import find_backend
from conformance.backends.spec import Spec
from conformance.backends.starting import start_isolated
from conformance.cases.model import Case, elements_moved
from conformance.cases.suites import select_cases
from conformance.explain.examiner import Examiner
from conformance.runs.job import Job
from tools.findings.catalogue import Fault
from tools.findings.keeping import Kept, digest_of_modules, digest_of_suite, installation_of
from tools.findings.reach import is_common
from tools.findings.sources import refused_at_source

_MOST_TRIED = 12
_MOST_ELEMENTS = 2**16


class _Example(BaseModel):
    case: str


@cache
def _common_cases() -> list[Case]:
    """Shuffled, since neighbours in a suite are much alike."""
    cases = [case for case, _ in select_cases(["smoke"], "") if is_common(case)]
    small = [case for case in cases if elements_moved(case) <= _MOST_ELEMENTS]
    return sorted(small, key=lambda case: zlib.crc32(case.id.encode()))


def _candidates(fault: Fault, framework: Framework) -> Iterator[Case]:
    for case in _common_cases():
        if fault.entry.selects(case, ""):
            try:
                framework.recipe(case, case.backward)
            except NotImplementedError:
                continue
            yield case


def _first_that_shows(fault: Fault, spec: Spec, cases: list[Case]) -> str:
    with start_isolated(spec) as host:
        examiner = Examiner(Job(spec, known=fault.entries), host, None)
        return next((case.id for case in cases if examiner.judge_and_excuse(case)[0].row["known"] == fault.name), "")


def common_example(fault: Fault, folder: Path) -> str:
    """The id of one, or an empty text. The backends that `install` sets up are published without sampling."""
    spec = find_backend(fault.backend)
    if spec.framework is None or spec.budget is None or spec.setup or fault.entry.after:
        return ""
    cases = list(islice(_candidates(fault, spec.framework), _MOST_TRIED))
    refused = refused_at_source(fault.backend, [case.id for case in cases], folder)
    cases = [case for case in cases if case.id not in refused]
    if not cases:
        return ""
    code = digest_of_suite(), digest_of_modules("probing")
    kept = Kept(folder, *code, installation_of(spec), *fault.conditions, repr(cases))
    example = kept.read(_Example) or _Example(case=_first_that_shows(fault, spec, cases))
    kept.write(example)
    return example.case
