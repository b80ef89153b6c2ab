"""Which way a kernel went at each tie. A choice must hold along the whole row or column."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce

import numpy as np

from conformance.cases.inputs import to_type
from conformance.cases.model import Case
from conformance.operators.resize.case import axes_of
from conformance.operators.resize.oracle.comparison import wrong_elements
from conformance.operators.resize.oracle.trial import ResizeTrial
from reference.accuracy.ties import has_cut_curve, tie_options
from reference.compute.taps import Taps, mix
from reference.names import Array, arithmetic, in_layout

Options = Sequence[Sequence[Taps]]  # for each axis: the exact taps, and then those with the other outcome at ties
# For each combination of one option per axis: the spatial positions at which the output agrees with it.
_Agreement = dict[tuple[int, ...], Array]
# For each axis, by option and row: whether the row may still take the option.
_Candidates = list[Array]

_MOST_NESTED_GUESSES = 64
_PROBE_BASE = 4
_PROBE_OFFSET = _PROBE_BASE**3  # keeps the values away from 0
_MARKS = 7


def choose(trial: ResizeTrial, options: Options, strict: bool = False) -> list[Taps] | None:
    """One option per row of each axis such that a forward trial passes, if there is such a choice."""
    agreement: _Agreement = {}
    for combination in itertools.product(*(range(len(axis)) for axis in options)):
        taps = [axis[option] for axis, option in zip(options, combination, strict=True)]
        agreement[combination] = _agreeing_positions(trial, taps, strict)
        if agreement[combination].all():
            return taps
    if not _union(agreement.values()).all():
        return None
    every_option = [np.ones((len(axis), len(axis[0].index)), bool) for axis in options]
    choice = _solve(agreement, every_option, _MOST_NESTED_GUESSES)
    return None if choice is None else list(map(mix, options, choice))


def _union(masks: Iterable[Array]) -> Array:
    return np.asarray(reduce(np.logical_or, masks))


def _agreeing_positions(trial: ResizeTrial, taps: Sequence[Taps], strict: bool) -> Array:
    """Where the output passes in every image and channel."""
    wrong_in_parts = (wrong_elements(part, taps, strict) for part in trial.parts())
    return ~_union(np.asarray(wrong.any(axis=(0, 1))) for wrong in wrong_in_parts)


def _solve(agreement: _Agreement, candidates: _Candidates, guesses_left: int) -> list[Array] | None:
    """For each axis, the option that each row takes."""
    narrowed = _narrowed(agreement, candidates)
    if narrowed is None:
        return None
    choice = [rows.argmax(axis=0) for rows in narrowed]  # each row's first candidate
    agrees = _positions_agreeing_with(agreement, narrowed, choice)
    if agrees.all():
        return choice
    if not guesses_left:
        return None

    # Equal input values left a row undecided.
    disagreeing = np.unravel_index(agrees.argmin(), agrees.shape)
    for guess in _guesses(narrowed, disagreeing):
        found = _solve(agreement, guess, guesses_left - 1)
        if found is not None:
            return found
    return None


def _still_possible(agreement: _Agreement, candidates: _Candidates) -> _Agreement:
    """A combination counts only at the positions whose rows may all still take their option in it."""
    possible = {}
    for combination, agrees in agreement.items():
        rows_per_axis = [rows[option] for rows, option in zip(candidates, combination, strict=True)]
        possible[combination] = agrees & reduce(np.logical_and.outer, rows_per_axis)
    return possible


def _narrowed(agreement: _Agreement, candidates: _Candidates) -> _Candidates | None:
    """Without each option that some element of its row rules out. None where that leaves a row with no option."""
    while True:
        possible = _still_possible(agreement, candidates)
        narrowed = [_supported(possible, candidates, axis) for axis in range(len(candidates))]
        each_row_has_an_option = all(rows.any(axis=0).all() for rows in narrowed)
        if not each_row_has_an_option:
            return None
        if all(map(np.array_equal, candidates, narrowed)):
            return candidates
        candidates = narrowed


def _supported(possible: _Agreement, candidates: _Candidates, axis: int) -> Array:
    """By option and row: whether each element of the row agrees with some combination that has the option."""
    other_axes = tuple(other for other in range(len(candidates)) if other != axis)
    supported = []
    for option in range(len(candidates[axis])):
        with_option = _union(agrees for combination, agrees in possible.items() if combination[axis] == option)
        supported.append(with_option.all(other_axes))
    return np.array(supported)


def _positions_agreeing_with(agreement: _Agreement, candidates: _Candidates, choice: Sequence[Array]) -> Array:
    only_the_chosen = [np.arange(len(rows))[:, None] == chosen for rows, chosen in zip(candidates, choice, strict=True)]
    return _union(_still_possible(agreement, only_the_chosen).values())


def _guesses(candidates: _Candidates, position: Sequence[np.intp]) -> Iterator[_Candidates]:
    """Of the rows through this position, the one with the most candidates takes each of them in turn."""
    counts = [int(rows[:, row].sum()) for rows, row in zip(candidates, position, strict=True)]
    axis = counts.index(max(counts))
    row = position[axis]
    for option in np.flatnonzero(candidates[axis][:, row]):
        guess = [rows.copy() for rows in candidates]
        guess[axis][:, row] = False
        guess[axis][option, row] = True
        yield guess


def choice_probe(case: Case) -> Array:
    """An input whose values show which pixel was picked.

    A tie lies between neighbours, so the last base-4 digit of each index tells them apart, and three such
    digits are exact in every type.
    """
    if has_cut_curve(case.mode):
        return _in_every_plane(_marks_at_the_cuts(case), case)
    indices = np.indices(case.shape[2:], sparse=True)
    digits = sum(_PROBE_BASE**axis * (index % _PROBE_BASE) for axis, index in enumerate(indices))
    sign = -1 if case.extrapolation > 0 else 1  # so that no pixel has the extrapolation value
    return _in_every_plane(np.asarray((digits + _PROBE_OFFSET) * sign), case)


def _marks_at_the_cuts(case: Case) -> Array:
    """Zero but for the pixels that may count or not, whose weights may be too small to show beside any others."""
    marks = []
    for axis in axes_of(case):
        exact, *others = tie_options(axis, arithmetic(case.dtype).roundoff)
        at_a_cut = np.zeros(axis.n, bool)
        for other in others:
            at_a_cut[exact.index[exact.window != other.window]] = True
        # The two ends of one output get different marks.
        marks.append(at_a_cut * (1 + np.cumsum(at_a_cut) % _MARKS))
    return np.asarray(reduce(np.add.outer, marks))


def _in_every_plane(plane: Array, case: Case) -> Array:
    return in_layout(np.broadcast_to(to_type(plane, case.dtype), case.shape), case.layout)
