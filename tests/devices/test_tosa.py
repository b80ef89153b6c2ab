"""Arm's reference model of TOSA."""

import itertools
import subprocess

import pytest

from conformance import Case
from conformance.backends.registry import find_backend, name_backend
from conformance.hosts.device_kinds import DeviceKind, backend_label
from conformance.operators.resize.calls.tosa import placement
from conformance.verdicts.judge import judge
from reference.compute.axes import resolve_axis
from reference.operators.resize import ROUNDINGS, Method, nearest_inputs
from tests.conftest import needs_backend

CONVENTIONS = ("half_pixel", "asymmetric", "align_corners", "pytorch_half_pixel", "half_pixel_symmetric")


@pytest.fixture
def row_of(real):
    return lambda **fields: judge(Case(**fields), real("tosa")).row


def test_it_is_called_a_simulator(real):
    backend = real("tosa")
    assert backend.device_kind is DeviceKind.SIMULATOR
    assert backend_label(backend.name, backend.device_kind) == "tosa (simulator)"


def test_a_doubling_has_the_specifications_own_parameters():
    half_pixel = placement(resolve_axis(Method("linear"), 5, 10))
    assert (half_pixel.numerator, half_pixel.denominator, half_pixel.offset, half_pixel.border) == (4, 2, -1, 1)
    aligned = placement(resolve_axis(Method("linear", "align_corners"), 5, 9))
    assert (aligned.numerator, aligned.denominator, aligned.offset, aligned.border) == (2, 1, 0, 0)


@pytest.mark.parametrize("rounding", ROUNDINGS)
def test_an_offset_gives_each_rounding_exactly(rounding):
    for convention, n, m in itertools.product(CONVENTIONS, range(1, 10), range(1, 10)):
        axis = resolve_axis(Method("nearest", convention, rounding), n, m)
        placed = placement(axis)
        positions = (divmod(placed.offset + i * placed.denominator, placed.numerator) for i in range(m))
        picks = [min(max(whole + (2 * rest >= placed.numerator), 0), n - 1) for whole, rest in positions]
        assert picks == list(nearest_inputs(rounding, n, *axis.positions(), axis.unit))


@pytest.mark.parametrize("dtype", ["float32", "float16", "bfloat16", "int8", "uint8"])
def test_it_resizes_every_type_that_it_has(row_of, dtype):
    sizings = ({"size": "8x11"}, {"scale": "1.7x0.45"}, {"size": "1x1"})
    for mode, convention, sizing in itertools.product(("nearest", "linear"), CONVENTIONS, sizings):
        row = row_of(shape="2x3x5x7", mode=mode, coordinates=convention, dtype=dtype, **sizing)
        assert row["status"] == "pass", row
        assert row["grade"] == "tight" or (mode == "linear" and dtype.endswith("float16")), row


@pytest.mark.parametrize("dtype", ["bfloat16", "uint8", "int64", "bool"])
def test_it_reshapes(row_of, dtype):
    assert row_of(op="reshape", shape="2x3x4", target="0x-1", dtype=dtype)["status"] == "pass"
    assert row_of(op="reshape", shape="1x1", target="scalar", dtype=dtype)["status"] == "pass"


@pytest.mark.parametrize("dtype", ["float32", "int8", "uint8"])
@pytest.mark.parametrize(
    ("within", "beyond", "reason"),
    [
        ((16383, 16383), (16384, 16384), "exceeds maximum dimension"),
        ((31, 2), (32, 2), "scale_x_d >= 16 * scale_x_n"),
        ((2047, 2048), (2048, 2049), "scale_x_n > (1 << 11)"),
        ((1, 256), (1, 257), "MAX_SCALE"),
    ],
)
def test_a_graph_that_the_model_did_not_run_is_unsupported(row_of, dtype, within, beyond, reason):
    """The model returns an array for each of these too."""
    call = {"mode": "linear", "coordinates": "asymmetric", "dtype": dtype}
    accepted, refused = (row_of(shape=[1, 1, 1, n], size=[1, m], **call) for n, m in (within, beyond))
    assert (accepted["status"], refused["status"]) == ("pass", "unsupported")
    assert reason in refused["message"]


def test_a_crop_must_stay_inside_the_image(row_of):
    crop = {"shape": "1x2x5x7", "size": "4x4", "mode": "linear", "coordinates": "tf_crop_and_resize"}
    assert row_of(**crop, roi=[0.25, 0.75])["status"] == "pass"
    assert row_of(**crop, roi=[0.25, 1.25])["message"] == "it has no extrapolation value"


def test_a_wrong_graph_is_not_taken_for_a_limit():
    framework, case = name_backend("tosa").framework, Case(shape="1x1x2x2", size=3, mode="linear")
    for message in (
        "TOSA_ERROR: OpResize: mismatch between output width dimension provided and expected shape",
        "TOSA_ERROR: Tensor y has invalid shape with dimension 0",
        "Invalid TOSA graph: OpReshape: Input tensor size does not match output tensor size",
    ):
        assert framework.refusal_in(RuntimeError(message), case) is None


def test_a_script_shows_a_known_failure_in_its_environment(cli):
    needs_backend("tosa")
    case = "resize-nearest-1x1x1x2-size=1x257-asymmetric-round_prefer_ceil-bfloat16-NCHW-forward-data=ramp"
    cli("repro", case, "-b", "tosa", "--script", "case.py", status=1)
    done = subprocess.run([find_backend("tosa").interpreter, "case.py"], capture_output=True, text=True)
    assert (done.returncode, "simulator" in done.stdout) == (1, True)
    assert "AssertionError" in done.stderr


def test_a_fault_at_near_ties_is_not_taken_for_another_convention(cli):
    needs_backend("tosa")
    case_id = "resize-nearest-1x1x1x2-size=1x257-asymmetric-round_prefer_ceil-bfloat16-NCHW-forward-data=ramp"
    assert "in place of asymmetric" not in cli("repro", case_id, "-b", "tosa", status=1).stdout


def test_a_size_from_a_scale_that_no_model_holds_is_no_refusal(row_of):
    row = row_of(shape="1x2x4x4", scale=[-1073741823, 1], mode="nearest", invalid=True)
    assert (row["status"], "32 bits" in row["message"]) == ("unsupported", True)
