"""Whether two models' nodes give the same for the same points, and how far apart they are if not."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence

import numpy as np

from conformance.backends.frameworks.printing import inlined
from conformance.backends.frameworks.recipe import Step
from conformance.backends.frameworks.registry import FRAMEWORKS
from conformance.cases.fields import Fields
from conformance.cases.ids import spell
from conformance.cases.model import Case
from conformance.models.auditor import Change, Meanings, Node, case_of
from conformance.operators.scattered.audit import with_method_of
from conformance.operators.scattered.oracle import ScatteredTrial, trial_before_call
from conformance.verdicts.trial import Trial
from reference.names import Array

_PROBED_CHANNELS = 2
_SLIGHT = 1e-3  # a runtime that lies closer than this to a meaning has that meaning, and at most a fault of precision
_LARGEST_GAP = 2.0  # between two values in [-1, 1]. It stands for a NaN, which JSON cannot hold


def probed_shape(case: Case) -> tuple[int, ...]:
    return (1, min(case.shape[1], _PROBED_CHANNELS), *case.shape[2:])


def _call_of(framework: str, case: Case) -> Step:
    return FRAMEWORKS[framework]().recipe(case, backward=False).call


def _finite(gap: Array) -> Array:
    return np.nan_to_num(gap, nan=_LARGEST_GAP, posinf=_LARGEST_GAP)


def _gap_to(real: Trial, node: Node) -> Array:
    """Between a real output and what the node means for the same inputs, with the choices at ties that fit best."""
    assert isinstance(real, ScatteredTrial)
    readings = with_method_of(real.meaning, case_of(node)).readings()
    gaps = [_finite(real.beside(real.with_own_choices(reading), strict=False).error) for reading in readings]
    return min(gaps, key=lambda gap: float(gap.max()))


def _gap_between_runs(source: Node, node: Node) -> Array | None:
    """None unless both were run on the same inputs."""
    if not (source.real and node.real) or source.real.case != node.real.case:
        return None
    return _finite(np.abs(source.real.seen - node.real.seen))


class ScatteredMeanings(Meanings):
    is_ported = False
    points: str  # what the operator's further input holds, in a word

    @abstractmethod
    def probes(self, node: Node) -> Sequence[Case]:
        """Small float32 cases of the node's method and extents, among which any other method shows."""

    @abstractmethod
    def attributes_at(self, opset: int, case: Case, attributes: Fields) -> Fields:
        """Those of ONNX's node for the case, as this opset writes them."""

    def shapes(self, node: Node) -> tuple[tuple[int, ...], tuple[int, ...]]:
        assert node.whole is not None
        return node.whole.input[1:], node.whole.size

    def probe(self, node: Node) -> Case:
        return self.probes(node)[0]

    def as_run(self, node: Node, trial: Trial) -> Node:
        return node._replace(real=trial, departs=bool(_gap_to(trial, node).max() > _SLIGHT))

    def _change_by(self, gap: Array, differing: Array) -> Change | None:
        if not differing.any():
            return None
        largest, mean = float(gap.max()), float(gap.mean())
        words = (
            f"on noise in [-1, 1] and the same {self.points}, which are the audit's own, it differs by up to "
            f"{largest:.2g}, and by {mean:.2g} on average"
        )
        return Change(words, {"largest": largest, "mean": mean, "share_differing": float(differing.mean())})

    def change(self, source: Node, node: Node) -> Change | None:
        (_, their_size), (_, size) = self.shapes(source), self.shapes(node)
        if size != their_size:
            return Change(f"it gives the size {spell(size)}, and the source {spell(their_size)}")
        if source.real and source.departs:
            gap = _gap_to(source.real, node)
            return self._change_by(gap, gap > _SLIGHT)
        if case_of(source).method == case_of(node).method:
            return None

        gaps, bounds = [], []
        for trial in map(trial_before_call, self.probes(source)):
            theirs = trial.allowed_by(trial.meaning)
            ours = trial.allowed_by(with_method_of(trial.meaning, case_of(node)))
            gaps.append(np.abs(ours.values - theirs.values).ravel())
            bounds.append((ours.tight + theirs.tight).ravel())
        gap = np.concatenate(gaps)
        return self._change_by(gap, gap > np.concatenate(bounds))

    def ran_alike(self, source: Node, node: Node) -> bool:
        gap = _gap_between_runs(source, node)
        return gap is not None and bool(gap.max() < _SLIGHT)

    def has_ties(self, node: Node) -> bool:
        """Only a choice that holds for a whole call counts, since the model's points need not lie at a tie."""
        return len(trial_before_call(self.probe(node)).meaning.readings()) > 1

    def change_at_ties(self, source: Node, node: Node) -> Change | None:
        gap = _gap_between_runs(source, node)
        if gap is None or node.departs:  # a wrong output is among the node's own problems
            return None
        return self._change_by(gap, gap > _SLIGHT)

    def does_nothing(self, node: Node) -> bool:
        return False

    def restatements(self, source: Node, node: Node) -> Iterator[Case]:
        if self.shapes(source) == self.shapes(node) and not source.departs:
            yield self.probe(source)

    def code(self, framework: str, case: Case) -> str:
        return inlined(_call_of(framework, case))

    def code_at_opset(self, framework: str, case: Case, opset: int) -> str:
        call = _call_of(framework, case)
        return inlined(Step(call.function, self.attributes_at(opset, case, call.arguments)))
