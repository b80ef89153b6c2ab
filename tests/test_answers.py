"""A report says whether an everyday call is safe, and its conditions are true."""

import csv
import json
import random
from pathlib import Path

import pytest

from conformance import Case
from conformance.reports.answering.conditions import ALWAYS, Contrast, conditions_of
from conformance.reports.answering.phrasing import in_fewest_words
from conformance.reports.answering.results import Results
from conformance.reports.everyday import Trait, everyday_calls, everyday_of
from conformance.reports.schema import Outcome
from tests.conftest import HONEST, needs_backend

SIZES = [[4, 5], [3, 3], [6, 4], [16, 18], [11, 13], [24, 30], [12, 5], [5, 14], [20, 9], [7, 8]]
BILINEAR = {
    "mode": "linear",
    "matrix": {"shape": ["1x1x8x9", "1x3x9x10", "2x2x10x7"], "size": SIZES, "layout": ["NCHW", "NHWC"]},
}
CORNERS = {"mode": "linear", "matrix": {"shape": ["1x1x8x9", "2x3x9x10"], "size": [[1, 5], [20, 1], [1, 1]]}}
BY_SCALE = {"mode": "linear", "shape": "1x1x200x6", "scale": 2}
SHRINKS = "any(m < n for n, m in zip(case.shape[2:], case.size))"


@pytest.fixture
def report(cli, write):
    def report(fault="pass", groups=(BILINEAR, BY_SCALE, CORNERS), options=(), status=None):
        write(
            "kernel.py", f"{HONEST}def forward(case, x):\n    y = honest.forward(case, x)\n    {fault}\n    return y\n"
        )
        status = int("y + 1" in fault or "ValueError" in fault) if status is None else status
        matrix = write("m.yaml", json.dumps(groups))
        cli("run", matrix, "-b", "kernel.py", "-j", 1, "--no-retry", "--out", "run", *options, status=status)
        return json.loads(cli("report", "run", "--format", "json").stdout)

    return report


def only_answer(report):
    (answer,) = report["answers"]
    return answer["kind"], answer["text"]


@pytest.mark.parametrize(
    ("fault", "kind", "text"),
    [
        ("pass", "safe", "safe"),
        ("if 1 in case.size: return y + 1", "safe unless", "safe unless an output extent is 1 (wrong)"),
        (f"if {SHRINKS}: raise NotImplementedError", "safe unless", "safe unless it shrinks (no such call)"),
        ("if case.layout == 'NHWC': return y + 1", "wrong when", "wrong when channels are last, by up to 1"),
        ("if case.shape[0] > 1: raise ValueError", "wrong when", "raises or crashes when there are several images"),
        ("return y + 1", "wrong when", "wrong in every case, by up to 1"),
        (
            "if case.size == (11, 13) and case.shape[1] == 3: return y + 1",
            "wrong when",
            "wrong in 2 of 67 cases, by up to 1",
        ),
        ("if 1 not in case.size: raise NotImplementedError", "no such call", "no such call"),
    ],
)
def test_the_answer_names_the_condition(report, fault, kind, text):
    assert only_answer(report(fault)) == (kind, text)


def test_a_documented_difference_is_not_called_wrong(report, write):
    known = write("known.yaml", "- {backend: kernel.py, class: documented, select: mode=linear, cause: It says so.}")
    found = report("return y + 1", options=("--known", known), status=0)
    assert only_answer(found) == ("differs as documented", "differs as documented in every case, by up to 1")


def test_few_cases_do_not_make_a_call_safe(report):
    few = {"mode": "linear", "shape": "1x1x8x9", "matrix": {"size": SIZES[2:5]}}
    assert only_answer(report(groups=[few, CORNERS])) == ("not checked", "not checked: too few cases")


def test_an_answer_from_a_sample_says_so(report):
    assert only_answer(report(groups=[BILINEAR, BY_SCALE], options=("--budget", 60))) == (
        "safe",
        "safe in a sample of 60 cases",
    )


def test_an_answer_with_an_exception_says_that_it_is_from_a_sample_too(report):
    found = report(f"if {SHRINKS}: raise NotImplementedError", [BILINEAR, BY_SCALE], options=("--budget", 60))
    kind, text = only_answer(found)
    assert kind == "safe unless"
    assert text.startswith("safe unless it shrinks (no such call)")
    assert ", in a sample of " in text


def test_an_entry_gives_the_condition_that_the_results_do_not(report, write, cli):
    entry = {"backend": "kernel.py", "select": "mode=linear", "cause": "Odd.", "when": "the size is *11* by <b>13"}
    known = write("known.yaml", json.dumps([entry]))
    fault = "if case.size == (11, 13) and case.shape[1] == 3: return y + 1"
    found = report(fault, options=("--known", known), status=0)
    assert only_answer(found) == ("wrong when", "wrong when the size is *11* by <b>13, by up to 1")
    assert "*11* by <b>" not in cli("report", "run", "--format", "md").stdout


