"""grid_sample and roi_align on the training frameworks and their routes."""

import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from conformance import Case, check
from conformance.backends.registry import find_backend
from conformance.explain.diagnosis import shows
from conformance.explain.scripts.writing import write_script
from conformance.verdicts.judge import judge

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")

DIRECTIONS = ["forward", "backward", "backward_grid"]
FAR_AND_REFLECTED = {"points": "huge", "padding": "reflection", "dtype": "float16"}


def warp(**fields):
    return Case(**{"op": "grid_sample", "shape": [2, 3, 5, 7], "size": [6, 9], **fields})


def crop(**fields):
    return Case(**{"op": "roi_align", "shape": [3, 2, 9, 13], "size": [3, 4], **fields})


def has_narrow_positions(case, backend):
    verdict = judge(case, backend)
    assert verdict.row["status"] == "fail"
    return shows(verdict, backend, "narrow-coordinates") is not None


def reproduced(case, backend, *models):
    verdict = judge(case, backend)
    assert verdict.row["status"] == "fail"
    return case.operator.reproduces(models, verdict)


@pytest.mark.parametrize("direction", DIRECTIONS)
@pytest.mark.parametrize("name", ["torch", "paddle"])
def test_each_direction_of_a_warp_passes_in_two_and_three_dimensions(name, direction, real):
    for fields in ({}, {"shape": [2, 2, 3, 4, 5], "size": [4, 3, 6]}, {"view": "stepped"}):
        assert check(warp(padding="reflection", direction=direction, **fields), real(name))["status"] == "pass"


@pytest.mark.parametrize("direction", DIRECTIONS)
def test_the_grid_keeps_its_layout_beside_a_channels_last_input(direction, real):
    assert check(warp(layout="NHWC", direction=direction), real("torch"))["status"] == "pass"


@pytest.mark.parametrize("direction", ["forward", "backward"])
def test_paddle_gets_a_count_for_each_image_even_for_one_without_boxes(direction, real):
    assert check(crop(box_count=2, direction=direction), real("paddle"))["status"] == "pass"


def test_paddle_declines_boxes_that_are_out_of_order(real):
    row = check(crop(boxes="other_images"), real("paddle"))
    assert row["status"] == "unsupported" and "the images' order" in row["message"]


@pytest.mark.parametrize("direction", DIRECTIONS)
@pytest.mark.parametrize("dtype", ["float16", "bfloat16"])
def test_positions_alone_explain_a_long_axis_and_not_a_cubic(dtype, direction, real):
    long_axis = warp(shape=[1, 2, 3, 200], padding="reflection", dtype=dtype, direction=direction)
    assert has_narrow_positions(long_axis, real("torch"))
    cubic = warp(shape=[2, 3, 16, 16], mode="cubic", dtype=dtype, direction=direction)
    assert reproduced(cubic, real("torch"), "every-step-in-16-bits")
    assert not has_narrow_positions(cubic, real("torch"))


def test_the_limit_of_16_bits_does_not_excuse_a_stray_index(real):
    past_the_end = warp(shape=[1, 2, 9, 260], mode="nearest", padding="border", points="edges", dtype="bfloat16")
    assert reproduced(past_the_end, real("torch"), "last-index-rounded-up")
    assert not reproduced(past_the_end, real("torch"), "every-step-in-16-bits")


@pytest.mark.parametrize(
    ("fields", "model"),
    [
        ({"shape": [1, 2, 4, 32768], "mode": "nearest", "dtype": "float16"}, "offsets-in-int16"),
        ({"shape": [1, 1, 8, 20000], "points": "pile", "view": "transposed", "dtype": "float16"}, "offsets-in-int16"),
        ({"shape": [2, 1, 7, 182], "direction": "backward_grid", **FAR_AND_REFLECTED}, "every-step-in-16-bits"),
        (
            {"shape": [1, 2, 4, 300, 2], "size": [5, 3, 9], "mode": "nearest", **FAR_AND_REFLECTED},
            "every-step-in-16-bits",
        ),
        ({"mode": "cubic", "data": "signed_near_max", "dtype": "float64"}, "partial-sums-overflow"),
        ({"points": "pile", "data": "signed_half_max", "size": 40, "direction": "backward"}, "partial-sums-overflow"),
    ],
)
def test_a_model_holds_at_the_extremes_and_excuses_no_other_output(fields, model, real):
    verdict = judge(warp(**fields), real("torch"))
    assert verdict.row["status"] == "fail"
    assert verdict.case.operator.reproduces([model], verdict)
    ones = replace(verdict.trial, seen=np.ones_like(verdict.trial.seen))
    assert not verdict.case.operator.reproduces([model], replace(verdict, trial=ones))


def test_positive_terms_excuse_only_a_positive_infinity(real):
    verdict = judge(warp(data="near_max", direction="backward"), real("torch"))
    seen = verdict.trial.seen
    assert np.isinf(seen).any()
    for value, is_excused in ((np.inf, True), (-np.inf, False), (np.nan, False)):
        trial = replace(verdict.trial, seen=np.where(np.isinf(seen), value, seen))
        assert verdict.case.operator.reproduces(["partial-sums-overflow"], replace(verdict, trial=trial)) == is_excused


@pytest.mark.parametrize("direction", DIRECTIONS)
def test_a_script_fails_as_its_case_does(direction, real, tmp_path):
    verdict = judge(warp(shape=[1, 1, 3, 200], dtype="float16", direction=direction), real("torch"))
    script = tmp_path / "bug.py"
    script.write_text(write_script(verdict, find_backend("torch"), "", "16 bits"))
    done = subprocess.run([sys.executable, script], capture_output=True, text=True)
    assert done.returncode == 1 and "AssertionError" in done.stderr


def test_the_decomposition_runs_and_the_kernel_does_not(real):
    route = real("torch+decomposed")
    assert check(warp(shape=[1, 1, 3, 200], dtype="float16"), route)["status"] == "pass"  # which eager torch fails
    assert "no decomposition" in check(warp(direction="backward"), route)["message"]


@pytest.mark.slow
def test_an_export_takes_the_grid_as_an_input_alone_and_in_a_joint_model(real):
    route = real("torch+onnx")
    resize = Case(shape=[1, 2, 4, 4], size=6, mode="linear")  # which has one input fewer
    cases = [warp(), warp(layout="NHWC", padding="border"), resize, warp(mode="nearest")]
    assert check(warp(seed=1), route)["status"] == "pass"
    route.foresee(cases)
    assert all(route._foreseen.values())
    assert [check(case, route)["status"] for case in cases] == ["pass"] * len(cases)


def test_a_gradient_that_writes_outside_its_memory_has_a_process_of_its_own(real):
    stray = warp(shape=[1, 1, 260, 270], size=40, dtype="float16", direction="backward")
    assert check(stray, real("torch"))["status"] in ("fail", "crash")
    assert check(warp(direction="backward"), real("torch"))["status"] == "pass"
    framework = find_backend("torch").framework
    assert framework.recipe(stray, backward=True).damages_heap
    assert not framework.recipe(stray, backward=False).damages_heap
