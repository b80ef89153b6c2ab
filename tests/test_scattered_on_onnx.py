"""grid_sample and roi_align on ONNX Runtime, on OpenVINO and in exports."""

import json
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from conformance import Case, check
from conformance.backends.frameworks.onnxruntime import OnnxRuntime
from conformance.backends.frameworks.running import build_model
from conformance.cases.model import changed, inputs_of
from conformance.hosts.base import Call
from tests.conftest import ROOT, needs, needs_backend, rows_of
from tests.kernels.grid_sample import GridKernel
from tests.kernels.roi_align import RoiKernel

GRID = Case(op="grid_sample", shape="2x3x5x7", size="6x9", padding="reflection")
VOLUME = Case(op="grid_sample", shape="2x2x3x4x5", size="4x3x6", coordinates="align_corners")
BOXES = Case(op="roi_align", shape="2x3x9x13", size="3x4", spatial_scale=0.25, boxes="other_images")
FEATURES = ("--features", "grid_sample,roi_align")
ON_ONNX_RUNTIME = ["onnxruntime", "onnxruntime+dynamic", "onnxruntime+graph"]
ON_OPENVINO = ["openvino", "openvino+onnx"]


def statuses(folder):
    return {row["case"]: (row["status"], row["known"]) for row in rows_of(folder)}


@pytest.mark.parametrize("name", ON_ONNX_RUNTIME + ON_OPENVINO)
def test_further_inputs_reach_the_runtime(name, real):
    own_cases = [VOLUME, changed(GRID, dtype="float64")] if name in ON_ONNX_RUNTIME else []
    if name in ON_OPENVINO:  # ONNX Runtime has no kernel for the type
        own_cases += [changed(GRID, dtype="bfloat16"), changed(BOXES, dtype="bfloat16")]
    older_boxes = changed(BOXES, coordinates="output_half_pixel", dtype="float16")
    for case in [GRID, changed(GRID, mode="cubic", coordinates="align_corners"), BOXES, older_boxes, *own_cases]:
        assert check(case, real(name))["status"] == "pass", case.id


@pytest.mark.parametrize(("name", "maximum"), [("onnxruntime", 0.25), ("openvino", 1), ("openvino+onnx", 1)])
def test_the_maximum_over_an_image_of_ones(name, maximum, real):
    """Each bin's one sample lies amid four pixels."""
    case = Case(op="roi_align", pooling="max", shape="1x1x4x4", size=2, sampling_ratio=1, boxes="whole", data="ones")
    assert np.unique(real(name).forward(case, **inputs_of(case))).tolist() == [maximum]
    assert check(case, real(name))["status"] == ("pass" if maximum == 1 else "fail")


@pytest.mark.parametrize(
    ("case", "opset", "mode"),
    [
        (GRID, 16, b"bilinear"),
        (VOLUME, 20, b"linear"),
        (changed(GRID, dtype="float64", mode="cubic"), 20, b"cubic"),
        (changed(GRID, dtype="bfloat16"), 22, b"linear"),
        (BOXES, 16, b"avg"),
        (changed(BOXES, dtype="bfloat16"), 22, b"avg"),
    ],
)
def test_a_node_is_legal_in_its_opset_and_holds_no_further_input(case, opset, mode):
    needs(module="onnx")
    import onnx

    model = onnx.load_from_string(build_model(OnnxRuntime().recipe(case, backward=False), inputs_of(case)))
    model = onnx.shape_inference.infer_shapes(model, check_type=True, strict_mode=True)
    onnx.checker.check_model(model)
    assert model.opset_import[0].version == opset
    assert onnx.helper.get_node_attr_value(model.graph.node[0], "mode") == mode
    assert [given.name for given in model.graph.input] == list(inputs_of(case))


@pytest.mark.parametrize("name", ["onnxruntime", "openvino+onnx"])
def test_a_cubic_volume_is_declined_and_is_no_error(name, real):
    assert check(changed(VOLUME, mode="cubic"), real(name))["status"] == "unsupported"


@pytest.mark.parametrize("case", [GRID, BOXES], ids=["grid", "boxes"])
def test_the_dynamic_route_has_an_earlier_call_that_runs(case, real):
    """The route ignores a failure of that call, so nothing else would show one."""
    host = real("onnxruntime+dynamic")
    recipe = host.recipe_for(case, backward=False)
    built = build_model(recipe, inputs_of(case))
    earlier = built["earlier"]
    assert all(earlier[name].shape != array.shape for name, array in inputs_of(case).items())
    y = host.value_of(recipe.runner, {**built, "earlier": None}, earlier)
    assert y.shape[1] == case.shape[1] and y.shape != case.output_shape


