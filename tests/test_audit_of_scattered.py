"""`audit` on grid_sample and roi_align, whose points and boxes it has to supply itself."""

import json
import subprocess
import sys
import sysconfig
import zipfile

import numpy as np
import pytest

from conformance.backends.registry import find_backend
from conformance.cases.model import Case, forward_inputs
from conformance.errors import InputError
from conformance.exchange.audit.comparing import compare_models
from conformance.exchange.audit.nodes import NodeAudit
from conformance.exchange.audit.running import Audited
from conformance.hosts.road import Written
from conformance.models.formats import opening
from conformance.models.written import meant_by
from reference.operators.grid_sample import grid_sample
from reference.operators.roi_align import roi_align
from tests.conftest import ROOT, needs, needs_backend
from tests.model_files import read_nodes

WARP = "float[2,3,6,7] x, float[2,4,5,2] grid"
POOL = "float[2,3,12,14] x, float[5,4] rois, int64[5] batch_indices"
BINS = "output_height = 2, output_width = 3"
LIMITS = (None, None)


def warp(attributes=""):
    return f"y = GridSample{attributes and f'<{attributes}>'}(x, grid)"


def pool(attributes=""):
    return f"y = RoiAlign<{BINS}{attributes and ', '}{attributes}>(x, rois, batch_indices)"


@pytest.fixture
def model(tmp_path):
    needs(module="onnx")
    import onnx.parser

    def file(nodes, opset=16, inputs=None, name="m.onnx"):
        inputs = inputs or (WARP if "grid" in nodes else POOL)
        head = f'<ir_version: 9, opset_import: ["" : {opset}, "com.microsoft" : 1, "mmcv" : 1]>'
        output = f"{inputs.partition('[')[0]}[?,?,?,?] y"
        onnx.save(onnx.parser.parse_model(f"{head} g ({inputs}) => ({output}) {{ {nodes} }}"), tmp_path / name)
        return tmp_path / name

    return file


@pytest.fixture
def audit(cli):
    return lambda *arguments, status=0: json.loads(cli("audit", *arguments, "--json", status=status).stdout)


@pytest.mark.parametrize(
    ("opset", "inputs", "node", "expected"),
    [
        (16, None, warp(), "linear-2x3x6x7-size=4x5-zeros-half_pixel"),
        (16, None, warp('mode = "bicubic", padding_mode = "border"'), "cubic-2x3x6x7-size=4x5-border"),
        (22, None, warp('mode = "nearest", align_corners = 1'), "nearest-2x3x6x7-size=4x5-zeros-align_corners"),
        (20, "float[1,1,3,4,5] x, float[1,2,2,2,3] grid", warp(), "1x1x3x4x5-size=2x2x2"),
        (16, "float[1,1,3,4,5] x, float[1,2,2,2,3] grid", warp(), "only two spatial axes"),
        (20, "float[1,1,5] x, float[1,2,1] grid", warp(), "its input has 3 axes"),
        (16, None, warp('mode = "linear"'), "its mode is 'linear'"),
        (20, None, warp('mode = "bilinear"'), "its mode is 'bilinear'"),
        (16, None, warp('padding_mode = "wrap"'), "its padding_mode is 'wrap'"),
        (15, None, warp(), "opset 15 has no GridSample"),
        (16, "float[2,3,6,7] x, float[1,4,5,2] grid", warp(), "must be 2 × 2 extents"),
        (16, "float[2,3,6,7] x, float[2,h,5,2] grid", warp(), "its grid's shape depends on the open extents"),
        (16, "float16[2,3,6,7] x, float[2,4,5,2] grid", warp(), "float32 for its grid and float16 for its input"),
        (16, "uint8[2,3,6,7] x, float[2,4,5,2] grid", warp(), "has the type uint8"),
        (10, None, pool(), "avg-2x3x12x14-size=2x3-sampling_ratio=0-spatial_scale=1-output_half_pixel"),
        (16, None, pool("spatial_scale = 0.1"), "spatial_scale=0.1-half_pixel"),
        (22, None, pool('mode = "max", sampling_ratio = 2'), "max-2x3x12x14-size=2x3-sampling_ratio=2"),
        (15, None, pool('coordinate_transformation_mode = "half_pixel"'), "has no attribute"),
        (16, None, pool('coordinate_transformation_mode = "asymmetric"'), "is 'asymmetric'"),
        (16, None, pool("sampling_ratio = -1"), "sampling_ratio is negative"),
        (16, None, pool("spatial_scale = 0.0"), "no case can hold it"),
        (16, POOL.replace("[5,4]", "[5,5]"), pool(), "4 numbers for each box"),
        (16, POOL.replace("float[5,4]", "float16[n,4]"), pool(), "float16 for its rois"),
        (16, None, "y = com.microsoft.GridSample(x, grid)", "reads only"),
        (16, None, "y = mmcv.grid_sampler(x, grid)", "reads only"),
        (16, None, "y = mmcv.MMCVRoiAlign(x, rois)", "reads only"),
        (16, None, "y = mmcv.MultiScaleDeformableAttention(x, grid)", "reads only"),
        (16, None, "y = com.microsoft.CropAndResize(x, rois, batch_indices)", "reads only"),
        (16, None, "y = MaxRoiPool<pooled_shape = [2, 2]>(x, rois)", "reads only"),
        (20, "float[1,2,3] x, int64[4] size", "y = AffineGrid(x, size)", "reads only"),
    ],
)
def test_a_node_is_read_or_refused_with_the_reason(model, opset, inputs, node, expected):
    (found,) = read_nodes(model(node, opset, inputs))
    assert expected in (found.case.id if found.case else found.problem)


