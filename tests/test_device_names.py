"""How a device is named: by the user, in any spelling, and by the outputs, with its kind."""

import json
from pathlib import Path

import pytest

from conformance.backends.registry import name_backend
from conformance.known.reading import load_known
from tests.test_green import suite as pytest_suite


def shipped_entries_of(name):
    return [entry.name for entry in load_known() if entry.applies_to(name_backend(name))]


@pytest.mark.parametrize(
    ("spelling", "usual"),
    [
        ("paddlelite:x86", "paddlelite"),
        ("ncnn:VULKAN16", "ncnn:vulkan16"),
        ("litert:GPU", "litert:gpu"),
        ("onnxruntime:WebGPU", "onnxruntime:webgpu"),
        ("onnxruntime:CPUExecutionProvider", "onnxruntime"),
        ("OpenCV:Exact", "opencv:exact"),
    ],
)
def test_another_spelling_has_the_same_entries(spelling, usual):
    assert shipped_entries_of(spelling) == shipped_entries_of(usual) != []
    assert name_backend(spelling).one_process_at_a_time == name_backend(usual).one_process_at_a_time


@pytest.mark.parametrize("name", ["ncnn:vulcan", "hexagon:cpu", "tosa:cpu", "tvm:cuda", "litert:gpu@arm64"])
def test_installing_a_device_that_is_not_there_touches_nothing(name, cli, tmp_path, monkeypatch):
    monkeypatch.setenv("CONFORMANCE_CACHE", str(tmp_path / "cache"))
    assert "unknown backend" in cli("install", name, "--yes", status=2).stderr
    assert not (tmp_path / "cache").exists()


def test_a_misspelt_device_gets_a_hint(cli):
    assert "did you mean 'ncnn:vulkan'" in cli("run", "invalid", "-b", "ncnn:vulcan", status=2).stderr


@pytest.mark.parametrize("name", ["litert:gpu@arm64", "onnxruntime:webgpu@arm64"])
def test_the_emulated_arm_has_no_gpu(name, cli):
    assert "has no other device" in cli("run", "invalid", "-b", name, status=2).stderr


def test_the_kind_of_device_goes_wherever_the_backend_is_named(cli, kernel, write):
    fault = "resize-linear-1x1x3x3-size=5x5-align_corners=false-align_mode=1-float16-NHWC-forward"
    done = cli("repro", fault, "-b", "fpga", "--json", "--script", "bug.py", status=1)
    assert json.loads(done.stdout)["device_kind"] == "emulator"
    assert "(emulated: " in Path("bug.py").read_text()

    write("m.yaml", "{shape: 1x1x2x2, mode: linear, size: 4}")
    assert "against npu [emulated]" in cli("run", "m.yaml", "-b", kernel(), "--against", "npu", "--out", "run").stdout
    assert "npu is no hardware: emulated" in pytest_suite("--conformance-backend=npu", status=0)


def test_the_kind_of_the_other_side_is_named_too(cli, kernel):
    fault = "resize-linear-1x1x3x3-size=5x5-align_corners=false-align_mode=1-float16-NHWC-forward"
    sides = ("-b", kernel(), "--against", "fpga")
    done = cli("repro", fault, *sides, "--json", "--script", "bug.py", status=1)
    assert json.loads(done.stdout)["against_device_kind"] == "emulator"
    assert "emulated)" in Path("bug.py").read_text()

    cli("run", fault, *sides, "--out", "run", status=1)
    assert '<property name="against" value="fpga (emulated)"' in cli("report", "run", "--format", "junit").stdout


def test_pytest_says_that_it_did_not_compare_with_the_reference(cli, write):
    write("m.yaml", "{shape: 1x1x2x2, mode: linear, size: 4}")
    said = pytest_suite("--conformance-backend=mlu", "--conformance-against=npu", status=0)
    assert "Compared with npu (emulated), and not with the reference." in said


def test_only_the_slow_simulator_has_more_time_for_a_call():
    assert [name_backend(name).timeout for name in ("hexagon", "ncnn:vulkan", "mlu")] == [600, 60, 60]
