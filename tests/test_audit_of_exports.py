"""`audit` on what real exporters, quantisers and converters write."""

import json
import subprocess
import sys

import pytest

from tests.conftest import ROOT, needs_backend

SOURCE = ("--source", "fixed.pt2", "--trust")


@pytest.fixture
def audit(cli):
    return lambda *arguments, status=0: json.loads(cli("audit", *arguments, "--json", status=status).stdout)


def export(script):
    done = subprocess.run([sys.executable, ROOT / "tests/exports" / script], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def outcomes(report):
    assert all(node["not_checked"] is None for node in report["nodes"])
    return [one["outcome"] for one in report["compared"]]


def resizes(report):
    return [node for node in report["nodes"] if node["case"].startswith("resize")]


@pytest.mark.slow
def test_a_torch_network_at_each_opset_and_quantised(audit, cli):
    """One test, since the exports take most of the time."""
    for name in ("torch+onnx", "openvino"):
        needs_backend(name)
    export("from_torch.py")

    report = audit("10.onnx", *SOURCE, status=1)
    assert outcomes(report) == ["the same", "changed"]
    bilinear = report["compared"][1]
    assert (bilinear["source"]["meaning"], bilinear["model"]["meaning"]) == ("linear, half_pixel", "linear, asymmetric")
    assert bilinear["gap"]["largest"] > 0.3
    assert (bilinear["advice"]["opset"], bilinear["advice"]["verdict"]) == (11, "pass: tight")
    assert "half_pixel" in bilinear["advice"]["code"]

    in_onnx = ("--source", "11.onnx", "--shape", "image=2x3x32x48", "-b", "onnxruntime")
    assert (
        outcomes(audit("11.onnx", "--source", "dynamic.pt2", "--trust", "--shape", "x=1x3x64x40")) == ["the same"] * 2
    )
    for name in ("newest.onnx", "default.onnx", "QOperator.onnx", "11.xml"):
        assert outcomes(audit(name, *in_onnx)) == ["the same"] * 2
    report = audit("QDQ.onnx", *in_onnx)
    assert outcomes(report) == ["the same"] * 2
    for node in resizes(report):
        assert "-uint8-NCHW-forward-input_scale=" in node["quantised"]["case"]
        assert node["quantised"]["verdicts"]["onnxruntime"].startswith("pass")

    # OpenVINO's importer drops the antialias.
    report = audit("antialiased.xml", "--source", "antialiased.onnx", "-b", "openvino", status=1)
    assert (outcomes(report), report["given_the_nodes"]) == (["changed"], ["openvino"])
    assert "bilinear_pillow" in report["compared"][0]["advice"]["code"]

    report = audit("quirky.onnx", "--source", "quirky.pt2", "--trust", "-b", "onnxruntime", status=1)
    nearly_doubled, at_a_tie = report["compared"]
    assert (nearly_doubled["outcome"], "[2, 3, 20, 22]" in nearly_doubled["advice"]["code"]) == ("changed", True)
    assert at_a_tie["reason"].startswith("onnxruntime takes the other side of a tie")
    assert "quirky.pt2 has aten.adaptive_avg_pool2d" in report["warnings"][0]

    (node,) = resizes(audit("guarded.pt2", "--trust", "--value", "size=7,5", "-b", "torch"))
    assert "-size=7x5-" in node["case"]

    assert "input 'x', which is [?, 3, ?, ?]" in cli("audit", "dynamic.pt2", "--trust", status=1).stdout
    assert (
        "from 8 to 800 in place of 33"
        in cli("audit", "dynamic.pt2", "--trust", "--shape", "x=1x3x33x48", status=2).stderr
    )


@pytest.mark.slow
def test_a_keras_network_converted_to_litert(audit, cli):
    for name in ("keras", "litert"):
        needs_backend(name)
    export("from_keras.py")

    report = audit("int8.tflite", "--source", "dynamic.tflite", "-b", "litert")
    assert outcomes(report) == ["the same"] * 3
    assert [node["op"] for node in resizes(report)] == [
        "TILE and RESHAPE",
        "RESIZE_BILINEAR",
        "RESIZE_NEAREST_NEIGHBOR",
    ]
    assert all("-int8-NHWC-forward-input_scale=" in node["case"] for node in resizes(report))

    report = audit("without_centres.tflite", "--source", "float.tflite", "-b", "litert", status=1)
    assert outcomes(report) == ["the same", "the same", "changed"]
    assert report["compared"][2]["gap"]["share_differing"] > 0.99
    assert "halfPixelCenters=True" in report["compared"][2]["advice"]["code"]

    assert "which is [1, ?, ?, 3]" in cli("audit", "dynamic.tflite", "-b", "litert", status=1).stdout


def test_a_file_whose_loader_runs_code_is_opened_only_on_request(cli, write):
    for arguments in ([write("a.pt2", "")], [write("a.onnx", ""), "--source", write("b.PT2", "")]):
        assert "add --trust" in cli("audit", *arguments, status=2).stderr


@pytest.mark.parametrize(("name", "framework"), [("m.tflite", "litert"), ("m.xml", "openvino"), ("m.pt2", "torch")])
def test_a_damaged_file_is_named(cli, write, name, framework):
    needs_backend(framework)
    assert f"{name} cannot be read as" in cli("audit", write(name, "not a model at all"), "--trust", status=2).stderr
