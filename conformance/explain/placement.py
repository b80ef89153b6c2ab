"""Hypotheses about where things are: layouts and strides, and the region in which the errors lie."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial, reduce

import numpy as np

from conformance.explain.evidence import Evidence, Hypothesis, holds
from conformance.verdicts.changes import Change
from reference.names import Array, channels_first, in_layout, shape_in_layout

Region = Callable[[Evidence], Array]
_AXIS_WORDS = {"N": "image", "C": "channel", "D": "slice", "H": "row", "W": "column"}
_LARGEST_SHARE = 0.75  # of the output: "all but the first few columns" says nothing of a place
_NARROWEST = {"in-last-few": "in-last", "in-first-few": "in-first", "at-steps": "in-one"}


def _misread(array: Array, layout: str) -> Array:
    """The array's memory as a kernel sees it that assumes the other layout."""
    other = "NCHW" if layout == "NHWC" else "NHWC"
    return channels_first(in_layout(array, layout).reshape(shape_in_layout(array.shape, other)), other)


def _other_layout(evidence: Evidence, source: bool, seen: bool) -> float | None:
    trial, layout = evidence.trial, evidence.case.layout
    trial = replace(trial, source=_misread(trial.source, layout)) if source else trial
    trial = replace(trial, seen=_misread(trial.seen, layout)) if seen else trial
    return evidence.with_options(trial.options, trial)


def _planes_exchanged(evidence: Evidence) -> float | None:
    """Each wrong plane is, within the bound, what another plane should have been."""
    arrays = (evidence.seen, evidence.expected, evidence.comparison.allowed)
    seen, expected, allowed = (array.reshape(-1, math.prod(array.shape[2:])) for array in arrays)
    if seen.shape[1] < 4 or len(seen) ** 2 * seen.shape[1] > 2**25 or not evidence.finite:
        return None
    wrong = evidence.wrong.reshape(seen.shape)
    if wrong.mean(axis=1).max() < 0.2:
        return None
    return holds(all((np.abs(expected - plane) <= allowed).all(axis=1).any() for plane in seen[wrong.any(axis=1)]))


def _index_wraps(evidence: Evidence, bits: int) -> float | None:
    return evidence.with_options(
        [[replace(t, index=t.index % 2**bits) for t in axis] for axis in evidence.trial.options]
    )


def _strays(evidence: Evidence) -> float | None:
    """Copies of input values, from planes that they do not belong to. Equal values would blur this."""
    if (
        len(np.unique(evidence.source)) < 0.9 * evidence.source.size
        or evidence.wrong.sum() < 4
        or evidence.case.dtype == "bfloat16"
    ):
        return None
    own_plane = (
        np.isin(evidence.seen[plane], evidence.source[plane]).all() for plane in np.ndindex(evidence.seen.shape[:2])
    )
    return holds(np.isin(evidence.seen, evidence.source).all() and not all(own_plane))


def _column_major(evidence: Evidence) -> float | None:
    return evidence.with_values(evidence.source.reshape(evidence.seen.shape, order="F"))


def _reversed(evidence: Evidence, axis: int) -> float | None:
    return evidence.with_values(np.flip(evidence.expected, axis))


def _transposed(evidence: Evidence) -> float | None:
    return evidence.with_values(evidence.expected.swapaxes(-1, -2).reshape(evidence.seen.shape))


def _layouts_differ(array: Array) -> bool:
    return array.shape[1] > 1 and math.prod(array.shape[2:]) > 1


def layout(evidence: Evidence) -> Iterator[Hypothesis]:
    if evidence.case.op == "reshape":
        yield Hypothesis(Change("column-major"), _column_major)
        return
    layouts = {"asked": evidence.case.layout, "used": "NCHW" if evidence.case.layout == "NHWC" else "NHWC"}
    for name, source, seen in (
        ("other-layout", True, True),
        ("other-input-layout", True, False),
        ("other-output-layout", False, True),
    ):
        if (source and _layouts_differ(evidence.source)) or (seen and _layouts_differ(evidence.seen)):
            yield Hypothesis(Change.of(name, **layouts), partial(_other_layout, source=source, seen=seen))
    for axis, length in enumerate(evidence.seen.shape[2:]):
        if length > 1:
            yield Hypothesis(
                Change.of("axis-reversed", axis=evidence.axis_name(axis)), partial(_reversed, axis=axis + 2)
            )
    for bits in (bits for bits in (8, 15, 16) if 2**bits < max(evidence.case.shape[2:])):
        if (
            evidence.trial.copies or max(axis.n * axis.m for axis in evidence.trial.axes) < 2**23
        ):  # wrapped taps make a dense matrix
            yield Hypothesis(Change.of("index-wraps", bits=bits), partial(_index_wraps, bits=bits))
    if len(evidence.taps) > 1 and min(evidence.seen.shape[-2:]) > 1:
        yield Hypothesis(Change("output-transposed"), _transposed)


def _reordered(evidence: Evidence) -> float | None:
    """By their bits: as values, a zero that lost its sign would still count as the same element."""
    seen, source = (
        np.sort(array.view(f"u{array.itemsize}"), None) for array in (evidence.trial.seen, evidence.trial.source)
    )
    return holds(np.array_equal(seen, source))


def _from_other_planes(evidence: Evidence) -> float | None:
    return holds(_planes_exchanged(evidence) is not None or (evidence.trial.copies and _strays(evidence) is not None))


def strides(evidence: Evidence) -> Iterator[Hypothesis]:
    if evidence.case.op == "reshape":
        yield Hypothesis(Change("reordered"), _reordered)
        return
    images, channels = evidence.seen.shape[:2]
    if images * channels > 1:
        name = "wrong-channel" if images == 1 else "wrong-image" if channels == 1 else "wrong-plane"
        yield Hypothesis(Change(name), _from_other_planes, general=False)


