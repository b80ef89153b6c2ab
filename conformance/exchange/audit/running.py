"""One node's case on several backends, and where those disagree."""

import itertools
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from typing import NamedTuple

from conformance.backends.frameworks.onnxruntime import OnnxRuntime, ReadsOnnx
from conformance.backends.frameworks.running import FrameworkElsewhere
from conformance.backends.spec import Spec
from conformance.cases.ids import spell
from conformance.cases.model import Case
from conformance.explain.diagnosis import diagnose
from conformance.explain.origin import locate
from conformance.hosts.answers import Status
from conformance.hosts.base import Host
from conformance.hosts.device_kinds import backend_label
from conformance.models.auditor import Auditor, Node
from conformance.verdicts.judge import judge_observed
from conformance.verdicts.observing import observe
from conformance.verdicts.rows import Row, origin_lines, unexpected
from conformance.verdicts.verdict import Verdict

_NOT_THE_SAME_NODE = "It ran the model's own node. `repro` writes another for the case, which may pass."


def auditor_of(case: Case) -> Auditor:
    auditor = case.operator.auditor()
    assert auditor is not None  # it made the case
    return auditor


def _disagreement(one: Verdict, other: Verdict) -> str | None:
    if not (one.trial and other.trial):
        return None
    if one.trial.seen.shape != other.trial.seen.shape:
        first, second = (spell(trial.seen.shape[2:]) for trial in (one.trial, other.trial))
        return f"{one.row['backend']} gives the size {first} and {other.row['backend']} {second}"
    auditor = auditor_of(one.case)
    if auditor.may_differ(one, other):
        return None
    comparison = one.case.operator.oracle.compare_with(one.trial, other.trial.seen, strict=False)
    return None if comparison.grade else auditor.disagreement(one, other, comparison)


class Audited(NamedTuple):
    """One case on all the backends."""

    rows: Sequence[Row] = ()
    verdicts: Mapping[str, str] = {}  # in words, by the backend's label
    disagreements: Sequence[str] = ()
    other_size: bool = False  # some backend took the other side of a tie in the size
    remarks: Mapping[str, Sequence[str]] = {}  # further lines on a failure, by the backend's label

    @property
    def was_run(self) -> bool:
        return any(row["status"] != Status.UNSUPPORTED for row in self.rows)

    @property
    def troubled(self) -> bool:
        return bool(self.disagreements or any(map(unexpected, self.rows)))

    def lines(self) -> Iterator[str]:
        for name, verdict in self.verdicts.items():
            yield f"{name}: {verdict}"
            yield from (f"  {line}" for line in self.remarks[name])
        yield from (f"warning: {text}" for text in self.disagreements)


def _label(backend: Host) -> str:
    return backend_label(backend.name, backend.device_kind)


def _in_words(verdict: Verdict, backend: Host) -> str:
    row = verdict.row
    if diagnosis := diagnose(verdict, backend):
        return f"{row['status']}: {diagnosis.text}"
    detail = row["grade"] or row.get("message", row["kind"])
    return f"{row['status']}: {detail}"


def taking_own_nodes(spec: Spec, format_of: str) -> Spec:
    """The backend set to take a model's own nodes, if it can read that framework's format. It keeps its name."""
    framework = spec.framework
    is_onnx = format_of == OnnxRuntime.name
    if is_onnx and framework and framework.onnx_route and not (spec.route or framework.variant):
        return replace(spec, route=framework.onnx_route)
    can_read = isinstance(framework, ReadsOnnx) if is_onnx else spec.target == format_of
    if can_read and not spec.has_own_process:  # a worker would be sent only the case
        return replace(spec, interpreter=sys.executable)
    return spec


def takers_of(node: Node, backends: Sequence[Host]) -> list[FrameworkElsewhere]:
    return [backend for backend in backends if isinstance(backend, FrameworkElsewhere) and backend.takes(node.own)]


@contextmanager
def _given_the_node(node: Node, case: Case, backends: Sequence[Host]) -> Iterator[Sequence[Host]]:
    takers = takers_of(node, backends)
    with ExitStack() as stack:
        for taker in takers:
            assert node.own is not None
            stack.enter_context(taker.given_node(case, node.own))
        yield takers


def audit_node(node: Node, case: Case, backends: Sequence[Host]) -> Audited:
    with _given_the_node(node, case, backends) as takers:
        return audit_case(case, backends, takers)


def as_run_by(backend: Host, node: Node) -> Node:
    """With the backend's real output, where it gives one."""
    meanings = node.auditor and node.auditor.meanings
    if not (meanings and node.case) or node.remark:  # no runtime has a node that stands for several
        return node
    probe = meanings.probe(node)
    with _given_the_node(node, probe, [backend]):
        (verdict,) = judge_observed([observe(probe, backend)])
    return meanings.as_run(node, verdict.trial) if verdict.trial else node


def audit_case(case: Case, backends: Sequence[Host], given_the_node: Sequence[Host] = ()) -> Audited:
    verdicts = judge_observed([observe(case, backend) for backend in backends])
    words, remarks = {}, {}
    for verdict, backend in zip(verdicts, backends, strict=True):
        locate(verdict, backend)
        words[_label(backend)] = _in_words(verdict, backend)
        remarks[_label(backend)] = origin_lines(verdict.row)
        if unexpected(verdict.row) and backend in given_the_node:
            remarks[_label(backend)].append(_NOT_THE_SAME_NODE)
    disagreements = []
    for one, other in itertools.combinations(verdicts, 2):
        if disagreement := _disagreement(one, other):
            disagreements.append(disagreement)
    other_size = any(verdict.trial and verdict.trial.seen.shape != case.output_shape for verdict in verdicts)
    return Audited([verdict.row for verdict in verdicts], words, disagreements, other_size, remarks)
