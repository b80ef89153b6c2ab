"""The two sides of a difference under `--against`, each judged against the reference."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from conformance.cases.inputs import to_type
from conformance.hosts.answers import NoResult, Status
from conformance.hosts.base import Call, Host
from conformance.hosts.far.calling import Output
from conformance.verdicts.diagnoses import Conformity, Diagnosis, Side
from conformance.verdicts.judge import judge
from conformance.verdicts.rows import Grade
from conformance.verdicts.trial import Trial
from conformance.verdicts.verdict import Verdict
from reference.names import Array, in_layout

_UNNAMED = "the other backend"


class _Replay(Host):
    """Answers the compared call with the output that was compared, and passes any other call on."""

    def __init__(self, trial: Trial, output: Array, host: Host | None) -> None:
        self.name = host.name if host else _UNNAMED
        self._trial, self._host = trial, host
        self._output = np.array(in_layout(output, trial.case.result_layout), order="C")
        self.missed_a_call = False

    def _was_compared(self, call: Call) -> bool:
        trial = self._trial
        if call.case != trial.case or call.backward != trial.backward:
            return False
        asked = call.inputs["dy" if call.backward else "x"]
        compared = in_layout(trial.source, trial.case.layout)
        return asked.shape == compared.shape and asked.tobytes() == compared.tobytes()

    def answer(self, call: Call) -> Output | NoResult:
        if self._was_compared(call):
            return Output(self._output)
        if self._host is None:
            self.missed_a_call = True
            return NoResult(Status.UNSUPPORTED, "the backend is not at hand")
        return self._host.answer(call)


@dataclass(frozen=True)
class Judged:
    backend: Host | None
    verdict: Verdict | None  # against the reference; None where that takes a backend which is not at hand

    @property
    def standing(self) -> Conformity:
        if self.verdict is None or self.verdict.row["status"] not in (Status.PASS, Status.FAIL):
            return Conformity.UNKNOWN
        if self.verdict.row["status"] == Status.FAIL:
            return Conformity.DEPARTS
        return Conformity.TIE if self.verdict.row["grade"] == Grade.TIE else Conformity.CONFORMS

    def side(self, explain: Callable[[Verdict, Host | None], Diagnosis | None] | None = None) -> Side:
        name = self.backend.name if self.backend else _UNNAMED
        if explain and self.verdict and self.standing is Conformity.DEPARTS:
            return Side(name, self.standing, explain(self.verdict, self.backend))
        return Side(name, self.standing)


def _judged(verdict: Verdict, output: Array | None, backend: Host | None) -> Judged:
    if verdict.trial is None or output is None:  # the shapes or types differ, and no output was kept
        return Judged(backend, judge(verdict.case, backend, verdict.strict) if backend else None)
    replay = _Replay(verdict.trial, output, backend)
    own = judge(verdict.case, replay, verdict.strict)
    return Judged(backend, None if replay.missed_a_call else own)


def judge_sides(verdict: Verdict, backend: Host | None, against: Host | None) -> tuple[Judged, Judged]:
    """Ours, then theirs."""
    ours = theirs = None
    if verdict.trial and verdict.against:
        ours = verdict.trial.seen
        theirs = to_type(verdict.against.expected, verdict.case.dtype)
    return _judged(verdict, ours, backend), _judged(verdict, theirs, against)
