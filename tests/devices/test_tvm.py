"""Apache TVM, in the environment that `conformance install tvm` sets up."""

import subprocess

import pytest

from conformance import Case
from conformance.backends.environments.cache import Environment
from conformance.backends.frameworks import tvm
from conformance.backends.frameworks.printing import standalone_text
from conformance.hosts.answers import Status
from conformance.hosts.device_kinds import DeviceKind
from conformance.verdicts.judge import judge
from tests.conftest import needs_backend

PYTHON = Environment(tvm.SETUP).python


def row_of(backend, case_id):
    return judge(Case.parse(case_id), backend).row


def test_it_is_hardware_and_names_the_processor(real):
    backend = real("tvm")
    assert backend.device_kind == DeviceKind.HARDWARE
    assert backend.device.startswith("cpu, compiled for ")
    assert f"apache-tvm=={backend.version}" == tvm.SETUP.pypi[0].requirement


@pytest.mark.parametrize(
    "case_id",
    [
        "resize-cubic-2x3x5-size=8-half_pixel-cubic_a=-0.5-exclude_outside-float32-NHWC-forward",
        "resize-linear-2x3x5x7-size=8x11-align_corners-bfloat16-NCHW-forward",
        "resize-linear-1x2x5x7-size=4x6-tf_crop_and_resize-roi=-0.2x0.3x0.7x1.2-extrapolation=10-float32-NHWC-forward",
        "resize-nearest-1x2x3x4x5-size=6x2x7-asymmetric-round_prefer_ceil-uint8-NHWC-forward",
        "reshape-2x3x4-target=0x-1-int64-forward",
        "reshape-2x3x4-target=4x6-float16-backward",
    ],
)
def test_each_kind_of_call_passes(real, case_id):
    assert row_of(real("tvm"), case_id)["status"] == Status.PASS


def test_aligned_corners_to_one_pixel_is_an_error_and_not_unsupported(real):
    row = row_of(real("tvm"), "resize-nearest-1x2x1x5-size=1x1-align_corners-round_prefer_ceil-float32-NHWC-forward")
    assert row["status"] == Status.ERROR
    assert "Divide by zero" in row["message"]


def test_a_call_that_runs_no_kernel_is_unsupported():
    needs_backend("tvm")
    call = "run(lambda t: t, {'x': np.ones(3, 'float32')}, 'float32')"
    done = subprocess.run([PYTHON, "-c", f"{standalone_text(tvm.run)}\n{call}"], capture_output=True, text=True)
    assert "NotImplementedError: the operator was optimised away" in done.stderr


def test_a_script_shows_the_fault_with_the_environment_alone(cli):
    needs_backend("tvm")
    case_id = "resize-nearest-1x1x1-size=1-asymmetric-floor-float64-NCHW-forward"
    cli("repro", case_id, "-b", "tvm", "--script", "bug.py", status=1)
    done = subprocess.run([PYTHON, "bug.py"], capture_output=True, text=True)
    assert done.returncode == 1
    assert "AssertionError" in done.stderr