@pytest.mark.parametrize(
    ("inputs", "node", "note"),
    [
        ("float[1,256,200,304] x, float[1000,4] rois, int64[1000] batch_indices", pool(), "4 of its 1,000 boxes"),
        ("float[1,3,9,9] x, float[9000,4] rois, int64[9000] batch_indices", pool("sampling_ratio = 1"), "4096 of its"),
        (POOL.replace("[5", "[n"), pool(), "does not fix how many boxes it has, so it was run with 32"),
        ("float[64,32,100,152] x, float[64,20000,4,2] grid", warp(), "2 of its 64 images and 16 of its 32 channels"),
        ("float[3,2,64,64] x, float[3,1,1000000,2] grid", warp(), "62500 of its 1,000,000 points"),
    ],
)
def test_a_large_or_open_node_is_made_smaller_and_says_so(model, inputs, node, note):
    (found,) = read_nodes(model(node, inputs=inputs))
    assert found.case.shape[2:] == found.whole.input[2:]
    assert "the audit's own" in found.notes[0]
    assert note in found.notes[-1]


@pytest.mark.parametrize(
    ("opset", "inputs", "node", "hazard"),
    [
        (16, None, warp('mode = "nearest"'), "halfway between two pixels"),
        (16, None, warp('mode = "bicubic", padding_mode = "border"'), "two readings"),
        (16, "float16[1,1,8,2048] x, float16[1,4,5,2] grid", warp(), "steps of 0.5 pixels"),
        (16, None, pool('mode = "max"'), "disagree on max"),
        (11, None, pool(), "cannot say torchvision's aligned=True"),
        (16, None, pool(), "it has no coordinate_transformation_mode"),
        (16, "float16[1,1,8,300] x, float16[5,4] rois, int64[5] batch_indices", pool(), "steps of 0.25 pixels"),
    ],
)
def test_hazards(model, opset, inputs, node, hazard):
    (found,) = read_nodes(model(node, opset, inputs))
    assert any(hazard in text for text in NodeAudit(found, Audited()).hazards)


def test_a_fault_that_shows_only_on_other_boxes_is_found(audit, model, write):
    widening = write(
        "widening.py",
        "import numpy as np\n"
        "from reference.operators.roi_align import roi_align\n"
        "FEATURES = {'roi_align'}\n"
        "def forward(case, x, rois, batch_indices):\n"
        "    if case.boxes == 'subpixel':\n"
        "        rois = np.hstack([rois[:, :2], np.maximum(rois[:, 2:], rois[:, :2] + 1)])\n"
        "    return roi_align(x, rois, batch_indices, size=case.size).astype(x.dtype)\n",
    )
    (node,) = audit(model(pool()), "-b", widening, status=1)["nodes"]
    statuses = [verdict.partition(":")[0] for one in (node, *node["variants"]) for verdict in one["verdicts"].values()]
    assert statuses == ["pass", "pass", "fail", "pass", "pass"]
    assert "boxes=empty" in node["variants"][2]["case"]


