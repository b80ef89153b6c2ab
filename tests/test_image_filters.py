"""The image libraries' filters, edges and blur: values worked out by hand, and faults that smoke must catch."""

import math

import numpy as np
import pytest

import reference
from conformance import Case, check
from conformance.backends.plugin import Plugin
from conformance.cases.model import changed
from conformance.cases.suites import select_cases
from conformance.explain.diagnosis import diagnose
from conformance.verdicts.judge import judge
from tests.kernels.honest import CORRECT, Kernel

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")


def resized(line, **options):
    return reference.resize(np.reshape(line, (1, 1, -1)), **options)[0, 0]


@pytest.fixture(scope="module")
def cases():
    return [case for case, group in select_cases(["smoke"]) if group == "filters"]


@pytest.mark.parametrize(
    ("mode", "heights"),
    [
        ("mitchell", [16, 1, 0]),
        ("mks2013", [34, 0, -1]),
        ("mks2021", [1154, 0, 0, 0, -1]),
        ("gaussian", [1, math.exp(-2), 0]),
        ("hamming", [1, 0]),
        ("lanczos4", [1, 0, 0, 0]),
        ("spline5", [1, 0, 0, 0]),
    ],
)
def test_an_impulse_at_its_own_size_shows_the_curve_at_whole_distances(mode, heights):
    total = 2 * sum(heights) - heights[0]
    response = resized(np.eye(1, 21, 10), mode=mode, size=21)
    np.testing.assert_allclose(response[10 : 10 + len(heights)], np.divide(heights, total), atol=1e-15)


def test_a_box_takes_the_input_at_its_upper_end_and_not_its_lower():
    # The outputs lie at 1/4 and 7/4, and each box is 3/2 wide.
    assert resized([1, 10, 100], mode="box", size=2, antialias=True).tolist() == [5.5, 100]


@pytest.mark.parametrize("degree", [2, 3, 4, 5])
def test_a_spline_follows_a_polynomial_of_its_degree(degree):
    def polynomial(place):
        return ((place - 100) / 50) ** degree

    y = resized(polynomial(np.arange(200)), mode=f"spline{degree}", coordinates="asymmetric", scale=3)
    np.testing.assert_allclose(y[250:350], polynomial(np.arange(250, 350) / 3), atol=1e-13)


@pytest.mark.parametrize(
    ("edges", "before", "after"),
    [("repeat", 4, 400), ("symmetric", 4, 400), ("reflect", 40, 40), ("wrap", 400, 4), ("zeros", 0, 0)],
)
def test_what_is_read_beyond_an_edge(edges, before, after):
    y = resized([4, 40, 400], mode="linear", size=6, edges=edges)
    assert (y[0], y[-1]) == (before / 4 + 3, after / 4 + 300)


def test_the_blur_is_a_gaussian_of_half_the_excess_ratio():
    heights = np.exp(-(np.arange(-4, 5) ** 2) / 2)  # at a ratio of 3 the deviation is 1, and the outputs lie on pixels
    y = resized(np.eye(1, 21, 10), mode="linear", size=7, blur=True)
    np.testing.assert_allclose(y, [0, 0, *(heights[1::3] / heights.sum()), 0, 0], atol=1e-15)
    assert resized([0, 4], mode="linear", size=4, blur=True).tolist() == [0, 1, 3, 4]


def test_a_kernel_that_does_not_ask_for_them_gets_none(cases):
    class Released:
        forward = staticmethod(Kernel().forward)

    later = [case for case in cases if case.mode != "linear" or case.blur or case.edges != "repeat"]
    assert {check(case, Plugin("kernel", Released))["status"] for case in later} == {"unsupported"}


@pytest.mark.parametrize("name", CORRECT)
def test_either_side_of_a_cut_passes(name):
    for mode in ("box", "gaussian"):
        case = Case(shape="1x2x6x14", size="4x6", mode=mode, antialias=True, exclude_outside=True)
        assert check(case, CORRECT[name])["status"] == "pass"


@pytest.mark.parametrize(
    ("asked", "used", "change"),
    [
        ({"blur": True}, {"blur": False}, "blur-ignored"),
        ({"edges": "wrap"}, {"edges": "repeat"}, "edge-repeated"),
        ({"edges": "reflect", "mode": "spline3"}, {"edges": "symmetric"}, "edge-mirrored"),
        ({"mode": "mks2021"}, {"mode": "mks2013"}, "other-mode"),
        ({"mode": "mks2013"}, {"mode": "mks2021"}, "other-mode"),
        ({"mode": "lanczos4"}, {"mode": "lanczos5"}, "other-mode"),
        ({"mode": "spline5"}, {"mode": "spline4"}, "other-mode"),
        ({"mode": "spline2"}, {"mode": "spline3"}, "other-mode"),
        ({"mode": "hamming"}, {"mode": "linear"}, "other-mode"),
        ({"mode": "gaussian"}, {"mode": "mitchell"}, "other-mode"),
        ({"mode": "mitchell"}, {"mode": "gaussian"}, "other-mode"),
        ({"mode": "box", "blur": False}, {"mode": "linear"}, "other-mode"),
    ],
    ids=str,
)
def test_smoke_catches_a_neighbouring_meaning_and_names_it(cases, asked, used, change):
    class Mistaken(Kernel):
        def forward(self, case, x):
            return super().forward(changed(case, **used), x)

    backend = Plugin("kernel", Mistaken())
    touched = [case for case in cases if not case.backward and asked.items() <= vars(case).items()]
    verdicts = (judge(case, backend) for case in touched if case.dtype == "float32")
    failures = [verdict for verdict in verdicts if verdict.row["status"] == "fail"]
    assert len(failures) > 1
    assert change in [one.name for one in diagnose(failures[0], backend).changes]
