"""What comes back from an illegal call that a backend accepts."""

from collections.abc import Iterator
from dataclasses import replace

from conformance.cases.model import changed
from conformance.operators.resize.faults.computation import Computation, exact_computation


def empty_result(computation: Computation) -> Iterator[Computation]:
    if computation.case.invalid and computation.seen.size == 0:
        yield replace(computation, gives_output=lambda *_: True)  # it has no value that could be wrong


def third_size_ignored(computation: Computation) -> Iterator[Computation]:
    case = computation.case
    size = case.written.get("size", ())
    three_sizes_for_a_plane = len(case.shape) == 4 and len(size) == 3
    if case.invalid and three_sizes_for_a_plane and min(*size, *case.shape) > 0:
        legal = changed(case, invalid=None, size=size[:2])
        yield exact_computation(legal, computation.source, computation.seen, computation.strict)
