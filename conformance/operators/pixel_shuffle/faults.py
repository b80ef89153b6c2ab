"""Models of faults. docs/pixel-shuffle.md describes each."""

import math
from collections.abc import Callable, Collection

import numpy as np

from conformance.cases.model import Case, input_of
from conformance.operators.pixel_shuffle.case import DCR, cells_of, input_shape
from conformance.operators.pixel_shuffle.oracle import MOVES, move_of
from conformance.verdicts.comparison import differing_bits
from conformance.verdicts.sixteen_bits import through_16_bits
from conformance.verdicts.verdict import Verdict
from reference.names import Array, channels_first, in_layout, shape_in_layout


def _float32_in_16_bits(right: Array) -> Array:
    return through_16_bits(right) if right.dtype == np.float32 else right


def _whole_blocks(case: Case) -> tuple[int, ...]:
    """The input's shape without the channels, or the rows and columns, that fill no block."""
    return input_shape(case.op, cells_of(case), case.block)


def _remainder_dropped(case: Case) -> Array:
    x = channels_first(input_of(case), case.layout)
    return x[tuple(map(slice, _whole_blocks(case)))]


def _remainder_not_skipped(case: Case) -> Array:
    """The start of the input's channels-last memory, taken for a tensor without the remainder."""
    memory = in_layout(channels_first(input_of(case), case.layout), "NHWC").ravel()
    shape = shape_in_layout(_whole_blocks(case), "NHWC")
    return channels_first(memory[: math.prod(shape)].reshape(shape), "NHWC")


# From the right output of a legal call to the faulty one.
_OF_VALUES: dict[str, Callable[[Array], Array]] = {
    "float32-in-16-bits": _float32_in_16_bits,
}
# The legal input that is shuffled in the place of one that does not hold whole blocks.
_OF_ILLEGAL_CALLS: dict[str, Callable[[Case], Array]] = {
    "remainder-dropped": _remainder_dropped,
    "remainder-not-skipped": _remainder_not_skipped,
}
_ALWAYS_DCR = "always-dcr"
_OF_LEGAL_CALLS = frozenset((_ALWAYS_DCR, *_OF_VALUES))
MODELS = _OF_LEGAL_CALLS | _OF_ILLEGAL_CALLS.keys()


def _same(seen: Array, predicted: Array) -> bool:
    if (seen.shape, seen.dtype) != (predicted.shape, predicted.dtype):
        return False
    return not differing_bits(seen, predicted).any()


def _answers_illegal_call(model: str, case: Case, returned: Array) -> bool:
    if model not in _OF_ILLEGAL_CALLS or case.block < 1 or case.backward:
        return False
    predicted = MOVES[case.op](_OF_ILLEGAL_CALLS[model](case), case.block, order=case.order)
    return _same(channels_first(returned, case.layout), predicted)


def reproduce(models: Collection[str], verdict: Verdict) -> bool:
    case, trial = verdict.case, verdict.trial
    if case.invalid and verdict.returned is not None:
        return all(_answers_illegal_call(name, case, verdict.returned) for name in models)
    if trial is None or verdict.against or not _OF_LEGAL_CALLS.issuperset(models):
        return False
    order = DCR if _ALWAYS_DCR in models else case.order
    predicted = MOVES[move_of(trial)](trial.source, case.block, order=order)
    for name, change in _OF_VALUES.items():
        if name in models:
            predicted = change(predicted)
    return _same(trial.seen, predicted)
