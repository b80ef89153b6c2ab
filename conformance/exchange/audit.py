"""Where backends will disagree on a case: ties, sizes from a scale, and faults."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from conformance.backends.base import Backend
from conformance.cases.ids import spell
from conformance.cases.model import Case, axes_of
from conformance.explain.diagnosis import diagnose
from conformance.explain.evidence import AXIS_NAMES
from conformance.verdicts.against import compare_with
from conformance.verdicts.judge import Verdict, judge
from conformance.verdicts.rows import Row, unexpected
from conformance.verdicts.standing import Ledger, MustRun, Planned, Standing, standing_of
from reference.names import arithmetic
from reference.ties import tie_options


class Node(NamedTuple):
    """A node of a model, as a case."""

    name: str
    op: str
    case: Case | None
    problem: str = ""  # why it has no case
    read: bool = True  # false for an operator that the audit does not know
    gives_sizes: bool = False  # its size is then certain, though its case may have a scale


def hazards(case: Case, gives_sizes: bool = False) -> Iterator[str]:
    """What any two correct backends may disagree on, whether or not the chosen ones do."""
    for a, axis in enumerate(axes_of(case) if case.op == "resize" else ()):
        name = AXIS_NAMES[a - len(case.size)]
        if len(case.size_options[a]) > 1 and not gives_sizes:
            sizes = " or ".join(map(str, sorted(case.size_options[a])))
            yield f"along {name} the size from the scale is a tie: rounding may give {sizes}; give sizes instead"
        elif case.exact_scale and axis.n * case.exact_scale[a] != axis.m:
            yield (
                f"along {name} {axis.n} × {spell(case.exact_scale[a])} is not whole, so a backend that goes by "
                "the sizes computes other values"
            )
        exact, *others = tie_options(axis, arithmetic(case.dtype).roundoff)
        if others:
            tied = np.flatnonzero(
                (exact.index != others[-1].index).any(axis=1) | (exact.inside != others[-1].inside)[:, 0]
            )
            yield f"along {name} {len(tied)} of {axis.m} outputs lie at a tie, from output {tied[0]}: both picks pass"


def _disagreement(one: Verdict, other: Verdict) -> str | None:
    if not (one.trial and other.trial and one.taps is not None and other.taps is not None):
        return None
    first, second = one.row["backend"], other.row["backend"]
    if one.trial.seen.shape != other.trial.seen.shape:
        return f"{first} gives the size {spell(one.trial.size)} and {second} {spell(other.trial.size)}"
    comparison = compare_with(one.trial, other.trial.seen, strict=False)
    if comparison.grade:
        return None
    if one.case.mode != "nearest":
        return f"{first} and {second} differ by up to {comparison.error.max():.3g} on inputs in [-1, 1]"
    text = f"{first} will pick other pixels than {second} at {comparison.wrong.mean():.0%} of the outputs"
    if one.row["status"] == other.row["status"] == "pass":
        for a, (ours, theirs) in enumerate(zip(one.taps, other.taps, strict=True)):
            for i in np.flatnonzero(ours.index != theirs.index)[:1]:
                name = AXIS_NAMES[a - len(one.taps)]
                text += f"; along {name} output {i} reads input {ours.index[i, 0]}, not {theirs.index[i, 0]}"
    return text


class Audited(NamedTuple):
    """One case on all the backends."""

    rows: Sequence[Row] = ()
    verdicts: Mapping[str, str] = {}  # in words, by the backend's label
    disagreements: Sequence[str] = ()
    other_size: bool = False  # some backend took the other side of a tie in the size


def audit_case(case: Case, backends: Sequence[Backend]) -> Audited:
    verdicts = [judge(case, backend) for backend in backends]
    words = {}
    for verdict, backend in zip(verdicts, backends, strict=True):
        row, diagnosis = verdict.row, diagnose(verdict, backend)
        detail = diagnosis.text if diagnosis else row["grade"] or row.get("message", row["kind"])
        label = f"{backend.name} (emulated)" if backend.emulated else backend.name
        words[label] = f"{row['status']}: {detail}"
    disagreements = list(filter(None, itertools.starmap(_disagreement, itertools.combinations(verdicts, 2))))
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
        if all(row["status"] == "unsupported" for row in self.result.rows):
            return "it is unsupported on every backend"
        if self.node.gives_sizes and self.result.other_size:
            return "its case has a scale in place of its sizes, and a backend rounded that to another size"
        return None

    @property
    def hazards(self) -> list[str]:
        return list(hazards(self.node.case, self.node.gives_sizes)) if self.node.case else []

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
            yield f"{node.op} {node.name!r}: {node.case.id}"
        else:
            yield f"{node.op} {node.name!r}: {'cannot be resolved' if node.read else 'not checked'}: {node.problem}"
        yield from (f"  {name}: {verdict}" for name, verdict in self.result.verdicts.items())
        yield from (f"  warning: {text}" for text in (*self.result.disagreements, *self.hazards))


def audit_nodes(nodes: Sequence[Node], backends: Sequence[Backend], named: bool) -> tuple[list[NodeAudit], Standing]:
    """`named` says that the user chose the backends, so that each of them must run something."""
    results = {case: audit_case(case, backends) for case in dict.fromkeys(node.case for node in nodes) if case}
    audits = [NodeAudit(node, results[node.case] if node.case else Audited()) for node in nodes]

    ledger = Ledger({backend.name: Planned([case.id for case in results]) for backend in backends}, title="the audit")
    for result in results.values():
        for row in result.rows:
            ledger.add(row)
    problems = [] if nodes else ["nothing was checked: the model has no Resize, Upsample or Reshape node"]
    for audit in audits:
        title = f"{audit.node.op} {audit.node.name!r}"
        if audit.not_checked:
            problems.append(f"{title} was not checked: {audit.not_checked}")
        if audit.result.disagreements:
            problems.append(f"the backends disagree on {title}")
    must_run = MustRun.EACH if named and results else MustRun.NONE  # a node that none ran is listed above
    return audits, standing_of([ledger], must_run, problems)
