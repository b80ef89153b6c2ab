"""The suites' verdicts on grid_sample and roi_align kernels that were written apart from the reference."""

import math
from functools import cache

import pytest

from conformance import Case, check
from conformance.hosts.answers import Status
from tests.conftest import suite
from tests.kernels import grid_sample, roi_align
from tests.kernels.planted_in_sampling import FAULTS

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")

CORRECT = {
    f"{op}: {style}": (op, kernel)
    for op, module in (("grid_sample", grid_sample), ("roi_align", roi_align))
    for style, kernel in module.CORRECT.items()
}
STRIDE = 23  # cases. Each style starts at another, so together they meet many
LARGE = 10_000  # elements


@cache
def cases_of(op, name):
    """The small ones first."""
    cases = (case for case in suite(name) if case.op == op)
    return sorted(cases, key=lambda case: math.prod(case.shape) + math.prod(case.output_shape) > LARGE)


def not_passed(kernel, cases):
    assert cases
    return [row for case in cases if (row := check(case, kernel))["status"] != Status.PASS]


@pytest.mark.parametrize(("place", "name"), list(enumerate(CORRECT)))
def test_a_correct_kernel_passes_a_sample(place, name):
    op, kernel = CORRECT[name]
    assert not_passed(kernel, cases_of(op, "smoke")[place::STRIDE]) == []


@pytest.mark.parametrize("name", CORRECT)
def test_special_fails_only_a_sum_that_overflows(name):
    """A kernel that adds a bin's samples in float16 before it divides has that fault near the type's end."""
    op, kernel = CORRECT[name]
    failed = [Case.parse(row["case"]) for row in not_passed(kernel, cases_of(op, "special"))]
    overflows = name == "roi_align: weights in the storage type"
    assert [(case.data, case.dtype) for case in failed] == ([("near_max", "float16")] if overflows else [])


@pytest.mark.slow
@pytest.mark.parametrize("name", CORRECT)
def test_a_correct_kernel_passes_smoke(name):
    op, kernel = CORRECT[name]
    assert not_passed(kernel, cases_of(op, "smoke")) == []


@pytest.mark.parametrize("name", FAULTS)
def test_smoke_catches_a_planted_fault(name):
    fault = FAULTS[name]
    rows = (check(case, fault.kernel) for case in cases_of(fault.op, "smoke") if fault.when(case))
    first = next((row for row in rows if row["status"] != Status.PASS), None)
    assert first, "no case shows it"
    assert first["kind"] in ("values", "unwritten"), "an exception would not show that the values are judged"