def test_the_optimiser_keeps_the_node_between_its_neighbours(real):
    needs(module="onnx")
    import onnx

    model = real("onnxruntime+graph").road.written_for(Call(BOXES, inputs_of(BOXES))).model
    operators = [node.op_type for node in onnx.load_from_string(model).graph.node]
    assert [name for name in operators if name in ("Conv", "RoiAlign")] == ["Conv", "RoiAlign", "Conv"]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["onnxruntime+dynamic", "openvino"])
def test_a_script_has_the_further_inputs_and_fails_as_the_run_does(name, cli):
    needs_backend(name)
    case = changed(BOXES, pooling="max", data="negative", dtype="bfloat16" if name == "openvino" else "float32")
    cli("repro", case.id, "-b", name, "--script", "script.py", status=1)
    done = subprocess.run([sys.executable, "script.py"], capture_output=True, text=True)
    assert done.stderr.endswith("AssertionError: the result is wrong\n")


@pytest.mark.slow
def test_an_onnx_export_gives_the_direct_verdicts_and_checks_every_input(cli):
    needs_backend("onnxruntime")
    import onnx

    declined = [changed(VOLUME, mode="cubic"), changed(BOXES, dtype="bfloat16")]
    ids = [case.id for case in (BOXES, GRID, VOLUME, changed(BOXES, pooling="max"), *declined)]
    cli("export", *ids, *FEATURES, "--format", "onnx", "--out", "export")
    subprocess.run([sys.executable, ROOT / "examples/run_onnx_export.py", "export"], check=True, capture_output=True)
    cli("judge", "export", "--name", "onnxruntime", "--out", "judged")
    assert sorted(status for status, _ in statuses("judged").values()) == ["fail", *["pass"] * 3, *["unsupported"] * 2]
    assert statuses("judged")[ids[3]] == ("fail", "onnxruntime-max-takes-a-weighted-tap")

    (indices,) = Path("export").glob(f"*{BOXES.id}/test_data_set_0/input_2.pb")
    onnx.save_tensor(onnx.numpy_helper.from_array(np.zeros(BOXES.box_count, np.int64), "batch_indices"), indices)
    done = cli("judge", "export", "--name", "onnxruntime", "--out", "changed", status=1)
    assert "input_2.pb is not the input that was exported" in done.stdout


@pytest.mark.parametrize("points", ["nan", "huge"])
def test_a_case_without_one_expected_output_leaves_no_folder(points, cli):
    needs(module="onnx")
    cli("export", changed(GRID, points=points).id, GRID.id, *FEATURES, "--format", "onnx", "--out", "export")
    assert [folder.name.endswith(GRID.id) for folder in Path("export").glob("test_*")] == [True]
    listings = [file.read_text() for file in Path("export").iterdir() if file.is_file()]
    assert any("part of its output is undefined" in listing for listing in listings)


def run_on_a_board(export):
    for folder in (path.parent for path in Path(export).glob("*/case.json")):
        case = SimpleNamespace(**json.loads((folder / "case.json").read_text()))
        arrays = {file.stem: np.load(file) for file in folder.glob("*.npy")}
        kernel = GridKernel() if case.op == "grid_sample" else RoiKernel()
        method = kernel.forward if case.direction == "forward" else kernel.backward
        np.save(folder / "result.npy", method(case, **arrays))


def test_an_npy_export_has_all_that_a_kernel_needs(cli):
    tied = changed(GRID, mode="nearest", points="halves", direction="backward")
    cases = [GRID, changed(GRID, direction="backward_grid", layout="NHWC"), tied, changed(GRID, points="nan")]
    ids = [case.id for case in (*cases, BOXES, changed(BOXES, pooling="max", direction="backward"))]
    assert "need --features grid_sample,roi_align" in cli("export", *ids, "--out", "none").stdout
    cli("export", *ids, *FEATURES, "--out", "board")
    assert len(list(Path("board").glob("*/case.json"))) == len(ids) + 1  # the probe of the ties
    run_on_a_board("board")
    cli("judge", "board", "--out", "judged")
    assert statuses("judged") == dict.fromkeys(ids, ("pass", None))

    (grid,) = Path("board").glob(f"*{GRID.id}/grid.npy")
    np.save(grid, -np.load(grid))
    assert "grid.npy is not the input that was exported" in cli("judge", "board", "--out", "changed", status=1).stdout
