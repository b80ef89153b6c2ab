"""A failure in words: its worst element, a map of its errors, and the backend's real weights."""

import itertools
from collections.abc import Iterable, Iterator

import numpy as np

from conformance.explain.evidence import Evidence
from reference.names import Array

_MAP_ROWS, _MAP_COLUMNS = 10, 60
_SHOWN_TAPS = 8


def _spelled(pairs: Iterable[tuple[int, float]]) -> str:
    listed = [f"{index}: {weight:.6g}" for index, weight in pairs]
    more = f", … ({len(listed)} in all)" if len(listed) > _SHOWN_TAPS else ""
    return "{" + ", ".join(listed[:_SHOWN_TAPS]) + more + "}"


def _expected_taps(e: Evidence, axis: int) -> dict[int, float]:
    """The worst element's weights along one axis: on inputs, or for a gradient on outputs."""
    taps, position = e.taps[axis], e.worst[2 + axis]
    weight = taps.weight * taps.inside
    if e.trial.backward:
        line = (weight * (taps.index == position)).sum(axis=1)
    else:
        line = np.bincount(taps.index[position], weight[position])
    return {int(index): float(line[index]) for index in np.flatnonzero(line)}


def worst_element(e: Evidence) -> Iterator[str]:
    comparison, at = e.comparison, e.worst
    names = f" (N, C, {', '.join(map(e.axis_name, range(len(e.taps))))})" if e.taps else ""
    yield f"Worst element: index {list(at)}{names}; {int(e.wrong.sum()):,} of {e.wrong.size:,} elements are wrong"
    yield f"  expected  {e.expected[at]:.9g}"
    yield f"  seen      {e.seen[at]:.9g}"
    yield f"  error     {comparison.error[at]:.3g}, allowed {comparison.allowed[at]:.3g}"
    for axis, exact in enumerate(e.trial.axes):
        taps = _expected_taps(e, axis)
        if e.trial.backward:
            where = ", ".join(f"{float(exact.coordinate(i)):.6g}" for i in list(taps)[:_SHOWN_TAPS])
            yield f"  {e.axis_name(axis)}: expected taps on dy {_spelled(taps.items())}, source coordinates [{where}]"
        else:
            coordinate = float(exact.coordinate(at[2 + axis]))
            yield f"  {e.axis_name(axis)}: source coordinate {coordinate:.9g}, expected taps {_spelled(taps.items())}"


def _pooled(mask: Array) -> Array:
    for axis, most in enumerate((_MAP_ROWS, _MAP_COLUMNS)):
        starts = np.unique(np.arange(most) * mask.shape[axis] // most)
        mask = np.logical_or.reduceat(mask, starts, axis)
    return mask


def error_map(e: Evidence) -> Iterator[str]:
    def plane(mask: Array) -> Array:
        mask = np.atleast_2d(mask) if mask.ndim != 3 or not e.taps else mask[:, :, None]
        return _pooled(np.asarray(mask.reshape(-1, *mask.shape[-2:]).any(axis=0)))

    yield "Error map, over all planes (# wrong, ? NaN, . right):"
    marks = np.where(plane(e.wrong & np.isnan(e.seen)), "?", np.where(plane(e.wrong), "#", "."))
    yield from ("  " + "".join(line) for line in marks)
    for axis, name in enumerate(("images", "channels")) if e.taps else ():
        hit = np.flatnonzero(e.wrong.any(axis=tuple(a for a in range(e.wrong.ndim) if a != axis)))
        if len(hit) < e.wrong.shape[axis]:
            yield f"  only in {name} {', '.join(map(str, hit[:12]))}{', …' * (len(hit) > 12)}"


def real_weights(e: Evidence) -> Iterator[str]:
    """Each impulse is a whole row or column of ones, so that the other axes add a factor of 1 in all."""
    if not e.taps:
        return
    yield "The backend's real weights for that element, recovered with impulses:"
    for axis in range(len(e.taps)):
        expected, length = _expected_taps(e, axis), e.source.shape[2 + axis]
        centre = max(
            expected,
            key=lambda i: abs(expected[i]),
            default=e.worst[2 + axis] * length // e.seen.shape[2 + axis],
        )
        others = np.prod([sum(_expected_taps(e, a).values()) or 1 for a in range(len(e.taps)) if a != axis])
        near = range(max(centre - 8, 0), min(centre + 9, length))
        seen = []
        for index in near:
            impulse = np.zeros(e.source.shape)
            np.moveaxis(impulse, 2 + axis, 0)[index] = 64  # which integer types can weigh too
            if (trial := e.rerun(impulse)) is None:
                yield "  it refused an impulse"
                return
            seen.append(float(trial.seen[e.worst]) / 64 / float(others))
        weights = itertools.compress(zip(near, seen, strict=True), seen)
        yield f"  {e.axis_name(axis)}: seen {_spelled(weights)}, expected {_spelled(expected.items())}"
