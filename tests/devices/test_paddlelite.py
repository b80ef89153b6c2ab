import itertools
import math
import subprocess

import pytest

from conformance import Case, check
from conformance.backends.emulated.device import Call
from conformance.backends.emulated.x86 import X86
from conformance.backends.registry import find_backend
from conformance.hosts.answers import BackendFailure
from conformance.hosts.device_kinds import DeviceKind
from tests.conftest import needs_backend, suite
from tests.devices.paddlelite_calls import (
    in_its_environment,
    numbered,
    objection_to_kernel,
    outcomes,
    outcomes_of_one_program,
    summary,
)

IGNORED_SCALE = "resize-linear-1x1x3x3-scale=2.25x2.25-asymmetric-float32-NCHW-forward"
SHAPE = (2, 3, 4, 5)
# No two give SHAPE the same size.
SOURCES = {
    "out_attr": [3, 7],
    "scale": [2.25, 2.25],
    "scale_tensor": [1.7, 1.7],
    "out_size": [5, 4],
    "size_tensor": [7, 2],
}


def test_it_is_the_real_library_on_this_cpu(real):
    backend = real("paddlelite")
    assert (backend.version, backend.device, backend.device_kind) == ("2.12", "cpu, x86 kernels", DeviceKind.HARDWARE)


@pytest.mark.parametrize(
    ("case_id", "status"),
    [
        ("resize-linear-1x2x5x7-size=1x9-pytorch_half_pixel-float32-NCHW-forward", "pass"),
        ("resize-linear-1x2x5x7-size=6x9-half_pixel-float32-NCHW-forward", "pass"),
        ("resize-linear-1x2x5x7-size=1x9-half_pixel-float32-NCHW-forward", "unsupported"),
        ("resize-nearest-1x1x3x3-scale=2.25x2.25-asymmetric-floor-float32-NCHW-forward", "pass"),
        (IGNORED_SCALE, "fail"),
        ("reshape-0-target=-1-float32-forward", "fail"),
        ("resize-adaptive-1x2x5x7-size=3x4-float32-NCHW-forward", "pass"),
        ("resize-nearest-1x1x70001x1-size=33001x1-asymmetric-floor-float32-NHWC-forward", "unsupported"),
        ("reshape-2x3x4-target=24-shape_input=4x-1-shape_tensor=-1x0x2-int64-forward", "pass"),
    ],
)
def test_check_cases(real, case_id, status):
    assert check(Case.parse(case_id), real("paddlelite"))["status"] == status


def nearest(align_corners=False, align_mode=1, **sources):
    return Call("nearest", "NCHW", align_corners, align_mode, **sources)


def test_the_proof_fails_on_another_kernel():
    call = nearest(out_attr=[3, 3])._asdict()
    # The wheel's Arm kernels are stubs, which run without an error and write nothing.
    assert "nearest_interp/def/4/" in in_its_environment(objection_to_kernel, call, "ARM", "nearest_interp")
    assert "not the X86 kernel of pool2d" in in_its_environment(objection_to_kernel, call, "X86", "pool2d")


