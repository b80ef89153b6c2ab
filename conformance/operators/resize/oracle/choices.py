"""Which way a kernel went at each tie. A choice must hold along the whole row or column."""

import itertools
from collections.abc import Sequence
from functools import reduce

import numpy as np

from conformance.cases.inputs import to_type
from conformance.cases.model import Case
from conformance.operators.resize.oracle.comparison import compare
from conformance.operators.resize.oracle.trial import ResizeTrial
from reference.compute.taps import Taps, mix
from reference.names import Array, in_layout

Options = Sequence[Sequence[Taps]]
_Table = dict[tuple[int, ...], Array]


def choose(trial: ResizeTrial, options: Options, strict: bool = False) -> list[Taps] | None:
    """One option per row of each axis such that a forward trial passes, if there is such a choice."""
    agrees: _Table = {}
    for combination in itertools.product(*(range(len(axis)) for axis in options)):
        taps = [axis[option] for axis, option in zip(options, combination, strict=True)]
        wrong = (compare(part, taps, strict, with_bias=False).wrong.any(axis=(0, 1)) for part in trial.parts())
        agrees[combination] = ~np.asarray(reduce(np.logical_or, wrong))
        if agrees[combination].all():
            return taps
    if not reduce(np.logical_or, agrees.values()).all():
        return None
    choice = _solve(agrees, [np.ones((len(axis), len(axis[0].index)), bool) for axis in options], 64)
    return None if choice is None else list(map(mix, options, choice))


def _usable(agrees: _Table, open_: list[Array]) -> _Table:
    return {
        combination: fits & reduce(np.logical_and.outer, (rows[k] for rows, k in zip(open_, combination, strict=True)))
        for combination, fits in agrees.items()
    }


def _solve(agrees: _Table, open_: list[Array], depth: int) -> list[Array] | None:
    """`open_[axis][option, row]` says that the row may still take the option."""
    while True:  # drop each option that some element of its row rules out
        usable, narrowed = _usable(agrees, open_), []
        for axis, rows in enumerate(open_):
            others = tuple(other for other in range(len(open_)) if other != axis)
            supported = [
                reduce(np.logical_or, (fits for key, fits in usable.items() if key[axis] == option)).all(others)
                for option in range(len(rows))
            ]
            narrowed.append(np.array(supported))
        if not all(rows.any(axis=0).all() for rows in narrowed):
            return None
        if all(map(np.array_equal, open_, narrowed)):
            break
        open_ = narrowed

    choice = [rows.argmax(axis=0) for rows in open_]
    taken = [np.arange(len(rows))[:, None] == first for rows, first in zip(open_, choice, strict=True)]
    fits = reduce(np.logical_or, _usable(agrees, taken).values())
    if fits.all():
        return choice
    # Equal input values left a row undecided: try each of its options.
    spot = np.unravel_index(fits.argmin(), fits.shape)
    axis = max(range(len(open_)), key=lambda a: int(open_[a][:, spot[a]].sum()))
    for option in np.flatnonzero(open_[axis][:, spot[axis]]) if depth else ():
        attempt = [rows.copy() for rows in open_]
        attempt[axis][:, spot[axis]] = np.arange(len(open_[axis])) == option
        if (found := _solve(agrees, attempt, depth - 1)) is not None:
            return found
    return None


def choice_probe(case: Case) -> Array:
    """An input whose values show which pixel was picked.

    A tie lies between neighbours, so the last base-4 digit of each index tells them apart, and three such
    digits are exact in every type.
    """
    digits = sum(4**axis * (index % 4) for axis, index in enumerate(np.indices(case.shape[2:], sparse=True)))
    values = (np.broadcast_to(digits, case.shape) + 64) * (-1 if case.extrapolation > 0 else 1)
    return np.ascontiguousarray(to_type(in_layout(values, case.layout), case.dtype))
