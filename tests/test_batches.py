"""Batches change no row and no call, and a death inside one costs one case."""

import itertools
import math
import os
import random
import tempfile
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path

import numpy as np
import pytest

from conformance import Case, check
from conformance.backends.plugin import Plugin
from conformance.operators.resize.oracle.separable import SeparableTaps
from conformance.verdicts import sharing
from conformance.verdicts.batches import Batches, row_of_clear_pass
from conformance.verdicts.forecast import MAGNIFICATION, Forecast
from conformance.verdicts.judge import judge
from tests.conftest import rows_of, suite
from tests.kernels.honest import CORRECT, Kernel
from tests.kernels.planted import FAULTS

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")


def elements(case):
    return max(math.prod(case.shape), math.prod(case.output_shape))


@cache
def shuffled():
    cases = [*suite("smoke"), *suite("special"), *suite("invalid")]
    random.Random(0).shuffle(cases)
    return [case for case in cases if elements(case) < 200_000]


def in_batches(cases, host, strict=False, shared=None):
    """The rows, and how many of them a batch accepted."""
    batches = Batches(host, strict, shared)
    batches.line_up(cases)
    rows, accepted = [], 0
    for case in cases:
        largest = batches.clear_pass(case)
        accepted += largest is not None
        rows.append(row_of_clear_pass(case.id, host.name, largest) if largest else batches.judge(case).row)
    return rows, accepted


def alone(cases, host, strict=False):
    return [judge(case, host, strict).row for case in cases]


@pytest.fixture
def shared_file():
    with tempfile.TemporaryFile() as file:
        yield file.fileno()


@pytest.mark.parametrize(("place", "name"), list(enumerate(CORRECT)))
def test_a_correct_kernel_gets_the_same_rows(place, name, shared_file):
    cases, host, strict = shuffled()[place::50], Plugin("kernel", CORRECT[name]), place % 2 == 1
    expected = alone(cases, host, strict)
    # Without a file, with one that this backend fills, and with one that another has filled.
    for shared in (None, sharing.SharedForecasts(shared_file), sharing.SharedForecasts(shared_file)):
        rows, accepted = in_batches(cases, host, strict, shared)
        assert rows == expected
        assert accepted > len(cases) / 3


def test_each_planted_fault_gets_the_same_rows():
    small = [case for case in shuffled() if elements(case) < 5000 and not case.invalid]
    caught, statuses = 0, Counter()
    for fault in FAULTS.values():
        cases = [case for case in small[:3000] if case.op == fault.op and fault.when(case)][:20] + small[:3]
        cases, host = list(dict.fromkeys(cases)), Plugin("kernel", fault.kernel)
        rows, accepted = in_batches(cases, host)
        assert rows == alone(cases, host)
        caught += any(row["status"] == "fail" for row in rows)
        statuses.update(accepted=accepted)
    assert caught > len(FAULTS) / 2
    assert statuses["accepted"] > len(FAULTS)


def test_stacked_cases_of_one_shape_keep_every_bit():
    """In float64, the last bit of the reference shows in a row."""
    cases = [
        Case(shape=shape, size=size, mode=mode, dtype="float64", direction=direction, layout=layout, seed=seed)
        for shape, size in (([2, 3, 9], 1), ([1, 2, 5, 7], [8, 1]), ([1, 1, 6, 4], 13), ([1, 2, 3, 4, 5], 6))
        for mode in ("linear", "cubic", "area")
        for direction in ("forward", "backward")
        for layout in ("NCHW", "NHWC")
        for seed in range(2)
    ]
    host = Plugin("kernel", Kernel())
    assert in_batches(cases, host) == (alone(cases, host), len(cases))


@pytest.mark.parametrize("spoil", [np.nan, np.inf, "bound"])
def test_one_element_just_beyond_its_bound_is_no_clear_pass(spoil):
    case = Case(shape=[1, 2, 5, 7], size=[8, 11], mode="cubic", dtype="float64")
    values, tight = (line / MAGNIFICATION for line in SeparableTaps().forecasts([case])[case.id])

    class Spoiling(Kernel):
        def forward(self, case, x):
            y = values.copy()
            y[-1] += 1.1 * tight[-1] if spoil == "bound" else spoil
            return y.reshape(case.output_shape)

    (row,), accepted = in_batches([case], Plugin("kernel", Spoiling()))
    assert (row["status"], row["wrong"], accepted) == ("fail", 1, 0)


@pytest.mark.parametrize("mode", ["nearest", "linear"])
@pytest.mark.parametrize("scratch_type", ["float32", "float64"])
def test_an_unwritten_output_does_not_find_the_answer_in_freed_memory(cli, write, mode, scratch_type):
    write(
        "k.py", f"import numpy\nforward = lambda c, x: numpy.empty((1, 1, *c.size), '{scratch_type}').astype(x.dtype)"
    )
    # Each case has a seed of its own, so that judging the last one leaves nothing of use either.
    cases = [
        Case(shape=[1, 1, 4, 4], size=size, mode=mode, dtype=dtype, data=data, seed=seed).id
        for seed, (size, dtype, data) in enumerate(
            itertools.product((4, 5, 11, 30, 70), ("float32", "float64"), ("uniform", "positive")), 1
        )
    ]
    # Toward the end of a run, each case is a batch of its own.
    cli("run", *cases, "-b", "k.py", "-j", 8, "--out", "run", status=1)
    assert {row["status"] for row in rows_of("run")} == {"fail"}


