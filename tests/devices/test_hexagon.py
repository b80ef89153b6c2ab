"""Qualcomm's NPU simulator."""

import json
import subprocess

import numpy as np
import pytest

from conformance import Case
from conformance.backends.environments.cache import Environment
from conformance.backends.frameworks.hexagon import Hexagon
from conformance.cases.model import input_of
from conformance.hosts.answers import Status
from conformance.hosts.device_kinds import DeviceKind
from conformance.verdicts.judge import judge
from conformance.verdicts.sixteen_bits import LARGEST, as_numbers, through_16_bits, to_16_bits
from tests.conftest import needs_backend

SETUP = Hexagon.setups[""]


def row_of(case_id, backend):
    return judge(Case.parse(case_id), backend).row


def test_it_is_called_a_simulator(real):
    backend = real("hexagon")
    assert backend.device_kind == DeviceKind.SIMULATOR
    assert "SM8650" in backend.device


def test_the_notice_names_the_licence_and_its_terms():
    for words in ("AI Stack License", "allows benchmarking", "forbids reverse engineering"):
        assert words in SETUP.notice


@pytest.mark.parametrize(
    "case_id",
    [
        "resize-linear-1x2x5x7-size=8x11-half_pixel-float16-NCHW-forward",
        "resize-cubic-1x2x5x7-size=8x11-align_corners-uint8-NHWC-forward",
        "resize-nearest-1x2x3x4x5-size=4x5x6-asymmetric-floor-int8-NHWC-forward",
        "reshape-2x3x4-target=0x-1-int8-forward",
    ],
)
def test_types_and_layouts_reach_it(case_id, real):
    assert row_of(case_id, real("hexagon"))["status"] == Status.PASS


def test_a_node_that_only_the_cpu_has_is_unsupported(real):
    row = row_of("resize-linear-1x1x8x8-size=4x4-half_pixel-antialias-float32-NCHW-forward", real("hexagon"))
    assert row["status"] == Status.UNSUPPORTED
    assert "fallback to CPU" in row["message"]


@pytest.mark.parametrize(
    ("case_id", "status"),
    [
        ("resize-nearest-1x3x4x6-size=4x6-asymmetric-floor-float32-NCHW-forward-data=huge", Status.UNSUPPORTED),
        ("resize-cubic-1x3x4x6-scale=1x1-half_pixel-uint8-NHWC-forward", Status.UNSUPPORTED),
        ("resize-nearest-1x1x4x4-scale=1.1x1.1-half_pixel-round_prefer_floor-float16-NCHW-forward", Status.UNSUPPORTED),
        ("reshape-2x3x4-target=2x3x4-int64-forward", Status.UNSUPPORTED),
        ("reshape-2x3x4-target=1x2x3x4-float32-forward-data=huge", Status.UNSUPPORTED),
        ("reshape-1x1-target=scalar-float32-forward", Status.UNSUPPORTED),
        ("reshape-2x3x4-target=2x3x4x1-float32-forward-data=huge", Status.FAIL),
        # This keeps the shape too, but a copy is the wrong answer.
        ("resize-linear-1x1x1x4-scale=1x1.125-half_pixel-float16-NCHW-forward-data=ramp", Status.FAIL),
    ],
)
def test_a_node_that_the_compiler_drops_is_no_pass(case_id, status, real):
    assert row_of(case_id, real("hexagon"))["status"] == status


def test_float32_goes_through_16_bits_as_on_a_chip(real):
    case = Case.parse("reshape-2x4-target=8-float32-forward")
    x = np.array([-0.0, 1, 1 + 2**-11, 1e-7, 1e-9, 7e4, -3e38, np.nan], np.float32)
    y = real("hexagon").forward(case, x.reshape(case.shape))
    assert y.tobytes() == through_16_bits(x).tobytes() != x.tobytes()


def test_the_16_bit_format_is_float16_but_for_its_last_exponent():
    halves = np.arange(2**16, dtype=np.uint16).view(np.float16)
    with np.errstate(invalid="ignore"):
        numbers = as_numbers(halves)
    finite = np.isfinite(halves)
    assert np.array_equal(numbers[finite], halves[finite])
    assert np.array_equal(to_16_bits(numbers), numbers)
    assert numbers.max() == LARGEST


def test_a_volume_of_one_channel_comes_back_as_nan(real):
    case = Case.parse("resize-linear-1x1x1x1x2-size=1x1x4-half_pixel-float16-NCHW-forward-data=ramp_from_5")
    assert np.isnan(real("hexagon").forward(case, input_of(case))).sum() == 4


def test_a_cubic_volume_crashes_it(real):
    row = row_of("resize-cubic-1x1x2x2x2-scale=2x2x2-half_pixel-float16-NCHW-forward", real("hexagon"))
    assert row["status"] == Status.CRASH
    assert row["message"].startswith("killed by SIGSEGV")


def test_a_script_runs_and_refuses_a_graph_without_the_operator(cli, tmp_path):
    needs_backend("hexagon")
    case_id = "resize-nearest-1x1x1x2-size=1x1-half_pixel-round_prefer_floor-uint8-NHWC-forward-data=ramp"
    script = tmp_path / "script.py"
    cli("repro", case_id, "-b", "hexagon", "--script", script, status=1)

    def run_script():
        return subprocess.run([Environment(SETUP).python, script], capture_output=True, text=True)

    assert run_script().stderr.endswith("AssertionError: the result is wrong\n")

    script.write_text(script.read_text().replace("operator='Resize'", "operator='Reshape'"))
    assert "ONNX Runtime gave the NPU no Reshape node" in run_script().stderr


def test_shrinking_does_not_slide_into_the_rounding_of_float32(cli):
    needs_backend("hexagon")
    case_id = "resize-linear-1x3x40x50-scale=1.33x1.33-half_pixel-float32-NHWC-forward"
    shrunk = json.loads(cli("repro", case_id, "-b", "hexagon", "--shrink", "--json", status=1).stdout)["shrunk"]
    assert shrunk != case_id
    assert "hexagon-ratio-from-sizes" in cli("repro", shrunk, "-b", "hexagon", status=1).stdout
