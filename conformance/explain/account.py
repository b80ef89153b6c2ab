"""A failure in words: its worst element, a map of its errors, and what the backend makes that element of."""

from collections.abc import Iterator

import numpy as np

from conformance.explain.evidence import Evidence, evidence_of
from conformance.explain.sides import judge_sides
from conformance.hosts.base import Host
from conformance.verdicts.diagnoses import Diagnosis, Standing
from conformance.verdicts.verdict import Verdict
from reference.names import Array

_MAP_ROWS, _MAP_COLUMNS = 10, 60
_SHOWN_PLANES = 12


def _heading(evidence: Evidence, worst: str, wrong: str) -> str:
    axes = ", ".join(evidence.spatial_axes)
    index = f"{list(evidence.worst)} (N, C, {axes})" if axes else str(list(evidence.worst))
    return f"{worst}: index {index}; {int(evidence.wrong.sum()):,} of {evidence.wrong.size:,} elements {wrong}"


def _number(array: Array, at: tuple[int, ...]) -> str:
    """Integers in full, since two that differ may be one float."""
    return str(array[at]) if array.dtype.kind in "iu" else f"{float(array[at]):.9g}"


def worst_element(evidence: Evidence) -> Iterator[str]:
    comparison, at = evidence.comparison, evidence.worst
    yield _heading(evidence, "Worst element", "are wrong")
    yield f"  expected  {_number(comparison.expected, at)}"
    yield f"  seen      {_number(evidence.trial.seen, at)}"
    yield f"  error     {comparison.error[at]:.3g}, allowed {comparison.allowed[at]:.3g}"
    yield from evidence.origin_of_worst("expected")


def worst_difference(evidence: Evidence, ours: str, theirs: str) -> Iterator[str]:
    """The same under `--against`, where neither output is the expected one."""
    comparison, at = evidence.comparison, evidence.worst
    values = [(ours, evidence.trial.seen), (theirs, comparison.expected), ("the reference", evidence.reference)]
    width = max(len(name) for name, _ in values)
    yield _heading(evidence, "Largest difference", "differ")
    yield from (f"  {name:{width}}  {_number(array, at)}" for name, array in values)
    yield f"  {'difference':{width}}  {comparison.error[at]:.3g}, allowed {comparison.allowed[at]:.3g}"
    yield from evidence.origin_of_worst("the reference's")


def _pooled(mask: Array) -> Array:
    for axis, most in enumerate((_MAP_ROWS, _MAP_COLUMNS)):
        starts = np.unique(np.arange(most) * mask.shape[axis] // most)
        mask = np.logical_or.reduceat(mask, starts, axis)
    return mask


def error_map(evidence: Evidence) -> Iterator[str]:
    def plane(mask: Array) -> Array:
        mask = np.atleast_2d(mask) if mask.ndim != 3 or not evidence.spatial_axes else mask[:, :, None]
        return _pooled(np.asarray(mask.reshape(-1, *mask.shape[-2:]).any(axis=0)))

    if evidence.verdict.against:
        yield "Map of the differences, over all planes (# different, ? NaN, . alike):"
    else:
        yield "Error map, over all planes (# wrong, ? NaN, . right):"
    marks = np.where(plane(evidence.wrong & np.isnan(evidence.seen)), "?", np.where(plane(evidence.wrong), "#", "."))
    yield from ("  " + "".join(line) for line in marks)
    for axis, name in enumerate(("images", "channels")) if evidence.spatial_axes else ():
        hit = np.flatnonzero(evidence.wrong.any(axis=tuple(a for a in range(evidence.wrong.ndim) if a != axis)))
        if len(hit) < evidence.wrong.shape[axis]:
            more = ", …" if len(hit) > _SHOWN_PLANES else ""
            yield f"  only in {name} {', '.join(map(str, hit[:_SHOWN_PLANES]))}{more}"


def _leaves_origin_open(diagnosis: Diagnosis | None) -> bool:
    return diagnosis is None or diagnosis.fault in ("location", "transpose")


def _unexplained_sides(verdict: Verdict, diagnosis: Diagnosis, backend: Host, against: Host) -> Iterator[str]:
    """For each side that departs from the reference in a way that has no name, its own worst element and weights."""
    for side, judged in zip(diagnosis.sides, judge_sides(verdict, backend, against), strict=True):
        departs = judged.standing is Standing.DEPARTS
        if departs and judged.verdict and judged.verdict.trial and _leaves_origin_open(side.diagnosis):
            evidence = evidence_of(judged.verdict, judged.backend)
            yield from ("", f"{side.backend} beside the reference:", *worst_element(evidence))
            yield from evidence.measured_origin(side.backend)


def of_failure(verdict: Verdict, diagnosis: Diagnosis | None, backend: Host, against: Host | None) -> Iterator[str]:
    """All that there is to say of a wrong output."""
    if verdict.row["status"] != "fail" or verdict.case.invalid:
        return
    evidence = evidence_of(verdict, backend) if verdict.trial else None
    if evidence:
        worst = worst_difference(evidence, backend.name, against.name) if against else worst_element(evidence)
        yield from ("", *worst, "", *error_map(evidence))
    yield ""
    yield f"Diagnosis: {diagnosis.text if diagnosis else 'none; no change that was tried explains this output'}"
    if against and diagnosis:
        yield from _unexplained_sides(verdict, diagnosis, backend, against)
    elif evidence and _leaves_origin_open(diagnosis):
        yield from evidence.measured_origin("The backend")
