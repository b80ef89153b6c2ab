"""`conformance init`, and the way from an empty folder to a red run."""

import re
import subprocess
from pathlib import Path

import pytest
import yaml

from tests.conftest import needs, rows_of, with_slowest
from tests.in_process import quick_cli as quick_cli

WORKFLOW = ".github/workflows/conformance.yml"
FEW = ("-k", "group=conventions")


def make():
    if Path("Makefile").exists():
        needs(program="cc")
        subprocess.run(
            [needs(program="make"), "--always-make", "CFLAGS=-std=c99 -O2 -Wall -Wextra -Werror"], check=True
        )


def edit(name, old, new):
    text = Path(name).read_text()
    assert old in text
    Path(name).write_text(text.replace(old, new))
    make()


def backend_of_the_workflow():
    steps = yaml.safe_load(Path(WORKFLOW).read_text())["jobs"]["nightly"]["steps"]
    return re.search(r"conformance run .* -b (\S+) --known known.yaml", str(steps))[1]


@pytest.mark.parametrize(
    ("kind", "regression", "kind_of_failure"),
    [
        ("python", ("kernel.py", "+ 0.5) * ratio - 0.5", ") * ratio"), "values"),
        ("ctypes", ("resize.c", "(Taps){lower, lower, 0}", "(Taps){lower, lower + 1, 0}"), "read outside"),
        ("c", ("kernel.c", "lower + 1 < n ? lower + 1 : lower", "lower + 1"), "read outside"),
    ],
)
def test_a_starter_passes_until_a_regression(cli, quick_cli, kind, regression, kind_of_failure):
    quick_cli("init", "--kind", kind)
    assert subprocess.run([needs(program="actionlint"), WORKFLOW]).returncode == 0
    make()
    run = ("run", "-b", backend_of_the_workflow(), *FEW, "--known", "known.yaml")
    cli(*run, "--out", "first")
    assert any(row["status"] == "pass" and "NHWC" in row["case"] for row in rows_of("first"))
    quick_cli("baseline", "first", "--out", "known.yaml")
    edit(*regression)
    cli(*run, "--out", "second", status=1)
    assert {row["kind"] for row in rows_of("second") if row["status"] == "fail"} == {kind_of_failure}


@pytest.mark.slow
@pytest.mark.parametrize("kind", with_slowest(["python", "ctypes", "c"], slowest=["python", "ctypes"]))
def test_a_starter_passes_its_nightly_run(cli, quick_cli, kind):
    quick_cli("init", "--kind", kind)
    make()
    cli("run", "full", "special", "invalid", "-b", backend_of_the_workflow(), "-k", "mode=linear dtype=float32")


@pytest.mark.parametrize(
    ("stray", "words"),
    [("y[-1] += 0;", "wrote outside its arrays"), ("*(float *)x = 7;", "changed its input")],
)
def test_the_c_starter_notices_a_stray_write(cli, quick_cli, widths, stray, words):
    quick_cli("init", "--kind", "c")
    edit("kernel.c", "    for (long p = 0;", f"    {stray}\n    for (long p = 0;")
    cli("run", widths(1), "-b", "exec:./kernel", "--out", "run", status=1)
    assert words in rows_of("run")[0]["message"]


@pytest.mark.parametrize("taken", ["known.yaml", ".github"])
def test_nothing_is_written_where_something_would_be_lost(quick_cli, tmp_path, taken):
    (tmp_path / taken).write_text("mine")
    assert "nothing was written" in quick_cli("init", status=2).stderr
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [(taken, "mine")]


def test_a_new_folder_is_made_and_quoted(quick_cli):
    assert "cd 'my kernel/npu'" in quick_cli("init", "my kernel/npu").stdout
    assert Path("my kernel/npu/kernel.py").is_file()
