"""A refusal counts only from a backend that runs the nearest legal call."""

from types import SimpleNamespace

import pytest

from conformance import Case, check
from tests.conftest import FIRST_OPERATORS, rows_of, suite
from tests.kernels.honest import Kernel

ILLEGAL = "resize-linear-1x2x4x4-size=0x4-half_pixel-float16-NHWC-forward-invalid"


def raising(error):
    def call(*_):
        raise error

    return call


def kernel_with(legal, illegal=raising(ValueError("bad size"))):  # noqa: B008
    def call(case, *arrays):
        return (illegal if case.invalid else legal)(case, *arrays)

    return SimpleNamespace(forward=call, backward=call)


@pytest.mark.parametrize(
    "forward",
    [raising(NameError("name 'np' is not defined")), lambda x: x, raising(RuntimeError("device not found"))],
    ids=["name", "signature", "device"],
)
def test_a_kernel_that_runs_nothing_refuses_nothing(forward):
    rows = [check(case, SimpleNamespace(forward=forward)) for case in suite("invalid", FIRST_OPERATORS)]
    assert {row["status"] for row in rows} == {"error"}
    assert all("the nearest legal call fails too" in row["message"] for row in rows)


@pytest.mark.parametrize(
    ("kernel", "status"),
    [
        (kernel_with(Kernel().forward), "pass"),
        (kernel_with(lambda case, x: 2 * Kernel().forward(case, x)), "pass"),
        (kernel_with(lambda *_: None), "error"),
        (kernel_with(raising(NotImplementedError("no float16"))), "unsupported"),
        (kernel_with(Kernel().forward, raising(NameError("name 'ValeuError' is not defined"))), "error"),
        (kernel_with(Kernel().forward, raising(TypeError("the size must be positive"))), "pass"),
    ],
    ids=["honest", "wrong values", "no array", "unsupported", "misspelt check", "a check that raises TypeError"],
)
def test_what_a_refusal_is_worth(kernel, status):
    assert check(ILLEGAL, kernel)["status"] == status


@pytest.mark.parametrize(
    ("illegal", "mended"),
    [
        ({"size": "0x3"}, {"size": "8x3"}),
        ({"size": "3x5x7", "direction": "backward", "layout": "NHWC"}, {"size": "3x5"}),
        ({"scale": "0.5xnan", "coordinates": "asymmetric"}, {"scale": "0.5x2"}),
        ({"scale": 0.1, "dtype": "uint8"}, {"scale": 2}),
        ({"size": 3, "scale": 2}, {"scale": None}),
        ({"size": 100_000}, {"size": 8}),
        ({"size": 3, "shape": "4x4"}, {"shape": "1x1x4x4"}),
        ({"size": 3, "shape": "1x2x0x5"}, {"shape": "1x2x4x5"}),
        ({"size": 3, "shape": "1x1x0x100000000"}, {"shape": "4x4x4x4"}),
        ({"size": 3, "dtype": "bool"}, {"dtype": "float32"}),
        ({"size": 3, "mode": "cubic", "cubic_a": 9, "antialias": True}, {"cubic_a": None}),
        ({"size": 3, "coordinates": "tf_crop_and_resize", "roi": "0x1x2"}, {"roi": None}),
        ({"size": 3, "out_size": "-1x2", "align_mode": 7}, {"out_size": "8x2", "align_mode": 0}),
        ({"align_mode": 1}, {"size": 4}),
        ({"op": "reshape", "target": "5x5"}, {"target": "1x32"}),
        ({"op": "reshape", "target": "0x-1", "allow_zero": True}, {"target": "1x-1"}),
    ],
)
def test_the_control_differs_only_in_what_was_illegal(illegal, mended):
    called = []
    fields = {"shape": "1x2x4x4", "mode": "linear", **illegal}
    check(Case(**fields, invalid=True), kernel_with(lambda case, *_: called.append(case)))
    assert called == [Case(**{**fields, **mended})]


def test_a_legal_call_that_is_marked_invalid():
    case = ILLEGAL.replace("0x4", "3x4")
    for forward in (Kernel().forward, raising(ValueError("too wide"))):
        row = check(case, SimpleNamespace(forward=forward))
        assert row["status"] != "pass"
        assert "marked invalid, but the reference holds its call to be legal" in row["message"]


def test_a_crash_on_the_control_is_a_crash(cli, kernel, write):
    body = "if case.invalid:\n    raise ValueError('bad size')\nos.abort()"
    matrix = write("m.yaml", "{shape: 1x1x4x4, size: 0, mode: linear, invalid: true}")
    cli("run", matrix, "-b", kernel(body), "-j", 1, "--out", "run", status=1)
    assert [row["status"] for row in rows_of("run")] == ["crash"]
