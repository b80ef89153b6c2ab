"""What the shipped suites reach: pairs of factors, real shapes, stale state, and the mutants of a C kernel."""

import math

import pytest

from benchmarks.mutation.measure import cases_of_smoke, equivalent_mutants
from benchmarks.mutation.mutants import SOURCE, build, mutants
from benchmarks.mutation.plugin import TiledKernel
from conformance import Case, check
from conformance.backends.registry import find_backend
from conformance.cases.matrix import read_groups
from conformance.cases.suites import SHIPPED, select_cases
from conformance.errors import InputError
from conformance.operators.resize.suites import factors
from conformance.operators.resize.suites.pairs import every_pair
from conformance.runs.folder import Shard
from conformance.runs.plan import make_plan
from tests.conftest import needs, rows_of, suite
from tests.kernels.honest import Kernel

PLANS = "{name: plans, shape: 1x2x4x6, size: 5x9, mode: linear, sequence: {size: [5x8, 5x9], direction: backward}}"


@pytest.fixture(scope="module")
def sequences():
    return list(select_cases(["smoke"], "group=sequence/plans"))


def test_smoke_has_every_pair_of_levels():
    assert factors.coverage_of(suite("smoke")) == (694, [])
    assert len(factors.coverage_of(suite("invalid")).missing) == 694


def test_the_generator_alone_covers_every_pair_in_few_cases():
    cases = [Case(**{key: value for key, value in group.items() if key != "name"}) for group in every_pair()]
    assert (factors.coverage_of(cases).missing, len(cases) < 120) == ([], True)


def test_smoke_has_a_share_of_each_kind_of_model_and_models_reaches_4k():
    kinds = {group for _, group in select_cases(["models"], "op=resize")}
    assert len(kinds) == 7
    assert {group for _, group in select_cases(["smoke"], f"group={','.join(kinds)}")} == kinds
    in_4k = [case for case in suite("models") if case.size == (2160, 3840)]
    assert min(math.prod(case.output_shape) for case in in_4k) > 2**24
    assert len({case.dtype for case in in_4k}) == 5


def test_a_sequence_changes_one_field_and_comes_back(write, tmp_path):
    steps = list(select_cases([str(tmp_path / write("m.yaml", PLANS))]))
    assert {group for _, group in steps} == {"sequence/plans"}
    calls = [(case.size[1], case.backward) for case, _ in steps]
    assert calls == [(9, False), (8, False), (9, False), (9, True), (9, False)]
    assert len({case.seed for case, _ in steps}) == 5


def test_a_sequence_loses_no_step_to_another_group_with_the_same_case(write, tmp_path):
    plain = "{shape: 1x2x4x6, size: 5x9, mode: linear, matrix: {seed: [0, 1, 2]}}"
    other = PLANS.replace("direction: backward", "seed: 1")
    assert len(list(select_cases([str(tmp_path / write("m.yaml", f"[{plain}, {PLANS}, {other}]"))]))) == 3 + 5 + 5


def test_a_change_that_changes_nothing_gets_a_warning(write, tmp_path, caplog):
    list(select_cases([str(tmp_path / write("m.yaml", PLANS.replace("direction: backward", "rounding: ceil")))]))
    assert "the sequence has no step for rounding" in caplog.text


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (("mode: linear", "mode: linear, data: ramp"), "needs random data"),
        (("direction: backward", "scale: 2"), "m.yaml:1: in the sequence: give either size or scale"),
        (("{size: [5x8, 5x9], direction: backward}", "{}"), "the sequence is empty"),
        (("direction: backward", "shape: [1, 2, 4, 7]"), "write one shape as"),
        (("direction:", "direktion:"), "unknown key"),
    ],
)
def test_a_bad_sequence(write, tmp_path, change, message):
    with pytest.raises(InputError, match=message):
        list(select_cases([str(tmp_path / write("m.yaml", PLANS.replace(*change)))]))


def test_a_sequence_stays_in_one_shard_and_one_process(sequences, cli, kernel, write):
    plans = [make_plan(sequences, [find_backend("mlu")], Shard(number, 3)) for number in (1, 2, 3)]
    assert sorted(len(plan.items) for plan in plans) == [0, 0, len(sequences)]

    # So many cases would otherwise be spread over two workers.
    matrix = write("m.yaml", PLANS.replace("5x8, 5x9", ", ".join(f"5x{width}" for width in range(10, 410))))
    says_who = kernel("time.sleep(0.001); raise NotImplementedError(os.getpid())")
    cli("run", matrix, "-b", says_who, "-j", 2, "--out", "run")
    rows = rows_of("run")
    seeds = [Case.parse(row["case"]).seed for row in rows]
    assert seeds == list(range(seeds[0], seeds[0] + 803))
    assert len({row["message"] for row in rows if "message" in row}) == 1


@pytest.mark.parametrize("field", ["coordinates", "mode", "cubic_a", "antialias", "scale", "output_zero_point"])
def test_the_sequences_catch_a_plan_that_is_kept_across_a_change_of_one_field(field, sequences):
    class KeepsItsPlan(Kernel):
        plan = None

        def forward(self, case, x):
            if self.plan is None or differences(self.plan, case) - {field, "seed"}:
                self.plan = case
            return super().forward(self.plan, x)

    def differences(one, other):
        return {name for name, _ in one.written.items() ^ other.written.items()}

    kernel = KeepsItsPlan()
    assert any(check(case, kernel)["status"] == "fail" for case, _ in sequences)


def test_no_step_of_a_shipped_sequence_is_lost_as_a_duplicate(sequences):
    groups = [group for group in read_groups(SHIPPED / "smoke.yaml") if group.name == "sequence/plans"]
    assert [case for group in groups for case in group.cases()] == [case for case, _ in sequences]


def test_the_c_kernel_is_right_and_its_mutants_are_not(tmp_path):
    needs(program="cc")
    every = {mutant.name: mutant for mutant in mutants()}
    assert len(every) >= 150
    assert equivalent_mutants().keys() <= every.keys()

    def statuses(source, name, cases):
        assert build(source, tmp_path / name)
        kernel = TiledKernel(tmp_path / name)
        return {check(case, kernel)["status"] for case in cases}

    assert statuses(SOURCE, "original.so", cases_of_smoke()) == {"pass"}
    wrong_zero_point = next(mutant for name, mutant in every.items() if "«output_zero_point»" in name)
    assert "fail" in statuses(wrong_zero_point.source, "mutant.so", cases_of_smoke()[:5000:25])
