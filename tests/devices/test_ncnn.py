"""ncnn on the CPU and as Vulkan shaders."""

import json
import subprocess

import numpy as np
import pytest

from conformance import Case
from conformance.backends.frameworks.ncnn import Ncnn, require_as_asked, run, start_vulkan
from conformance.backends.frameworks.printing import source_of
from conformance.backends.frameworks.vulkan import choose_gpu
from conformance.backends.registry import find_backend
from conformance.hosts.answers import Status
from conformance.hosts.device_kinds import DeviceKind
from conformance.operators.resize.faults.models import reproduce
from conformance.verdicts.judge import judge
from tests.conftest import needs_backend

LONG_NEAREST = "resize-nearest-1x1x3x130-size=2x129-asymmetric-floor-float16-NCHW-forward"
SHORT_CUBIC = "resize-cubic-1x1x3x3-scale=2.25x2.25-half_pixel-float16-NHWC-forward"


def verdict_of(backend, case_id):
    return judge(Case.parse(case_id), backend)


def in_vulkan_environment(script):
    """What the script prints as JSON."""
    needs_backend("ncnn:vulkan")
    functions = source_of([start_vulkan, run, require_as_asked, choose_gpu]).text()
    command = [find_backend("ncnn:vulkan").interpreter, "-c", f"import json\n{functions}\n{script}"]
    return json.loads(subprocess.run(command, capture_output=True, text=True, check=True).stdout)


@pytest.mark.parametrize(
    ("name", "case_id"),
    [
        ("ncnn", "resize-cubic-2x4x5x7-size=8x11-align_corners-float32-NHWC-forward"),
        ("ncnn", "resize-linear-2x3x5-scale=1.7-half_pixel-bfloat16-NCHW-forward"),
        ("ncnn", "reshape-2x3x4-target=0x-1-float32-forward"),
        ("ncnn:vulkan", "resize-linear-2x4x5x7-scale=1.7x2.25-half_pixel-float32-NHWC-forward"),
        ("ncnn:vulkan", "reshape-2x3x4-target=-1x0x2-float16-forward"),
        ("ncnn:vulkan", LONG_NEAREST),
        ("ncnn:vulkan", SHORT_CUBIC),
        ("ncnn:vulkan16", "resize-linear-2x4x5x7-size=10x14-half_pixel-float16-NCHW-forward"),
    ],
)
def test_it_resizes_and_reshapes(name, case_id, real):
    assert verdict_of(real(name), case_id).row["status"] == Status.PASS


def test_float16_arithmetic_has_its_coordinates_in_float16(real):
    verdict = verdict_of(real("ncnn:vulkan16"), LONG_NEAREST)
    assert verdict.row["status"] == Status.FAIL
    assert reproduce(["coordinates-in-float16"], verdict)


def test_the_cubic_is_off_by_its_polynomial_and_not_by_its_coordinates(real):
    verdict = verdict_of(real("ncnn:vulkan16"), SHORT_CUBIC)
    assert verdict.row["status"] == Status.FAIL
    assert not reproduce(["coordinates-in-float16"], verdict)
    assert reproduce(["cubic-polynomial-in-float16"], verdict)


def test_the_cpu_is_hardware(real):
    backend = real("ncnn")
    assert (backend.device, backend.device_kind) == ("cpu", DeviceKind.HARDWARE)


def test_the_device_named_is_the_one_that_a_net_gets(real):
    script = """
chosen = choose_gpu()
net = one_layer_net(lambda: ("Interp", {0: 1}), vulkan=True, precision=[])
print(json.dumps([net.vulkan_device().info().device_name(), chosen[1]]))
"""
    name, kind = in_vulkan_environment(script)
    assert (kind == DeviceKind.SOFTWARE_GPU) == name.startswith("llvmpipe")
    for backend in map(real, ("ncnn:vulkan", "ncnn:vulkan16")):
        assert (backend.device, backend.device_kind) == (name, kind)


def test_a_layer_that_falls_back_to_the_cpu_is_unsupported():
    # Parameter 31 masks a layer's features, and 16 is Vulkan.
    script = """
start_vulkan()
answers = []
for mask in (0, 16):
    layer = lambda: ("Interp", {0: 1, 3: 2, 4: 2, 31: mask})
    try:
        answers.append(run(layer, {"x": np.ones((1, 1, 1, 1), np.float32)}, True, [], True, False).shape)
    except NotImplementedError as error:
        answers.append(str(error))
print(json.dumps(answers))
"""
    assert in_vulkan_environment(script) == [[1, 1, 2, 2], "the layer would fall back to the CPU"]


@pytest.mark.parametrize(
    "case_id",
    ["resize-linear-1x2x5x7-size=5x7-half_pixel-float32-NCHW-forward", "reshape-2x3x4-target=2x4x3-float32-forward"],
)
def test_a_call_that_runs_no_shader_is_unsupported(case_id):
    case = Case.parse(case_id)
    Ncnn().recipe(case, backward=False)
    with pytest.raises(NotImplementedError, match="runs no shader"):
        Ncnn("vulkan").recipe(case, backward=False)


def test_a_result_that_only_numpy_would_refuse_counts_as_accepted(real):
    row = verdict_of(real("ncnn"), "reshape-2x3x4-target=-2x-12-float32-forward-invalid").row
    assert (row["status"], row["kind"]) == (Status.FAIL, "accepted")


def test_a_bfloat16_case_is_stored_as_bfloat16():
    """The result comes back in float32, so its last 16 bits show what held it."""
    script = """
start_vulkan()
layer = lambda: ("Interp", {0: 1, 3: 1, 4: 2})
x = {"x": np.full((1, 1, 1, 1), 1 + 2**-10, np.float32)}
asked = [(False, ["use_bf16_storage"]), (True, ["use_bf16_packed", "use_bf16_storage"]), (True, [])]
print(json.dumps([float(run(layer, x, vulkan, precision, True, False).max()) for vulkan, precision in asked]))
"""
    np.testing.assert_array_equal(in_vulkan_environment(script), [1, 1, 1 + 2**-10])


def test_a_script_shows_the_fault_under_the_environments_python(cli):
    needs_backend("ncnn:vulkan16")
    cli("repro", LONG_NEAREST, "-b", "ncnn:vulkan16", "--script", "fault.py", status=1)
    done = subprocess.run([find_backend("ncnn:vulkan16").interpreter, "fault.py"], capture_output=True, text=True)
    assert done.returncode == 1
    assert "AssertionError" in done.stderr
