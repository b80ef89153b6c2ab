"""One case on one backend, to one row."""

import os
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce
from typing import Any

from conformance.backends.base import Backend
from conformance.backends.plugin import Plugin
from conformance.backends.registry import load_backend
from conformance.cases.model import Case
from conformance.verdicts.against import compare_with, run_both
from conformance.verdicts.choices import choose, own_choices
from conformance.verdicts.comparison import Comparison, compare, figures, worst_of
from conformance.verdicts.refusal import judge_illegal_call
from conformance.verdicts.rows import Row, new_row
from conformance.verdicts.trial import NoResult, Trial, run_trial
from reference.names import Array
from reference.taps import Taps


@dataclass
class Verdict:
    """A row, with the evidence from which a failure can be explained."""

    case: Case
    row: Row
    trial: Trial | None = None
    taps: list[Taps] | None = None  # with the backend's choices at ties, where they are known
    no_result: NoResult | None = None
    strict: bool = False
    against: Comparison | None = None
    returned: object = None  # the result of an illegal call that was accepted

    def comparison(self) -> Comparison:
        assert self.trial is not None and self.taps is not None
        return self.against or compare(self.trial, self.taps, self.strict)


def check(case: Case | str, backend: Any, *, strict: bool = False) -> Row:
    """Runs one case in this process and returns its result row.

    `backend` is a name, a path, what `load_backend` returns, or any object with `forward`.
    """
    if isinstance(backend, str | os.PathLike):
        backend = load_backend(backend)
    elif not isinstance(backend, Backend):
        name = getattr(backend, "name", None) or getattr(backend, "__name__", type(backend).__name__)
        backend = Plugin(str(name), backend)
    return judge(Case.parse(case) if isinstance(case, str) else case, backend, strict).row


def judge(case: Case, backend: Backend, strict: bool = False, against: Backend | None = None) -> Verdict:
    try:
        if against:
            trial, theirs = run_both(case, backend, against)
            comparison = compare_with(trial, theirs, strict)
            row = _row(trial, backend, [comparison], tie=False)
            return Verdict(case, row, trial, trial.exact_taps, strict=strict, against=comparison)
        if case.invalid:
            row, returned = judge_illegal_call(case, backend)
            return Verdict(case, row, returned=returned)
        return _judge_values(run_trial(case, backend), backend, strict)
    except NoResult as failure:
        row = new_row(case.id, backend.name, failure.status, failure.kind, str(failure))
        if failure.output is not None:
            row["digest"] = _digest(failure.output)
        return Verdict(case, row, no_result=failure)


def _digest(output: Array) -> str:
    return f"{zlib.crc32(output.tobytes()):08x}"


def _judge_values(trial: Trial, backend: Backend, strict: bool) -> Verdict:
    if trial.backward:  # more calls follow, and a kernel may reuse its output buffer
        trial = Trial(trial.case, trial.source, trial.seen.copy(), True)
    taps = exact = trial.exact_taps
    if any(len(options) > 1 for options in trial.options):
        chosen = own_choices(trial, backend) if trial.backward else choose(trial, trial.options, strict)
        taps = chosen or exact
    tie = taps != exact or (trial.case.op == "resize" and trial.size != trial.case.size)
    row = _row(trial, backend, (compare(part, taps, strict) for part in trial.parts()), tie)
    return Verdict(trial.case, row, trial, taps, strict=strict)


def _row(trial: Trial, backend: Backend, comparisons: Iterable[Comparison], tie: bool) -> Row:
    grades, measured, wrong, message = set(), [], 0, ""
    for comparison in comparisons:
        grades.add(comparison.grade)
        if comparison.grade is None:
            wrong += int(comparison.wrong.sum())
            message = message or comparison.message
        measured.append(figures(comparison, trial.case.dtype))
    if None in grades:
        row = new_row(trial.case.id, backend.name, "fail", "unwritten" if trial.unwritten else "values", message)
        row["wrong"] = wrong
    else:
        row = new_row(trial.case.id, backend.name, "pass")
        row["grade"] = "tie" if tie else "loose" if "loose" in grades else "tight"
    row.update(reduce(worst_of, measured))  # type: ignore[typeddict-item]
    if tie or None in grades:  # by which a report sees that two backends depart in the same way
        row["digest"] = _digest(trial.seen)
    return row
