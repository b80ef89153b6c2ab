import csv
import json
import subprocess
from xml.etree import ElementTree

import numpy as np
import pytest
from markdown_it import MarkdownIt

import reference
from conformance import Case, load_backend
from conformance.cases.model import input_of
from tests.conftest import COMMAND, HONEST

HOSTILE = "</script><img src=x onerror=alert(1)> | *b* [l](http://x) `c` &amp; \x1b[31m"
NAME = "=1+1 <i>|`_k_"


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    """Two nights of the MLU and of a kernel with a hostile name, group and error message."""
    folder = tmp_path_factory.mktemp("runs")
    body = f"def forward(case, x):\n    if case.size[0] == 9: raise ValueError({HOSTILE!r})\n"
    body += "    return honest.forward(case, x)\n"
    (folder / f"{NAME}.py").write_text(HONEST + body)
    matrix = {"size": [4, 9, 300], "mode": ["linear", "cubic"], "direction": ["forward", "backward"]}
    (folder / "m.yaml").write_text(json.dumps({"name": "@SUM(A1)" + HOSTILE, "shape": "1x2x5x7", "matrix": matrix}))
    for night in ("nights/1", "nights/2"):
        done = subprocess.run(
            [*COMMAND, "run", "m.yaml", "-b", "mlu", "-b", f"{NAME}.py", "--out", night],
            cwd=folder,
            capture_output=True,
        )
        assert (done.returncode, b"\x1b" in done.stdout) == (1, False)
    return folder / "nights"


def test_cells_tell_the_states_apart(cli, runs):
    report = json.loads(cli("report", runs, "--format", "json").stdout)
    states = {row["feature"]: [cell["state"] for cell in row["cells"]] for row in report["compatibility"]}
    assert states["forward"] == ["conforms", "fails in part"]
    assert states["backward"] == ["fails", "unsupported"]
    assert [backend["label"] for backend in report["backends"]] == ["mlu (emulated)", NAME]
    assert [len(series["nights"]) for series in report["trend"]] == [2, 2]
    assert report["agreement"] == [{"a": 0, "b": 1, "shared": 2, "agree": 2}]


def test_a_suggested_tolerance_is_the_smallest_that_works(cli, runs):
    report = json.loads(cli("report", runs, "--format", "json").stdout)
    (row,) = [row for row in report["suggested"] if (row["backend"], row["longest_axis"]) == (0, "257 to 4,096")]
    case = Case(shape="1x2x5x7", size=300, mode="linear")
    seen = load_backend("mlu").forward(case, input_of(case))
    exact = reference.resize(input_of(case), mode="linear", size=300)
    assert np.allclose(seen, exact, atol=row["atol"], rtol=row["rtol"])
    assert not np.allclose(seen, exact, atol=0.8 * row["atol"], rtol=row["rtol"])


def test_text_stays_text_in_markdown(cli, runs):
    page = MarkdownIt("commonmark").enable("table").render(cli("report", runs).stdout)
    assert not any(markup in page for markup in ("<img", "<i>", "<em>", "<a ", "</script>", "\x1b"))
    assert "<td>=1+1 &lt;i&gt;|`_k_</td>" in page
    assert "| *b* [l](http://x) `c` &amp;amp;" in page


@pytest.mark.parametrize("table", ["compatibility", "tolerance", "suggested", "causes"])
def test_text_stays_text_in_csv(cli, runs, table):
    text = cli("report", runs, "--format", "csv", "--table", table).stdout
    cells = [cell for row in csv.reader(text.splitlines()) for cell in row]
    assert f"'{NAME}" in cells
    assert not any(cell.startswith(("=", "@", "+", "-")) for cell in cells)


def test_junit(cli, runs):
    cli("report", runs / "1", "--out", "junit.xml")
    root = ElementTree.parse("junit.xml").getroot()
    assert [suite.get("name") for suite in root] == ["mlu (emulated)", NAME]
    assert [root.get(key) for key in ("tests", "failures", "errors")] == ["24", "0", "2"]
    assert sum(int(suite.get("skipped")) for suite in root) == 15
    assert "<img src=x" in root.find(".//error").get("message")


def test_a_report_never_replaces_a_runs_results(cli, runs):
    cli("report", runs / "1", "--out", runs / "1" / "results.jsonl", status=2)
