"""Starting a backend, and sharing a board."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.conftest import needs, rows_of

# Declines every case, and notes it if another of its processes is alive when it starts.
BOARD = """
    import fcntl, sys, time
    lock = open("board.lock", "w")
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        open("shared", "w").close()
    time.sleep(float(sys.argv[1]))
    print("conformance 1", flush=True)
    while line := sys.stdin.buffer.readline():
        words = dict(word.split("=", 1) for word in line.decode().split()[1:])
        sys.stdin.buffer.read(int(words["x_bytes"]))
        print("unsupported no", flush=True)
"""


@pytest.fixture
def board(write):
    return lambda seconds_to_greet: f"exec:{sys.executable} -S {write('board.py', BOARD)} {seconds_to_greet}"


def test_the_device_of_against_gets_one_process_at_a_time(cli, kernel, widths, board):
    backends = ["-b", kernel(), "-b", kernel(name="other.py")]
    cli("run", widths(2), *backends, "--against", board(1), "-j", 2, "--out", "run", status=1)
    assert (len(rows_of("run")), Path("shared").exists()) == (4, False)


def test_xdist_workers_take_turns_at_a_device(cli, widths, board):
    needs(module="xdist")
    command = [sys.executable, "-m", "pytest", "--pyargs", "conformance.suite", "-n", "2", "--conformance-per-case"]
    options = [f"--conformance-suite={widths(2)}", f"--conformance-backend={board(1)}", "--conformance-out=run"]
    subprocess.run([*command, *options], capture_output=True)
    assert (len(rows_of("run")), Path("shared").exists()) == (2, False)


def test_the_start_has_a_limit_of_its_own(cli, kernel, widths):
    slow = kernel(name="slow.py", top="time.sleep(999)")
    done = cli("run", widths(1), "-b", slow, "--start-timeout", 0.5, "--out", "run", status=1)
    assert "did not start within 0.5 s" in done.stdout
    done = cli("run", "m.yaml", "-b", kernel(), "--against", slow, "--start-timeout", 4, "--out", "other", status=1)
    assert "slow cannot start: it did not start within 4 s" in done.stdout


def test_a_greeting_may_take_longer_than_a_call(cli, widths, board):
    cli("run", widths(1), "-b", board(2), "--timeout", 1, "--start-timeout", 60, "--out", "run", status=1)
    assert [row["status"] for row in rows_of("run")] == ["unsupported"]
