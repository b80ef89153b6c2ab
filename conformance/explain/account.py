"""A failure in words: its worst element, a map of its errors, and what the backend makes that element of."""

from collections.abc import Iterator

import numpy as np

from conformance.explain.evidence import Evidence, evidence_of
from conformance.explain.lines import AXIS_WORDS
from conformance.explain.sides import judge_sides
from conformance.hosts.answers import Status
from conformance.hosts.base import Host
from conformance.verdicts.changes import LOCATION, TRANSPOSE
from conformance.verdicts.diagnoses import Conformity, Diagnosis
from conformance.verdicts.verdict import Verdict
from reference.names import Array

_MAP_ROWS, _MAP_COLUMNS = 10, 60
_SHOWN_PLANES = 12


def _heading(evidence: Evidence, title: str, predicate: str) -> str:
    index = str(list(evidence.worst))
    if evidence.spatial_axes:
        index += f" ({', '.join((*evidence.leading_axes, *evidence.spatial_axes))})"
    return f"{title}: index {index}; {int(evidence.wrong.sum()):,} of {evidence.wrong.size:,} elements {predicate}"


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


def _as_map(mask: Array, of_images: bool) -> Array:
    """All planes laid over each other, and pooled to the size of the map."""
    if of_images and mask.ndim == 3:  # each plane is one row
        mask = mask[:, :, None]
    mask = np.atleast_2d(mask)
    plane = np.asarray(mask.reshape(-1, *mask.shape[-2:]).any(axis=0))
    for axis, cells in enumerate((_MAP_ROWS, _MAP_COLUMNS)):
        starts = np.unique(np.arange(cells) * plane.shape[axis] // cells)
        plane = np.logical_or.reduceat(plane, starts, axis)
    return plane


def _wrong_planes(evidence: Evidence) -> Iterator[str]:
    for axis, letter in enumerate(evidence.leading_axes):
        name = f"{AXIS_WORDS[letter]}s"
        indices = evidence.wrong_indices(axis)
        if len(indices) < evidence.wrong.shape[axis]:
            more = ", …" if len(indices) > _SHOWN_PLANES else ""
            yield f"  only in {name} {', '.join(map(str, indices[:_SHOWN_PLANES]))}{more}"


def error_map(evidence: Evidence) -> Iterator[str]:
    if evidence.verdict.against:
        yield "Map of the differences, over all planes (# different, ? NaN, . alike):"
    else:
        yield "Error map, over all planes (# wrong, ? NaN, . right):"
    of_images = bool(evidence.spatial_axes)
    marks = np.where(_as_map(evidence.wrong, of_images), "#", ".")
    marks[_as_map(evidence.wrong & np.isnan(evidence.seen), of_images)] = "?"
    yield from ("  " + "".join(line) for line in marks)
    if of_images:
        yield from _wrong_planes(evidence)


def _leaves_origin_open(diagnosis: Diagnosis | None) -> bool:
    return diagnosis is None or diagnosis.fault in (LOCATION, TRANSPOSE)


def _unexplained_sides(verdict: Verdict, diagnosis: Diagnosis, backend: Host, against: Host) -> Iterator[str]:
    """For each side that departs from the reference in a way that has no name, its own worst element and weights."""
    for side, judged in zip(diagnosis.sides, judge_sides(verdict, backend, against), strict=True):
        unexplained = judged.standing is Conformity.DEPARTS and _leaves_origin_open(side.diagnosis)
        if unexplained and judged.verdict and judged.verdict.trial:
            evidence = evidence_of(judged.verdict, judged.backend)
            yield from ("", f"{side.backend} beside the reference:", *worst_element(evidence))
            yield from evidence.measured_origin(side.backend)


def of_failure(verdict: Verdict, diagnosis: Diagnosis | None, backend: Host, against: Host | None) -> Iterator[str]:
    """All that there is to say of a wrong output."""
    if verdict.row["status"] != Status.FAIL or verdict.case.invalid or (verdict.case.giant and not diagnosis):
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
