"""A budget binds every backend, and its sample covers features, thresholds and their pairs."""

import itertools
import json
import random
import shutil
import subprocess
import sys
from collections import Counter
from functools import cache
from pathlib import Path

import pytest

from conformance import Case
from conformance.backends.frameworks.base import Framework
from conformance.backends.registry import name_backend
from conformance.backends.spec import Source, Spec
from conformance.cases.facts import value_of_key
from conformance.cases.suites import select_cases
from conformance.known.reading import load_known
from conformance.runs import plan as planning
from conformance.runs.folder import Shard
from conformance.runs.plan import make_plan
from conformance.runs.sampling import choose, hash_of
from conformance.runs.traits import alignment, magnitude, profile_of
from tests.conftest import FIRST_OPERATORS, ROOT, needs, rows_of
from tests.test_green import edit_lines
from tests.test_green import suite as pytest_suite

KERNEL = Spec("kernel", Source.FILE, "kernel.py")
FEATURES = ("mode", "coordinates", "rounding", "cubic_a", "antialias", "dtype", "layout", "direction", "data", "rank")


@cache
def listed(name="smoke", selector=FIRST_OPERATORS):
    return list(select_cases([name], selector))


@cache
def sample_of_smoke(budget):
    chosen = choose(itertools.starmap(profile_of, listed()), budget)
    return [(case, group) for case, group in listed() if case.id in chosen]


def linear(**fields):
    return Case(**{"shape": "1x1x4x4", "size": 6, "mode": "linear", **fields})


def chosen_from(cases, budget):
    return choose([profile_of(case, "") for case in cases], budget)


def planned(cases, spec, **options):
    return {item.case for item in make_plan(cases, [spec], **options).work[spec.name]}


def answers(cases, *keys):
    return {(case.op, *(value_of_key(key, case) for key in keys)) for case, _ in cases}


def test_a_small_sample_has_every_feature():
    sample = sample_of_smoke(120)  # most features are groups, modes, patterns or opsets, of which a case has one each
    assert len(sample) == 120
    assert {group for _, group in sample} == {group for _, group in listed()}
    for key in (*FEATURES[:-1], "shrinks", "unchanged", "doubled_axis", "fractional", "flags", "allow_zero"):
        assert answers(sample, key) == answers(listed(), key), key


def test_a_sample_of_all_operators_has_every_feature_of_each():
    every = listed(selector="")
    chosen = choose(itertools.starmap(profile_of, every), 250)
    sample = [(case, group) for case, group in every if case.id in chosen]
    assert {group for _, group in sample} == {group for _, group in every}
    for key in (*FEATURES[:-1], "padding", "points", "pooling", "boxes", "order"):
        assert answers(sample, key) == answers(every, key), key


@pytest.mark.parametrize("key", ["rank", "batch", "channels", "in_w", "out_h", "longest", "elements", "out_elements"])
def test_a_sample_lies_on_either_side_of_each_power_of_two(key):
    def sides(cases):
        return {(op, (count - 1).bit_length()) for op, count in answers(cases, key) if count}

    assert sides(sample_of_smoke(150)) == sides(listed())


def test_a_larger_sample_has_nearly_all_pairs_and_a_hash_does_not():
    def pairs(cases):
        return sum(len(answers(cases, *keys)) for keys in itertools.combinations(FEATURES, 2))

    by_hash = sorted(listed(), key=lambda entry: hash_of(entry[0].id, b"sample"))[:800]
    assert pairs(sample_of_smoke(800)) > 0.9 * pairs(listed())
    assert pairs(by_hash) < 0.9 * pairs(listed())


def test_a_common_value_does_not_crowd_out_the_others():
    cases = [linear(seed=seed) for seed in range(200)] + [linear(seed=seed, dtype="uint8") for seed in range(20)]
    assert 8 <= Counter(Case.parse(case_id).dtype for case_id in chosen_from(cases, 20))["uint8"] <= 12