@pytest.mark.parametrize(
    ("key", "text"),
    [("unless", "safe unless one column comes out (wrong)"), ("when", "wrong when one column comes out")],
)
def test_only_its_entry_makes_a_stated_condition_a_corner(report, write, key, text):
    entry = {"backend": "kernel.py", "select": "out_w=1", "cause": "Odd.", key: "one column comes out"}
    known = write("known.yaml", json.dumps([entry]))
    found = report("if case.size[1] == 1: return y + 1", options=("--known", known), status=0)
    assert only_answer(found)[1].startswith(text)


def test_special_values_stay_in_a_condition_though_a_usual_trait_sets_their_cases_apart_too(report, write):
    known = write("known.yaml", "- {backend: kernel.py, select: data=huge, cause: It overflows.}")
    huge = {"mode": "linear", "shape": "1x200x8x9", "size": [4, 5], "data": "huge"}
    found = report("if case.data == 'huge': return 0 * y + 1", [BILINEAR, BY_SCALE, huge], ("--known", known), status=0)
    assert only_answer(found) == ("safe unless", "safe unless values are huge, tiny or −0 (wrong)")


def test_a_call_that_only_the_adapter_lacks_is_not_called_missing(cli, write):
    needs_backend("keras")
    matrix = write("m.yaml", json.dumps([{**BILINEAR, "mode": "area"}]))
    cli("run", matrix, "-b", "keras", "-j", 1, "--out", "run", status=1)  # since no case runs
    found = json.loads(cli("report", "run", "--format", "json", status=1).stdout)
    assert only_answer(found) == ("not checked", "not checked: the suite does not make this call")


def test_an_answer_says_what_was_never_tried(report):
    untried = ("it shrinks", "a scale is given", "an extent is over 256", "channels are last")
    enlarging = {"mode": "linear", "shape": "1x1x4x4", "matrix": {"size": [5, 6, 7, 8, 9, 10]}}
    assert only_answer(report(groups=[enlarging])) == (
        "safe unless",
        "safe unless " + ", or ".join(f"{condition} (not checked)" for condition in untried),
    )


def test_one_failure_that_nobody_traced_is_no_corner(report):
    line = {"mode": "linear", "shape": "1x3x20", "size": 30}
    found = report("if x.shape[-1] > 16: return y + 1", groups=[BILINEAR, BY_SCALE, line])
    assert only_answer(found) == ("wrong when", "wrong in 1 of 62 cases, by up to 1")


def test_a_traced_cause_that_no_ordinary_case_shows_is_a_corner(report, write):
    known = write("known.yaml", "- {backend: kernel.py, select: rank=3, cause: Lines are wrong.}")
    line = {"mode": "linear", "shape": "1x3x20", "size": 30}
    found = report("if x.ndim == 3: return y + 1", [BILINEAR, BY_SCALE, line], ("--known", known), status=0)
    assert only_answer(found) == ("safe unless", "safe unless the input is 1-D (wrong)")


def test_a_traced_cause_that_only_special_values_show_is_a_corner_among_many_such_cases(report, write):
    known = write("known.yaml", "- {backend: kernel.py, select: data=huge, cause: It overflows.}")
    fault = "if case.data == 'huge' and case.size == (4, 5) and x.shape == (1, 1, 8, 9): return 0 * y + 1"
    found = report(fault, [BILINEAR, BY_SCALE, BILINEAR | {"data": "huge"}], ("--known", known), status=0)
    assert only_answer(found) == ("safe unless", "safe unless values are huge, tiny or −0 (wrong)")


def test_a_cause_that_ordinary_calls_show_in_one_type_is_no_corner_in_another(report, write):
    known = write("known.yaml", "- {backend: kernel.py, select: mode=linear, cause: Coarse rows.}")
    groups = [BILINEAR, BY_SCALE, CORNERS, BILINEAR | {"dtype": "float64"}]
    found = report("if 1 in case.size or x.dtype == 'float64': return y + 1", groups, ("--known", known), status=0)
    assert [answer["kind"] for answer in found["answers"]] == ["wrong when", "wrong when"]


def test_declining_a_volume_says_nothing_of_images(report):
    volume = {"mode": "linear", "shape": "1x1x4x4x4", "size": 8}
    found = report("if x.ndim == 5: raise NotImplementedError", groups=[volume, BY_SCALE | {"mode": "cubic"}])
    assert [answer["kind"] for answer in found["answers"]] == ["not checked", "not checked"]


def test_no_such_call_does_not_hide_a_failure(report):
    kind, text = only_answer(report("if 1 not in case.size: raise NotImplementedError\n    return y + 1"))
    assert (kind, text) == ("no such call", "no such call; where it takes one anyway, wrong in every case, by up to 1")


def test_agreeing_with_another_backend_is_not_called_safe(report):
    found = report("return y + 1", options=("--against", "kernel.py"), status=0)
    assert (found["answers"], "safe" in Path("run/report.md").read_text()) == ([], False)


