"""grid_sample and roi_align on ncnn and TVM."""

import subprocess

import pytest

from conformance import Case, check
from conformance.backends.frameworks.ncnn import Ncnn
from conformance.backends.registry import find_backend
from conformance.hosts.answers import Status
from conformance.verdicts.judge import judge
from tests.conftest import needs_backend

SAMPLE = {"op": "grid_sample", "shape": "2x3x5x7", "size": "4x9"}
VOLUME = {"op": "grid_sample", "shape": "2x2x3x4x5", "size": "2x3x4"}
POOL = {"op": "roi_align", "shape": "3x2x9x13", "size": "3x4", "boxes": "other_images", "spatial_scale": 0.25}


@pytest.mark.parametrize(
    ("name", "fields"),
    [
        ("ncnn", {**SAMPLE, "mode": "cubic", "padding": "reflection", "layout": "NHWC"}),
        ("ncnn", {**VOLUME, "mode": "nearest", "padding": "border", "coordinates": "align_corners"}),
        ("ncnn", {**POOL, "layout": "NHWC"}),
        ("ncnn", {**POOL, "boxes": "straddling", "sampling_ratio": 2, "coordinates": "output_half_pixel"}),
        ("tvm", {**SAMPLE, "mode": "cubic", "dtype": "float64"}),
        ("tvm", {**VOLUME, "mode": "nearest", "padding": "reflection", "coordinates": "align_corners"}),
        ("tvm", {**POOL, "pooling": "max", "coordinates": "output_half_pixel", "layout": "NHWC"}),
    ],
)
def test_each_kind_of_call_passes(name, fields, real):
    assert check(Case(**fields), real(name))["status"] == Status.PASS


@pytest.mark.parametrize("fields", [SAMPLE, POOL])
def test_a_layer_without_a_shader_does_not_count_for_vulkan(fields, real):
    row = check(Case(**fields), real("ncnn:vulkan"))
    assert (row["status"], row["message"]) == (Status.UNSUPPORTED, "the layer would fall back to the CPU")


@pytest.mark.parametrize("fields", [SAMPLE, POOL])
def test_a_float32_layer_does_not_count_for_bfloat16(fields):
    with pytest.raises(NotImplementedError, match="only float32"):
        Ncnn().recipe(Case(**fields, dtype="bfloat16"), backward=False)


@pytest.mark.parametrize("mode", ["nearest", "linear", "cubic"])
@pytest.mark.parametrize("coordinates", ["half_pixel", "align_corners"])
def test_ncnn_reflects_once(mode, coordinates, real):
    case = Case(**SAMPLE, mode=mode, coordinates=coordinates, padding="reflection", points="far_outside")
    verdict = judge(case, real("ncnn"))
    assert verdict.row["status"] == Status.FAIL
    assert case.operator.reproduces(["reflected-once"], verdict)


def test_a_script_shows_that_tvm_does_not_shift_its_boxes(cli):
    needs_backend("tvm")
    cli("repro", Case(**POOL).id, "-b", "tvm", "--script", "fault.py", status=1)
    done = subprocess.run([find_backend("tvm").interpreter, "fault.py"], capture_output=True, text=True)
    assert "AssertionError" in done.stderr