def test_thresholds():
    assert [magnitude(n) for n in (1, 2, 3, 33, 64, 65, 0.3)] == [0, 1, 2, 6, 6, 7, -1]
    assert len({magnitude(n) for n in (0, -1, float("inf"), 1)}) == 4
    assert [alignment(n) for n in (63, 64, 65, 66, 67)] == ["one below", "at", "one above", "even", "odd"]


def test_of_two_cases_that_add_the_same_the_cheaper_is_taken():
    for extents in itertools.combinations((34, 36, 38, 40), 2):
        cheap, dear = (linear(shape=[1, 1, 4, extent]) for extent in extents)
        assert chosen_from([dear, cheap], 1) == {cheap.id}


@pytest.mark.parametrize("name", ["special", "invalid"])
@pytest.mark.parametrize("budget", [1, 2, 7, 150])
def test_the_sample_has_its_size_whatever_the_order_of_the_cases(name, budget):
    sample = planned(listed(name), KERNEL, budget=budget)
    assert len(sample) == budget
    assert planned(random.Random(0).sample(listed(name), len(listed(name))), KERNEL, budget=budget) == sample


def test_another_process_draws_the_same_sample():
    program = "from tests.test_sampling import *; print(*planned(listed('invalid'), KERNEL, budget=40))"
    done = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True, check=True)
    assert set(done.stdout.split()) == planned(listed("invalid"), KERNEL, budget=40)


def test_thousands_of_groups_are_covered_too():
    profiles = [profile_of(linear(seed=seed), f"group-{seed // 2}") for seed in range(4000)]
    chosen = choose(profiles, 2100)
    assert len({profile.group for profile in profiles if profile.id in chosen}) == 2000


def test_shards_share_out_one_sample():
    options = {"budget": 60, "require": ["mode=cubic"]}
    shards = [planned(listed("invalid"), KERNEL, shard=Shard(number, 3), **options) for number in (1, 2, 3)]
    assert sorted(itertools.chain(*shards)) == sorted(planned(listed("invalid"), KERNEL, **options))


@pytest.mark.parametrize("name", ["torch", "jax", "torch@elsewhere", "npu", "plugin@elsewhere", "exec:sh"])
def test_a_budget_binds_every_kind_of_backend_and_zero_lifts_it(name):
    cases = [(linear(size=size), "") for size in range(2, 11)]
    assert [len(planned(cases, name_backend(name), budget=budget)) for budget in (3, 0, 20)] == [3, 9, 9]


def test_each_backend_has_its_default(monkeypatch):
    monkeypatch.setattr(type(name_backend("jax").framework), "budget", 4)
    cases = [(linear(size=size), "") for size in range(2, 11)]
    specs = [name_backend("jax"), name_backend("torch"), KERNEL]
    for budget, expected in ((None, [4, 9, 9]), (6, [6, 6, 6]), (0, [9, 9, 9])):
        assert [len(items) for items in make_plan(cases, specs, budget=budget).work.values()] == expected


def test_without_a_budget_nothing_is_sampled(monkeypatch):
    monkeypatch.delattr(planning, "profile_of")
    monkeypatch.delattr(planning, "Candidates")
    assert len(planned(listed("invalid"), name_backend("torch"))) == len(listed("invalid"))


@pytest.mark.parametrize("name", ["torch", "npu"])
def test_what_a_backend_is_known_to_decline_is_free(name):
    supported = {linear(size=size) for size in range(2, 11)}
    declined = {linear(size=size, mode="lanczos5") for size in range(2, 11)}
    sample = planned([(case, "") for case in supported | declined], name_backend(name), budget=3)
    assert len(sample) == 3 + len(declined)
    assert sample >= {case.id for case in declined}


