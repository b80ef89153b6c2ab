"""grid_sample and roi_align on the devices behind ONNX Runtime."""

import subprocess

import numpy as np
import pytest

from conformance import Case, check
from conformance.backends.environments.cache import Environment
from conformance.backends.frameworks.hexagon import Hexagon
from conformance.cases.model import changed, inputs_of
from tests.conftest import needs_backend

GRID = Case(op="grid_sample", shape="2x3x5x7", size="6x9", padding="reflection", dtype="float16")
BOXES = Case(op="roi_align", shape="2x3x9x13", size="3x4", spatial_scale=0.25, boxes="other_images", dtype="float16")


@pytest.mark.parametrize(
    ("name", "cases"),
    [
        ("hexagon", [GRID, changed(GRID, layout="NHWC"), BOXES, changed(BOXES, layout="NHWC")]),
        ("onnxruntime:webgpu", [GRID, changed(GRID, mode="cubic", dtype="float32")]),
        ("onnxruntime@arm64", [GRID, BOXES]),
    ],
)
def test_further_inputs_reach_the_device(name, cases, real):
    assert [check(case, real(name))["status"] for case in cases] == ["pass"] * len(cases)


@pytest.mark.parametrize(
    ("name", "case"),
    [
        ("hexagon", changed(GRID, mode="cubic")),
        ("hexagon", changed(BOXES, pooling="max")),
        ("onnxruntime:webgpu", BOXES),
    ],
)
def test_what_only_the_cpu_has_is_unsupported(name, case, real):
    row = check(case, real(name))
    assert row["status"] == "unsupported"
    assert "fallback to CPU" in row["message"]


def test_hexagon_counts_half_the_samples_of_a_box_above_the_image(real):
    case = changed(BOXES, size=(1, 1), spatial_scale=1, sampling_ratio=2, box_count=4, data="ones")
    above, below, left, right = [2, -5, 6, -2], [2, 11, 6, 14], [-6, 2, -2, 6], [15, 2, 19, 6]
    inputs = {**inputs_of(case), "rois": np.array([above, below, left, right], np.float16)}
    assert real("hexagon").forward(case, **inputs)[:, 0].ravel().tolist() == [0.5, 0, 0, 0]


@pytest.mark.parametrize(("case", "node"), [(GRID, "GridSample"), (BOXES, "RoiAlign")])
def test_a_script_for_hexagon_wants_proof_of_the_node(case, node, cli, tmp_path):
    needs_backend("hexagon")
    script = tmp_path / "script.py"
    cli("repro", changed(case, dtype="float32").id, "-b", "hexagon", "--script", script, status=1)
    assert f"operator='{node}'" in script.read_text()
    done = subprocess.run([Environment(Hexagon.setups[""]).python, script], capture_output=True, text=True)
    assert done.stderr.endswith("AssertionError: the result is wrong\n")