@pytest.mark.parametrize("scratch_type", ["float32", "float64"])
@pytest.mark.parametrize("dtype", ["float16", "bfloat16", "float32"])
def test_an_unwritten_copy_does_not_find_a_wider_draft_of_its_input(dtype, scratch_type):
    class Idle(Kernel):
        def forward(self, case, x):
            return np.empty(x.shape, scratch_type).astype(x.dtype)

    # A seed that no other test uses, so that each input is drawn just before its call.
    seed = 7032 if scratch_type == "float32" else 7064
    for data in ("uniform", "positive"):
        case = Case(shape=[1, 1, 4, 4], size=[4, 4], mode="nearest", dtype=dtype, data=data, seed=seed)
        (row,), _ = in_batches([case], Plugin("kernel", Idle()))
        assert row["status"] == "fail", case.id


def test_a_kernel_gets_the_same_calls_in_the_same_order():
    class Noting(Kernel):
        def __init__(self):
            self.calls = []

        def forward(self, case, x):
            self.calls.append((case.id, x.tobytes()))
            y = super().forward(case, x)
            return y[..., :1] if len(self.calls) % 7 == 0 else y

    cases, batched, single = shuffled()[:200], Noting(), Noting()
    assert in_batches(cases, Plugin("kernel", batched))[0] == alone(cases, Plugin("kernel", single))
    assert batched.calls == single.calls


def test_cases_that_share_a_key_have_one_forecast():
    oracle, by_key = SeparableTaps(), defaultdict(list)
    for case in shuffled():
        if case.op == "resize" and not case.invalid and elements(case) < 1000:
            by_key[oracle.forecast_key(case)].append(case)
    groups = [cases for cases in by_key.values() if len(cases) > 1]
    forecasts = oracle.forecasts([case for cases in groups for case in cases])

    def content(case):
        return tuple(line.tobytes() for line in forecasts.get(case.id, ()) if line is not None)

    assert len(groups) > 1000
    assert [cases for cases in groups if len(set(map(content, cases))) > 1] == []


def test_the_second_backend_works_nothing_out(shared_file, monkeypatch):
    cases = [Case(shape=[1, 2, 5, 7], size=size, mode=mode) for size in (3, 9, 400) for mode in ("linear", "cubic")]
    host = Plugin("kernel", Kernel())
    first = in_batches(cases, host, shared=sharing.SharedForecasts(shared_file))
    monkeypatch.setattr(SeparableTaps, "forecasts", None)
    assert in_batches(cases, host, shared=sharing.SharedForecasts(shared_file)) == first
    assert first[1] == len(cases)


def test_a_write_that_is_cut_short_leaves_no_forecast(shared_file, monkeypatch):
    shared, line = sharing.SharedForecasts(shared_file), np.arange(100.0)
    with monkeypatch.context() as full_disk:
        write = os.pwrite
        full_disk.setattr(os, "pwrite", lambda handle, part, offset: write(handle, bytes(part)[:500], offset))
        shared.add({"torn": Forecast(line, line)})
    shared.add({"whole": Forecast(line, 2 * line)})
    sharing.SharedForecasts(shared_file, may_add=False).add({"not trusted": Forecast(line, line)})

    found = sharing.SharedForecasts(shared_file).find(["torn", "whole", "not trusted"])
    assert list(found) == ["whole"]
    assert np.array_equal(found["whole"], [line, 2 * line])


@pytest.mark.parametrize(("death", "status"), [("os.abort()", "crash"), ("time.sleep(60)", "timeout")])
def test_a_death_inside_a_batch_costs_one_case(cli, kernel, widths, death, status):
    body = f"""
        with open("calls.txt", "a") as calls:
            print(case.size[1], file=calls)
        if case.size[1] == 20:
            {death}
    """
    cli("run", widths(100), "-b", kernel(body), "-j", 1, "--timeout", 1, "--out", "run", status=1)
    rows = rows_of("run")
    assert [row["status"] for row in rows] == ["pass"] * 19 + [status] + ["pass"] * 80
    assert Path("calls.txt").read_text().split() == [str(width) for width in range(1, 101)]
    for row in rows[:19] + rows[20:]:
        assert row == check(row["case"], Plugin(row["backend"], Kernel())) | {"group": "m"}


def test_a_run_has_the_rows_of_check_and_the_report_of_its_folder(cli):
    emulators = [word for name in ("npu", "mlu", "fpga") for word in ("-b", name)]
    cli("run", *emulators, "-k", "group=align-flags,reshape elements<100", "-j", 1, "--out", "run")
    rows = rows_of("run")
    assert {row["status"] for row in rows} >= {"pass", "fail", "unsupported"}
    for row in rows[::5]:
        by_itself = check(row["case"], row["backend"])
        assert {key: row[key] for key in by_itself} == by_itself | {"known": row["known"]}
    assert cli("report", "run").stdout == Path("run/report.md").read_text()
