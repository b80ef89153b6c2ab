"""A user's known failures and baselines, and the shipped entries as a run applies them."""

import json
import os
from pathlib import Path
from types import SimpleNamespace

import pytest
import yaml

from conformance import Case, check
from conformance.hosts.answers import Status
from conformance.known.doubts import warn_of_doubts
from conformance.known.reading import read_known
from tests.conftest import ROOT, needs_backend, rows_of

EIGHT_BITS = "{shape: 1x2x5x7, mode: linear, dtype: uint8, matrix: {size: [[6, 9], [6, 10]]}}"


def off_by(steps):
    wrong = f"int(y.flat[0]) + ({steps} if y.flat[0] < 128 else -{steps})"
    return f"y = honest.forward(case, x)\ny.flat[0] = {wrong}\nreturn y"


def known_names(folder):
    return [row["known"] for row in rows_of(folder)]


def test_a_second_fault_in_a_framework_is_not_excused(cli, write, tmp_path):
    needs_backend("opencv")
    write(
        "sitecustomize.py",
        """
        import cv2
        resize = cv2.resize
        cv2.resize = lambda *arguments, **options: resize(*arguments, **options) * 0
        """,
    )
    matrix = write("m.yaml", "{shape: 1x1x3x14, mode: area, matrix: {size: [[4, 18], [2, 18]]}}")
    cli("run", matrix, "-b", "opencv", "--out", "real")
    assert all(known_names("real"))
    path = os.pathsep.join([str(tmp_path), *filter(None, [os.environ.get("PYTHONPATH")])])
    cli("run", matrix, "-b", "opencv", "--out", "zeros", status=1, env=os.environ | {"PYTHONPATH": path})
    assert known_names("zeros") == [None, None]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("select: [mode=cubic, '']", "empty"),
        ("select: ' '", "empty"),
        ("cases: []", "lists no case"),
        ("cases: [resize-linear-1x1x4]", "not a case id"),
        ("status: fail", "`select`"),
        ("select: mode=linear, message: '*'", "every failure"),
        ("select: mode=linear, max_error: -1", "0 or more"),
        ("select: mode=linear, max_error: nan", "0 or more"),
        ("select: mode=linear, max_error: two", "not a number"),
        ("select: mode=linear, model: truncate", "did you mean 'truncation'"),
    ],
)
def test_an_entry_that_cannot_be_meant_is_refused(cli, write, widths, keys, message):
    known = write("known.yaml", f"- {{backend: npu, cause: x, {keys}}}")
    error = cli("run", widths(1), "-b", "npu", "--known", known, status=2).stderr
    assert "known.yaml:1: " in error
    assert message in error


def test_a_misspelt_group_is_warned_of(cli, kernel, widths, write):
    entries = [
        {"name": name, "backend": "kernel", "select": f"group!={name}", "diagnosis": "scale", "cause": "x"}
        for name in ("long-axis", "long-axes", "m")
    ]
    done = cli("run", widths(1), "-b", kernel(), "--known", write("known.yaml", json.dumps(entries)), "--out", "run")
    assert "unknown group 'long-axis'; did you mean 'long-axes'?" in done.stderr
    assert done.stderr.count("unknown group") == 1


def test_an_option_of_cubic_excuses_no_linear_case(cli, kernel, write):
    matrix = write("m.yaml", "{shape: 1x1x5x7, size: 9, matrix: {mode: [linear, cubic]}}")
    known = write("known.yaml", "{name: k, backend: kernel, select: cubic_a=-0.75, cause: x}")
    cli("run", matrix, "-b", kernel("x = x + 1"), "--known", known, "--out", "run", status=1)
    assert {Case.parse(row["case"]).mode: row["known"] for row in rows_of("run")} == {"linear": None, "cubic": "k"}


def test_max_error_pins_an_entry_and_its_absence_is_warned_of(cli, kernel, write):
    entry = "name: datasheet, backend: kernel, select: dtype=uint8, cause: Two steps."
    run = ("run", write("m.yaml", EIGHT_BITS), "-b", "kernel.py", "--known", "known.yaml", "--out")
    kernel(off_by(97))
    write("known.yaml", f"{{{entry}}}")
    assert "'datasheet' is not pinned" in cli(*run, "unpinned").stderr

    write("known.yaml", f"{{{entry}, max_error: 2.5}}")
    cli(*run, "grown", status=1)
    kernel("os.abort()")
    cli(*run, "crashed", status=1)
    kernel(off_by(2))
    assert "not pinned" not in cli(*run, "as-stated").stderr
    assert known_names("as-stated") == ["datasheet"] * 2


FIRST_RUN = """
width = case.size[1]
y = honest.forward(case, x)
if width == 2: y[0, 0, 0] += 1
if width == 3: y[0, 0, 0] += 100
if width == 4: y[0, 0, 0] = np.nan
if width == 5: raise ValueError(f"no buffer at {hex(id(y))}: *[x]* #1")
if width == 6: os.abort()
if width == 7: y = y[..., 1:]
"""
REGRESSIONS = {
    1: "y += 1",  # a new failure
    2: "y[0, 0, 0] += 1",  # a larger error, though far below its neighbour's
    3: "y += 1",  # no larger, and everywhere
    4: "y[:] = np.nan",
    7: "y = y.astype(np.float64)",
}