def test_zeros_do_not_pass_on_a_grid_of_one_point(audit, model, write):
    zeros = "FEATURES = {'grid_sample'}\nforward = lambda case, x, grid: 0 * x[..., :1, :1]"
    nearest = model(warp('mode = "nearest"'), inputs="float[1,2,8,8] x, float[1,1,1,2] grid")
    (node,) = audit(nearest, "-b", write("zeros.py", zeros), status=1)["nodes"]
    failing = [one["case"] for one in node["variants"] if "fail" in str(one["verdicts"])]
    assert any("points=inside" in case_id for case_id in failing)


def test_onnx_runtime_gets_the_nodes_themselves(audit, model):
    needs_backend("onnxruntime")
    nodes = f"""{pool()}\n{pool('mode = "max"').replace("y =", "z =")}\n{warp().replace("y =", "w =")}"""
    report = audit(model(nodes, inputs=f"{POOL}, float[2,4,5,2] grid"), "-b", "onnxruntime", status=1)
    assert report["given_the_nodes"] == ["onnxruntime"]
    assert [node["verdicts"]["onnxruntime"][:4] for node in report["nodes"]] == ["pass", "fail", "pass"]


def test_the_other_reading_of_cubic_with_border_passes_and_is_a_change(audit, model, write):
    needs_backend("onnxruntime")
    moving = write(
        "moving.py",
        "from reference.accuracy.grid_sample import Sampling\n"
        "FEATURES = {'grid_sample'}\n"
        "def forward(case, x, grid):\n"
        "    meaning = Sampling(x.shape, case.dtype, case.method, grid.astype(float), moves_points_to_border=True)\n"
        "    return meaning.forward(x).values.astype(x.dtype)\n",
    )
    file = model(warp('mode = "bicubic", padding_mode = "border"'))
    report = audit(file, "--source", file, "-b", "onnxruntime", "-b", moving, status=1)
    (node,), (change,) = report["nodes"], report["compared"]
    assert all(verdict.startswith("pass") for verdict in node["verdicts"].values())
    assert "the backends disagree on GridSample 'y'" in report["problems"]
    assert "moving takes the other side of a tie" in change["reason"]


def test_a_source_that_departs_from_its_node_counts_as_it_runs(audit, model):
    needs_backend("onnxruntime")
    file = model(pool('mode = "max"'))
    for backend, outcome in (("onnxruntime", "the same"), ("npu", "changed")):
        assert outcomes(audit(file, "--source", file, "-b", backend, status=1)) == [outcome]


def compared(source, model):
    def read(path):
        with opening.open_model(path, LIMITS) as file:
            return file.read(file.inputs)

    return compare_models(read(source), read(model), [])


@pytest.fixture
def without_a_run(monkeypatch):
    monkeypatch.setattr("conformance.models.formats.onnx_file.installed", lambda framework: False)


@pytest.mark.parametrize(
    ("theirs", "ours", "opset", "advised"),
    [
        (warp("align_corners = 1"), warp(), 16, "mode='bilinear', padding_mode='zeros', align_corners=1"),
        (warp('padding_mode = "reflection"'), warp('padding_mode = "border"'), 20, "mode='linear', padding_mode='refl"),
        (pool(), pool(), 10, "coordinate_transformation_mode='half_pixel'"),
        (pool("sampling_ratio = 2"), pool(), 16, "sampling_ratio=2"),
        (pool("spatial_scale = 0.25"), pool("spatial_scale = 0.251"), 16, "spatial_scale=0.25"),
        (warp('mode = "bicubic"'), warp('mode = "cubic"'), 22, None),
        (pool('coordinate_transformation_mode = "output_half_pixel"'), pool(), 10, None),
    ],
)
def test_a_change_of_meaning(model, without_a_run, theirs, ours, opset, advised):
    (one,) = compared(model(theirs, name="source.onnx"), model(ours, opset))
    assert one.outcome == ("changed" if advised else "the same")
    if advised:
        assert advised in one.advice.code
        assert one.advice.opset == (16 if opset == 10 else None)
        assert one.change.figures["largest"] > 0.01


def test_a_lost_warp_is_no_repeat_of_one_by_another_grid(model, without_a_run):
    source = model(f"{warp()}\nother = Neg(grid)\nz = GridSample(x, other)", name="source.onnx")
    assert sorted(one.outcome for one in compared(source, model(warp()))) == ["not compared", "the same"]


