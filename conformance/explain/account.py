"""A failure in words: its worst element, a map of its errors, and the backend's real weights."""

import math
from collections.abc import Iterable, Iterator

import numpy as np

from conformance.backends.base import Backend
from conformance.explain.evidence import IMPULSE, Evidence
from conformance.explain.sides import judge_sides
from conformance.verdicts.comparison import compare
from conformance.verdicts.diagnoses import Diagnosis, Standing
from conformance.verdicts.judge import Verdict
from reference.names import FLOATS, INTEGERS, Array

_MAP_ROWS, _MAP_COLUMNS = 10, 60
_SHOWN_TAPS = 8
_SHOWN_PLANES = 12
_FINEST_SHOWN = 1e-6  # a weight is printed with six digits


def _spelled(pairs: Iterable[tuple[int, float]]) -> str:
    listed = [f"{index}: {weight:.6g}" for index, weight in pairs]
    more = f", … ({len(listed)} in all)" if len(listed) > _SHOWN_TAPS else ""
    return "{" + ", ".join(listed[:_SHOWN_TAPS]) + more + "}"


def _expected_taps(evidence: Evidence, axis: int) -> dict[int, float]:
    """The worst element's weights along one axis: on inputs, or for a gradient on outputs."""
    taps, position = evidence.taps[axis], evidence.worst[2 + axis]
    weight = taps.weight * taps.inside
    if evidence.trial.backward:
        line = (weight * (taps.index == position)).sum(axis=1)
    else:
        line = np.bincount(taps.index[position], weight[position])
    return {int(index): float(line[index]) for index in np.flatnonzero(line)}


def _heading(evidence: Evidence, worst: str, wrong: str) -> str:
    axes = ", ".join(map(evidence.axis_name, range(len(evidence.taps))))
    index = f"{list(evidence.worst)} (N, C, {axes})" if axes else str(list(evidence.worst))
    return f"{worst}: index {index}; {int(evidence.wrong.sum()):,} of {evidence.wrong.size:,} elements {wrong}"


def _number(array: Array, at: tuple[int, ...]) -> str:
    """Integers in full, since two that differ may be one float."""
    return str(array[at]) if array.dtype.kind in "iu" else f"{float(array[at]):.9g}"


def _taps_of_worst(evidence: Evidence, whose: str) -> Iterator[str]:
    for axis, exact in enumerate(evidence.trial.axes):
        name, taps = evidence.axis_name(axis), _expected_taps(evidence, axis)
        if evidence.trial.backward:
            where = ", ".join(f"{float(exact.coordinate(i)):.6g}" for i in list(taps)[:_SHOWN_TAPS])
            yield f"  {name}: {whose} taps on dy {_spelled(taps.items())}, source coordinates [{where}]"
        else:
            coordinate = float(exact.coordinate(evidence.worst[2 + axis]))
            yield f"  {name}: source coordinate {coordinate:.9g}, {whose} taps {_spelled(taps.items())}"


def worst_element(evidence: Evidence) -> Iterator[str]:
    comparison, at = evidence.comparison, evidence.worst
    yield _heading(evidence, "Worst element", "are wrong")
    yield f"  expected  {_number(comparison.expected, at)}"
    yield f"  seen      {_number(evidence.trial.seen, at)}"
    yield f"  error     {comparison.error[at]:.3g}, allowed {comparison.allowed[at]:.3g}"
    yield from _taps_of_worst(evidence, "expected")


def worst_difference(evidence: Evidence, ours: str, theirs: str) -> Iterator[str]:
    """The same under `--against`, where neither output is the expected one."""
    comparison, at = evidence.comparison, evidence.worst
    reference = compare(evidence.trial, evidence.trial.exact_taps).expected
    values = [(ours, evidence.trial.seen), (theirs, comparison.expected), ("the reference", reference)]
    width = max(len(name) for name, _ in values)
    yield _heading(evidence, "Largest difference", "differ")
    yield from (f"  {name:{width}}  {_number(array, at)}" for name, array in values)
    yield f"  {'difference':{width}}  {comparison.error[at]:.3g}, allowed {comparison.allowed[at]:.3g}"
    yield from _taps_of_worst(evidence, "the reference's")