def _along(axis: int, chosen: int | slice) -> Region:
    def region(evidence: Evidence) -> Array:
        line = np.zeros(evidence.seen.shape[axis], bool)
        line[chosen] = True
        return line.reshape(-1, *[1] * (evidence.seen.ndim - 1 - axis))

    return region


def _border(evidence: Evidence) -> Array:
    """The elements whose taps reach the first or last input of an axis, or in a gradient lie beside it."""
    lines = []
    for taps in evidence.taps:
        index = np.arange(taps.n) if evidence.trial.backward else taps.index
        reach = taps.terms[0] // 2 if evidence.trial.backward else 0
        touches = (index <= reach) | (index >= taps.n - 1 - reach)
        lines.append(
            (touches if evidence.trial.backward else (touches & (taps.weight != 0)).any(axis=1)) & (taps.n > 1)
        )
    border: Array = reduce(np.logical_or.outer, lines)
    return border


def _last_lines(evidence: Evidence, side: int) -> Array:
    lines = [(np.arange(length) == side % length) & (length > 1) for length in evidence.seen.shape[2:]]
    region: Array = reduce(np.logical_or.outer, lines)
    return region


def _end_of_memory(evidence: Evidence, count: int) -> Array:
    flat = np.arange(evidence.seen.size) >= evidence.seen.size - count
    return channels_first(
        flat.reshape(shape_in_layout(evidence.seen.shape, evidence.case.layout)), evidence.case.layout
    )


def _regions(evidence: Evidence) -> Iterator[tuple[Change, Region, bool]]:
    """Each with its description, and whether that description holds at other sizes."""
    in_memory = in_layout(evidence.wrong, evidence.case.layout).ravel()
    count = len(in_memory) - int(in_memory.argmax())
    if count <= 64:
        yield Change("at-end-of-buffer").measuring(count=count), partial(_end_of_memory, count=count), False
    if evidence.case.op == "reshape":
        return
    for axis, name in enumerate("NC" + "DHW"[-len(evidence.taps) :]):
        hit = np.flatnonzero(evidence.wrong.any(axis=tuple(a for a in range(evidence.wrong.ndim) if a != axis)))
        first, last = int(hit[0]), int(hit[-1])
        where = partial(Change.of, unit=_AXIS_WORDS[name])
        keeps_extent = axis < 2  # related calls have as many images and channels
        yield where("in-last"), _along(axis, -1), True
        yield where("in-first"), _along(axis, 0), True
        if first < evidence.wrong.shape[axis] - 1:
            yield where("in-last-few").measuring(first=first), _along(axis, slice(first, None)), keeps_extent
        if last > 0:
            yield where("in-first-few").measuring(last=last), _along(axis, slice(last + 1)), keeps_extent
        if first == last:
            yield where("in-one").measuring(first=first), _along(axis, slice(first, first + 1)), keeps_extent
        elif len(hit) >= 3 and (period := int(np.gcd.reduce(np.diff(hit)))) >= (8 if axis >= 2 else 2):
            yield (
                where("at-steps").measuring(first=first, period=period),
                _along(axis, slice(first, None, period)),
                True,
            )
    if len(evidence.taps) > 1 and min(evidence.seen.shape[-2:]) > 1:
        yield Change("in-last-lines"), partial(_last_lines, side=-1), True
        yield Change("in-first-lines"), partial(_last_lines, side=0), True
    yield Change("at-edges"), _border, True


def _confined(evidence: Evidence, region: Region) -> float | None:
    outside = ~np.broadcast_to(region(evidence), evidence.wrong.shape)
    return holds(not evidence.wrong[outside].any())


def _confined_alike(evidence: Evidence, change: Change) -> float | None:
    """For a place that moves with the sizes: the errors of another call lie in a place of the same sort."""
    if not evidence.fails:
        return 0.0
    names = (change.name, _NARROWEST.get(change.name))
    regions = (
        region
        for other, region, _ in _regions(evidence)
        if other.name in names and other.parameters == change.parameters
    )
    return holds(
        any(
            _confined(evidence, region) is not None and _share(evidence, region) <= _LARGEST_SHARE for region in regions
        )
    )


def _share(evidence: Evidence, region: Region) -> float:
    return float(np.broadcast_to(region(evidence), evidence.wrong.shape).mean())


def location(evidence: Evidence) -> Iterator[Hypothesis]:
    """The smallest regions that hold every error, where chance would not put them there."""
    count, found = int(evidence.wrong.sum()), []
    for change, region, general in _regions(evidence) if evidence.wrong.ndim and count else ():
        inside = np.broadcast_to(region(evidence), evidence.wrong.shape)
        if evidence.wrong[~inside].any() or not evidence.expected[~inside].any():
            continue
        share = inside.mean()
        unlikely = count * math.log(share) < math.log(1e-3) or (count == inside.sum() and share < 0.05)
        # Noise near the bound fails where the bound is smallest, and leaves no clean rest.
        stands_out = np.median(evidence.comparison.error[evidence.wrong]) > 8 * evidence.comparison.error[~inside].max()
        telling = general or share <= _LARGEST_SHARE
        if unlikely and stands_out and telling and count >= 0.2 * inside.sum():
            test = partial(_confined, region=region) if general else partial(_confined_alike, change=change)
            found.append((not general, int(inside.sum()), Hypothesis(change, test)))
    yield from (hypothesis for *_, hypothesis in sorted(found, key=lambda entry: entry[:2]))
