"""Every node of a model on the backends, and whether the whole is green."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from conformance.cases.model import Case
from conformance.exchange.audit.running import Audited, audit_node, auditor_of
from conformance.hosts.answers import Status
from conformance.hosts.base import Host
from conformance.models.auditor import Node, listed_node_types
from conformance.verdicts.standing import Ledger, MustRun, Planned, Standing, standing_of
from reference.names import FLOATS


def _as_json(case: Case, result: Audited) -> dict[str, object]:
    return {"case": case.id, "verdicts": result.verdicts, "disagreements": result.disagreements}


def _changed_fields(variant: Case, case: Case) -> str:
    return ", ".join(f"{name}={value}" for name, value in variant.written.items() if value != case.written.get(name))


class NodeAudit(NamedTuple):
    node: Node
    result: Audited
    quantised: Audited = Audited()  # together with the nodes that quantise around it
    variants: Sequence[Audited] = ()  # for each of the node's

    @property
    def results(self) -> list[Audited]:
        return [self.result, self.quantised, *self.variants]

    @property
    def not_checked(self) -> str | None:
        """Why no backend ran the node."""
        if not self.node.case:
            return self.node.problem
        if not self.result.rows:
            return "there is no backend to run it"
        if not all(result.was_run for result in (self.result, *self.variants)):
            return "it is unsupported on every backend"
        if self.node.certain_shape and self.result.other_size:
            return "its case has a scale in place of its sizes, and a backend rounded that to another size"
        return None

    @property
    def problem(self) -> str | None:
        return self.not_checked and f"{self.node.title} was not checked: {self.not_checked}"

    @property
    def hazards(self) -> list[str]:
        case = self.node.case
        if case is None:
            return []
        if self.node.remark:
            return [self.node.remark]
        auditor = auditor_of(case)
        hazards = [*auditor.hazards(case, self.node.certain_shape), *self.node.warnings]
        ran_in_floats_alone = case.dtype in FLOATS and not self.quantised.was_run
        if self.node.in_quantised_model and ran_in_floats_alone and not auditor.is_routine:
            hazards.append(f"the model is quantised, and this node was run in plain {case.dtype}")
        return hazards

    @property
    def troubled(self) -> bool:
        return bool(self.not_checked) or any(result.troubled for result in self.results)

    @property
    def is_routine(self) -> bool:
        return bool(self.node.auditor and self.node.auditor.is_routine) and not (self.troubled or self.hazards)

    @property
    def passed_on(self) -> tuple[str, ...]:
        labelled = zip(self.result.verdicts, self.result.rows, strict=True)
        return tuple(label for label, row in labelled if row["status"] == Status.PASS)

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
            "notes": self.node.notes,
            "quantised": self.node.quantised and _as_json(self.node.quantised, self.quantised),
            "variants": list(map(_as_json, self.node.variants, self.variants)),
            "origins": {
                row["backend"]: {key: row.get(key) for key in ("origin", "origin_reason", "written")}
                for row in self.result.rows
                if "origin" in row
            },
        }

    def _variant_lines(self, case: Case) -> Iterator[str]:
        """Those that add nothing share a line."""
        alike = []
        for variant, result in zip(self.node.variants, self.variants, strict=True):
            has_new_disagreement = result.disagreements and not self.result.disagreements
            if result.verdicts == self.result.verdicts and not has_new_disagreement:
                alike.append(_changed_fields(variant, case))
            else:
                yield f"with {_changed_fields(variant, case)}: {variant.id}"
                yield from (f"  {line}" for line in result.lines())
        if alike:
            yield f"the same verdicts with {'; '.join(alike)}"

    def lines(self) -> Iterator[str]:
        node = self.node
        assert node.case is not None
        yield f"{node.title}: {node.case.id}"
        yield from (f"  {line}" for line in self.result.lines())
        if node.quantised:
            yield f"  quantised: {node.quantised.id}"
            yield from (f"    {line}" for line in self.quantised.lines())
        yield from (f"  {line}" for line in self._variant_lines(node.case))
        yield from (f"  warning: {text}" for text in self.hazards)
        yield from (f"  note: {text}" for text in node.notes)


def _problems(audits: Sequence[NodeAudit]) -> list[str]:
    """What keeps the audit from being green, beside the verdicts themselves."""
    if not audits:
        return [f"nothing was checked: the model has no {listed_node_types('or')} node"]
    problems = []
    for audit in audits:
        if audit.problem:
            problems.append(audit.problem)
        if any(result.disagreements for result in audit.results):
            problems.append(f"the backends disagree on {audit.node.title}")
    return problems


def audit_nodes(
    nodes: Sequence[Node], backends: Sequence[Host], named: bool, other_problems: Sequence[str] = ()
) -> tuple[list[NodeAudit], Standing]:
    """`named` says that the user chose the backends, so that each of them must run something."""
    results: dict[object, Audited] = {}  # a model often repeats a node
    ledgers = []

    def result_of(node: Node, case: Case | None) -> Audited:
        if case is None:
            return Audited()
        key = case, repr(node.own)
        if key not in results:
            results[key] = audit_node(node, case, backends)
            ledgers.append(_ledger_of(case, results[key], backends))
        return results[key]

    def audit_of(node: Node) -> NodeAudit:
        result, quantised = result_of(node, node.case), result_of(node, node.quantised)
        return NodeAudit(node, result, quantised, [result_of(node, variant) for variant in node.variants])

    audits = list(map(audit_of, nodes))
    must_run = MustRun.EACH if named and results else MustRun.NONE  # a node that none ran is among the problems
    return audits, standing_of(ledgers, must_run, [*other_problems, *_problems(audits)])


def _ledger_of(case: Case, result: Audited, backends: Sequence[Host]) -> Ledger:
    """One for each node, since two that differ may have one case."""
    ledger = Ledger({backend.name: Planned([case.id]) for backend in backends}, title="the audit")
    for row in result.rows:
        ledger.add(row)
    return ledger