def _pooled(mask: Array) -> Array:
    for axis, most in enumerate((_MAP_ROWS, _MAP_COLUMNS)):
        starts = np.unique(np.arange(most) * mask.shape[axis] // most)
        mask = np.logical_or.reduceat(mask, starts, axis)
    return mask


def error_map(evidence: Evidence) -> Iterator[str]:
    def plane(mask: Array) -> Array:
        mask = np.atleast_2d(mask) if mask.ndim != 3 or not evidence.taps else mask[:, :, None]
        return _pooled(np.asarray(mask.reshape(-1, *mask.shape[-2:]).any(axis=0)))

    if evidence.verdict.against:
        yield "Map of the differences, over all planes (# different, ? NaN, . alike):"
    else:
        yield "Error map, over all planes (# wrong, ? NaN, . right):"
    marks = np.where(plane(evidence.wrong & np.isnan(evidence.seen)), "?", np.where(plane(evidence.wrong), "#", "."))
    yield from ("  " + "".join(line) for line in marks)
    for axis, name in enumerate(("images", "channels")) if evidence.taps else ():
        hit = np.flatnonzero(evidence.wrong.any(axis=tuple(a for a in range(evidence.wrong.ndim) if a != axis)))
        if len(hit) < evidence.wrong.shape[axis]:
            more = ", …" if len(hit) > _SHOWN_PLANES else ""
            yield f"  only in {name} {', '.join(map(str, hit[:_SHOWN_PLANES]))}{more}"


def _measured(seen: dict[int, float], expected: dict[int, float], dtype: str, height: float) -> str:
    """The weights, as precisely as the type shows them where a weight of 1 gives an output of `height`."""
    largest = max(map(abs, expected.values()), default=1)
    step = 1 / abs(height) if dtype in INTEGERS else 2 * FLOATS[dtype].roundoff * largest
    if step < _FINEST_SHOWN:
        return f"seen {_spelled(pair for pair in seen.items() if pair[1])}, expected {_spelled(expected.items())}"

    precision = f"the {step:.2g} to which {dtype} shows a weight"
    visible = expected
    if dtype == "uint8" and min(expected.values(), default=0) < 0:
        visible = {index: weight for index, weight in expected.items() if weight > 0}
        precision += " (a negative one shows as 0)"
    if all(abs(seen.get(index, 0) - visible.get(index, 0)) <= step for index in {*seen, *visible}):
        return f"they agree with the expected {_spelled(expected.items())}, within {precision}"
    decimals = math.ceil(-math.log10(step))
    rounded = ((index, round(weight, decimals)) for index, weight in seen.items() if weight)
    return f"seen {_spelled(rounded)}, expected {_spelled(expected.items())}; seen to within {precision}"


def real_weights(evidence: Evidence, whose: str = "The backend") -> Iterator[str]:
    """Each impulse is a whole row or column of ones, so that the other axes add a factor of 1 in all."""
    if not evidence.taps:
        return
    yield f"{whose}'s real weights for that element, recovered with impulses:"
    for axis in range(len(evidence.taps)):
        expected, length = _expected_taps(evidence, axis), evidence.source.shape[2 + axis]
        centre = max(
            expected,
            key=lambda i: abs(expected[i]),
            default=evidence.worst[2 + axis] * length // evidence.seen.shape[2 + axis],
        )
        others = np.prod(
            [sum(_expected_taps(evidence, a).values()) or 1 for a in range(len(evidence.taps)) if a != axis]
        )
        near = range(max(centre - 8, 0), min(centre + 9, length))
        height, seen = IMPULSE * float(others), {}
        for index in near:
            impulse = np.zeros(evidence.source.shape)
            np.moveaxis(impulse, 2 + axis, 0)[index] = IMPULSE
            if (trial := evidence.rerun(impulse)) is None:
                yield "  it refused an impulse"
                return
            seen[index] = float(trial.seen[evidence.worst]) / height
        yield f"  {evidence.axis_name(axis)}: {_measured(seen, expected, evidence.case.dtype, height)}"


def _leaves_weights_open(diagnosis: Diagnosis | None) -> bool:
    return diagnosis is None or diagnosis.fault in ("location", "transpose")


def _unexplained_sides(verdict: Verdict, diagnosis: Diagnosis, backend: Backend, against: Backend) -> Iterator[str]:
    """For each side that departs from the reference in a way that has no name, its own worst element and weights."""
    for side, judged in zip(diagnosis.sides, judge_sides(verdict, backend, against), strict=True):
        departs = judged.standing is Standing.DEPARTS
        if departs and judged.verdict and judged.verdict.trial and _leaves_weights_open(side.diagnosis):
            evidence = Evidence(judged.verdict, judged.backend)
            yield from ("", f"{side.backend} beside the reference:", *worst_element(evidence))
            yield from real_weights(evidence, side.backend)


def of_failure(
    verdict: Verdict, diagnosis: Diagnosis | None, backend: Backend, against: Backend | None
) -> Iterator[str]:
    """All that there is to say of a wrong output."""
    if verdict.row["status"] != "fail" or verdict.case.invalid:
        return
    evidence = Evidence(verdict, backend) if verdict.trial else None
    if evidence:
        worst = worst_difference(evidence, backend.name, against.name) if against else worst_element(evidence)
        yield from ("", *worst, "", *error_map(evidence))
    yield ""
    yield f"Diagnosis: {diagnosis.text if diagnosis else 'none; no change that was tried explains this output'}"
    if against and diagnosis:
        yield from _unexplained_sides(verdict, diagnosis, backend, against)
    elif evidence and _leaves_weights_open(diagnosis):
        yield from real_weights(evidence)
