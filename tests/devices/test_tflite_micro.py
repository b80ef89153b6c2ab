"""TensorFlow Lite Micro's kernels, built for this CPU."""

import itertools
import subprocess
import sys
from types import SimpleNamespace
from unittest.mock import Mock

import numpy as np
import pytest

from conformance import Case
from conformance.backends.frameworks.tflite_micro import interpret
from conformance.backends.registry import find_backend
from conformance.hosts.device_kinds import DeviceKind
from conformance.operators.resize.calls.litert import CALLS
from conformance.verdicts.judge import judge
from tests.conftest import needs_backend


@pytest.fixture
def row_of(real):
    return lambda **fields: judge(Case(**fields), real("tflite-micro")).row


def test_its_device_is_this_cpu_and_says_so(real):
    backend = real("tflite-micro")
    assert backend.device_kind is DeviceKind.HARDWARE
    assert backend.device.startswith("cpu, microcontroller kernels built for ")


def test_it_has_each_of_literts_calls(row_of):
    for method, dtype, layout in itertools.product(CALLS, ("float32", "int8"), ("NCHW", "NHWC")):
        call = {"mode": method.mode, "coordinates": method.coordinates, "dtype": dtype, "layout": layout}
        if method.mode == "nearest":
            call["rounding"] = method.rounding
        size = "9x5" if method.coordinates == "align_corners" else "10x6"  # ratios that int8's 10 bits hold
        assert row_of(shape="2x3x5x3", size=size, **call)["status"] == "pass", call


@pytest.mark.parametrize("dtype", ["float16", "uint8", "int64", "bool"])
def test_it_reshapes(row_of, dtype):
    assert row_of(op="reshape", shape="2x3x4", target="0x-1", dtype=dtype)["status"] == "pass"


def test_an_illegal_reshape_reaches_the_kernels_check(real):
    case = Case(op="reshape", shape="2x3x4", target="5x5", invalid=True)
    with pytest.raises(RuntimeError, match="24 != 25"):
        real("tflite-micro").forward(case, np.zeros(case.shape, np.float32))


def test_what_it_has_no_kernel_for_is_unsupported(row_of):
    unsigned = row_of(shape="1x1x2x2", size=4, mode="linear", dtype="uint8")
    assert (unsigned["status"], unsigned["message"]) == ("unsupported", "Output type is 3, requires float or int8")
    empty = row_of(op="reshape", shape="0x3", target="3x0", allow_zero=True)
    assert (empty["status"], "empty tensor" in empty["message"]) == ("unsupported", True)


def test_no_output_is_read_unless_the_kernel_succeeded(monkeypatch):
    runtime = Mock()
    runtime.Interpreter.from_bytes.return_value.invoke.return_value = 2
    monkeypatch.setitem(sys.modules, "tflite_micro", SimpleNamespace(runtime=runtime))
    with pytest.raises(RuntimeError, match="status 2"):
        interpret(b"", np.zeros(1), arena_size=0)


def test_a_script_shows_a_known_failure_in_its_environment(cli):
    needs_backend("tflite-micro")
    case = "resize-linear-1x1x1x5-size=1x11-half_pixel-int8-NCHW-forward"
    cli("repro", case, "-b", "tflite-micro", "--script", "case.py", status=1)
    done = subprocess.run([find_backend("tflite-micro").interpreter, "case.py"], capture_output=True, text=True)
    assert (done.returncode, "microcontroller kernels" in done.stdout) == (1, True)
    assert "AssertionError" in done.stderr


def test_a_failure_to_set_the_arena_aside_is_no_refusal(row_of):
    row = row_of(op="reshape", shape="2x3x4", target=[2**31 - 1, 2**31 - 1, 24], invalid=True)
    assert (row["status"], "arena" in row["message"]) == ("unsupported", True)
