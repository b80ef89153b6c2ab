import json
import math
from types import SimpleNamespace

import numpy as np
import pytest

from conformance import Case, check, load_backend
from conformance.backends.emulated import npu_reshape
from conformance.backends.emulated.device import Call, PrimitiveError
from conformance.backends.emulated.registry import EMULATORS
from conformance.known.reading import load_known
from tests.conftest import ROOT, rows_of, suite
from tests.kernels.repaired import REPAIRED

GOLDENS = json.loads((ROOT / "tests" / "data" / "goldens.json").read_text())
# The emulator runs the MLU's trilinear path, as the records with `via` do, so nothing models its missing registration.
LEFT_OUT = [record for record in GOLDENS if record.get("error", "").startswith("no kernel registered")]
REFUSALS = {
    "kernel": (ValueError, NotImplementedError),
    "framework": PrimitiveError,
    "primitive": PrimitiveError,
    "crash": npu_reshape.DivisionByZero,
}


def replay(record):
    dtype = np.dtype(record["dtype"])
    x = np.broadcast_to(dtype.type(0), record["shape"])  # takes no memory: two reshapes are huge
    if record["direction"] == "backward":
        dy = np.array(record["input"], dtype).reshape(record["grad_shape"])
        return replay_backward(record, x, dy)
    if record.get("input") is not None:
        x = np.array(record["input"], dtype).reshape(record["shape"])
    return replay_forward(record, x)


def replay_forward(record, x):
    if record["op"] == "reshape":
        shape = npu_reshape.kernel_shape(x.shape, record["shape_attr"], record["shape_input"], record["shape_tensor"])
        assert shape == record["kernel_shape"]
        return npu_reshape.reshape2(x, shape)
    emulator = EMULATORS[record["device"]]()
    return emulator.interpolate(x, call_of(record))


def replay_backward(record, x, dy):
    emulator = EMULATORS[record["device"]]()
    if record["op"] == "reshape":
        case = Case(op="reshape", shape=x.shape, target=dy.shape, dtype=x.dtype)
        return emulator.backward(case, x, dy)
    return emulator.interpolate_gradient(x, dy, call_of(record))


def call_of(record):
    return Call(**{field: record.get(field) for field in Call._fields})


@pytest.mark.parametrize("record", [r for r in GOLDENS if r not in LEFT_OUT], ids=lambda record: record["id"])
def test_recorded_outputs(record):
    if record.get("error"):
        with pytest.raises(REFUSALS[record["error_stage"]]) as raised:
            replay(record)
        assert record["error_stage"] != "primitive" or str(raised.value).startswith(record["error"][:30])
        return
    result = replay(record)
    expected = np.array([np.nan if value is None else value for value in record["output"]], record["dtype"])
    assert (list(result.shape), result.dtype) == (record["output_shape"], expected.dtype)
    np.testing.assert_allclose(result.ravel().astype(float), expected.astype(float), rtol=0, atol=record["atol"])


def test_only_one_record_is_left_out():
    assert (len(GOLDENS), len(LEFT_OUT)) == (124, 1)


@pytest.mark.parametrize("name", EMULATORS)
def test_with_its_faults_repaired_an_emulator_passes_all_that_it_supports(name):
    repaired = REPAIRED[name]()
    rows = [check(case, repaired) for case in suite("smoke")]
    assert [row for row in rows if row["status"] not in ("pass", "unsupported")] == []
    assert sum(row["status"] == "pass" for row in rows) > 100


@pytest.mark.parametrize("name", EMULATORS)
def test_an_emulator_names_the_operator_that_it_lacks(name):
    emulator = EMULATORS[name]()
    case = SimpleNamespace(op="transpose")
    x = np.zeros((1, 1, 2, 2), np.float32)
    with pytest.raises(NotImplementedError, match=r"^no transpose$"):
        emulator.forward(case, x)
    with pytest.raises(NotImplementedError, match=r"^no transpose$"):
        emulator.backward(case, x, x)


@pytest.mark.slow
def test_smoke_shows_each_fault_under_its_own_entry(cli):
    done = cli("run", *(word for name in EMULATORS for word in ("-b", name)), "--out", "run")
    shown = {row["known"] for row in rows_of("run") if row["known"]}
    listed = {entry.name for entry in load_known() if entry.name.startswith(tuple(EMULATORS))}
    crashes = {"npu-reshape-divides-by-zero", "x86-aborts-on-failed-check", "x86-empty-input-crashes"}
    of_illegal_calls = {name for name in listed if "-accepts-" in name} | crashes | {"x86-returns-negative-extents"}
    assert listed - shown == of_illegal_calls
    assert "Stale" not in done.stdout
    assert all(f"{name} (emulated)" in done.stdout for name in EMULATORS)
    failures, _, documented = done.stdout.partition("Documented differences:")
    assert len(failures.splitlines()) <= 30
    assert "x86-ratio-ignores-scale" in documented
    assert documented.count("conformance repro") == 3
    assert "and 1 more" in documented


def test_the_x86_kernels_own_test_is_in_smoke():
    (case,) = [case for case in suite("smoke") if case.data == "ramp_from_5"]
    y = load_backend("x86").forward(case, np.arange(5, 5 + math.prod(case.shape), dtype=np.float32).reshape(case.shape))
    assert (y.shape, y[0, 0, 2, :3].tolist(), check(case, "x86")["status"]) == ((1, 3, 80, 80), [45, 45, 46], "pass")


@pytest.mark.parametrize(
    ("name", "fields", "status"),
    [
        ("npu", {"size": 3, "align_corners": True}, "unsupported"),
        ("npu", {"size": 1}, "unsupported"),  # half_pixel at extent 1 is not the operator's mode 0
        ("npu", {"scale": 1.2}, "unsupported"),  # the operator would copy
        ("npu", {"scale": 1.2, "align_mode": 0}, "pass"),
        ("npu", {"size": 3, "mode": "nearest", "align_mode": 1, "layout": "NHWC"}, "error"),
        ("mlu", {"size": 0, "invalid": True}, "pass"),
        ("x86", {"scale": [2, 3], "mode": "nearest", "align_mode": 1}, "unsupported"),
        ("x86", {"size": [-1, 4], "mode": "nearest", "align_mode": 1, "invalid": True}, "crash"),
        ("x86", {"size": [-2, -2], "mode": "nearest", "align_mode": 1, "invalid": True}, "fail"),
        ("x86", {"size": [3, 3, 3], "mode": "nearest", "align_mode": 1, "invalid": True}, "unsupported"),
        ("x86", {"shape": "4x4", "size": [3, 3], "mode": "nearest", "align_mode": 1, "invalid": True}, "unsupported"),
    ],
)
def test_refusals_errors_and_illegal_calls(name, fields, status):
    assert check(Case(**{"shape": "1x2x4x4", "mode": "linear", **fields}), name)["status"] == status


def test_numpys_error_at_a_read_outside_the_input_is_no_refusal():
    case = Case.parse("resize-nearest-1x2x0x4-size=3x3-align_corners=false-align_mode=1-float16-NHWC-forward-invalid")
    assert check(case, "fpga")["status"] == "unsupported"
