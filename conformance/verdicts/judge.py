"""The second step: from what came back to rows. No backend is called here, except by `judge`, which takes both."""

import zlib
from collections import defaultdict
from collections.abc import Sequence

from conformance.cases.model import Case
from conformance.hosts.answers import Kind, NoResult, Status
from conformance.hosts.base import Host
from conformance.hosts.far.calling import in_pieces
from conformance.operators.registry import operator_named
from conformance.verdicts.measures import figures, measure
from conformance.verdicts.observing import Observation, Pair, observe
from conformance.verdicts.oracle import Judgement
from conformance.verdicts.refusal import Accepted, Refused, row_of_acceptance, row_of_refusal
from conformance.verdicts.rows import Grade, Row, new_row, passing_row
from conformance.verdicts.trial import Trial
from conformance.verdicts.verdict import Verdict
from reference.names import Array


def judge(case: Case, host: Host, strict: bool = False, against: Host | None = None) -> Verdict:
    return judge_observed([observe(case, host, against)], strict)[0]


def judge_observed(observations: Sequence[Observation], strict: bool = False) -> list[Verdict]:
    """Each oracle gets all of its trials at once."""
    verdicts: dict[int, Verdict] = {}
    trials: dict[str, dict[int, Trial]] = defaultdict(dict)  # by operator and by place
    for place, (case, backend, outcome) in enumerate(observations):
        if isinstance(outcome, Trial):
            trials[case.op][place] = outcome
        else:
            verdicts[place] = _without_the_reference(case, backend, outcome, strict)

    for op, its_trials in trials.items():
        judgements = operator_named(op).oracle.judge(list(its_trials.values()), strict)
        for place, judgement in zip(its_trials, judgements, strict=True):
            case, backend, _ = observations[place]
            row = _row_of(judgement, backend)
            if case.giant and row["status"] == Status.PASS:
                row["message"] = "it was judged on a sample"
            whole_trial = None if case.giant else judgement.trial  # a sample is no evidence for a diagnosis
            verdicts[place] = Verdict(case, row, whole_trial, strict=strict)
    return [verdicts[place] for place in range(len(observations))]


def _without_the_reference(
    case: Case, backend: str, outcome: Pair | Refused | Accepted | NoResult, strict: bool
) -> Verdict:
    if isinstance(outcome, Refused):
        return Verdict(case, row_of_refusal(case, backend, outcome))
    if isinstance(outcome, Accepted):
        return Verdict(case, row_of_acceptance(case, backend, outcome), returned=outcome.output.array)
    if isinstance(outcome, Pair):
        comparison = case.operator.oracle.compare_with(outcome.ours, outcome.theirs, strict)
        row = _row_of(Judgement(outcome.ours, measure(comparison, case.dtype)), backend)
        return Verdict(case, row, outcome.ours, strict=strict, against=comparison)
    row = new_row(case.id, backend, outcome.status, outcome.kind, str(outcome))
    if outcome.output is not None:
        row["digest"] = _digest(outcome.output)
    return Verdict(case, row, no_result=outcome)


def _digest(output: Array) -> str:
    checksum = 0
    for (piece,) in in_pieces(output):
        checksum = zlib.crc32(piece.tobytes(), checksum)
    return f"{checksum:08x}"


def _row_of(judgement: Judgement, backend: str) -> Row:
    trial, (grade, largest, wrong, message), tie = judgement
    if grade is None:
        kind = Kind.UNWRITTEN if trial.unwritten else Kind.VALUES
        row = new_row(trial.case.id, backend, Status.FAIL, kind, message)
        row["wrong"] = wrong
    else:
        row = passing_row(trial.case.id, backend, Grade.TIE if tie else grade, message)
    row.update(figures(largest))  # type: ignore[typeddict-item]
    if grade is None or tie:  # by which a report sees that two backends depart in the same way
        row["digest"] = _digest(trial.seen)
    return row
