"""What `audit` prints: the problems first."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from conformance.exchange.audit.comparing import Compared, Outcome
from conformance.exchange.audit.nodes import NodeAudit
from conformance.models.auditor import Node
from conformance.verdicts.standing import Standing

_TITLES_SHOWN = 4


class Audit(NamedTuple):
    nodes: Sequence[NodeAudit]
    compared: Sequence[Compared] | None  # None without a source
    standing: Standing
    backends: Sequence[str]
    given_the_nodes: Sequence[str]
    warnings: Sequence[str]  # about the files


def _routine_lines(audits: Sequence[NodeAudit]) -> Iterator[str]:
    """One for all that passed on the same backends."""
    for (op, backends), count in Counter((audit.node.op, audit.passed_on) for audit in audits).items():
        yield f"{op}: {count} {'passes' if count == 1 else 'pass'} on {', '.join(backends)}"


def _unresolved_lines(nodes: Sequence[Node]) -> Iterator[str]:
    """One for each reason, since a missing extent leaves every node open."""
    by_reason: dict[str, list[str]] = {}
    for node in nodes:
        reason = f"{'cannot be resolved' if node.read else 'not checked'}: {node.problem}"
        by_reason.setdefault(reason, []).append(node.title)
    for reason, titles in by_reason.items():
        more = f" and {len(titles) - _TITLES_SHOWN} more" if len(titles) > _TITLES_SHOWN else ""
        yield f"{', '.join(titles[:_TITLES_SHOWN])}{more}: {reason}"


def _summary(audit: Audit) -> Iterator[str]:
    yield from (f"warning: {text}" for text in audit.warnings)
    if audit.given_the_nodes:
        yield f"Given each node as the model has it: {', '.join(audit.given_the_nodes)}."
    if others := [name for name in audit.backends if name not in audit.given_the_nodes]:
        yield f"Given their own call for each node's meaning: {', '.join(others)}."
    checked = sum(not node.not_checked for node in audit.nodes)
    troubled = sum(node.troubled for node in audit.nodes)
    yield f"Nodes audited: {checked} of {len(audit.nodes)}. With a failure, a disagreement or no check: {troubled}."
    if audit.compared is not None:
        counts = Counter(one.outcome for one in audit.compared)
        yield f"Beside the source: {', '.join(f'{counts[outcome]} {outcome}' for outcome in Outcome)}."
    unresolved = [node.problem for node in audit.nodes if not node.node.case]
    yield from (f"Not green: {problem}" for problem in audit.standing.problems if problem not in unresolved)
    if unresolved:
        yield f"Not green: {len(unresolved)} of the nodes could not be turned into a case"


def as_lines(audit: Audit) -> Iterator[str]:
    def compared(outcome: Outcome) -> list[Compared]:
        return [one for one in audit.compared or () if one.outcome is outcome]

    def lines_of(items: Sequence[Compared | NodeAudit]) -> Iterator[str]:
        return (line for item in items for line in item.lines())

    routine = [node for node in audit.nodes if node.is_routine]
    yield from lines_of(compared(Outcome.CHANGED))
    yield from lines_of([node for node in audit.nodes if node.troubled and node.node.case])
    yield from _unresolved_lines([node.node for node in audit.nodes if not node.node.case])
    yield from lines_of([*compared(Outcome.NOT_COMPARED), *compared(Outcome.SAME)])
    yield from lines_of([node for node in audit.nodes if not (node.troubled or node.is_routine)])
    yield from _routine_lines(routine)
    yield from _summary(audit)


def as_json(audit: Audit) -> dict[str, object]:
    return {
        "nodes": [node.as_json() for node in audit.nodes],
        "green": audit.standing.green,
        "problems": audit.standing.problems,
        "warnings": audit.warnings,
        "given_the_nodes": audit.given_the_nodes,
        "compared": None if audit.compared is None else [one.as_json() for one in audit.compared],
    }