def test_very_many_cases_are_no_trouble():
    cases = [frozenset(trait for trait in range(12) if number >> trait & 1) for number in range(2**12)]
    assert conditions_of(Contrast(cases[1::2], cases[::2])) == [{0}]


def test_the_markdown_leads_with_answers_and_the_csv_has_them(report, cli):
    report("if case.layout == 'NHWC': return y + 1")
    text = Path("run/report.md").read_text()
    assert text.index("| Bilinear | ✗ wrong when channels are last, by up to 1 |") < text.index("## Compatibility")
    (line,) = csv.DictReader(cli("report", "run", "--format", "csv", "--table", "answers").stdout.splitlines())
    assert (line["call"], line["text"], line["passed"]) == (
        "Bilinear",
        "wrong when channels are last, by up to 1",
        "37",
    )


def test_pillow_does_not_hide_that_it_cannot_shrink_without_antialias(cli, write):
    needs_backend("pillow")
    cli("run", write("m.yaml", json.dumps([BILINEAR, BY_SCALE])), "-b", "pillow", "-j", 1, "--out", "run")
    report = json.loads(cli("report", "run", "--format", "json").stdout)
    assert only_answer(report) == ("safe unless", "safe unless it shrinks (no such call)")
    assert report["compatibility"][0]["cells"][0]["reasons"] == ["no call for linear, half_pixel"]


def test_a_mode_does_not_conform_on_cases_that_any_mode_passes(cli, write):
    group = {"mode": "nearest", "rounding": "floor", "shape": "1x1x4x4", "matrix": {"size": [4, 7, 3]}}
    cli("run", write("m.yaml", json.dumps([group])), "-b", "npu", "--out", "run")
    row = json.loads(cli("report", "run", "--format", "json").stdout)["compatibility"][0]
    (cell,) = row["cells"]
    assert (row["feature"], cell["state"], cell["coincidental"]) == ("nearest, half_pixel, floor", "unsupported", 1)
    assert "| nearest, half_pixel, floor | ∅ 2 |" in Path("run/report.md").read_text()


@pytest.mark.parametrize("call", everyday_calls(), ids=lambda call: call.name)
def test_each_everyday_call_knows_its_own_cases(call):
    everyday = everyday_of(call.fields["op"])
    for case in call.cases():
        assert everyday.name_of(Case.parse(case.id)) == call.name
        assert not any(everyday.traits[place].unusual for place in everyday.traits_of(case))
    layouts = [{"layout": "NCHW"}, {"layout": "NHWC"}] if "layout" in case.operator.field_named else [{}]
    checks = [Case(**call.fields, **sizes, **layout) for sizes in everyday.checks for layout in layouts]
    tried = frozenset().union(*map(everyday.traits_of, checks))
    assert tried >= {place for place, trait in enumerate(everyday.traits) if trait.needed}
    assert tried.isdisjoint(everyday.unusual)


def random_cases(dice, count):
    return {frozenset(trait for trait in range(20) if dice.random() < 0.4) for _ in range(count)}


def test_a_condition_holds_for_every_affected_case():
    dice = random.Random(1)
    for _ in range(100):
        cases, rule = random_cases(dice, 200), [frozenset(dice.sample(range(20), dice.randint(1, 3))) for _ in range(2)]
        affected = {case for case in cases if any(part <= case for part in rule) and dice.random() < 0.7}
        conditions = conditions_of(Contrast(affected, cases - affected))
        assert all(any(condition <= case for condition in conditions) for case in affected)


def test_failures_at_random_are_seldom_given_a_condition():
    dice, given = random.Random(2), 0
    for _ in range(300):
        cases = sorted(random_cases(dice, 200), key=sorted)
        affected = set(dice.sample(cases, dice.randint(1, 12)))
        given += conditions_of(Contrast(affected, set(cases) - affected)) != [ALWAYS]
    assert given <= 3


def said(condition, kinds):
    traits = [Trait(f"trait {place}", bool) for place in range(10)]
    results = [Results(frozenset(kind), True, Outcome.TIGHT, "", None, 1, 0.0) for kind in kinds]
    return in_fewest_words(frozenset(condition), traits, results)


def test_a_trait_that_another_implies_is_not_said():
    assert said({0, 1}, [{0}, {0, 1}]) == ["trait 1"]
    assert said({0, 1}, [{0}, {1}, {0, 1}]) == ["trait 0", "trait 1"]


def test_one_trait_stands_for_two_only_where_many_cases_show_them_to_be_the_same():
    both = [{0, 1, 2, other} for other in range(3, 8)]
    assert said({0, 1}, [{0}, {1}, *both]) == ["trait 2"]
    assert said({0, 1}, [{0}, {1}, *both[:2]]) == ["trait 0", "trait 1"]
    assert said({0, 1}, [{0}, {1}, {0, 1}, *both]) == ["trait 0", "trait 1"]
