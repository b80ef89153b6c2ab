"""What users stored with release 0.1 still opens, whole, and works. The files are in data/release-0.1."""

import csv
import hashlib
import io
import json
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest

from conformance import Case
from conformance.cases.model import input_of, output_gradient_of
from tests.conftest import ROOT, needs, rows_of
from tests.in_process import quick_cli as quick_cli
from tests.page.unpacking import data_in

RELEASED = ROOT / "tests" / "data" / "release-0.1"
RUN = ("run", "matrix.yaml", "-b", "kernel.py", "--known", "known.yaml", "-j", 1)
JUDGE = ("--name", "board", "--version", "2.1", "--known", "known.yaml", "--out", "today")


@pytest.fixture(autouse=True)
def _in_a_copy(tmp_path):
    shutil.copytree(RELEASED, tmp_path, dirs_exist_ok=True)


def verdicts(run):
    return {row["case"]: [row[key] for key in ("status", "grade", "kind", "known", "group")] for row in rows_of(run)}


def lost(then, now, path=""):
    """Where `now` lacks or changes something of `then`. It may have further keys."""
    if isinstance(then, dict) and isinstance(now, dict):
        return [place for key in then for place in lost(then[key], now.get(key, ...), f"{path}/{key}")]
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return [place for i, pair in enumerate(zip(then, now, strict=True)) for place in lost(*pair, f"{path}/{i}")]
    return [] if then == now else [f"{path}: {then!r} became {now!r}"]


def report(quick_cli, run, status=0):
    return json.loads(quick_cli("report", run, "--format", "json", status=status).stdout)


def test_the_json_report_has_all_that_it_had(quick_cli):
    assert lost(json.loads(Path("reports/finished.json").read_text()), report(quick_cli, "runs/finished")) == []


@pytest.mark.parametrize("table", ["compatibility", "tolerance", "suggested", "causes"])
def test_each_table_has_its_columns_in_their_places(quick_cli, table):
    then = list(csv.reader(io.StringIO(Path(f"reports/{table}.csv").read_text())))
    now = csv.reader(io.StringIO(quick_cli("report", "runs/finished", "--format", "csv", "--table", table).stdout))
    assert [line[: len(then[0])] for line in now] == then


def test_the_other_formats_show_the_failures(quick_cli):
    markdown, page = (quick_cli("report", "runs/finished", "--format", form).stdout for form in ("md", "html"))
    for text in (markdown, data_in(page)):
        assert "the output is reversed along W" in text
        assert "The gradient is twice what it should be." in text
    junit = ElementTree.fromstring(quick_cli("report", "runs/finished", "--format", "junit").stdout)
    assert [len(junit.findall(f".//{tag}")) for tag in ("testcase", "failure", "skipped")] == [14, 1, 5]


def test_shards_make_one_run_and_a_missing_one_is_noticed(quick_cli):
    assert report(quick_cli, "runs/shards")["backends"] == report(quick_cli, "runs/finished")["backends"]
    quick_cli("diff", "runs/finished", "runs/shards")
    assert report(quick_cli, "runs/shards/1", status=1)["problems"]


def test_a_budgeted_run_is_complete(quick_cli):
    (jax,) = report(quick_cli, "runs/budgeted")["backends"]
    assert (jax["tight"], jax["known"], jax["unsupported"], jax["not_run"]) == (1, 1, 4, 4)


def test_an_unfinished_run_says_so_and_can_be_finished(cli):
    assert report(cli, "runs/unfinished", status=1)["backends"][0]["not_run"] == 8
    cli("diff", "runs/finished", "runs/unfinished", status=1)
    cli(*RUN, "--resume", "--out", "runs/unfinished", status=1)
    assert verdicts("runs/unfinished") == verdicts("runs/finished")
    assert report(cli, "runs/unfinished")["problems"] == []


def test_the_matrix_the_known_failures_and_the_plug_in_give_the_same_run(cli):
    cli(*RUN, "--out", "today", status=1)
    assert verdicts("today") == verdicts("runs/finished")
    assert Path("today/cases.txt").read_text() == Path("runs/finished/cases.txt").read_text()
    for then, now in zip(rows_of("runs/finished"), rows_of("today"), strict=True):
        assert then.keys() <= now.keys()
    then, now = (json.loads(Path(run, "run.json").read_text()) for run in ("runs/finished", "today"))
    assert then.keys() <= now.keys()
    assert all(then[key] == now[key] for key in ("format", "selection", "versions", "devices"))
    cli("diff", "runs/finished", "today")


def test_ids_stand_for_the_same_inputs():
    for line in (RELEASED / "inputs.txt").read_text().splitlines():
        case = Case.parse(line.split()[0])
        digest = hashlib.sha256(input_of(case).tobytes() + output_gradient_of(case).tobytes()).hexdigest()
        assert f"{case.id} {digest[:12]}" == line


@pytest.mark.parametrize("form", ["npy", "onnx"])
def test_an_export_is_judged_as_it_was(quick_cli, form):
    if form == "onnx":
        needs(module="onnx")
    output = quick_cli("judge", f"exports/{form}", *JUDGE).stdout
    assert verdicts("today") == verdicts(f"runs/judged-{form}")
    assert ("This export has no control calls" in output) == (form == "npy")
    quick_cli("diff", f"runs/judged-{form}", "today")


def test_repro_reads_an_export(quick_cli):
    gradient = next(row["case"] for row in rows_of("runs/judged-npy") if row["known"] == "doubled-gradient")
    assert json.loads(quick_cli("repro", gradient, "-b", "exports/npy", "--json", status=1).stdout)["fault"] == "gain"


@pytest.mark.parametrize(("answer", "status"), [("error.txt", "error"), ("unsupported.txt", "unsupported")])
def test_an_export_without_controls_passes_no_refusal_where_no_legal_call_ran(quick_cli, answer, status):
    for folder in Path("exports/npy").glob("0*"):
        for old in (*folder.glob("result.npy"), *folder.glob("*.txt")):
            old.unlink()
        (folder / ("error.txt" if folder.name.endswith("invalid") else answer)).write_text("device not found")
    quick_cli("judge", "exports/npy", *JUDGE, status=1)
    assert {row["status"] for row in rows_of("today")} == {status}
