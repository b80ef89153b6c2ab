"""Where no tie is allowed, and what a verdict says when a call beside the judged one goes wrong."""

import numpy as np
import pytest

import reference
from conformance import Case, check
from conformance.operators.resize.audit.auditor import hazards
from tests.conftest import rows_of, suite
from tests.kernels.honest import Kernel
from tests.test_verdicts import FLOOR, outcome, picks, raising

CROP = {**FLOOR, "coordinates": "tf_crop_and_resize"}


class JustBelow(Kernel):
    """Every coordinate but 0 is too small by one rounding."""

    def coordinates(self, *arguments):
        exact = super().coordinates(*arguments)
        return np.where(exact > 0, np.nextafter(exact, np.float32(0)), exact)


def test_a_doubling_at_an_odd_extent_has_no_tie():
    case = Case(shape="1x1x3", size=6, **FLOOR)
    assert outcome(case, picks([0, 0, 0, 1, 1, 2])) == ("fail", "values")
    assert outcome(case, picks([0, 0, 1, 1, 2, 2])) == ("pass", "tight")


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"shape": "1x1x82", "size": 41}, "values"),
        ({"shape": "1x1x7", "size": 28}, "values"),
        ({"shape": "1x1x7", "size": 7}, "values"),
        ({"shape": "1x1x9", "scale": 0.5}, "values"),
        ({"shape": "1x1x2895", "size": 5790}, "values"),
        ({"shape": "1x1x2897", "size": 5794}, "tie"),  # n × m is past 2^24
        ({"shape": "1x1x4096", "size": 8192}, "values"),  # but powers of two never round
        ({"shape": "1x1x9", "size": 3}, "tie"),
        ({"shape": "1x1x3", "size": 6, "coordinates": "align_corners"}, "tie"),  # whose ratio is 2/5
        ({"shape": "1x1x4", "size": 7, "coordinates": "align_corners"}, "values"),
        ({"shape": "1x1x10", "scale": 0.5, "coordinates": "half_pixel", "rounding": "round_prefer_ceil"}, "values"),
        ({"shape": "1x1x6", "size": 11, **CROP, "roi": [0, 0.5]}, "values"),
        ({"shape": "1x1x6", "size": 11, **CROP, "roi": [0.2, 0.6]}, "tie"),
    ],
    ids=str,
)
def test_which_ratios_allow_a_tie(fields, expected):
    assert outcome(Case(**FLOOR | fields), JustBelow().forward)[1] == expected


def test_a_symmetric_offset_rounds_where_the_scale_does_not_give_the_size():
    symmetric = {**FLOOR, "coordinates": "half_pixel_symmetric", "scale": 0.5}
    assert outcome(Case(shape="1x1x9", **symmetric), picks([0, 3, 5, 7])) == ("pass", "tie")
    symmetric["rounding"] = "round_prefer_ceil"
    assert outcome(Case(shape="1x1x6", **symmetric), picks([0, 3, 5])) == ("fail", "values")


def test_smoke_has_a_doubling_at_an_odd_extent():
    doublings = [case for case in suite("smoke") if case.shape[2:] == (3, 5) and case.size == (6, 10)]
    assert any(check(case, JustBelow())["status"] == "fail" for case in doublings if case.mode == "nearest")


def test_audit_warns_of_a_tie_at_a_tripling_and_not_at_a_doubling():
    assert list(hazards(Case(shape="1x1x3x5", size="6x10", **FLOOR))) == []
    assert "at a tie" in next(hazards(Case(shape="1x1x3x5", size="9x15", **FLOOR)))


@pytest.mark.parametrize(
    ("body", "status", "reason"),
    [
        ("os.abort()", "error", "(crash)"),
        ("time.sleep(600)", "error", "(timeout)"),
        ("raise KeyError('device')", "error", "KeyError"),
        ("return x.astype(np.float64)", "error", "float64"),
        ("raise NotImplementedError('too narrow')", "unsupported", "too narrow"),
    ],
)
def test_a_failure_of_the_backend_to_compare_with_is_an_error(body, status, reason, cli, kernel, widths):
    other = kernel(f"if case.size[1] == 1:\n    {body}", "other.py")
    options = ["--against", other, "--timeout", 3 if "sleep" in body else 60, "-j", 1, "--out", "run"]
    cli("run", widths(2), "-b", kernel(), *options, status=int(status == "error"))
    first, second = sorted(rows_of("run"), key=lambda row: row["case"])
    assert (first["backend"], first["status"], second["status"]) == ("kernel", status, "pass")
    assert first["message"].startswith("other")
    assert reason in first["message"]


def test_a_case_that_the_tested_backend_lacks_needs_nothing_to_compare_with(cli, kernel, widths):
    ours = kernel("if case.size[1] == 1:\n    raise NotImplementedError")
    other = kernel("if case.size[1] == 1:\n    raise KeyError", "other.py")
    cli("run", widths(2), "-b", ours, "--against", other, "-j", 1, "--out", "run")
    assert sorted(row["status"] for row in rows_of("run")) == ["pass", "unsupported"]


@pytest.mark.parametrize(
    "fields",
    [{"shape": "1x1x14", "size": 2, **FLOOR}, {"shape": "1x1x11", "scale": "15/11", "mode": "linear"}],
    ids=str,
)
def test_an_error_in_the_forward_that_a_gradient_must_follow_is_not_passed_over(fields):
    def exact_gradient(case, x, dy):
        options = {name: getattr(case, name) for name in ("mode", "coordinates", "rounding", "scale")}
        return reference.resize_gradient(dy, case.shape, **options).astype(x.dtype)

    def no_gradient(case, x, dy):
        raise NotImplementedError

    case = Case(**fields, direction="backward")
    assert outcome(case, raising(KeyError("device")), exact_gradient) == ("error", None)
    assert outcome(case, raising(NotImplementedError()), exact_gradient) == ("pass", "tight")
    assert outcome(case, raising(KeyError("device")), no_gradient) == ("unsupported", None)