def test_an_error_in_an_adapter_is_left_for_the_run_to_show(monkeypatch):
    monkeypatch.setattr(Framework, "recipe", lambda *_: 1 / 0)
    assert len(planned([(linear(size=size), "") for size in range(2, 11)], name_backend("torch"), budget=3)) == 3


def test_a_users_kernel_gets_every_mode_in_float32_forward():
    sample = [Case.parse(case_id) for case_id in planned(listed(), KERNEL, budget=150)]
    plain = [case for case in sample if case.dtype == "float32" and not case.backward]
    assert len(plain) >= 75
    without_features = [case for case, _ in listed() if not case.operator.features_needed(case)]
    assert {case.variety for case in plain} >= {case.variety for case in without_features}
    assert {(case.op, case.dtype) for case in sample} == answers(listed(), "dtype")


@pytest.mark.parametrize(("budget", "size"), [(2, 4), (4, 4), (5, 5), (9, 9)])
def test_required_cases_count_and_are_never_left_out(budget, size):
    cases = [(linear(size=size, dtype=dtype), "") for size in range(1, 21) for dtype in ("float32", "uint8")]
    plan = make_plan(cases, [KERNEL], budget=budget, require=["dtype=uint8 out_w>16"])
    assert len(plan.work["kernel"]) == size
    assert {item.case for item in plan.work["kernel"]} >= set(plan.required)


def test_the_example_of_a_shipped_entry_is_in_the_sample():
    spec = name_backend("npu")
    entry = next(entry for entry in load_known() if entry.applies_to(spec) and "invalid" not in entry.case)
    example = Case.parse(entry.case)
    # The other groups are rarer, and would take all the places.
    cases = [(example, "0"), *((linear(size=size), str(size % 20)) for size in range(2, 61) if size % 20)]
    cases += [(linear(size=size), "0") for size in range(61, 70)]
    assert example.id in planned(cases, spec, budget=4)
    assert len(planned(cases, spec, budget=1)) == 1


def test_a_run_of_a_sample_is_green_and_counts_the_rest_as_not_run(cli, kernel, widths):
    backends = ["-b", kernel(), "-b", f"kernel.py@{sys.executable}"]
    cli("run", widths(9), *backends, "--budget", 3, "-j", 1, "--out", "run")
    report = json.loads(cli("report", "run", "--check", "--format", "json").stdout)
    assert [backend["not_run"] for backend in report["backends"]] == [6, 6]
    options = ["--conformance-backend=kernel.py", "--conformance-budget=3", "--conformance-per-case", "-rp"]
    by_pytest = pytest_suite(*options, status=0)
    by_command = {row["case"] for row in rows_of("run") if row["backend"] == "kernel"}
    assert "3 passed" in by_pytest
    assert all(case_id in by_pytest for case_id in by_command)


def test_a_sample_is_resumed_under_the_same_budget_only(cli, kernel, widths):
    arguments = ["run", widths(9), "-b", kernel(), "-j", 1, "--out", "run"]
    cli(*arguments, "--budget", 3)
    sample = sorted(row["case"] for row in rows_of("run"))
    edit_lines("run/results.jsonl", lambda lines: lines[:1])
    assert "another --budget" in cli(*arguments, "--resume", status=2).stderr
    assert "afresh" not in cli(*arguments, "--budget", 3, "--resume").stderr
    assert sorted(row["case"] for row in rows_of("run")) == sample

    # As if another sampler had drawn as many cases.
    other = json.loads(Path("run/plan.json").read_text())["left_out"]["kernel"][0]
    edit_lines("run/results.jsonl", lambda lines: [line.replace(sample[0], other) for line in lines])
    assert "its sample holds other cases" in cli(*arguments, "--budget", 3, "--resume").stderr
    assert sorted(row["case"] for row in rows_of("run")) == sample


