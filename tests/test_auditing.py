"""`audit` vouches only for the nodes that it read and ran."""

import json
import subprocess
import sys

import pytest

from conformance.exchange.audit.nodes import NodeAudit
from conformance.exchange.audit.running import Audited
from tests.conftest import needs
from tests.model_files import read_nodes

CONSTANTS = """<
    float[4] twice = {1, 1, 2, 2}, int64[4] sizes = {1, 4, 6, 6}, int64[2] pair = {6, 6},
    float[8] channels = {0, 0.5, 0, 0, 1, 1, 1, 1}, float[8] batch = {0.5, 0, 0, 0, 1, 1, 1, 1},
    float[8] pixels = {0, 0, 0.25, 0, 1, 1, 1, 0.5}, float[4] short = {0, 0, 1, 1},
    float[4] half = {1, 1, 0.5, 0.5}, float[4] fifth = {1, 1, 0.2, 0.2}, float[4] nans = {1, 1, nan, 2},
    int64[2] negative = {-1, 6}, int64[2] seven = {7, -1}
>"""
CROP = 'Resize<mode = "linear", coordinate_transformation_mode = "tf_crop_and_resize">'
CORNERS = 'Resize<mode = "linear", coordinate_transformation_mode = "align_corners", antialias = 1>'
DOUBLING = 'y = Resize<mode = "linear">(x, "", twice)'


@pytest.fixture
def model(tmp_path):
    needs(module="onnx")
    import onnx.parser

    def file(nodes, opset=18, functions="", shape="1,4,5,5"):
        head = f'<ir_version: 8, opset_import: ["" : {opset}, "vendor" : 1]>'
        graph = f"g (float[{shape}] x, float[1,2,2,2] grid) => (float[] y) {CONSTANTS} {{ {nodes} }}"
        onnx.save(onnx.parser.parse_model(head + graph + functions), tmp_path / "m.onnx")
        return tmp_path / "m.onnx"

    return file


def test_a_model_that_was_checked_is_green(cli, model, kernel):
    report = json.loads(cli("audit", model(DOUBLING), "-b", kernel(), "--json", "--start-timeout", 200).stdout)
    assert (report["green"], report["problems"], report["nodes"][0]["not_checked"]) == (True, [], None)


@pytest.mark.parametrize(
    ("nodes", "reason"),
    [
        ("y = Relu(x)", "the model has no Resize"),
        ("y = vendor.GridSample(x, grid)", "GridSample 'y' was not checked"),
        ("y = GridSample(x, grid)", "GridSample 'y' was not checked: it is unsupported"),
        (f"z = DepthToSpace<blocksize = 2>(x)\n{DOUBLING}", "DepthToSpace 'z' was not checked"),
        (f"y = {CROP}(x, channels, twice)", "its roi crops the batch or the channels"),
        (f'{DOUBLING}\nz = Resize<mode = "cubic">(x, "", twice)', "Resize 'z' was not checked: it is unsupported"),
    ],
)
def test_what_was_not_checked_is_not_green(cli, model, nodes, reason):
    report = json.loads(cli("audit", model(nodes), "-b", "npu", "--json", status=1).stdout)
    assert not report["green"]
    assert any(reason in problem for problem in report["problems"])


def test_a_node_that_every_backend_declines(cli, model, kernel):
    declining = kernel("raise NotImplementedError('no resize')")
    assert "unsupported on every backend" in cli("audit", model(DOUBLING), "-b", declining, status=1).stdout


def test_no_backend_is_installed(model):
    hidden = "torch=None, onnxruntime=None, tensorflow=None"
    program = f"import sys; sys.modules.update({hidden}); import conformance.cli; conformance.cli.main()"
    done = subprocess.run([sys.executable, "-c", program, "audit", model(DOUBLING)], capture_output=True, text=True)
    assert done.returncode == 1
    assert "no backend to run it" in done.stdout
    assert "pip install" in done.stderr


@pytest.mark.parametrize(
    ("opset", "node", "expected"),
    [
        (18, f"{CROP}(x, pixels, twice)", "roi=0.25x0x1x0.5"),
        (18, f"{CROP}(x, batch, twice)", "its roi crops"),
        (18, f"{CROP}(x, short, twice)", "no start and end"),
        (18, 'Resize(x, "", twice, sizes)', "both scales and sizes"),
        (18, 'Resize<axes = [6, 7]>(x, "", "", pair)', "not distinct axes"),
        (18, 'Resize<mode = "area">(x, "", twice)', "no mode 'area'"),
        (18, 'Resize<axes = [2, 3], keep_aspect_ratio_policy = "fit">(x, "", "", pair)', "no keep_aspect_ratio_policy"),
        (13, 'Resize<mode = "linear", antialias = 1>(x, "", twice)', "no attribute 'antialias'"),
        (10, 'Resize<coordinate_transformation_mode = "align_corners">(x, twice)', "no attribute"),
        (18, f'{CORNERS}(x, "", half)', "filter's width from the scale"),
        (18, f'{CORNERS}(x, "", fifth)', "scale=0.2x0.2-align_corners-antialias"),
        (18, f"{CROP[:-1]}, antialias = 1>(x, pixels, half)", "filter's width from the scale"),
        (18, 'Resize<mode = "linear", exclude_outside = 1>(x, "", twice)', "rejects exclude_outside"),
        (18, 'Resize<antialias = 1>(x, "", half)', "rejects antialias"),
        (18, 'Resize<coordinate_transformation_mode = "ALIGN_CORNERS">(x, "", twice)', "mode 'ALIGN_CORNERS'"),
        (18, 'Resize<nearest_mode = "Floor">(x, "", twice)', "no nearest_mode 'Floor'"),
        (9, 'Upsample<mode = "linear">(x, half)', "a scale below 1"),
        (10, "Upsample(x, twice)", "no longer has Upsample"),
        (10, 'Resize<mode = "bilinear">(x, twice)', "no mode 'bilinear'"),
        (11, 'Resize(x, "", twice)', "needs the input 'roi'"),
        (18, 'Resize(x, "", "", twice)', "does not take float for the input 'sizes'"),
        (18, 'Resize(x, "", nans)', "its scales must be finite"),
        (18, 'Resize<axes = [2, 3]>(x, "", "", negative)', "its sizes must be positive"),
        (18, "Reshape(x, seven)", "does not hold the 100 elements"),
        (18, 'Resize<mode = "linear", extrapolation_value = nan, cubic_coeff_a = nan>(x, "", twice)', "scale=2x2"),
        (18, "vendor.Resize(x)", "reads only"),
        (18, 'vendor.ATen<operator = "upsample_bicubic2d">(x)', "reads only"),
    ],
)
def test_no_input_or_attribute_is_passed_over(model, opset, node, expected):

    (found,) = read_nodes(model(f"y = {node}", opset))
    assert expected in (found.case.id if found.case else found.problem)
    assert "invalid: true" not in found.problem