def test_a_baseline_is_green_until_a_failure_is_new_or_worse(cli, kernel, widths):
    run = ("run", widths(8), "-b", kernel(FIRST_RUN + "return y"))
    cli(*run, "--out", "first", status=1)
    cli("baseline", "first", "--out", "known.yaml")
    assert sum(len(entry["cases"]) for entry in yaml.safe_load(Path("known.yaml").read_text())) == 6
    assert "not pinned" not in cli(*run, "--known", "known.yaml", "--out", "again").stderr

    # A baseline of a run that used one holds the same cases.
    cli("baseline", "again", "--out", "known.yaml")
    others = "if case.size[1] == 5: raise ValueError('another')\nif case.size[1] == 6: os._exit(3)"
    worse = "".join(f"if width == {width}: {line}\n" for width, line in REGRESSIONS.items())
    kernel(others + FIRST_RUN + worse + "return y")
    cli(*run, "--known", "known.yaml", "--out", "worse", status=1)
    not_excused = [row for row in rows_of("worse") if row["status"] != Status.PASS and row["known"] is None]
    assert len(not_excused) == 7
    kernel(FIRST_RUN.replace("+= 100", "+= 50").replace("os.abort()", "pass") + "return y")
    cli(*run, "--known", "known.yaml", "--out", "better")


def test_a_baseline_leaves_out_what_ships_and_replaces_no_other_file(cli, write):
    matrix = write("m.yaml", "{shape: 1x1x1x2, size: 1x4, mode: linear, direction: backward}")
    cli("run", matrix, "-b", "mlu", "--out", "run")
    cli("baseline", "run", "--out", "known.yaml")
    assert yaml.safe_load(Path("known.yaml").read_text()) == []
    cli("run", matrix, "-b", "mlu", "--known", "known.yaml", "--out", "again")
    assert "left alone" in cli("baseline", "run", "--out", matrix, status=2).stderr


def test_the_baseline_of_an_incomplete_run_is_not_green(cli, kernel, widths):
    cli("run", widths(8), "-b", kernel("x = x + 1"), "--shard", "1/2", "--out", "night/1", status=1)
    assert "missing shard 2/2" in cli("baseline", "night", "--out", "known.yaml", status=1).stderr
    assert yaml.safe_load(Path("known.yaml").read_text())


def test_a_baseline_holds_values_that_were_not_judged_and_the_code_of_an_error(cli, kernel, widths):
    def faulty(gain, code):
        return kernel(
            f"""
            y = honest.forward(case, x) * {gain}
            if case.size[1] == 1: raise RuntimeError("device status {code}")
            if case.size[1] == 2: x[:] = 0
            return {{2: y, 3: y[..., 1:], 4: y.astype(np.float64)}}[case.size[1]]
            """
        )

    run = ("run", widths(4), "-b", faulty(gain=1, code=9))
    cli(*run, "--out", "first", status=1)
    cli("baseline", "first", "--out", "known.yaml")
    assert "not pinned" not in cli(*run, "--known", "known.yaml", "--out", "same").stderr
    faulty(gain=0, code=700)
    cli(*run, "--known", "known.yaml", "--out", "worse", status=1)
    assert known_names("worse") == [None] * 4

    with Path("known.yaml").open("a") as file:
        file.write("- {name: mine, backend: kernel, select: mode=cubic, max_error: 2, cause: x}\n")
    assert "'mine' has a selector" in cli("baseline", "worse", "--out", "known.yaml", status=2).stderr


@pytest.mark.parametrize(
    ("keys", "warned"),
    [
        ("message: a constant image", True),
        ("max_error: .inf", True),
        ("kind: shape", True),
        ("status: crash", True),
        ("diagnosis: gain", True),
        ("diagnosis: coordinates", False),
        ("status: error, message: ValueError", False),
        ("max_error: .inf, max_wrong: 3", False),
    ],
)
def test_which_entries_count_as_pinned(keys, warned, tmp_path, caplog):
    (tmp_path / "known.yaml").write_text(f"{{backend: k, select: mode=linear, cause: x, {keys}}}")
    warn_of_doubts(read_known(tmp_path / "known.yaml"))
    assert ("not pinned" in caplog.text) == warned


def test_a_baseline_of_a_released_run_leaves_out_what_ships(cli):
    cli("baseline", ROOT / "tests/data/release-0.1/runs/finished", "--out", "known.yaml")
    entries = yaml.safe_load(Path("known.yaml").read_text())
    assert entries
    assert not any(entry["name"].startswith("mlu-") for entry in entries)


def test_resume_does_not_keep_an_excuse_by_a_group_that_was_renamed(cli, kernel, write):
    known = write("known.yaml", "{backend: kernel, select: group=old, max_error: 9, cause: x}")
    run = ("run", "m.yaml", "-b", kernel("x = x + 1"), "--known", known, "--out", "run")
    write("m.yaml", "{name: old, shape: 1x1x4, size: 6, mode: linear}")
    cli(*run)
    write("m.yaml", "{name: new, shape: 1x1x4, size: 6, mode: linear}")
    cli(*run, "--resume", status=1)


def test_a_large_integer_that_is_one_off_has_an_error_of_one():
    case = Case(op="reshape", shape=[4], target=-1, dtype="int64")
    assert check(case, SimpleNamespace(forward=lambda case, x: x + 1))["abs"] >= 1
