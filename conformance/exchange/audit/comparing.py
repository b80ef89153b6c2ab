"""A model beside its source: the nodes whose meaning changed, by how much, and what to write instead."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from textwrap import indent
from typing import NamedTuple

from conformance.cases.ids import spell
from conformance.exchange.audit.pairing import Pair, pairs_of
from conformance.exchange.audit.running import as_run_by, audit_case
from conformance.hosts.base import Host
from conformance.models.auditor import Auditor, Change, Meanings, Node, all_auditors
from conformance.models.formats.base import Model, ModelFile

_BY_MEANING = "it lies beside others of its shapes, and was paired by its meaning, so a swap among them is not seen"
_DEPARTS = "{} does not compute what the source's node says, so its real output was compared"
_NOT_RUN = "{} did not run the source's node, so it is taken to compute what it says"


class Outcome(StrEnum):
    SAME = "the same"
    CHANGED = "changed"
    NOT_COMPARED = "not compared"


class Advice(NamedTuple):
    words: str
    framework: str = ""
    code: str = ""
    opset: int | None = None  # where the model's is too old
    verdict: str | None = None  # of that framework on the call, where it is among the backends

    def lines(self) -> Iterator[str]:
        yield f"  {self.words}"
        if self.code:
            yield indent(self.code, "      ")
            yield f"  {self.framework} on that call: {self.verdict or 'not run, as it is not among the backends'}"


class Compared(NamedTuple):
    outcome: Outcome
    source: Node | None
    node: Node | None
    reason: str = ""
    source_means: str | None = None
    node_means: str | None = None
    change: Change | None = None
    advice: Advice | None = None
    warnings: Sequence[str] = ()

    @property
    def title(self) -> str:
        theirs = self.source and f"the source's {self.source.title}"
        return " from ".join(filter(None, (self.node and self.node.title, theirs)))

    def lines(self) -> Iterator[str]:
        if self.outcome is Outcome.CHANGED:
            yield f"{self.title}: the meaning changed: {self.reason}"
            yield f"  the source: {self.source_means}"
            yield f"  the model:  {self.node_means}"
            yield from self.advice.lines() if self.advice else ()
        elif self.outcome is Outcome.NOT_COMPARED:
            yield f"{self.title}: not compared: {self.reason}"
        else:
            other_words = f" at these shapes; the source has {self.source_means}"
            yield f"{self.title}: the same{other_words if self.source_means != self.node_means else ''}"
        yield from (f"  warning: {text}" for text in self.warnings)

    def as_json(self) -> dict[str, object]:
        def side(node: Node | None, means: str | None) -> dict[str, object] | None:
            if node is None:
                return None
            return {"node": node.name, "op": node.op, "case": node.case and node.case.id, "meaning": means}

        return {
            "outcome": self.outcome,
            "reason": self.reason or None,
            "source": side(self.source, self.source_means),
            "model": side(self.node, self.node_means),
            "gap": (self.change and self.change.figures) or None,
            "advice": self.advice and self.advice._asdict(),
            "warnings": self.warnings,
        }


class _Comparer(NamedTuple):
    source: Model
    model: Model
    auditor: Auditor
    meanings: Meanings
    backends: Sequence[Host]

    def _runtime(self, file: ModelFile) -> str:
        return self.auditor.runtime_for(file.framework)

    def _call_meaning(self, wanted: Node, node: Node, file: ModelFile) -> Advice | None:
        """The call that would mean what `wanted` does, in place of the file's node."""
        framework = self._runtime(file)
        for restated in self.meanings.restatements(wanted, node):
            case, needed = self.meanings.at_first_opset(restated, file.opset) if file.opset else (restated, None)
            try:
                if needed:
                    code = self.meanings.code_at_opset(framework, case, needed)
                else:
                    code = self.meanings.code(framework, case)
            except NotImplementedError:
                continue
            runtime = [backend for backend in self.backends if backend.name == framework]
            verdict = next(iter(audit_case(case, runtime).verdicts.values())) if runtime else None
            return Advice("", framework, code, needed if needed != file.opset else None, verdict)
        return None

    def _advice(self, source: Node, node: Node) -> Advice:
        file = self.model.file
        if advice := self._call_meaning(source, node, file):
            too_old = (
                f"Opset {file.opset} cannot say what the source means. Export at opset {advice.opset} or later, as:"
            )
            keeping = "To give what the source does at these shapes, the node must be:"
            return advice._replace(words=too_old if advice.opset else keeping)
        lacking = f"{self._runtime(file)} has no call that is sure to give what the source does"
        keeps_its_size = self.meanings.shapes(source) == self.meanings.shapes(node)
        if not keeps_its_size:
            closest = "; `conformance port` finds the closest call" if self.meanings.is_ported else ""
            return Advice(f"{lacking}. Give the node the source's size{closest}.")
        # A source that departs from its words might be told the very call that it has.
        if not source.departs and (advice := self._call_meaning(node, source, self.source.file)):
            return advice._replace(
                words=f"{lacking}. To make the two agree, write this in the source and train with it:"
            )
        return Advice(f"{lacking}. `conformance port` finds the closest." if self.meanings.is_ported else f"{lacking}.")

    def _alone(self, pair: Pair) -> Compared:
        node = pair.source or pair.node
        assert node is not None
        other, name = (self.model, "model") if pair.source else (self.source, "source")
        of_its_input, _ = self.meanings.shapes(node)
        reason = f"the {name} has no such node for an input of {spell(of_its_input)} (channels first). "
        reason += "It may be written as other operators there, or folded into a constant"
        shapes = [[one.shape for one in model.inputs] for model in (self.source, self.model)]
        if shapes[0] != shapes[1]:
            reason += f", or the {name}'s inputs may be others: {', '.join(one.spelled for one in other.inputs)}"
        return Compared(Outcome.NOT_COMPARED, pair.source, pair.node, reason)

    def _warnings(self, pair: Pair) -> Iterator[str]:
        assert pair.source is not None
        if pair.by_meaning:
            yield _BY_MEANING
        if pair.source.departs:
            yield _DEPARTS.format(self._runtime(self.source.file))
        elif not (pair.source.real or pair.source.remark):
            yield _NOT_RUN.format(self._runtime(self.source.file))

    def _change_at_ties(self, source: Node, node: Node) -> Change | None:
        for backend in self.backends if source.real and self.meanings.has_ties(node) else ():
            if change := self.meanings.change_at_ties(source, as_run_by(backend, node)):
                return change._replace(words=f"{backend.name} takes the other side of a tie: {change.words}")
        return None

    def _departs_alike(self, source: Node, node: Node) -> bool:
        """Whether the model's runtime has the same quirk, as it has where both files are for one."""
        runtimes = [backend for backend in self.backends if backend.name == self._runtime(self.model.file)]
        return source.departs and any(self.meanings.ran_alike(source, as_run_by(one, node)) for one in runtimes)

    def compare(self, pair: Pair) -> Compared:
        source, node = pair.source, pair.node
        if not (source and node):
            return self._alone(pair)
        words = self.meanings.in_words(source), self.meanings.in_words(node)
        same = Compared(Outcome.SAME, source, node, "", *words, warnings=list(self._warnings(pair)))
        if self._departs_alike(source, node):
            return same
        if change := self.meanings.change(source, node):
            advice = self._advice(source, node)
        elif change := self._change_at_ties(source, node):
            advice = Advice(self.meanings.advice_at_ties)
        else:
            return same
        return same._replace(outcome=Outcome.CHANGED, reason=change.words, change=change, advice=advice)


def compare_models(source: Model, model: Model, backends: Sequence[Host]) -> list[Compared]:
    compared: list[Compared] = []
    for auditor in all_auditors():
        if auditor.meanings:
            comparer = _Comparer(source, model, auditor, auditor.meanings, backends)
            compared += map(comparer.compare, pairs_of(source, model, auditor.meanings))
    for node in source.nodes:  # those of the model are among its own problems
        if not node.case and (node.auditor is None or node.auditor.meanings):
            compared.append(Compared(Outcome.NOT_COMPARED, node, None, node.problem))
    return compared


def problems_in(compared: Sequence[Compared]) -> list[str]:
    if not compared:
        return ["nothing was compared with the source: neither has a node whose meaning is compared"]
    words = {Outcome.CHANGED: "the meaning of {} changed", Outcome.NOT_COMPARED: "{} was not compared"}
    return [words[one.outcome].format(one.title) for one in compared if one.outcome in words]
