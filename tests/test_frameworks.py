"""The adapters, against the real frameworks."""

import subprocess
import sys

import pytest

from conformance import Case, check
from conformance.backends.frameworks.registry import FRAMEWORKS
from conformance.backends.registry import find_backend, name_backend
from conformance.explain.scripts.writing import write_script
from conformance.verdicts.judge import judge
from tests.conftest import needs_backend, rows_of, with_slowest

FLOOR = {"mode": "nearest", "coordinates": "asymmetric", "rounding": "floor"}
RATIO = {"shape": "1x1x1x4", "scale": [1, 1.125], "mode": "linear"}
DEVIATIONS = {
    "torch": [
        ({"shape": "1x1x1x3", "scale": [1, 2.25], **FLOOR}, "fail"),
        ({"shape": "1x1x2x2", "scale": 2.05, **FLOOR}, "fail"),
        (RATIO, "fail"),
        ({"shape": "1x1x1x11", "scale": [1, "15/11"], "mode": "linear"}, "tie"),
        ({"shape": "1x1x1x2", "size": [1, 82], "direction": "backward", "data": "ones", **FLOOR}, "tie"),
        (
            {
                "shape": "1x1x2x2",
                "size": 256,
                "mode": "linear",
                "direction": "backward",
                "dtype": "float16",
                "data": "ones",
            },
            "tight",
        ),
    ],
    "tensorflow": [
        ({"shape": "1x1x1x2", "size": [1, 3], "mode": "cubic", "cubic_a": -0.5, "exclude_outside": True}, "fail"),
        ({"shape": "1x1x2x2", "size": 3, "mode": "linear", "dtype": "float64", "data": "offset"}, "unsupported"),
    ],
    "paddle": [
        ({"shape": "1x1x1x5", "size": 1, "mode": "linear"}, "fail"),
        ({"shape": "1x1x1x5", "size": 1, "mode": "linear", "align_mode": 0}, "unsupported"),
        ({"shape": "1x2x4x4", "size": -2, "mode": "adaptive", "invalid": True}, "crash"),
    ],
    "onnxruntime": [
        (RATIO, "fail"),
        ({"shape": "1x1x1x14", "size": [1, 2], **FLOOR}, "tie"),
        (
            {"shape": "1x1x1x4", "size": [1, 13], "mode": "linear", "coordinates": "align_corners", "dtype": "uint8"},
            "loose",
        ),
    ],
    "openvino": [
        (RATIO, "unsupported"),
        ({"shape": "1x1x1x40", "size": [1, 12], "mode": "nearest", "rounding": "round_prefer_ceil"}, "tie"),
        ({"shape": "1x1x1x8", "size": [1, 4], "mode": "cubic", "antialias": True}, "fail"),
    ],
    "jax": [({"shape": "1x1x1x4", "size": [1, 8], "mode": "linear", "data": "nan"}, "fail")],
    "opencv": [({"shape": "1x1x1x3", "size": [2, 1], "mode": "area"}, "fail")],
}


@pytest.mark.parametrize("name", DEVIATIONS)
def test_deviations(name, real):
    backend = real(name)
    for fields, verdict in DEVIATIONS[name]:
        row = check(Case(**{"data": "ramp", **fields}), backend)
        assert (row["grade"] or row["status"]) == verdict, row


def test_a_tie_fails_against_torch(real):
    case = Case(shape="1x1x1x14", size=[1, 2], **FLOOR)
    assert judge(case, real("onnxruntime"), against=real("torch")).row["status"] == "fail"


@pytest.mark.parametrize("name", ["torch", "onnxruntime"])  # the next test has them all
def test_a_sample_of_smoke_has_nothing_unexpected(name, cli):
    needs_backend(name)
    budget = 500
    done = cli("run", "-b", name, "-j", 1, "--budget", budget, "--out", "run")
    assert sum(row["status"] == "pass" for row in rows_of("run")) > budget / 2
    assert "Nothing unexpected" in done.stdout


@pytest.mark.slow
@pytest.mark.parametrize("name", with_slowest(FRAMEWORKS, slowest=["jax", "keras", "paddle"]))
def test_smoke_has_nothing_unexpected(name, cli):
    needs_backend(name)
    # A smaller sample of the backends that compile each shape, to keep the tests short.
    done = cli("run", "-b", name, "-j", 1, "--budget", 120 if FRAMEWORKS[name].budget else 0, "--out", "run")
    rows = rows_of("run")
    assert sum(row["status"] == "pass" for row in rows) > 80
    assert (len(rows) < len(cli("cases").stdout.split())) == bool(FRAMEWORKS[name].budget)
    assert "Nothing unexpected" in done.stdout


WRONG_VALUES = {
    "torch": "resize-nearest-1x1x1x3-scale=1x2.25-asymmetric-floor-float32-NCHW-forward-data=ramp",
    "paddle": "resize-linear-1x1x1x5-size=1x1-half_pixel-float32-NCHW-forward-data=ramp",
    "onnxruntime": "resize-linear-1x1x1x4-scale=1x1.125-half_pixel-float32-NCHW-forward-data=ramp",
    "openvino": "resize-cubic-1x1x1x8-size=1x4-half_pixel-antialias-bfloat16-NCHW-forward",
    "litert": "resize-nearest-1x1x1x135-size=1x1068-asymmetric-floor-uint8-NHWC-forward",
    "opencv": "resize-nearest-1x1x1x7-scale=1x4.2-half_pixel-round_prefer_ceil-bfloat16-NHWC-forward-data=ramp",
    "pillow": "resize-lanczos3-1x3x3x3-size=6x6-half_pixel-exclude_outside-antialias-uint8-NCHW-forward-data=extremes",
}


@pytest.mark.parametrize("name", WRONG_VALUES)
def test_a_script_shows_the_fault_without_this_project(name, real, tmp_path):
    script = write_script(judge(Case.parse(WRONG_VALUES[name]), real(name)), find_backend(name), "1", "wrong values")
    (tmp_path / "bug.py").write_text(script)
    without_project = (
        "import runpy, sys; sys.modules.update(conformance=None, reference=None); runpy.run_path('bug.py')"
    )
    done = subprocess.run([sys.executable, "-c", without_project], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 1
    assert "AssertionError: the result is wrong" in done.stderr

    mended = script.replace("\nseen = result", "\nseen = None and result").replace(
        "\nallowed =", "\nseen = expected\nallowed ="
    )
    assert subprocess.run([sys.executable, "-c", mended], capture_output=True).returncode == 0


@pytest.mark.parametrize(
    "name", ["torch:xla", "tensorflow:tpu", "jax:tpu", "onnxruntime:QNNExecutionProvider", "openvino:NPU.7"]
)
def test_a_missing_device_is_an_error(name, cli):
    needs_backend(name.partition(":")[0])
    assert "cannot use the device" in cli("run", "invalid", "-b", name, "-j", 1, "--out", "run", status=2).stderr


@pytest.mark.parametrize(
    ("name", "bits"),
    [("onnxruntime", 64), ("openvino", 64), *((name, 32) for name in ("litert", "ncnn", "paddlelite", "tosa"))],
)
def test_a_size_that_a_model_cannot_hold_is_neither_refused_nor_accepted(name, bits):
    framework = name_backend(name).framework
    assert framework.recipe(Case(op="reshape", shape="2x3x4", target=[2 ** (bits - 1) - 1], invalid=True), False)
    with pytest.raises(NotImplementedError, match=f"{bits} bits"):
        framework.recipe(Case(op="reshape", shape="2x3x4", target=[2**bits + 24], invalid=True), False)
