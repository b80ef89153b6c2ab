"""Whether two models' shuffles move the elements alike."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from conformance.backends.frameworks.printing import inlined
from conformance.backends.frameworks.registry import FRAMEWORKS
from conformance.cases.model import Case, changed
from conformance.models.auditor import Change, Meanings, Node, case_of
from conformance.operators.pixel_shuffle.calls.onnxruntime import first_opset
from conformance.operators.pixel_shuffle.case import cells_of, input_shape
from conformance.operators.pixel_shuffle.oracle import MOVES, places
from conformance.verdicts.trial import Trial
from reference.names import Array

_NOT_SEEN = "That is right only if the conversion reordered the channels beside the node to match, which is not checked"


def _moved(node: Node, x: Array) -> Array:
    case = case_of(node)
    return MOVES[case.op](x, case.block, order=case.order)


def _one_block(case: Case) -> Array:
    """All blocks of all images are moved alike."""
    _, channels, _, _ = cells_of(case)
    return places(input_shape(case.op, (1, channels, 1, 1), case.block))


class ShuffleMeanings(Meanings):
    is_ported = False

    def shapes(self, node: Node) -> tuple[tuple[int, ...], tuple[int, ...]]:
        case = case_of(node)
        return case.shape[1:], case.output_shape[1:]

    def in_words(self, node: Node) -> str:
        case = case_of(node)
        return f"{case.op} by blocks of {case.block}, in the order {case.order}"

    def probe(self, node: Node) -> Case:
        return changed(case_of(node), dtype="float32")

    def as_run(self, node: Node, trial: Trial) -> Node:
        real = replace(trial, source=trial.source[:1], seen=trial.seen[:1])
        return node._replace(real=real, departs=not np.array_equal(real.seen, _moved(node, real.source)))

    def change(self, source: Node, node: Node) -> Change | None:
        theirs, ours = case_of(source), case_of(node)
        if theirs.block != ours.block:
            return Change(f"it has blocks of {ours.block}, and the source of {theirs.block}")
        if source.real and source.departs:
            differing = source.real.seen != _moved(node, source.real.source)
        else:
            x = _one_block(theirs)
            differing = _moved(source, x) != _moved(node, x)
        if not differing.any():
            return None
        share = float(differing.mean())
        words = f"{100 * share:.3g}% of its outputs come from other elements. {_NOT_SEEN}"
        return Change(words, {"share_differing": share})

    def ran_alike(self, source: Node, node: Node) -> bool:
        theirs, ours = source.real, node.real
        if not (theirs and ours):
            return False
        return np.array_equal(theirs.source, ours.source) and np.array_equal(theirs.seen, ours.seen)

    def has_ties(self, node: Node) -> bool:
        return False

    def change_at_ties(self, source: Node, node: Node) -> Change | None:
        return None

    def does_nothing(self, node: Node) -> bool:
        return bool(case_of(node).block == 1)

    def restatements(self, source: Node, node: Node) -> Iterator[Case]:
        theirs = case_of(source)
        restated = changed(case_of(node), block=theirs.block, order=theirs.order)
        if not self.change(source, Node("", "", restated)):
            yield restated

    def code(self, framework: str, case: Case) -> str:
        return inlined(FRAMEWORKS[framework]().recipe(case, backward=False).call)

    def at_first_opset(self, case: Case, lowest: int) -> tuple[Case, int]:
        return case, max(lowest, first_opset(case))
