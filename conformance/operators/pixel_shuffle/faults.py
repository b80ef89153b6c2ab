"""Models of faults. docs/pixel-shuffle.md describes each."""

from collections.abc import Callable, Collection

import numpy as np

from conformance.cases.model import Case, input_of
from conformance.operators.pixel_shuffle.case import DCR, cells_in, input_shape
from conformance.operators.pixel_shuffle.oracle import MOVES, move_of
from conformance.verdicts.comparison import differing_bits
from conformance.verdicts.sixteen_bits import through_16_bits
from conformance.verdicts.verdict import Verdict
from reference.names import Array, channels_first


def _float32_in_16_bits(right: Array) -> Array:
    return through_16_bits(right) if right.dtype == np.float32 else right


def _remainder_dropped(case: Case) -> Array | None:
    """The shuffle of those channels, or rows and columns, that fill whole blocks."""
    if case.block < 1:
        return None
    kept = input_shape(case.op, cells_in(case.op, case.shape, case.block), case.block)
    x = channels_first(input_of(case), case.layout)
    return MOVES[case.op](x[tuple(map(slice, kept))], case.block, order=case.order)


# From the right output of a legal call to the faulty one.
_OF_VALUES: dict[str, Callable[[Array], Array]] = {
    "float32-in-16-bits": _float32_in_16_bits,
}
# What comes back from an illegal call, with its channels second. None where the model does not apply.
_OF_ILLEGAL_CALLS: dict[str, Callable[[Case], Array | None]] = {
    "remainder-dropped": _remainder_dropped,
}
_ALWAYS_DCR = "always-dcr"
_OF_LEGAL_CALLS = frozenset((_ALWAYS_DCR, *_OF_VALUES))
MODELS = _OF_LEGAL_CALLS | _OF_ILLEGAL_CALLS.keys()


def _same(seen: Array, predicted: Array | None) -> bool:
    if predicted is None or (seen.shape, seen.dtype) != (predicted.shape, predicted.dtype):
        return False
    return not differing_bits(seen, predicted).any()


def reproduce(models: Collection[str], verdict: Verdict) -> bool:
    case, trial = verdict.case, verdict.trial
    if verdict.returned is not None and case.invalid and not case.backward:
        returned = channels_first(verdict.returned, case.layout)
        return all(name in _OF_ILLEGAL_CALLS and _same(returned, _OF_ILLEGAL_CALLS[name](case)) for name in models)
    if trial is None or verdict.against or not _OF_LEGAL_CALLS.issuperset(models):
        return False
    order = DCR if _ALWAYS_DCR in models else case.order
    predicted = MOVES[move_of(trial)](trial.source, case.block, order=order)
    for name, change in _OF_VALUES.items():
        if name in models:
            predicted = change(predicted)
    return _same(trial.seen, predicted)
