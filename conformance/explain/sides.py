"""The two sides of a difference under `--against`, each judged against the reference."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from conformance.backends.base import Backend
from conformance.cases.inputs import to_type
from conformance.cases.model import Case, input_of
from conformance.verdicts.diagnoses import Diagnosis, Side, Standing
from conformance.verdicts.judge import Verdict, judge
from conformance.verdicts.trial import Trial
from reference.names import Array, in_layout

_UNNAMED = "the other backend"


class _Replay(Backend):
    """Answers the compared call with the output that was compared, and passes any other call on."""

    def __init__(self, trial: Trial, output: Array, backend: Backend | None) -> None:
        self.name = backend.name if backend else _UNNAMED
        self._trial, self._backend = trial, backend
        self._output = np.array(in_layout(output, trial.case.layout), order="C")
        self.missed_a_call = False

    def _live(self) -> Backend:
        if self._backend is None:
            self.missed_a_call = True
            raise NotImplementedError("the backend is not at hand")
        return self._backend

    def forward(self, case: Case, x: Array) -> Array:
        if case == self._trial.case and not self._trial.backward and x.tobytes() == input_of(case).tobytes():
            return self._output
        return self._live().forward(case, x)

    def backward(self, case: Case, x: Array, dy: Array) -> Array:
        given = in_layout(self._trial.source, case.layout)
        if case == self._trial.case and dy.shape == given.shape and dy.tobytes() == given.tobytes():
            return self._output
        return self._live().backward(case, x, dy)


@dataclass(frozen=True)
class Judged:
    backend: Backend | None
    verdict: Verdict | None  # against the reference; None where that takes a backend which is not at hand

    @property
    def standing(self) -> Standing:
        if self.verdict is None or self.verdict.row["status"] not in ("pass", "fail"):
            return Standing.UNKNOWN
        if self.verdict.row["status"] == "fail":
            return Standing.DEPARTS
        return Standing.TIE if self.verdict.row["grade"] == "tie" else Standing.CONFORMS

    def side(self, explain: Callable[[Verdict, Backend | None], Diagnosis | None] | None = None) -> Side:
        departs = self.standing is Standing.DEPARTS
        how = explain(self.verdict, self.backend) if explain and self.verdict and departs else None
        return Side(self.backend.name if self.backend else _UNNAMED, self.standing, how)


def _judged(verdict: Verdict, output: Array | None, backend: Backend | None) -> Judged:
    if verdict.trial is None or output is None:  # the shapes or types differ, and no output was kept
        return Judged(backend, judge(verdict.case, backend, verdict.strict) if backend else None)
    replay = _Replay(verdict.trial, output, backend)
    own = judge(verdict.case, replay, verdict.strict)
    return Judged(backend, None if replay.missed_a_call else own)


def judge_sides(verdict: Verdict, backend: Backend | None, against: Backend | None) -> tuple[Judged, Judged]:
    """Ours, then theirs."""
    ours = theirs = None
    if verdict.trial and verdict.against:
        # Copied before either backend is called again, since a kernel may reuse its buffer.
        ours, theirs = verdict.trial.seen.copy(), to_type(verdict.against.expected, verdict.case.dtype).copy()
    return _judged(verdict, ours, backend), _judged(verdict, theirs, against)
