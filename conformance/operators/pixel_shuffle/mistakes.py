"""Wrong moves that a kernel may make. Each gives the output for a trial's source, with its channels second."""

from collections.abc import Callable

from conformance.explain.layouts import read_as_other_layout, same_memory, written_as_other_layout
from conformance.operators.pixel_shuffle.case import DEPTH_TO_SPACE, INVERSE, OTHER_ORDER
from conformance.operators.pixel_shuffle.oracle import MOVES, move_of, moved
from conformance.verdicts.trial import Trial
from reference.names import Array

Mistake = Callable[[Trial], Array]


def _transposed_within_blocks(wide: Array, block: int) -> Array:
    images, channels, height, width = wide.shape
    split = wide.reshape(images, channels, height // block, block, width // block, block)
    return split.swapaxes(3, 5).reshape(wide.shape)


def _with_block_transposed(trial: Trial, order: str) -> Array:
    move, block = MOVES[move_of(trial)], trial.case.block
    if move_of(trial) == DEPTH_TO_SPACE:
        return _transposed_within_blocks(move(trial.source, block, order=order), block)
    return move(_transposed_within_blocks(trial.source, block), block, order=order)


def in_other_order(trial: Trial) -> Array:
    return MOVES[move_of(trial)](trial.source, trial.case.block, order=OTHER_ORDER[trial.case.order])


def block_transposed(trial: Trial) -> Array:
    return _with_block_transposed(trial, trial.case.order)


def in_other_order_and_transposed(trial: Trial) -> Array:
    return _with_block_transposed(trial, OTHER_ORDER[trial.case.order])


def read_in_other_layout(trial: Trial) -> Array:
    return moved(trial, read_as_other_layout(trial.source, trial.case.layout))


def written_in_other_layout(trial: Trial) -> Array:
    return written_as_other_layout(moved(trial, trial.source), trial.case.layout)


def in_other_layout(trial: Trial) -> Array:
    return written_as_other_layout(read_in_other_layout(trial), trial.case.layout)


def inverted(trial: Trial) -> Array:
    """It writes to the offset that it should read from, and reads from the one that it should write to."""
    case = trial.case
    taken_for_the_result = same_memory(trial.source, case.layout, trial.seen.shape, case.layout)
    result = MOVES[INVERSE[move_of(trial)]](taken_for_the_result, case.block, order=case.order)
    return same_memory(result, case.layout, trial.seen.shape, case.layout)


def extents_exchanged(trial: Trial) -> Array:
    layout = trial.case.layout
    images, channels, height, width = trial.source.shape
    result = moved(trial, same_memory(trial.source, layout, (images, channels, width, height), layout))
    return same_memory(result, layout, trial.seen.shape, layout)


def not_moved(trial: Trial) -> Array:
    return same_memory(trial.source, trial.case.layout, trial.seen.shape, trial.case.layout)