def test_a_script_runs_under_its_python(cli):
    needs_backend("paddlelite")
    cli("repro", IGNORED_SCALE, "-b", "paddlelite", "--script", "bug.py", status=1)
    done = subprocess.run([find_backend("paddlelite").interpreter, "bug.py"], capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr.splitlines()[-1].startswith("AssertionError")


def emulated_outcome(shape, call):
    try:
        return summary(X86().interpolate(numbered(shape), call))
    except BackendFailure as failure:
        return str(failure).removeprefix("emulated ").partition(":")[0]


def agreed_outcomes(calls, run=outcomes):
    """Runs each call on the real kernel and on the emulator, which must do the same."""
    measured = in_its_environment(run, [(shape, call._asdict()) for shape, call in calls])
    both = [(*call, real, emulated_outcome(*call)) for call, real in zip(calls, measured, strict=True)]
    assert [(shape, call, real, emulated) for shape, call, real, emulated in both if real != emulated] == []
    return measured


def test_the_emulator_ranks_the_size_sources_as_the_kernel_does():
    subsets = [names for count in range(1, 6) for names in itertools.combinations(SOURCES, count)]
    measured = agreed_outcomes([(SHAPE, nearest(**{name: SOURCES[name] for name in names})) for names in subsets])
    assert len({tuple(shape) for shape, _ in measured}) == len(SOURCES)


def test_the_emulator_reads_the_flags_as_the_kernel_does():
    # Beside the five sources: output extents of 1, and a scale that changes no extent.
    sizings = [*SOURCES.items(), ("out_attr", [1, 1]), ("scale", [1.15, 1.15])]
    flags = [(False, 0), (True, 0), (True, 1)]
    calls = [(SHAPE, nearest(*pair, **{name: values})) for pair in flags for name, values in sizings]
    agreed_outcomes([*calls, (SHAPE, nearest(align_mode=2, out_attr=[3, 7]))])


@pytest.mark.parametrize("align_corners", [False, True])
def test_the_emulator_picks_the_kernels_indices(align_corners):
    # Every pair of extents up to 64 occurs along each axis.
    small = [((1, 1, n, 65 - n), [m, 65 - m]) for n in range(1, 65) for m in range(1, 65)]
    long_pairs = [(70_001, 33_001), (140_001, 300_001), (2**22, 2**22 - 1), (3, 2**22)]
    long = [((1, 1, 1, n), [1, m]) for n, m in long_pairs]
    calls = [(shape, nearest(align_corners, out_size=size)) for shape, size in small + long]
    agreed_outcomes(calls, outcomes_of_one_program)


def test_the_emulator_scales_as_the_kernel_does():
    scales = [hundredths / 100 for hundredths in range(10, 400)]
    shapes = [(1, 1, 10, 25), (1, 2, 50, 13), (1, 1, 15, 100)]
    calls = [(shape, nearest(scale_tensor=[scale])) for shape in shapes for scale in scales]
    agreed_outcomes(calls, outcomes_of_one_program)
    # 25 × 1.16 is 29 in float32, and just below it in float64.
    ((shape, _),) = agreed_outcomes([((1, 1, 25, 25), nearest(scale=[1.16, 1.16]))])
    assert shape == [1, 1, 29, 29]


def test_the_emulator_meets_an_illegal_call_as_the_kernel_does():
    sizes = [[0, 0], [0, 4], [-1, 4], [4, -100], [-2, -2], [0, -2]]
    scales = [0.0, -1.0, 0.1, math.nan, math.inf, 1e10]
    sizings = [
        {},
        *({name: size} for name in ("out_attr", "out_size", "size_tensor") for size in sizes),
        *({name: [scale, scale]} for name in ("scale", "scale_tensor") for scale in scales),
        *({name: size} for name in ("out_size", "size_tensor") for size in ([3], [2, 3, 4])),
        # An illegal source beside a legal one.
        {"scale": [-1.0, -1.0], "out_attr": [3, 7]},
        {"scale": [2.0, 2.0], "out_attr": [-1, 4]},
        {"scale_tensor": [-1.0], "scale": [2.0, 2.0]},
        {"scale_tensor": [0.0], "scale": [2.0, 2.0], "out_attr": [3, 7]},
        {"scale_tensor": [2.0, 3.0]},
        {"out_size": [3, 7], "scale": [math.nan, math.nan]},
        {"size_tensor": [3, 7], "out_size": [2, 3, 4]},
    ]
    calls = [(SHAPE, nearest(**sizing)) for sizing in sizings]
    for empty in [(1, 2, 0, 4), (0, 2, 4, 4)]:
        calls += [(empty, nearest(**sizing)) for sizing in ({"out_attr": [3, 3]}, {"scale": [2.0, 2.0]})]
    measured = agreed_outcomes(calls)
    assert {outcome for outcome in measured if isinstance(outcome, str)} == {"SIGABRT", "SIGSEGV"}


def test_the_emulator_agrees_on_the_illegal_cases_that_it_takes():
    calls = {}
    for case in suite("invalid"):
        try:
            call = X86().call_for(case)
        except NotImplementedError:
            continue
        if call.method == "nearest":
            calls[repr((case.shape, call))] = (case.shape, call)
    assert len(calls) >= 10
    agreed_outcomes(list(calls.values()))
