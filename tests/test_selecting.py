"""Which cases a selector, an id or an exclusion picks."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from conformance import Case
from conformance.cases.facts import category
from conformance.cases.selector import Selector
from tests.conftest import rows_of, suite

PLANE = {"shape": "1x1x4x4", "size": 6}
CASES = {
    "nearest": Case(**PLANE, mode="nearest"),
    "linear": Case(**PLANE, mode="linear"),
    "smoothed": Case(**PLANE, mode="linear", antialias=True, data="ramp"),
    "crop": Case(**PLANE, mode="linear", coordinates="tf_crop_and_resize"),
    "cubic": Case(**PLANE, mode="cubic"),
    "area": Case(**PLANE, mode="area"),
    "reshape": Case(op="reshape", shape="2x3", target=6),
    "illegal": Case(op="reshape", shape="2x3", target=5, invalid=True),
}
RESIZES = "nearest linear smoothed crop cubic area"
LINEAR = "resize-linear-1x2x5x7-size=6x{}-half_pixel-float32-NCHW-forward"
FIRST, SECOND, ELSEWHERE = map(LINEAR.format, (1, 2, 999))
FRACTIONAL = "resize-cubic-1x3x4x6-scale=15over11x0.5-half_pixel-cubic_a=-0.5-float32-NCHW-forward"


@pytest.mark.parametrize(
    ("selector", "expected"),
    [
        ("cubic_a=-0.75", "cubic"),
        ("cubic_a!=-0.5", "cubic"),
        ("cubic_a!=-0.75", ""),
        ("cubic_a<0", "cubic"),
        ("rounding=round_prefer_floor", "nearest"),
        ("rounding!=floor", "nearest"),
        ("coordinates=half_pixel", "nearest linear smoothed cubic"),
        ("coordinates!=half_pixel", "crop"),
        ("extrapolation>=0", "crop"),
        ("layout=NCHW", RESIZES),
        ("layout=NCHW,none", f"{RESIZES} reshape illegal"),
        ("antialias=false", "nearest linear crop cubic area"),
        ("exclude_outside!=true", RESIZES),
        ("align_corners=false align_mode=0", "linear"),
        ("align_mode=1", "nearest crop"),
        ("allow_zero=false", "reshape illegal"),
        ("seed=0 mode=linear", "linear crop"),
        ("out_elements=6", "reshape"),
        ("mode!=nearest", "linear smoothed crop cubic area reshape illegal"),
        ("mode!=nearest,none scale!=2", "linear smoothed crop cubic area"),
    ],
)
def test_a_condition_does_not_match_through_a_default(selector, expected):
    assert [name for name, case in CASES.items() if Selector(selector).matches(case)] == expected.split()


def test_any_case_of_a_category_speaks_for_the_rest():
    first_of = {}
    texts = ("antialias=false", "exclude_outside!=true", "mode!=nearest", "mode=none", "cubic_a=-0.5 data=uniform")
    selectors = [*map(Selector, texts), Selector(suite("smoke")[-1].id), Selector(f"id!={suite('smoke')[0].id}")]
    for case in suite("smoke"):
        first = first_of.setdefault(category(case), case)
        assert all(selector.allows_category(first) for selector in selectors if selector.matches(case))


def test_a_selector_lists_its_groups():
    assert Selector("group=a,b mode=linear group!='c d'").groups == {"a", "b", "c d"}


@pytest.mark.parametrize("selector", ["group!=scals", "group=sizes,scals"])
def test_a_misspelt_group_gets_a_warning(cli, selector):
    assert "unknown group 'scals'; did you mean 'scales'" in cli("cases", "invalid", "-k", selector).stderr


def test_leaving_out_cases_that_lack_an_option_gets_a_warning(cli):
    assert "have no layout" in cli("cases", "invalid", "-k", "layout!=NHWC").stderr
    assert not cli("cases", "invalid", "-k", "layout!=NHWC op=resize group!=ranks").stderr


@pytest.mark.parametrize(
    ("selector", "widths"),
    [
        (FIRST, [1]),
        (f"{FIRST} {SECOND}", [1, 2]),
        (f"{FIRST}, {SECOND} out_w>1", [2]),
        (f"out_w<3 id={FIRST},{SECOND}", [1, 2]),
        (f"id = '{FIRST}' and id={SECOND}", [1, 2]),
        (f"id!={FIRST}", [2, 3]),
        ("resize-mode=bilinear-1x2x5x7-forward-dtype=fp32-size=6x3.0", [3]),
    ],
)
def test_ids_in_a_selector(selector, widths):
    cases = {width: Case.parse(LINEAR.format(width)) for width in (1, 2, 3)}
    assert [width for width, case in cases.items() if Selector(selector).matches(case)] == widths


def test_a_run_takes_ids_which_keep_their_group(cli, widths, kernel):
    cli("run", SECOND.replace("-half_pixel", ""), FRACTIONAL, widths(2), "-b", kernel(), "-j", 1, "--out", "run")
    assert {row["case"]: row["group"] for row in rows_of("run")} == {FIRST: "m", SECOND: "m", FRACTIONAL: "by-id"}


def test_export_and_pytest_take_ids(cli, kernel):
    cli("export", FRACTIONAL, "--out", "board")
    assert [entry["case"] for entry in json.loads(Path("board/manifest.json").read_text())["cases"]] == [FRACTIONAL]
    options = ["--conformance-suite", FRACTIONAL, "--conformance-backend", kernel(), "--conformance-out", "run"]
    subprocess.run([sys.executable, "-m", "pytest", "--pyargs", "conformance.suite", *options], check=True)
    assert [row["case"] for row in rows_of("run")] == [FRACTIONAL]


def test_an_id_outside_the_suites_is_not_dropped(cli, widths):
    assert f"not in m.yaml: {ELSEWHERE}" in cli("cases", widths(2), "-k", FIRST, "-k", ELSEWHERE, status=2).stderr
    assert "leaves nothing out" in cli("cases", widths(2), "-k", f"id!={ELSEWHERE}").stderr
    assert cli("cases", "-k", ELSEWHERE).stdout.split() == [ELSEWHERE]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([FRACTIONAL.replace("resize", "resze")], "did you mean 'resize'"),
        (["invalid", "-k", FIRST.replace("linear", "liner")], "did you mean 'linear'"),
        (["invalid", "-k", "resize-linear-1x2x5x7-size=6"], "cut short"),
        (["resize-cases.yaml"], "No such file"),
    ],
)
def test_a_mistyped_id_gets_a_clear_error(cli, arguments, message):
    assert message in cli("cases", *arguments, status=2).stderr


@pytest.mark.parametrize(
    ("sizes", "rule", "left", "warned"),
    [
        ("[4, 8, 12]", "{size: [4, 8]}", ["12x12"], False),
        ("[4, 8, [4, 8]]", "{size: [4, 8]}", ["4x4", "8x8"], False),
        ("[4, 8, [4, 8]]", "{size: [[4], [8]]}", ["4x8"], False),
        ("[4, 12]", "{size: [4, 8]}", ["4x4", "12x12"], True),
        ("[4, 12]", "{size: 4, dtype: float16}", ["4x4", "12x12"], True),
        ("[4, 12]", "{size: 4, dtype: float32}", ["12x12"], False),
    ],
)
def test_an_exclusion_excludes_or_says_that_it_does_not(cli, write, sizes, rule, left, warned):
    matrix = write("m.yaml", f"shape: 1x1x5x5\nmode: area\nmatrix: {{size: {sizes}}}\nexclude: {rule}\n")
    done = cli("cases", matrix)
    assert done.stdout.split() == [f"resize-area-1x1x5x5-size={size}-float32-NCHW-forward" for size in left]
    assert ("m.yaml:4: this exclusion matches nothing" in done.stderr) == warned


@pytest.mark.parametrize("scale", [[0.1, float("nan")], [float("nan"), 0.1]])
def test_the_smallest_scale_does_not_depend_on_where_a_nan_stands(scale):
    assert not Selector("min_scale<1").matches(Case(shape="1x1x4x4", mode="linear", scale=scale, invalid=True))
    assert Selector("min_scale<1").matches(Case(shape="1x1x4x4", mode="linear", scale=[2, 0.1], invalid=True))
