"""What holds for each backend that `conformance install` sets up."""

import json
from pathlib import Path

import pytest

from conformance import Case, check
from conformance.backends.registry import installable, name_backend
from tests.conftest import needs_backend, rows_of
from tests.shipped_entries import SHIPPED, check_entries_of

WITH_ENTRIES = sorted({entry.backends[0] for entry in SHIPPED if name_backend(entry.backends[0]).setup})
SAMPLE = 100
KINDS = {"hexagon": ["simulator"], "tosa": ["simulator"], "arm64": ["emulated CPU"]}


@pytest.mark.parametrize("name", installable())
def test_a_sample_of_smoke_has_nothing_unexpected(name, cli):
    needs_backend(name)
    done = cli("run", "-b", name, "-j", 1, "--budget", SAMPLE, "--out", "run")
    assert sum(row["status"] == "pass" for row in rows_of("run")) > SAMPLE / 10

    kind = json.loads(Path("run/run.json").read_text())["backends"][name]["device_kind"]
    assert kind in KINDS.get(name.rpartition("@")[2], ["hardware", "software GPU"])
    assert (f"{name} ({kind})" in done.stdout) == (kind != "hardware")


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("name", WITH_ENTRIES)
def test_an_entry_excuses_its_own_fault_and_no_second_one(name, real):
    check_entries_of(name, real(name))


@pytest.mark.parametrize("name", ["ncnn", "paddlelite", "tvm"])
def test_numpys_error_at_a_negative_extent_is_no_refusal(name, real):
    case = Case.parse("resize-nearest-1x2x4x4-size=-2x-2-asymmetric-floor-float32-NCHW-forward-invalid")
    row = check(case, real(name))
    assert (row["status"], row["kind"]) == ("fail", "accepted")
