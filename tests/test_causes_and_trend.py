"""A cause shows one case throughout, and the trend says what `diff` says."""

import json

import numpy as np
import pytest

from conformance import Case
from conformance.cases.model import input_of
from tests.conftest import HONEST


def report_of(cli, folder):
    return json.loads(cli("report", folder, "--format", "json").stdout)


def test_each_picture_is_of_the_case_in_its_command(cli):
    cli("run", "smoke", "-k", "mode=nearest,linear elements<200", "-b", "mlu", "-b", "fpga", "--out", "run")
    causes = [cause for cause in report_of(cli, "run")["causes"] if cause["picture"]]
    assert len(causes) >= 5
    for cause in causes:
        assert cause["picture"]["case"] == cause["case"] == cause["command"].split()[2]


@pytest.mark.parametrize(("shape", "size"), [("1x2x2x3", 4), ("2x3x70x90", 100)])
def test_a_picture_holds_the_part_of_the_input_that_it_names(cli, write, shape, size):
    fault = "def forward(case, x):\n    y = honest.forward(case, x)\n    y[-1, -1, -2, -1] += 1\n    return y\n"
    matrix = write("m.yaml", json.dumps({"shape": shape, "size": size, "mode": "linear"}))
    cli("run", matrix, "-b", write("kernel.py", HONEST + fault), "--no-retry", "--out", "run", status=1)
    (cause,) = report_of(cli, "run")["causes"]
    picture, case = cause["picture"], Case.parse(cause["case"])

    part = picture["input_part"]
    shown = input_of(case)[tuple(map(slice, part["start"], part["stop"]))]
    assert np.allclose(np.ravel(picture["input"]), shown.ravel(), rtol=1e-6)
    assert picture["worst"] == [case.shape[0] - 1, case.shape[1] - 1, size - 2, size - 1]
    assert part["stop"] == list(case.shape)
    assert picture["error"][-2][-1] == pytest.approx(1, abs=1e-4)


@pytest.fixture
def night(cli, write):
    def night(name, fault, widths=range(2, 12)):
        write("kernel.py", f"{HONEST}def forward(case, x):\n    {fault}\n    return honest.forward(case, x)\n")
        matrix = write("m.yaml", json.dumps({"shape": "1x1x5", "mode": "linear", "matrix": {"size": list(widths)}}))
        status = int("Error(" in fault)
        cli("run", matrix, "-b", "kernel.py", "-j", 1, "--no-retry", "--out", f"nights/{name}", status=status)

    return night


def last_changes(cli):
    (trend,) = report_of(cli, "nights")["trend"]
    assert trend["nights"][0]["changes"] is None
    return trend["nights"][-1]["changes"]


def test_a_night_that_fixes_more_than_it_breaks_is_still_a_regression(cli, night):
    night(1, "if case.size[0] < 8: raise ValueError('small')")
    night(2, "if case.size[0] > 9: raise ValueError('large')")
    changes = last_changes(cli)
    assert (changes["newly_failing"], changes["fixed"], changes["regressed"], changes["warnings"]) == (2, 6, True, [])
    groups = [(group["kind"], group["cause"].split()[-1], group["count"]) for group in changes["groups"]]
    assert groups == [("New failures", "large", 2), ("Fixes", "small", 6)]


def test_dropping_support_fixes_nothing(cli, night):
    night(1, "if case.size[0] < 5: raise ValueError('small')")
    night(2, "if case.size[0] < 7: raise NotImplementedError")
    changes = last_changes(cli)
    assert (changes["fixed"], changes["lost"], changes["regressed"]) == (0, 5, True)


def test_the_trend_warns_of_other_cases_and_prefers_a_night_with_the_same(cli, night):
    night(1, "pass")
    night(2, "pass", widths=range(5, 13))
    (warning,) = last_changes(cli)["warnings"]
    assert warning == "The cases differ: 3 have a result only on the earlier night, and 1 only on this one."
    night(3, "pass")
    assert (last_changes(cli)["warnings"], last_changes(cli)["regressed"]) == ([], False)
