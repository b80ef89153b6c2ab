"""What is said of a wrong grid_sample or roi_align, and how it shrinks."""

import itertools
import math

import pytest

from conformance import Case
from conformance.backends.plugin import Plugin
from conformance.explain.account import of_failure
from conformance.explain.diagnosis import diagnose
from conformance.explain.shrink import shrink
from conformance.hosts.answers import Status
from conformance.verdicts.changes import LOCATION, TRANSPOSE, Change
from conformance.verdicts.judge import judge
from tests.kernels.planted_in_sampling import FAULTS
from tests.test_scattered_kernels import cases_of

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")

true = Change.of
# Model-labelled. A truth leaves out the parameters that vary with the case.
TRUTHS = {
    "grid_sample: corners are always aligned": true("other-coordinates", used="align_corners"),
    "grid_sample: x and y are exchanged": true("grid-read-y-first"),
    "grid_sample: every image has the first grid": true("grid-of-first-image"),
    "grid_sample: a float32 grid passes through float16": true("narrow-coordinates", dtype="float16"),
    "grid_sample: float32 data passes through float16": true("narrow-input", dtype="float16"),
    "grid_sample: halves go down": true("other-rounding", used="round_prefer_floor"),
    "grid_sample: zeros is border": true("other-padding", used="border"),
    "grid_sample: a point is reflected only once": true("reflected-once"),
    "grid_sample: a is -0.5": true("other-coefficient", used=-0.5),
    "grid_sample: fractions in 256ths": true("weights-in-steps", steps=256),
    "grid_sample: NHWC is written as NCHW": true("other-output-layout", used="NCHW"),
    "grid_sample: the gradient overwrites": true("gradient-overwrites"),
    "grid_sample: the grid's gradient is per pixel": true("slope-in-pixels"),
    "grid_sample: the grid's gradient has x and y exchanged": true("slopes-y-first"),
    "grid_sample: a reflected slope keeps its sign": true("slope-not-reflected"),
    "roi_align: half a pixel is taken off before scaling": true("shifted-before-scaling"),
    "roi_align: a box is always at least one pixel": true("small-boxes-widened"),
    "roi_align: a box includes its last pixel": true("boxes-a-pixel-larger"),
    "roi_align: x and y are exchanged": true("boxes-read-y-first"),
    "roi_align: the sampling ratio is ignored": true("other-sampling-ratio", used="adaptive"),
    "roi_align: the adaptive count is the floor and one": true("other-adaptive-count", used="floor plus 1"),
    "roi_align: there is no cut": true("outside-not-zero"),
    "roi_align: the average is of the samples that are near": true("outside-not-counted"),
    "roi_align: the average's sum stalls in bfloat16": true("sums-stall", dtype="bfloat16"),
    "roi_align: max is of the weighted taps": true("max-of-weighted-taps"),
    "roi_align: max starts at 0": true("max-starts-at-0"),
}
WITHOUT_A_HYPOTHESIS = [
    "grid_sample: the fraction is mirrored",
    "grid_sample: weights are normalised at the edge",
    "grid_sample: the grid's gradient is a central difference",
    "roi_align: samples keep clear of a bin's ends",
    "roi_align: max is of the taps",
    "roi_align: the far cut is a pixel too near",
]


def failures(name, count):
    fault = FAULTS[name]
    backend = Plugin("kernel", fault.kernel)
    verdicts = (judge(case, backend) for case in cases_of(fault.op, "smoke") if fault.when(case))
    found = list(itertools.islice((verdict for verdict in verdicts if verdict.row["status"] == Status.FAIL), count))
    assert found
    return backend, found


@pytest.mark.parametrize("name", TRUTHS)
def test_a_planted_fault_is_named(name):
    backend, (verdict,) = failures(name, 1)
    truth, changes = TRUTHS[name], diagnose(verdict, backend).changes
    assert any(change.name == truth.name and change.parameters >= truth.parameters for change in changes), changes


@pytest.mark.parametrize("name", WITHOUT_A_HYPOTHESIS)
def test_a_fault_without_a_hypothesis_is_not_given_a_cause(name):
    backend, verdicts = failures(name, 2)
    diagnoses = filter(None, (diagnose(verdict, backend) for verdict in verdicts))
    assert {diagnosis.fault for diagnosis in diagnoses} <= {LOCATION, TRANSPOSE}


def test_data_that_float32_cannot_hold_is_not_said_to_pass_through_it():
    backend = Plugin("kernel", FAULTS["grid_sample: the fraction is mirrored"].kernel)
    case = Case(op="grid_sample", shape="1x2x6x7", size=4, dtype="float64", data="subnormal")
    verdict = judge(case, backend)
    assert (verdict.row["status"], diagnose(verdict, backend)) == (Status.FAIL, None)


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("grid_sample: the fraction is mirrored", "the weights of the worst element are"),
        ("grid_sample: the grid's gradient is per pixel", "(N, XYZ, H, W)"),
        ("roi_align: there is no cut", "bin in W"),
    ],
)
def test_a_failure_is_told_in_its_own_terms_and_shrinks(name, line):
    backend, (verdict,) = failures(name, 1)
    diagnosis = diagnose(verdict, backend)
    assert line in "\n".join(of_failure(verdict, diagnosis, backend, None))
    smaller = shrink(verdict, diagnosis, backend, None, [])
    assert smaller.row["status"] == Status.FAIL
    assert math.prod(smaller.case.shape) < math.prod(verdict.case.shape) / 4