def test_what_a_route_wrote_is_worked_out_on_the_inputs_of_its_case(model):
    """These patterns follow the method, so those of the written node's own case are others."""
    case = Case(op="grid_sample", shape="2x3x6x7", size="4x5", coordinates="align_corners", points="edges", seed=3)
    meant = meant_by(Written(form="onnx", model=model(warp()).read_bytes()), case)
    assert (meant.case.coordinates, meant.case.points) == ("half_pixel", "edges")
    np.testing.assert_allclose(meant.output, grid_sample(*forward_inputs(case).values()), atol=1e-6)

    case = Case(op="roi_align", shape="2x3x12x14", size="2x3", spatial_scale=0.5, boxes="outside", box_count=5)
    attributes = {"pooled_h": "2", "pooled_w": "3", "sampling_ratio": "0", "spatial_scale": "1.0", "mode": "avg"}
    imported = [{"op": "ROIAlign", "attributes": {**attributes, "aligned_mode": "half_pixel_for_nn"}}]
    for written in (Written(form="onnx", model=model(pool()).read_bytes()), Written(form="openvino", model=imported)):
        expected = roi_align(*forward_inputs(case).values(), size=(2, 3))
        np.testing.assert_allclose(meant_by(written, case).output, expected, atol=1e-6)


def test_each_aligned_mode_of_openvino(audit, tmp_path):
    needs_backend("openvino")
    from conformance.backends.frameworks.openvino import core

    core()  # which switches the telemetry off
    import openvino
    from openvino import opset3, opset9

    inputs = [opset9.parameter(*one) for one in (([2, 3, 12, 14], np.float32), ([-1, 4], np.float32), ([-1], np.int32))]
    arguments = *inputs, 2, 3, 2, 0.5, "avg"
    modes = "asymmetric", "half_pixel_for_nn", "half_pixel"
    nodes = [opset3.roi_align(*arguments), *(opset9.roi_align(*arguments, mode) for mode in modes)]
    for node, name in zip(nodes, ("3", *modes), strict=True):
        node.set_friendly_name(name)
    openvino.save_model(openvino.Model(nodes, inputs), tmp_path / "m.xml")

    found = {node["node"]: node for node in audit(tmp_path / "m.xml", "-b", "openvino", status=1)["nodes"]}
    for name, convention in (("3", "output_half_pixel"), (modes[0], "output_half_pixel"), (modes[1], "half_pixel")):
        assert Case.parse(found[name]["case"]).coordinates == convention
        assert found[name]["verdicts"]["openvino"].startswith("pass")
    assert "0.25 pixels further" in found["half_pixel"]["unresolved"]


def test_a_program_with_operators_of_torchvision_asks_for_it(tmp_path, monkeypatch):
    with zipfile.ZipFile(tmp_path / "m.pt2", "w") as archive:
        archive.writestr("m/models/model.json", '{"target": "torch.ops.torchvision.roi_align.default"}')
    monkeypatch.setattr(opening, "installed", lambda framework: False)
    with pytest.raises(InputError, match="operators of torchvision"), opening.open_model(tmp_path / "m.pt2", LIMITS):
        pass


def export(interpreter, *arguments):
    script = ROOT / "tests/exports/with_points.py"
    done = subprocess.run([interpreter, script, *arguments], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def outcomes(report):
    return [one["outcome"] for one in report["compared"]]


@pytest.mark.slow
def test_warps_that_torch_exported(audit):
    for name in ("torch+onnx", "openvino"):
        needs_backend(name)
    export(sys.executable)
    report = audit("warp_22.onnx", "--source", "warp.pt2", "--trust", "-b", "onnxruntime")
    assert outcomes(report) == ["the same"] * 2
    assert report["compared"][0]["source"]["meaning"] == "linear, padded with border, align_corners"
    assert outcomes(audit("warp_16.xml", "--source", "warp_16.onnx", "-b", "onnxruntime")) == ["the same"] * 2


@pytest.mark.slow
@pytest.mark.slowest
def test_a_box_head_that_torchvision_exported(audit):
    for name in ("torchvision", "onnxruntime"):
        needs_backend(name)
    export(find_backend("torchvision").interpreter or sys.executable, "boxes", sysconfig.get_path("purelib"))
    source = "--source", "head.pt2", "--trust"
    report = audit("head_16.onnx", *source)
    assert outcomes(report) == ["the same"]
    assert report["nodes"][0]["verdicts"]["torchvision"].startswith("pass")

    (changed,) = audit("head_11.onnx", *source, "-b", "onnxruntime", status=1)["compared"]
    assert changed["outcome"] == "changed"
    assert (changed["advice"]["opset"], changed["advice"]["verdict"]) == (16, "pass: tight")
