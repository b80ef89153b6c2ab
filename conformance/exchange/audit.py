"""The nodes of a model, each run on several backends, and where those disagree."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from conformance.cases.ids import spell
from conformance.cases.model import Case
from conformance.exchange.auditor import Auditor, listed_node_types
from conformance.explain.diagnosis import diagnose
from conformance.hosts.answers import Status
from conformance.hosts.base import Host
from conformance.hosts.device_kinds import backend_label
from conformance.verdicts.judge import judge_observed
from conformance.verdicts.observing import observe
from conformance.verdicts.rows import Row, unexpected
from conformance.verdicts.standing import Ledger, MustRun, Planned, Standing, standing_of
from conformance.verdicts.verdict import Verdict


class Node(NamedTuple):
    """A node of a model, as a case."""

    name: str
    op: str
    case: Case | None
    problem: str = ""  # why it has no case
    read: bool = True  # false for an operator that the audit does not know
    certain_shape: bool = False  # it gives the output's shape, even where its case leaves room for another

    @property
    def title(self) -> str:
        return f"{self.op} {self.name!r}"


def _auditor_of(case: Case) -> Auditor:
    auditor = case.operator.auditor()
    assert auditor is not None  # it made the case
    return auditor


def _disagreement(one: Verdict, other: Verdict) -> str | None:
    if not (one.trial and other.trial):
        return None
    if one.trial.seen.shape != other.trial.seen.shape:
        first, second = (spell(trial.seen.shape[2:]) for trial in (one.trial, other.trial))
        return f"{one.row['backend']} gives the size {first} and {other.row['backend']} {second}"
    comparison = one.case.operator.oracle.compare_with(one.trial, other.trial.seen, strict=False)
    return None if comparison.grade else _auditor_of(one.case).disagreement(one, other, comparison)


class Audited(NamedTuple):
    """One case on all the backends."""

    rows: Sequence[Row] = ()
    verdicts: Mapping[str, str] = {}  # in words, by the backend's label
    disagreements: Sequence[str] = ()
    other_size: bool = False  # some backend took the other side of a tie in the size


def _label(backend: Host) -> str:
    return backend_label(backend.name, backend.device_kind)


def _in_words(verdict: Verdict, backend: Host) -> str:
    row = verdict.row
    if diagnosis := diagnose(verdict, backend):
        return f"{row['status']}: {diagnosis.text}"
    detail = row["grade"] or row.get("message", row["kind"])
    return f"{row['status']}: {detail}"


def audit_case(case: Case, backends: Sequence[Host]) -> Audited:
    verdicts = judge_observed([observe(case, backend) for backend in backends])
    words = {_label(backend): _in_words(verdict, backend) for verdict, backend in zip(verdicts, backends, strict=True)}
    disagreements = []
    for one, other in itertools.combinations(verdicts, 2):
        if disagreement := _disagreement(one, other):
            disagreements.append(disagreement)
    other_size = any(verdict.trial and verdict.trial.seen.shape != case.output_shape for verdict in verdicts)
    return Audited([verdict.row for verdict in verdicts], words, disagreements, other_size)


class NodeAudit(NamedTuple):
    node: Node
    result: Audited

    @property
    def not_checked(self) -> str | None:
        """Why no backend ran the node."""
        if not self.node.case:
            return self.node.problem
        if not self.result.rows:
            return "there is no backend to run it"
        if all(row["status"] == Status.UNSUPPORTED for row in self.result.rows):
            return "it is unsupported on every backend"
        if self.node.certain_shape and self.result.other_size:
            return "its case has a scale in place of its sizes, and a backend rounded that to another size"
        return None

    @property
    def hazards(self) -> list[str]:
        case = self.node.case
        return list(_auditor_of(case).hazards(case, self.node.certain_shape)) if case else []

    @property
    def troubled(self) -> bool:
        return bool(self.not_checked or self.result.disagreements or any(map(unexpected, self.result.rows)))

    def as_json(self) -> dict[str, object]:
        return {
            "node": self.node.name,
            "op": self.node.op,
            "case": self.node.case and self.node.case.id,
            "unresolved": self.node.problem or None,
            "not_checked": self.not_checked,
            "verdicts": self.result.verdicts,
            "disagreements": self.result.disagreements,
            "warnings": self.hazards,
        }

    def lines(self) -> Iterator[str]:
        node = self.node
        if node.case:
            yield f"{node.title}: {node.case.id}"
        elif node.read:
            yield f"{node.title}: cannot be resolved: {node.problem}"
        else:
            yield f"{node.title}: not checked: {node.problem}"
        yield from (f"  {name}: {verdict}" for name, verdict in self.result.verdicts.items())
        yield from (f"  warning: {text}" for text in (*self.result.disagreements, *self.hazards))


def _problems(audits: Sequence[NodeAudit]) -> list[str]:
    """What keeps the audit from being green, beside the verdicts themselves."""
    if not audits:
        return [f"nothing was checked: the model has no {listed_node_types('or')} node"]
    problems = []
    for audit in audits:
        if audit.not_checked:
            problems.append(f"{audit.node.title} was not checked: {audit.not_checked}")
        if audit.result.disagreements:
            problems.append(f"the backends disagree on {audit.node.title}")
    return problems


def audit_nodes(nodes: Sequence[Node], backends: Sequence[Host], named: bool) -> tuple[list[NodeAudit], Standing]:
    """`named` says that the user chose the backends, so that each of them must run something."""
    distinct_cases = dict.fromkeys(node.case for node in nodes if node.case)
    results = {case: audit_case(case, backends) for case in distinct_cases}
    audits = [NodeAudit(node, results[node.case] if node.case else Audited()) for node in nodes]

    ledger = Ledger({backend.name: Planned([case.id for case in results]) for backend in backends}, title="the audit")
    for result in results.values():
        for row in result.rows:
            ledger.add(row)
    must_run = MustRun.EACH if named and results else MustRun.NONE  # a node that none ran is among the problems
    return audits, standing_of([ledger], must_run, _problems(audits))
