"""How much of a backend's work a defect spoils, counted in the rows of the runs."""

import math
import sys
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from conformance.cases.model import Case, elements_moved
from conformance.cases.quantisation import quantisation_of
from conformance.hosts.answers import Status
from conformance.verdicts.rows import Row
from tools.findings.catalogue import Fault
from tools.findings.sources import refused_at_source

_IMAGE_RANK = 4
SHORTEST_SIDE, LONGEST_SIDE = 8, 4096  # pixels, of a common input
# A common call has one of these values in each of these fields that it writes, and writes no other but a free one.
_COMMON_VALUES = {
    "dtype": ("float32", "float16", "bfloat16", "uint8", "int8"),
    "data": ("uniform", "positive"),
    "mode": ("nearest", "linear", "cubic", "area", "adaptive"),
    "coordinates": ("half_pixel", "pytorch_half_pixel", "asymmetric", "align_corners", "output_half_pixel"),
    "points": ("random", "identity"),
    "boxes": ("random", "whole"),
    "invalid": (False,),
}
_FREE_FIELDS = frozenset(
    "op shape size scale layout direction seed rounding cubic_a antialias exclude_outside align_corners align_mode "  # noqa: SIM905
    "padding pooling sampling_ratio spatial_scale box_count block order target "
    "input_scale input_zero_point output_scale output_zero_point".split()
)


def _has_common_options(case: Case) -> bool:
    written = case.written
    if not all(name in _FREE_FIELDS or value in _COMMON_VALUES.get(name, ()) for name, value in written.items()):
        return False
    if case.dtype == "int8" and not quantisation_of(case):  # an image is uint8
        return False
    if written.get("antialias"):
        return bool(case.coordinates == "half_pixel")
    return not written.get("exclude_outside")


def _has_tied_size(case: Case) -> bool:
    return any(shape != tuple(case.output_shape) for shape in case.operator.oracle.other_shapes(case))


def is_common(case: Case) -> bool:
    """docs/findings.md says this in words. On a route, the source framework must also take the call."""
    if len(case.shape) != _IMAGE_RANK or not _has_common_options(case) or _has_tied_size(case):
        return False
    sides, output_sides = case.shape[2:], case.output_shape[2:]
    if "scale" in case.written and any(n == m for n, m in zip(sides, output_sides, strict=True)):
        return False
    has_common_input = all(SHORTEST_SIDE <= side <= LONGEST_SIDE for side in sides) and math.prod(case.shape) > 0
    return has_common_input and all(1 < side <= LONGEST_SIDE for side in output_sides)


@dataclass
class Reach:
    """Of the cases of the defect's operator that its backend ran."""

    cases: int = 0
    failing: int = 0
    common_cases: int = 0
    common_failing: int = 0
    example: str = ""  # the id of a common case that shows it: the smallest in the runs, if they have one


def reach_of(faults: Iterable[Fault], rows: Iterable[Row], folder: Path) -> dict[str, Reach]:
    """By name. A case that two runs hold counts once. `folder` is that of the kept results."""

    @cache
    def facts(case_id: str) -> tuple[str, bool, int]:
        case = Case.parse(case_id)
        return case.op, is_common(case), elements_moved(case)

    faults = list(faults)
    ran: dict[str, set[str]] = {fault.backend: set() for fault in faults}
    failing: dict[tuple[str, str | None], set[str]] = {(fault.backend, fault.name): set() for fault in faults}
    for row in rows:
        if row["backend"] in ran and row["status"] != Status.UNSUPPORTED:
            ran[row["backend"]].add(sys.intern(row["case"]))
            failing.get((row["backend"], row["known"]), set()).add(row["case"])

    common_ids, totals = {}, {}
    for backend, ids in ran.items():
        candidates = {case_id for case_id in ids if facts(case_id)[1]}
        common_ids[backend] = candidates - refused_at_source(backend, candidates, folder)
        totals[backend] = Counter((facts(case_id)[0], case_id in common_ids[backend]) for case_id in ids)

    reaches = {}
    for fault in faults:
        op, total = fault.case.op, totals[fault.backend]
        its_cases = [case_id for case_id in failing[fault.backend, fault.name] if facts(case_id)[0] == op]
        common = sorted((facts(case_id)[2], case_id) for case_id in common_ids[fault.backend].intersection(its_cases))
        reaches[fault.name] = Reach(
            cases=total[op, True] + total[op, False],
            failing=len(its_cases),
            common_cases=total[op, True],
            common_failing=len(common),
            example=common[0][1] if common else "",
        )
    return reaches
