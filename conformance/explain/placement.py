"""Hypotheses about where things are: layouts and strides, and the region in which the errors lie."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial, reduce

import numpy as np

from conformance.explain.evidence import Evidence, Hypothesis, holds
from reference.names import Array, channels_first, in_layout, shape_in_layout

Region = Callable[[Evidence], Array]
_AXIS_WORDS = {"N": "image", "C": "channel", "D": "slice", "H": "row", "W": "column"}


def _misread(array: Array, layout: str) -> Array:
    """The array's memory as a kernel sees it that assumes the other layout."""
    other = "NCHW" if layout == "NHWC" else "NHWC"
    return channels_first(in_layout(array, layout).reshape(shape_in_layout(array.shape, other)), other)


def _other_layout(e: Evidence, source: bool, seen: bool) -> float | None:
    trial, layout = e.trial, e.case.layout
    trial = replace(trial, source=_misread(trial.source, layout)) if source else trial
    trial = replace(trial, seen=_misread(trial.seen, layout)) if seen else trial
    return e.with_options(trial.options, trial)


def _planes_exchanged(e: Evidence) -> float | None:
    """Each wrong plane is, within the bound, what another plane should have been."""
    arrays = (e.seen, e.expected, e.comparison.allowed)
    seen, expected, allowed = (array.reshape(-1, math.prod(array.shape[2:])) for array in arrays)
    if seen.shape[1] < 4 or len(seen) ** 2 * seen.shape[1] > 2**25 or not e.finite:
        return None
    wrong = e.wrong.reshape(seen.shape)
    if wrong.mean(axis=1).max() < 0.2:
        return None
    return holds(all((np.abs(expected - plane) <= allowed).all(axis=1).any() for plane in seen[wrong.any(axis=1)]))


def _index_wraps(e: Evidence, bits: int) -> float | None:
    return e.with_options([[replace(t, index=t.index % 2**bits) for t in axis] for axis in e.trial.options])


def _strays(e: Evidence) -> float | None:
    """Copies of input values, from planes that they do not belong to. Equal values would blur this."""
    if len(np.unique(e.source)) < 0.9 * e.source.size or e.wrong.sum() < 4 or e.case.dtype == "bfloat16":
        return None
    own_plane = (np.isin(e.seen[plane], e.source[plane]).all() for plane in np.ndindex(e.seen.shape[:2]))
    return holds(np.isin(e.seen, e.source).all() and not all(own_plane))


def layout(e: Evidence) -> Iterator[Hypothesis]:
    if e.case.op == "reshape":
        text = "the elements are taken in column-major order"
        yield Hypothesis("layout", text, lambda e: e.with_values(e.source.reshape(e.seen.shape, order="F")))
        return
    other = "NCHW" if e.case.layout == "NHWC" else "NHWC"
    for text, source, seen in (
        (f"{e.case.layout} data is read and written as {other}", True, True),
        (f"{e.case.layout} input is read as {other}", True, False),
        (f"the output is written as {other}", False, True),
    ):
        yield Hypothesis("layout", f"a layout mix-up: {text}", partial(_other_layout, source=source, seen=seen))
    for axis in range(len(e.taps)):
        text = f"a layout mix-up: the output is reversed along {e.axis_name(axis)}"
        yield Hypothesis("layout", text, lambda e, axis=axis: e.with_values(np.flip(e.expected, axis + 2)))  # type: ignore[misc]
    for bits in (bits for bits in (8, 15, 16) if 2**bits < max(e.case.shape[2:])):
        if e.trial.copies or max(axis.n * axis.m for axis in e.trial.axes) < 2**23:  # wrapped taps make a dense matrix
            yield Hypothesis("layout", f"a pixel index wraps at {bits} bits", partial(_index_wraps, bits=bits))
    if len(e.taps) > 1:
        text = "a layout mix-up: the output's rows and columns are exchanged"
        yield Hypothesis("layout", text, lambda e: e.with_values(e.expected.swapaxes(-1, -2).reshape(e.seen.shape)))


def strides(e: Evidence) -> Iterator[Hypothesis]:
    if e.case.op == "reshape":
        yield Hypothesis(
            "layout",
            "the elements are reordered",
            lambda e: holds(np.array_equal(np.sort(e.seen, None), np.sort(e.source, None))),
        )
        return
    text = "a stride or offset fault: outputs come from the wrong channel or image"
    yield Hypothesis(
        "layout",
        text,
        lambda e: holds(_planes_exchanged(e) == 0 or (e.trial.copies and _strays(e) == 0)),
        False,
    )


