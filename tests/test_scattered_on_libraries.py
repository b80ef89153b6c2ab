"""grid_sample on the libraries that sample at positions in pixels."""

import subprocess
import sys

import numpy as np
import pytest

from conformance import Case, check
from conformance.backends.frameworks.registry import FRAMEWORKS
from conformance.hosts.answers import Status
from conformance.operators.grid_sample.calls.translating import pixel_positions
from conformance.verdicts.judge import judge
from tests.conftest import needs_backend

LIBRARIES = ["scipy", "skimage", "opencv", "jax", "keras"]


def case_of(**fields):
    return Case(**{"op": "grid_sample", "shape": "2x3x5x7", "size": "4x6", **fields})


def test_positions_follow_the_inputs_axes():
    corner = np.array([[-1.0, 1.0]])  # left and bottom
    assert np.hstack(pixel_positions(corner, (4, 8), aligned=True)).tolist() == [3, 0]
    assert np.hstack(pixel_positions(corner, (4, 8), aligned=False)).tolist() == [3.5, -0.5]


@pytest.mark.parametrize("name", LIBRARIES)
def test_each_padding_is_given_its_mode(name, real):
    for padding in ("zeros", "border", "reflection"):
        for coordinates, layout in (("half_pixel", "NCHW"), ("align_corners", "NHWC")):
            case = case_of(padding=padding, coordinates=coordinates, layout=layout, points="just_outside")
            assert check(case, real(name))["status"] == Status.PASS, case.id


@pytest.mark.parametrize(
    ("name", "fields"),
    [
        ("scipy", {"shape": "2x2x3x4x5", "size": "2x3x4", "dtype": "float64"}),
        ("skimage", {"shape": "1x1x3x2100", "dtype": "float16"}),
        ("opencv", {"mode": "cubic"}),
        ("opencv", {"mode": "nearest", "shape": "1x3x4x8", "points": "halves"}),
        ("jax", {"direction": "backward", "dtype": "float64"}),
        ("jax", {"direction": "backward_grid", "dtype": "bfloat16"}),
        ("keras", {"direction": "backward", "layout": "NHWC"}),
        ("keras", {"direction": "backward_grid", "shape": "2x2x3x4x5", "size": "2x3x4", "dtype": "float64"}),
    ],
)
def test_other_modes_types_and_gradients_pass(name, fields, real):
    assert check(case_of(**fields), real(name))["status"] == Status.PASS


@pytest.mark.parametrize(
    ("name", "fields", "reason"),
    [
        ("scipy", {"mode": "cubic"}, "spline"),
        ("skimage", {"mode": "cubic"}, "spline"),
        ("jax", {"mode": "cubic"}, "no cubic"),
        ("opencv", {"dtype": "float64"}, "float32 only"),
        ("opencv", {"mode": "cubic", "shape": "1x5x4x4"}, "at most 4 channels"),
        ("keras", {"size": "2x2x2", "invalid": True}, "another rank"),
    ],
)
def test_a_call_with_another_meaning_is_declined(name, fields, reason):
    with pytest.raises(NotImplementedError, match=reason):
        FRAMEWORKS[name]().recipe(case_of(**fields), backward=False)


@pytest.mark.parametrize(
    ("name", "rule", "other_rule"),
    [
        ("scipy", "halves-round-up", "halves-round-away-from-zero"),
        ("jax", "halves-round-away-from-zero", "halves-round-up"),
    ],
)
def test_the_rules_for_halves_are_told_apart(name, rule, other_rule, real):
    case = case_of(mode="nearest", shape="1x2x4x8", size="9x11", points="halves")
    verdict = judge(case, real(name))
    assert verdict.row["status"] == Status.FAIL
    assert case.operator.reproduces([rule], verdict)
    assert not case.operator.reproduces([other_rule], verdict)


def test_a_script_shows_that_opencv_rounds_the_positions_of_two_channels(cli):
    needs_backend("opencv")
    cli("repro", case_of(shape="1x2x3x4").id, "-b", "opencv", "--script", "fault.py", status=1)
    done = subprocess.run([sys.executable, "fault.py"], capture_output=True, text=True)
    assert "AssertionError" in done.stderr