def test_sizes_that_keep_the_aspect_ratio_are_no_tie(model):

    node = 'y = Resize<mode = "linear", axes = [2, 3], keep_aspect_ratio_policy = "not_larger">(x, "", "", pair)'
    (whole,) = read_nodes(model(node, shape="1,3,7,14"))
    assert "size=3x6" in whole.case.id
    (scaled,) = read_nodes(model(node, shape="1,3,10,14"))
    (warning,) = NodeAudit(scaled, Audited()).hazards
    assert warning.startswith("along H 10 × 3over7 is not whole")
    assert "another size" in NodeAudit(scaled, Audited([{"status": "pass"}], other_size=True)).not_checked


@pytest.mark.parametrize("opset", [13, 18])
def test_a_node_in_a_function_is_found(model, opset):

    function = f'<domain: "vendor", opset_import: ["" : {opset}]> Up (a, s) => (b) {{ b = Resize(a, "", s) }}'
    assert [node.op for node in read_nodes(model("y = vendor.Up(x, twice)", 18, function))] == ["Resize"]


def test_a_runtime_gets_the_models_own_node_through_its_importer(cli, model):
    needs(module="openvino")
    needs(module="onnxruntime")
    node = 'y = Resize<mode = "linear", antialias = 1, exclude_outside = 1>(x, "", half)'
    arguments = model(node, shape="1,1,8,8"), "-b", "openvino", "-b", "onnxruntime", "-b", "openvino:linear"
    report = json.loads(cli("audit", *arguments, "--json", status=1).stdout)
    (audited,) = report["nodes"]
    assert audited["verdicts"]["openvino"] == "fail: antialias is ignored"
    assert audited["verdicts"]["onnxruntime"] == "pass: tight"
    assert audited["origins"]["openvino"]["origin"] == "conversion"
    assert report["given_the_nodes"] == ["openvino", "onnxruntime"]


def test_a_fault_at_the_models_opset_alone_is_seen(cli, model):
    needs(module="openvino")
    scales = "s = Constant<value = float[4] {1, 1, 1.75, 1.75}>()"
    cli("audit", model(f'{scales}\ny = Resize<mode = "nearest">(x, s)', 10, shape="1,1,4,4"), "-b", "openvino")
    old = model(f'{scales}\ny = Upsample<mode = "nearest">(x, s)', 9, shape="1,1,4,4")
    assert "coordinate_transformation_mode=half_pixel" in cli("audit", old, "-b", "openvino", status=1).stdout


def test_an_aspect_ratio_that_rounds_the_size_up_is_checked(cli, model):
    needs(module="onnxruntime")
    node = 'y = Resize<mode = "linear", axes = [2, 3], keep_aspect_ratio_policy = "not_larger">(x, "", "", pair)'
    out = cli("audit", model(node, shape="1,1,5,8"), "-b", "onnxruntime").stdout
    assert "size=6x6-half_pixel-float32-NCHW-forward-keep_aspect_ratio_policy=not_larger" in out


def test_a_stop_gets_the_models_own_node_too(cli, model):
    needs(module="onnxruntime")
    node = 'y = Resize<mode = "linear", axes = [-2, -1], keep_aspect_ratio_policy = "not_larger">(x, "", "", pair)'
    arguments = model(node, shape="1,1,4,8"), "-b", "onnxruntime", "-b", "onnxruntime+graph", "--json"
    (audited,) = json.loads(cli("audit", *arguments, status=1).stdout)["nodes"]
    assert audited["verdicts"]["onnxruntime"].startswith("fail")  # it takes no notice of negative axes there
    assert audited["origins"]["onnxruntime+graph"]["origin"] == "source"


def test_an_opset_that_is_newer_than_the_runtime_is_still_checked(cli, model):
    needs(module="onnxruntime")
    import onnx

    cli("audit", model(DOUBLING, onnx.defs.onnx_opset_version()), "-b", "onnxruntime")


def test_a_quantised_node_is_said_to_have_run_in_floats_alone(cli, model, kernel):
    nodes = "s = Constant<value = float {0.1}>()\nq = QuantizeLinear(x, s)\nd = DequantizeLinear(q, s)\n"
    done = cli("audit", model(nodes + DOUBLING.replace("(x,", "(d,")), "-b", kernel())
    assert "the model is quantised, and this node was run in plain float32" in done.stdout