def _along(axis: int, chosen: int | slice) -> Region:
    def region(e: Evidence) -> Array:
        line = np.zeros(e.seen.shape[axis], bool)
        line[chosen] = True
        return line.reshape(-1, *[1] * (e.seen.ndim - 1 - axis))

    return region


def _border(e: Evidence) -> Array:
    """The elements whose taps reach the first or last input of an axis, or in a gradient lie beside it."""
    lines = []
    for taps in e.taps:
        index = np.arange(taps.n) if e.trial.backward else taps.index
        reach = taps.terms[0] // 2 if e.trial.backward else 0
        touches = (index <= reach) | (index >= taps.n - 1 - reach)
        lines.append((touches if e.trial.backward else (touches & (taps.weight != 0)).any(axis=1)) & (taps.n > 1))
    border: Array = reduce(np.logical_or.outer, lines)
    return border


def _last_lines(e: Evidence, side: int) -> Array:
    lines = [(np.arange(length) == side % length) & (length > 1) for length in e.seen.shape[2:]]
    region: Array = reduce(np.logical_or.outer, lines)
    return region


def _end_of_memory(e: Evidence, count: int) -> Array:
    flat = np.arange(e.seen.size) >= e.seen.size - count
    return channels_first(flat.reshape(shape_in_layout(e.seen.shape, e.case.layout)), e.case.layout)


def _regions(e: Evidence) -> Iterator[tuple[str, Region, bool]]:
    """Each with its description, and whether that description holds at other sizes."""
    in_memory = in_layout(e.wrong, e.case.layout).ravel()
    count = len(in_memory) - int(in_memory.argmax())
    if count <= 64:
        yield (
            f"at the end of the output buffer (its last {count} elements)",
            partial(_end_of_memory, count=count),
            False,
        )
    if e.case.op == "reshape":
        return
    for axis, name in enumerate("NC" + "DHW"[-len(e.taps) :]):
        hit = np.flatnonzero(e.wrong.any(axis=tuple(a for a in range(e.wrong.ndim) if a != axis)))
        word, first, last = _AXIS_WORDS[name], int(hit[0]), int(hit[-1])
        yield f"in the last {word}", _along(axis, -1), True
        yield f"in the first {word}", _along(axis, 0), True
        yield f"in the last {word}s (from {word} {first} on)", _along(axis, slice(first, None)), axis < 2
        yield f"in the first {word}s (up to {word} {last})", _along(axis, slice(last + 1)), axis < 2
        if first == last:
            yield f"in one {word} ({word} {first})", _along(axis, slice(first, first + 1)), axis < 2
        elif len(hit) >= 3 and (period := int(np.gcd.reduce(np.diff(hit)))) >= (8 if axis >= 2 else 2):
            text = f"in {word}s at regular steps (every {period}, from {word} {first})"
            yield text, _along(axis, slice(first, None, period)), True
    yield "in the last row and column", partial(_last_lines, side=-1), True
    yield "in the first row and column", partial(_last_lines, side=0), True
    yield "at the edges", _border, True


def _confined(e: Evidence, region: Region) -> float | None:
    outside = ~np.broadcast_to(region(e), e.wrong.shape)
    return holds(not e.wrong[outside].any())


def location(e: Evidence) -> Iterator[Hypothesis]:
    """The smallest regions that hold every error, where chance would not put them there."""
    count, found = int(e.wrong.sum()), []
    for text, region, general in _regions(e) if e.wrong.ndim else ():
        inside = np.broadcast_to(region(e), e.wrong.shape)
        if e.wrong[~inside].any() or not e.expected[~inside].any():
            continue
        share = inside.mean()
        unlikely = count * math.log(share) < math.log(1e-3) or (count == inside.sum() and share < 0.05)
        # Noise near the bound fails where the bound is smallest, and leaves no clean rest.
        stands_out = np.median(e.comparison.error[e.wrong]) > 8 * e.comparison.error[~inside].max()
        telling = general or share <= 0.75  # "all but the first few columns" says nothing of a place
        if unlikely and stands_out and telling and count >= 0.2 * inside.sum():
            found.append(
                (
                    int(inside.sum()),
                    Hypothesis("location", f"the errors lie only {text}", partial(_confined, region=region), general),
                )
            )
    yield from (hypothesis for _, hypothesis in sorted(found, key=lambda pair: (not pair[1].general, pair[0])))
