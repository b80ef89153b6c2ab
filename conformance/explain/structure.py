"""Failures that show without a look at the values: the wrong type or shape, a changed input or a stray access."""

from conformance.hosts.answers import Kind
from conformance.verdicts.changes import Change
from conformance.verdicts.diagnoses import Diagnosis
from conformance.verdicts.verdict import Verdict
from reference.names import channels_first


def structural(verdict: Verdict) -> Diagnosis | None:
    case, kind, message = verdict.case, verdict.row["kind"], verdict.row.get("message", "")
    if kind == Kind.TYPE:
        return Diagnosis((Change("wrong-type").measuring(message=message),))
    if kind == Kind.INPUT_CHANGED:
        return Diagnosis((Change("input-changed"),))
    if kind == Kind.READ_OUTSIDE:
        return Diagnosis((Change("read-outside"),))
    if kind == Kind.WROTE_OUTSIDE:
        return Diagnosis((Change("wrote-outside").measuring(message=message),))
    if kind != Kind.SHAPE or verdict.no_result is None or verdict.no_result.output is None:
        return None

    shape = channels_first(verdict.no_result.output, case.result_layout).shape
    names = []
    if not case.backward:
        if shape in case.operator.oracle.other_shapes(case):
            return None  # it differs only from another backend's
        names = case.operator.explainer.ways_to_shape(case, shape)
    return Diagnosis(tuple(Change(name).measuring(message=message) for name in names or ["wrong-shape"]))
