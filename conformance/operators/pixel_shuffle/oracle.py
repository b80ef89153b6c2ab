"""Where the elements of a shuffle go."""

import math

import numpy as np

from conformance.cases.model import Case
from conformance.operators.pixel_shuffle.case import DEPTH_TO_SPACE, INVERSE, SPACE_TO_DEPTH
from conformance.verdicts.copies import Copies
from conformance.verdicts.promise import python_call
from conformance.verdicts.trial import Trial
from reference.names import Array
from reference.operators.pixel_shuffle import depth_to_space, space_to_depth

MOVES = {DEPTH_TO_SPACE: depth_to_space, SPACE_TO_DEPTH: space_to_depth}


class Shuffled(Copies):
    def forward(self, case: Case, x: Array) -> Array:
        return MOVES[case.op](x, case.block, order=case.order)

    def backward(self, case: Case, dy: Array) -> Array:
        return MOVES[INVERSE[case.op]](dy, case.block, order=case.order)

    def reference_call(self, case: Case) -> str:
        move, source = (INVERSE[case.op], "dy") if case.backward else (case.op, "x")
        return python_call(move, [source, str(case.block)], {"order": case.order, "layout": case.layout})


def move_of(trial: Trial) -> str:
    """The operator that takes the trial's source to its result."""
    return INVERSE[trial.case.op] if trial.backward else trial.case.op


def moved(trial: Trial, source: Array) -> Array:
    """What the trial's call should make of an array that has its source's shape."""
    return MOVES[move_of(trial)](source, trial.case.block, order=trial.case.order)


def places(shape: tuple[int, ...]) -> Array:
    """Each element is its own flat index, so a move shows where it came from."""
    return np.arange(math.prod(shape), dtype=np.int32).reshape(shape)
