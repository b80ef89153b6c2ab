"""Where on a route a failure arose. Each answer rests on a run of a part of the route, or on what its tool wrote."""

from typing import NamedTuple

from conformance.cases.model import Case, backward_inputs, inputs_of, output_gradient_of
from conformance.hosts.answers import BackendFailure, Kind, RemoteError, Status
from conformance.hosts.base import Call, Host
from conformance.hosts.in_process import Backend
from conformance.hosts.road import Origin, Road, Stop, Written
from conformance.models.auditor import IllegalNode, Meant, Unresolved
from conformance.models.written import lines_of, meant_by
from conformance.verdicts.judge import judge
from conformance.verdicts.rows import FAILURES
from conformance.verdicts.verdict import Verdict
from reference.names import Array

_LONGEST_WRITTEN = 700  # characters


class _Finding(NamedTuple):
    origin: Origin
    reason: str


class _Giving(Backend):
    """Answers with one output, so that it is judged as any backend's is."""

    def __init__(self, output: Array) -> None:
        self._output = output

    def forward(self, case: Case, x: Array, **further: Array) -> Array:
        return self._output


def locate(verdict: Verdict, backend: Host) -> None:
    """Adds the origin to the row of a failure on a route, and leaves any other row as it is."""
    road, row = backend.road, verdict.row
    if road is None or row["status"] not in FAILURES:
        return
    asides = []
    finding = None
    for stop in road.stops:
        if stop.origin is not Origin.RUNTIME and finding is None:
            finding, aside = _at_stop(verdict, stop)
            asides.append(aside)

    if finding is None or finding.origin is not Origin.SOURCE:
        written = _written(verdict, road)
        finding = finding or _beyond_the_stops(verdict, road, written)
        if written:
            text = "; ".join(lines_of(written))
            row["written"] = text if len(text) <= _LONGEST_WRITTEN else f"{text[:_LONGEST_WRITTEN]}…"
    row["origin"] = finding.origin.value
    row["origin_reason"] = "; ".join(filter(None, [*asides, finding.reason]))


def _at_stop(verdict: Verdict, stop: Stop) -> tuple[_Finding | None, str]:
    """The finding if the stop fails alike, or else what it does."""
    other = judge(verdict.case, stop.host, verdict.strict)
    name, status = stop.host.name, other.row["status"]
    if _fails_alike(verdict, other):
        is_other_error = status == Status.ERROR and other.row["message"] != verdict.row["message"]
        how = "too, with another message" if is_other_error else "in the same way"
        return _Finding(stop.origin, f"{name} fails {how}"), ""
    if status == Status.UNSUPPORTED:
        return None, f"{name} does not take the case"
    if status == Status.PASS:
        return None, f"{name} refuses the call" if verdict.case.invalid else f"{name} passes"
    return None, f"{name} fails in another way"


def _fails_alike(one: Verdict, other: Verdict) -> bool:
    if (one.row["status"], one.row["kind"]) != (other.row["status"], other.row["kind"]):
        return False
    if one.trial and other.trial:
        if one.trial.seen.shape != other.trial.seen.shape:
            return False
        if one.row["digest"] == other.row["digest"]:
            return True
        return one.case.operator.oracle.compare_with(one.trial, other.trial.seen, one.strict).grade is not None
    if one.row["status"] == Status.FAIL:  # the message has the shape or the type
        return one.row["message"] == other.row["message"] or one.row["kind"] == Kind.ACCEPTED
    return True


def _written(verdict: Verdict, road: Road) -> Written | None:
    case = verdict.case
    inputs = inputs_of(case)
    if case.backward and verdict.trial:  # at a tie in the size, dy has that which the backend chose
        inputs = backward_inputs(case, output_gradient_of(case, verdict.trial.source.shape))
    try:
        return road.written_for(Call(case, inputs))
    except (NotImplementedError, RemoteError, BackendFailure):  # the row already says how it fails
        return None


def _beyond_the_stops(verdict: Verdict, road: Road, written: Written | None) -> _Finding:
    if not road.converts:
        return _Finding(Origin.RUNTIME, f"the same node fails after {road.tool}")
    if written is None and verdict.row["status"] != Status.FAIL:
        return _Finding(Origin.CONVERSION, f"{road.tool} does not finish")
    if road.origin_of_code:
        return _Finding(road.origin_of_code, f"the code from {road.tool} fails")
    if written is None:
        return _by_the_runtime_alone(verdict, road, "it could not be got")
    try:
        return _by_meaning(verdict, road, meant_by(written, verdict.case))
    except IllegalNode as rule:
        return _Finding(Origin.CONVERSION, f"what {road.tool} wrote is no valid model: {rule}")
    except Unresolved as problem:
        return _by_the_runtime_alone(verdict, road, str(problem))


def _by_meaning(verdict: Verdict, road: Road, meant: Meant) -> _Finding:
    if judge(verdict.case, _Giving(meant.output), verdict.strict).row["status"] == Status.PASS:
        return _Finding(Origin.RUNTIME, f"what {road.tool} wrote stands for the right output")
    meaning = f"means {meant.case.id}" if meant.case else "gives a wrong output in ONNX's evaluator too"
    return _Finding(Origin.CONVERSION, f"what {road.tool} wrote {meaning}")


def _by_the_runtime_alone(verdict: Verdict, road: Road, why_not_read: str) -> _Finding:
    runtime = next(stop for stop in road.stops if stop.origin is Origin.RUNTIME)
    finding, aside = _at_stop(verdict, runtime)
    if finding:
        return finding._replace(reason=f"{finding.reason} without {road.tool}")
    if verdict.row["kind"] == Kind.ACCEPTED:
        return _Finding(Origin.CONVERSION, f"{aside}; {road.tool} wrote a model that runs")
    return _Finding(Origin.UNDECIDED, f"{aside}; what {road.tool} wrote cannot be read as a case: {why_not_read}")
