"""What reports say about classes, stale entries and damaged folders."""

import csv
import json
import re
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest

from conformance.backends.registry import find_backend
from conformance.cases.model import Case
from conformance.errors import InputError
from conformance.hosts.answers import Status
from conformance.hosts.device_kinds import DeviceKind
from conformance.known.entries import Known
from conformance.known.reading import read_known
from conformance.runs.events import Started
from conformance.runs.job import About, Job, Result
from conformance.runs.plan import make_plan
from conformance.runs.recorder import Recorder
from conformance.verdicts.rows import new_row
from tests.conftest import COMMAND, HONEST

SOURCE = "https://example.org/manual#resize"


@pytest.fixture(scope="module")
def documented(tmp_path_factory):
    """A run of three cases, of which one differs as an entry of that class says, and what it printed."""
    folder = tmp_path_factory.mktemp("documented")
    body = "def forward(case, x):\n    return honest.forward(case, x * 2 if case.size[0] == 9 else x)\n"
    (folder / "k.py").write_text(HONEST + body)
    (folder / "m.yaml").write_text("{shape: 1x2x5x7, mode: linear, matrix: {size: [4, 9, 11]}}")
    entry = {"name": "gain", "backend": "k", "select": "out_w=9", "cause": "Meant.", "class": "documented"}
    (folder / "known.yaml").write_text(json.dumps([entry | {"source": SOURCE}]))
    command = [*COMMAND, "run", "m.yaml", "-b", "k.py", "--known", "known.yaml", "--out", "run"]
    return folder / "run", subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True).stdout


def test_a_documented_difference_is_never_called_a_failure(cli, documented):
    run, printed = documented
    assert "gain [documented, 1]" in printed
    assert "fail" not in printed.lower()
    report = json.loads(cli("report", run, "--format", "json").stdout)
    assert {row["cells"][0]["state"] for row in report["compatibility"]} <= {"conforms", "differs as documented"}
    assert [report["backends"][0][key] for key in ("tight", "known", "documented")] == [2, 1, 1]

    markdown = (run / "report.md").read_text()
    assert all(words in markdown for words in ("≠ 2/3", "No case that ran failed", "**gain** (documented, cases: 1)"))
    assert "| fail |" not in markdown
    (cause,) = csv.DictReader(cli("report", run, "--format", "csv", "--table", "causes").stdout.splitlines())
    assert (cause["class"], cause["source"]) == ("documented", SOURCE)
    skipped = ElementTree.fromstring(cli("report", run, "--format", "junit").stdout).find(".//skipped")
    assert skipped.get("message") == "documented difference: gain"


def test_the_summarys_row_adds_up(cli, kernel, write):
    matrix = write("m.yaml", "{shape: 1x2x9x9, size: 20, mode: cubic, matrix: {dtype: [float16, float32]}}")
    printed = cli("run", matrix, "-b", kernel(top="honest.in_storage = True"), "--out", "run").stdout
    _, _, *counts = next(line for line in printed.splitlines() if line.startswith("kernel")).split()
    assert sorted(filter(None, map(int, counts))) == [1, 1]


def test_junit_has_only_the_attributes_of_its_schema(cli, kernel, widths):
    cli("run", widths(2), "-b", kernel("if case.size[1] == 2: raise NotImplementedError"), "--out", "run")
    root = ElementTree.fromstring(cli("report", "run", "--format", "junit").stdout)
    assert set(root.attrib) <= {"name", "time", "tests", "failures", "errors"}
    assert root[0].get("skipped") == "1"


def stale_in(cli, runs, status=0):
    return json.loads(cli("report", runs, "--format", "json", status=status).stdout)["stale"]


def test_a_shipped_entry_is_not_stale_for_cases_that_do_not_show_its_fault(cli, write):
    # At an unchanged size every convention agrees, so the gradient's fault does not show.
    matrix = write("m.yaml", "{shape: 1x2x4x4, size: 4, mode: linear, direction: backward}")
    cli("run", matrix, "-b", "mlu", "--out", "run")
    assert stale_in(cli, "run") == []


@pytest.mark.parametrize(
    ("hardware", "stale"), [("", ["fault"]), (", hardware: null", ["fault"]), (", hardware: another board", [])]
)
def test_a_fault_that_needs_other_hardware_is_not_stale_where_it_passes(cli, write, hardware, stale):
    matrix = write("m.yaml", "{shape: 1x2x4x4, size: 4, mode: linear}")
    known = write("known.yaml", f"- {{name: fault, backend: mlu, select: mode=linear, cause: Wrong.{hardware}}}")
    cli("run", matrix, "-b", "mlu", "--known", known, "--out", "run")
    assert stale_in(cli, "run") == stale


def test_hardware_is_shown_in_reports_and_kept_by_a_baseline(cli, write):
    matrix = write("m.yaml", "{shape: 1x2x4x4, size: 8, mode: linear}")
    kernel = write("board.py", "def forward(case, x):\n    raise RuntimeError('no DMA')")
    known = write("known.yaml", "- {name: fault, backend: board, select: mode=linear, cause: No., hardware: rev B}")
    cli("run", matrix, "-b", kernel, "--known", known, "--out", "run")
    cli("baseline", "run", "--out", "baseline.yaml")
    assert [entry.hardware for entry in read_known(Path("baseline.yaml"))] == ["rev B"]
    cli("report", "run", "--format", "md", "--out", "report.md")
    assert "Needs: rev B" in Path("report.md").read_text()


