"""Kernels behind `exec:`."""

import json
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from tests.conftest import ROOT, needs, rows_of

SOURCE = (ROOT / "examples" / "bilinear.c").read_text()


def compiled(source):
    Path("kernel.c").write_text(source)
    subprocess.run(
        [
            needs(program="cc"),
            "-std=c99",
            "-Wall",
            "-Wextra",
            "-Werror",
            "-pedantic",
            "-O2",
            "kernel.c",
            "-o",
            "kernel",
        ],
        check=True,
    )
    return "exec:./kernel"


def test_the_c_example_passes(cli):
    cli("run", "smoke", "invalid", "-b", compiled(SOURCE), "-k", "mode=linear", "--out", "run")
    assert sum(row["status"] == "pass" for row in rows_of("run")) > 100


def test_a_planted_fault_in_c_is_caught_and_diagnosed(cli):
    faulty = compiled(SOURCE.replace("((float)i + 0.5f) * ratio - 0.5f", "(float)i * ratio"))
    text = cli("run", "-b", faulty, "-k", "group=conventions", "--out", "run", status=1).stdout
    assert "asymmetric coordinates in place of half_pixel" in text
    command = next(line for line in text.splitlines() if "conformance repro" in line)
    assert "asymmetric" in json.loads(cli(*shlex.split(command)[1:], "--json", status=1).stdout)["diagnosis"]


GREETS = "print('conformance 1', flush=True); sys.stdin.buffer.readline();"


@pytest.mark.parametrize(
    ("program", "status", "words"),
    [
        (GREETS + "print('debug: hello', flush=True); time.sleep(99)", "error", "garbage 'debug: hello'"),
        (
            GREETS + "print('ok float32 1,2,6,1', 'x' * 99, sep='\\n', flush=True); time.sleep(99)",
            "error",
            "expected 'end'",
        ),
        (GREETS + "print('ok float32 99999999,99999999', flush=True); time.sleep(99)", "error", "within the limit"),
        (GREETS + "time.sleep(99)", "timeout", "silent"),
        (GREETS + "print('last words', file=sys.stderr); os.abort()", "crash", "SIGABRT\nlast words"),
        ("print('Welcome to the board!', flush=True); time.sleep(99)", None, "garbage 'Welcome to the board!'"),
        ("print('conformance 2', flush=True); time.sleep(99)", None, "speaks protocol 2"),
        ("time.sleep(99)", None, "silent"),
    ],
)
def test_garbage_and_silence_are_reported_as_such(cli, write, widths, program, status, words):
    script = write("board.py", f"import os, sys, time\n{program}")
    done = cli("run", widths(1), "-b", f"exec:{sys.executable} -S {script}", "--timeout", 1.5, "--out", "run", status=1)
    if status is None:
        assert words in done.stdout
    else:
        (row,) = rows_of("run")
        assert (row["status"], words in row["message"]) == (status, True)
