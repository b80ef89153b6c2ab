"""What many resizes should give, worked out ahead of their calls."""

import math
from collections import defaultdict
from collections.abc import Hashable, Sequence
from enum import Enum, auto
from functools import lru_cache, partial
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from conformance.cases.inputs import to_type
from conformance.cases.model import Case, apart_from_seed, input_of, output_gradient_of
from conformance.operators.resize.case import axes_of, has_size_tie
from conformance.operators.resize.oracle.pieces import Whole, is_large
from conformance.operators.resize.oracle.trial import planes_of_parts
from conformance.verdicts.forecast import MAGNIFICATION, Forecast, flipped
from reference.accuracy import magnified
from reference.accuracy.ties import can_have_ties, tie_options
from reference.compute.building import taps_of
from reference.compute.pieces import pieces
from reference.compute.sampling import pick
from reference.compute.taps import Taps
from reference.names import Array, arithmetic, channels_first
from reference.operators.resize import Method
from reference.quantisation import Quantisation

_LARGEST_STACKED = 2**12  # elements. Beyond this the time goes into arithmetic, and not into calling NumPy
# The attributes that a forecast depends on, and the written fields that it depends on only through those.
_attributes_in_key = attrgetter(
    *("shape", "dtype", "direction", "data", "seed", *Method._fields),
    *("size_options", "exact_scale", "exact_roi", "extrapolation", "requantisation"),
)
_IN_THE_KEY = frozenset(
    (
        *("op", "shape", "dtype", "direction", "data", "seed", "layout", "view", *Method._fields),
        *("size", "scale", "out_size", "size_tensor", "scale_tensor", "align_corners", "align_mode"),
        *("roi", "extrapolation", *Quantisation._fields),
    )
)


class _Resize(NamedTuple):
    case: Case
    taps: list[Taps]
    source: Array
    result_shape: tuple[int, ...]


class _Way(Enum):
    """In which a forecast is made."""

    NONE = auto()
    COPY = auto()
    IN_A_STACK = auto()
    ALONE = auto()


def forecast_key(case: Case) -> Hashable:
    """The same for each layout, and for each way of writing one resize."""
    if not case.written.keys() <= _IN_THE_KEY:
        return case.id
    return _attributes_in_key(case), case.view == "broadcast"


def forecasts(cases: Sequence[Case]) -> dict[str, Forecast]:
    found: dict[str, Forecast | None] = {}
    stacks: dict[object, list[_Resize]] = defaultdict(list)
    for case in cases:
        # Only a small case is remembered, since the taps of a long axis take much memory.
        is_small = math.prod(case.shape) <= _LARGEST_STACKED and math.prod(case.output_shape) <= _LARGEST_STACKED
        way, taps = _way_of_seeds(apart_from_seed(case), True) if is_small and case.seed else _way_of(case, is_small)
        if way is _Way.NONE:
            continue
        source = channels_first(output_gradient_of(case) if case.backward else input_of(case), case.layout)
        resize = _Resize(case, taps, source, case.shape if case.backward else case.output_shape)
        if way is _Way.IN_A_STACK:
            stacks[case.dtype, case.backward, len(case.shape)].append(resize)
        else:
            found[case.id] = _of_copy(resize) if way is _Way.COPY else _of_sums(resize)
    for stack in stacks.values():
        found |= _of_stack(stack)
    return {case_id: forecast for case_id, forecast in found.items() if forecast}


def _needs_a_forward(gradient: Case) -> bool:
    """To show which way the kernel goes at a tie."""
    if has_size_tie(gradient):
        return True
    roundoff = arithmetic(gradient.dtype).roundoff
    return can_have_ties(gradient.method) and any(len(tie_options(axis, roundoff)) > 1 for axis in axes_of(gradient))


def _way_of(case: Case, is_small: bool) -> tuple[_Way, list[Taps]]:
    if case.requantisation or (case.backward and _needs_a_forward(case)):
        return _Way.NONE, []
    roundoff = arithmetic(case.dtype).roundoff
    taps = [taps_of(axis, roundoff) for axis in axes_of(case)]
    if case.mode == "nearest" and not case.backward:
        return _Way.COPY, taps
    if not magnified.is_plain(taps, case.dtype, case.backward):
        return _Way.NONE, []
    return _Way.IN_A_STACK if is_small and not taps[0].tail else _Way.ALONE, taps


_way_of_seeds = lru_cache(maxsize=64)(_way_of)  # for cases that differ only in their seed


def _of_stack(stack: list[_Resize]) -> dict[str, Forecast]:
    stack.sort(key=lambda resize: (resize.source.shape, resize.result_shape))
    cases, taps, sources, _ = zip(*stack, strict=True)
    found = magnified.of_many(taps, sources, cases[0].dtype, cases[0].backward, MAGNIFICATION)
    return {case.id: Forecast(*lines) for case, lines in zip(cases, found, strict=True) if lines}


def _of_copy(resize: _Resize) -> Forecast | None:
    case = resize.case
    if is_large(resize.source, resize.result_shape):  # picking it again is quicker than reading it
        return None
    extrapolation = flipped(to_type(case.extrapolation, case.dtype)) if case.roi else 0
    picked = pick(resize.taps, flipped(resize.source), extrapolation)
    return Forecast(np.frombuffer(picked.tobytes(), np.uint8))


def _of_sums(resize: _Resize) -> Forecast | None:
    """In the same parts and pieces as its trial is judged in."""
    case, taps, source, result_shape = resize
    of_one = partial(magnified.of_one, dtype=case.dtype, backward=case.backward, factor=MAGNIFICATION)
    if not is_large(source, result_shape):
        found = of_one(taps, source)
        return Forecast(*map(np.ravel, found)) if found else None

    whole = Whole.empty(result_shape)
    for planes in planes_of_parts(source.shape, result_shape):
        part, its_source = Whole(whole.values[planes], whole.tight[planes]), source[planes]
        images, channels = its_source.shape[:2]
        for piece in pieces(taps, images, channels, case.backward):
            found = of_one(piece.taps, its_source[piece.source])
            if found is None:
                return None
            part.fill(piece, *found)
    return Forecast(whole.values.ravel(), whole.tight.ravel())