def test_a_fault_that_needs_an_earlier_call_is_replayed_after_it_and_is_never_stale(cli, write):
    earlier = Case(shape=(1, 1, 2, 2), size=(3, 3), mode="linear").id
    example = Case(shape=(1, 1, 2, 2), size=(5, 5), mode="linear").id
    matrix = write("m.yaml", "{shape: 1x2x4x4, size: 8, mode: linear}")
    kernel = write("board.py", "def forward(case, x):\n    raise RuntimeError('no DMA')")
    entry = (
        f"- {{name: fault, backend: [board, mlu], select: mode=linear, cause: No., case: {example}, after: {earlier}}}"
    )
    known = write("known.yaml", entry)
    cli("run", matrix, "-b", kernel, "--known", known, "--out", "run")
    assert re.search(f"repro {example} .* --after {earlier}", Path("run/report.md").read_text())
    cli("baseline", "run", "--out", "baseline.yaml")
    assert [(entry.case, entry.after) for entry in read_known(Path("baseline.yaml"))] == [(example, (earlier,))]
    same_size = write("same.yaml", "{shape: 1x2x4x4, size: 4, mode: linear}")
    cli("run", same_size, "-b", "mlu", "--known", known, "--out", "passing")
    assert stale_in(cli, "passing") == []


def test_hardware_is_no_switch(write, tmp_path):
    known = write("known.yaml", "- {backend: mlu, select: mode=linear, cause: Wrong., hardware: false}")
    with pytest.raises(InputError, match=r"known\.yaml:1: `hardware` is no switch"):
        read_known(tmp_path / known)


def test_a_shipped_entry_is_stale_once_its_example_passes(tmp_path):
    example, other = (Case(shape="1x1x4x4", size=size, mode="linear") for size in (3, 5))
    entry = Known("fault", ("npu",), "Wrong.", select=("mode=linear",), case=example.id, shipped=True)
    job = Job(find_backend("npu"), known=(entry,))

    def stale_after(case, status):
        plan = make_plan([(case, "")], [job.spec])
        with Recorder(tmp_path / f"{case.id}-{status}", [job], plan, None) as recorder:
            recorder.record(
                [
                    Started("npu", About("1", "", DeviceKind.EMULATOR)),
                    Result(new_row(case.id, "npu", status), ["fault"]),
                ]
            )
            return recorder.finish().info.stale

    assert stale_after(other, Status.PASS) == []
    assert stale_after(example, Status.FAIL) == []
    assert stale_after(example, Status.PASS) == ["fault"]


def test_an_entry_is_stale_only_if_it_is_so_in_every_shard(cli, kernel, widths, write):
    known = write(
        "known.yaml",
        """
        - {name: first, backend: kernel, select: out_w=2, cause: It raises.}
        - {name: shadowed, backend: kernel, select: mode=linear, cause: It raises.}
        - {name: mended, backend: kernel, select: out_w=3, cause: Gone.}
        """,
    )
    arguments = ["run", widths(6), "-b", kernel("if case.size[1] == 2: raise ValueError"), "--known", known]
    for shard in (1, 2):
        assert "Stale" not in cli(*arguments, "--shard", f"{shard}/2", "--out", f"night/{shard}").stdout
    assert stale_in(cli, "night") == ["mended"]


@pytest.fixture(scope="module")
def failing(tmp_path_factory):
    folder = tmp_path_factory.mktemp("failing")
    (folder / "k.py").write_text(HONEST + "def forward(case, x):\n    return honest.forward(case, x * 2)\n")
    (folder / "m.yaml").write_text("{shape: 1x2x5x7, mode: linear, size: 4}")
    subprocess.run([*COMMAND, "run", "m.yaml", "-b", "k.py", "--out", "run"], cwd=folder, capture_output=True)
    return folder / "run"


@pytest.mark.parametrize(
    ("file", "change"),
    [
        ("pictures.jsonl", {"backend": "another"}),
        ("pictures.jsonl", {"seen": [[float("nan")]]}),
        ("results.jsonl", {"abs": "large"}),
        ("results.jsonl", {"share": float("nan")}),
        ("results.jsonl", {"backend": ["k"]}),
        ("results.jsonl", {"known": 3}),
        ("results.jsonl", {"case": "no-such-case"}),
        ("pictures.jsonl", b"[]\n"),
        ("cases.txt", b"\xff\xfe"),
        ("cases.txt", b""),
    ],
)
def test_a_damaged_file_is_named(cli, failing, file, change):
    path = Path(shutil.copytree(failing, "run"), file)
    if isinstance(change, dict):
        change = json.dumps(json.loads(path.read_text()) | change).encode() + b"\n"
    path.write_bytes(change)
    assert file in cli("report", "run", "--format", "json", status=2).stderr