def test_a_shard_that_holds_none_of_a_sample_is_green_and_the_night_must_hold_some(cli, kernel, widths):
    for name, body, status in (("working", "pass", 0), ("idle", "raise NotImplementedError", 1)):
        arguments = ["run", widths(300), "-b", kernel(body), "--budget", 1, "-j", 1]
        for number in (1, 2):
            cli(*arguments, "--shard", f"{number}/2", "--out", f"{name}/{number}")
        cli("report", name, "--check", status=status)


def test_the_cases_that_a_backend_declines_do_not_make_its_shard_a_large_one(cli, write):
    sizes = list(range(1, 301))
    matrix = write("m.yaml", f"{{shape: 1x1x2x2, matrix: {{mode: [linear, cubic], size: {sizes}}}}}")
    for number in (1, 2):
        cli("run", matrix, "-b", "mlu", "--budget", 1, "--shard", f"{number}/2", "-j", 1, "--out", f"night/{number}")


def test_a_large_part_of_a_sample_must_hold_a_case_that_runs(cli, kernel, widths):
    idle = kernel("raise NotImplementedError")
    done = cli("run", widths(300), "-b", idle, "--budget", 280, "--shard", "1/2", "-j", 1, "--out", "run", status=1)
    assert "ran no case" in done.stdout


def test_a_released_run_with_a_sample_by_hash_is_resumed_afresh(cli, tmp_path):
    needs(module="jax")
    shutil.copytree(ROOT / "tests" / "data" / "release-0.1", tmp_path, dirs_exist_ok=True)
    before = rows_of("runs/budgeted")
    arguments = ["matrix.yaml", "-k", "dtype=float32", "-b", "jax", "--budget", 2, "-j", 1]
    assert "starts afresh" in cli("run", *arguments, "--resume", "--out", "runs/budgeted").stderr
    (jax,) = json.loads(cli("report", "runs/budgeted", "--check", "--format", "json").stdout)["backends"]
    assert len(rows_of("runs/budgeted")) - jax["unsupported"] == 2
    assert len(Path("runs/budgeted/superseded.jsonl").read_text().splitlines()) == len(before)


def test_pytest_exempts_a_shard_that_holds_little_of_a_sample(kernel, widths, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    widths(300)
    for number in (1, 2):
        options = [f"--conformance-backend={kernel()}", "--conformance-budget=1", f"--conformance-shard={number}/2"]
        pytest_suite(*options, status=0)
    idle = f"--conformance-backend={kernel('raise NotImplementedError')}"
    assert "ran no case" in pytest_suite(idle, "--conformance-budget=280", "--conformance-shard=1/2", status=1)


def test_a_sample_cannot_show_that_a_users_entry_is_stale(cli, kernel, widths, write):
    known = write("known.yaml", "- {name: mine, backend: kernel, select: op=resize, kind: values, cause: a fault}")
    for budget, stale in ((3, []), (0, ["mine"])):
        folder = f"run-{budget}"
        cli("run", widths(9), "-b", kernel(), "--known", known, "--budget", budget, "-j", 1, "--out", folder)
        assert json.loads(Path(folder, "run.json").read_text())["stale"] == stale
        assert json.loads(cli("report", folder, "--format", "json").stdout)["stale"] == stale


def test_shards_with_different_budgets_are_not_one_run(cli, kernel, widths):
    for number, budget in ((1, 4), (2, 0)):
        options = ["--budget", budget, "--shard", f"{number}/2", "-j", 1, "--out", f"night/{number}"]
        cli("run", widths(20), "-b", kernel(), *options)
    assert "differ in the --budget of kernel" in cli("report", "night", "--check", status=1).stdout


def test_junit_and_pytest_say_that_cases_were_left_out(cli, kernel, widths):
    cli("run", widths(9), "-b", kernel(), "--budget", 3, "-j", 1, "--out", "run")
    assert "6 cases were not run" in cli("report", "run", "--format", "junit").stdout
    said = pytest_suite("--conformance-backend=kernel.py", "--conformance-budget=3", status=0)
    assert "6 cases are beyond its budget" in said
