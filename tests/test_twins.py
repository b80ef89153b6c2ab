"""torch's second worker is a fork of its first, and is as isolated as any other."""

import signal
import subprocess
import time
from pathlib import Path

import psutil
import pytest

from conformance.runs.twins import CAN_FORK
from tests.conftest import COMMAND, needs, rows_of

pytestmark = pytest.mark.skipif(not CAN_FORK, reason="no worker is forked here")
CASES = 20_000


@pytest.fixture
def running(tmp_path, write):
    """A run that is under way, with its first worker and the twin."""
    needs(module="torch")
    matrix = write("m.yaml", f"{{shape: 1x2x5x7, size: 9, mode: linear, matrix: {{seed: {list(range(CASES))}}}}}")
    words = ["run", matrix, "-b", "torch", "-j", "2", "--no-retry", "--out", "run"]
    run = psutil.Popen([*COMMAND, *words], cwd=tmp_path, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    results = Path(tmp_path, "run/results.jsonl")
    while not (results.exists() and results.stat().st_size > 400_000):
        assert run.poll() is None
        time.sleep(0.01)
    run.suspend()  # so that it cannot end before the test has acted
    (first,) = [child for child in run.children() if child.children()]
    _, twin = first.children(recursive=True)
    yield run, {"first": first, "twin": twin}
    if run.poll() is None:
        run.kill()
    run.wait()


@pytest.mark.parametrize("victim", ["first", "twin"])
def test_the_death_of_either_costs_one_case(running, victim, tmp_path):
    run, workers = running
    workers[victim].send_signal(signal.SIGSEGV)
    run.resume()
    assert run.wait() == 1
    rows = rows_of(tmp_path / "run")
    (crash,) = [row for row in rows if row["status"] != "pass"]
    assert crash["message"].startswith("killed by SIGSEGV")
    assert "Fatal Python error" in crash["message"]
    assert len({row["case"] for row in rows}) == len(rows) == CASES


def test_both_die_with_a_run_that_is_killed(running):
    run, _ = running
    family = run.children(recursive=True)
    run.kill()
    _, alive = psutil.wait_procs(family, timeout=10)
    assert [process for process in alive if process.status() != psutil.STATUS_ZOMBIE] == []
