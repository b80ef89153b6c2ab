"""Exit status 0 means that every case ran once, on one build, and that nothing new went wrong."""

import json
import subprocess
import sys
import textwrap
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.conftest import HONEST, needs, rows_of

WRONG_ONCE_THEN_DEAD = """
    global spoilt
    if spoilt: os.abort()
    if case.size[1] == 2 and not os.path.exists("was-wrong"):
        open("was-wrong", "w").close()
        spoilt = True
        x = x * 2
"""


def suite(*options, status):
    """Runs the pytest suite on m.yaml."""
    command = [sys.executable, "-m", "pytest", "-q", "--pyargs", "conformance.suite", "--conformance-suite=m.yaml"]
    done = subprocess.run([*command, *options], capture_output=True, text=True)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout + done.stderr


def edit_lines(path, change):
    Path(path).write_text("".join(change(Path(path).read_text().splitlines(keepends=True))))


def test_a_failure_stands_when_its_diagnosis_kills_the_worker(cli, kernel, widths):
    mock = kernel(WRONG_ONCE_THEN_DEAD, top="spoilt = False")
    done = cli("run", widths(3), "-b", mock, "-j", 1, "--out", "run", status=1)
    rows = rows_of("run")
    assert [row["status"] for row in rows] == ["pass", "fail", "pass"]
    assert "SIGABRT" in rows[1]["probe_death"]
    assert "SIGABRT" in done.stdout


def test_a_failure_stands_when_verifying_a_known_entry_kills_the_worker(cli, write):
    body = """
        import os
        forward, spoilt = honest.forward, False
        def backward(case, x, dy):
            global spoilt
            if spoilt: os.abort()
            spoilt = not os.path.exists("was-wrong")
            open("was-wrong", "w").close()
            return honest.backward(case, x, dy * 2 if spoilt else dy)
    """
    mock = write("kernel.py", HONEST + textwrap.dedent(body))
    matrix = write("m.yaml", "{shape: 1x2x5x7, size: 6, mode: linear, direction: backward}")
    known = write("known.yaml", "- {backend: kernel, select: mode=linear, diagnosis: transpose, cause: No.}")
    cli("run", matrix, "-b", mock, "--known", known, "--out", "run", status=1)
    (row,) = rows_of("run")
    assert (row["status"], row["known"]) == ("fail", None)
    assert "SIGABRT" in row["probe_death"]


def test_the_death_of_an_external_process_in_a_diagnosis_is_recorded(cli, write):
    board = write(
        "board.py",
        """
        import array, os, sys
        print("conformance 1", flush=True)
        words = dict(word.split("=", 1) for word in sys.stdin.buffer.readline().decode().split()[1:])
        x = sys.stdin.buffer.read(int(words["x_bytes"]))
        if os.path.exists("answered"): os.abort()
        open("answered", "w").close()
        doubled = array.array("f", [2 * value for value in array.array("f", x)])
        sys.stdout.buffer.write(b"ok float32 1,2,5,7\\n" + doubled.tobytes() + b"end\\n")
        """,
    )
    matrix = write("m.yaml", "{shape: 1x2x5x7, size: 5x7, mode: linear}")
    cli("run", matrix, "-b", f"exec:{sys.executable} -S {board}", "--out", "run", status=1)
    (row,) = rows_of("run")
    assert (row["status"], "probe_death" in row) == ("fail", True)


def test_a_kernel_that_forks_answers_each_case_once(cli, kernel, widths):
    body = """
        if os.getpid() != parent: os._exit(0)  # so the copy returns from one call, and ahead of its parent
        if case.size[1] == 2 and (child := os.fork()): os.waitpid(child, 0)
    """
    forking = kernel(body, top="parent = os.getpid()")
    cli("run", widths(10), "-b", forking, "-j", 1, "--timeout", 5, "--out", "run")
    assert sorted(row["case"] for row in rows_of("run")) == sorted(cli("cases", "m.yaml").stdout.split())


def test_a_repeated_row_does_not_stand_in_for_a_missing_one(cli, kernel, widths):
    cli("run", widths(3), "-b", kernel(), "--out", "run")
    edit_lines("run/results.jsonl", lambda lines: [*lines[:2], lines[0]])
    assert "more than one result" in cli("report", "run", status=1).stderr
    assert "1 of its 3 cases have no result" in cli("diff", "run", "run", status=1).stdout


def test_small_shards_that_ran_no_case_do_not_merge_to_a_pass(cli, kernel, widths):
    for shard in (1, 2):
        cli("run", widths(6), "-b", kernel("raise NotImplementedError"), "--shard", f"{shard}/2", "--out", f"n/{shard}")
    assert "kernel ran no case" in cli("report", "n", status=1).stderr
    assert "ran no case" in cli("diff", "n", "n", status=1).stdout


@pytest.mark.parametrize(
    ("top", "options", "words"),
    [
        ("__version__ = '1.0'", [], "version went from 2.0 to 1.0"),
        ("__version__ = '2.0'; DEVICE = 'other'", [], "device went from none to other"),
        ("__version__ = '2.0'  # edited", [], "digest of its files"),
        ("__version__ = '2.0'", ["--known", "known.yaml"], "known failures"),
    ],
)
def test_shards_of_different_things_are_not_one_run(cli, kernel, widths, write, top, options, words):
    write("known.yaml", "- {backend: kernel, select: out_w=2, cause: No.}")
    cli("run", widths(6), "-b", kernel(top="__version__ = '2.0'"), "--shard", "1/2", "--out", "n/1")
    cli("run", "m.yaml", "-b", kernel(top=top), *options, "--shard", "2/2", "--out", "n/2")
    assert words in cli("report", "n", status=1).stderr


def test_report_says_that_failures_are_unexpected_and_can_exit_as_run_does(cli, kernel, widths):
    cli("run", widths(1), "-b", kernel("raise ValueError"), "--out", "run", status=1)
    assert "Unexpected failures: 1" in cli("report", "run").stderr
    cli("report", "run", "--check", status=1)


def test_a_folder_that_kept_only_the_size_of_a_sample(cli, kernel, widths):
    cli("run", widths(4), "-b", kernel(), "--out", "run")
    info = json.loads(Path("run/run.json").read_text())
    early = {key: info[key] for key in ("command", "started", "finished", "selection", "cases", "versions")}
    early["backends"] = {"kernel": {"argument": "kernel.py", "planned": 2}}
    Path("run/run.json").write_text(json.dumps(early))
    edit_lines("run/results.jsonl", lambda lines: lines[1:3])
    assert json.loads(cli("report", "run", "--check", "--format", "json").stdout)["backends"][0]["not_run"] == 2
    edit_lines("run/results.jsonl", lambda lines: lines[:1] * 2)
    cli("report", "run", status=1)
    assert "starts afresh" in cli("run", "m.yaml", "-b", "kernel.py", "--out", "run", "--resume").stderr
    assert len(rows_of("run")) == 4


def test_require_makes_lost_support_red(cli, kernel, widths):
    arguments = ["run", widths(3), "-b", kernel("if case.size[1] == 2: raise NotImplementedError('dropped')")]
    cli(*arguments, "--require", "out_w=1", "--require", "out_w=3", "--out", "met")
    assert "matches none" in cli(*arguments, "--require", "out_w=1", "--require", "out_w=9", status=2).stderr
    assert "required cases" in cli(*arguments, "--require", "out_w>1", "--out", "run", status=1).stdout
    assert "another --require" in cli(*arguments, "--resume", "--out", "run", status=2).stderr
    junit = ElementTree.fromstring(cli("report", "run", "--format", "junit", status=1).stdout)
    assert [failure.get("message") for failure in junit.iter("failure")] == ["required, but unsupported: dropped"]
    assert "required, but unsupported" in suite(
        "--conformance-backend=kernel.py", "--conformance-require=out_w=2", status=1
    )


def test_a_required_case_runs_beyond_the_budget_and_is_red_without_a_result(cli, kernel, widths):
    cli("run", widths(3), "-b", kernel(), "--budget", 1, "--require", "mode=linear", "-j", 1, "--out", "run")
    edit_lines("run/results.jsonl", lambda lines: lines[:1])
    junit = ElementTree.fromstring(cli("report", "run", "--format", "junit", status=1).stdout)
    assert [failure.get("message") for failure in junit.iter("failure")].count("required, but not run") == 2


def test_pytest_without_a_folder_goes_by_the_cases_that_it_was_told_to_run(cli, kernel, widths):
    widths(3)
    options = [f"--conformance-backend={kernel('if case.size[1] == 2: raise NotImplementedError')}"]
    options += ["--conformance-per-case"]
    suite(*options, "-k", "6x1", status=0)
    assert "ran no case" in suite(*options, "-k", "6x2", status=1)
    assert "required cases" in suite(*options, "-k", "6x1", "--conformance-require=out_w=3", status=1)


@pytest.mark.parametrize("out", [[], ["--conformance-out=run"]])
def test_xdist_workers_with_different_builds_are_red(cli, kernel, widths, out):
    needs(module="xdist")
    widths(4)
    mock = kernel(top="__version__ = os.environ['PYTEST_XDIST_WORKER']")
    assert "workers differ" in suite(
        f"--conformance-backend={mock}", "--conformance-per-case", "-n", "2", *out, status=1
    )


def test_a_kernel_that_changes_during_a_run_is_given_up(cli, kernel, widths):
    mock = kernel("if case.size[1] == 2: open(__file__, 'a').write('# edited'); os.abort()")
    assert "changed during the run" in cli("run", widths(4), "-b", mock, "-j", 1, "--out", "run", status=1).stdout
    assert Counter(row["status"] for row in rows_of("run")) == {"pass": 1, "crash": 1}


def test_diff_sees_a_known_failure_get_worse(cli, kernel, widths, write):
    known = write("known.yaml", "- {backend: kernel, select: mode=linear, cause: Off.}")
    for name, body in {
        "small": "x = x + np.float32(0.02)",
        "large": "x = x + np.float32(0.97)",
        "endless": "x = x + np.float32('inf')",
        "dead": "os.abort()",
    }.items():
        cli("run", widths(1), "-b", kernel(body), "--known", known, "--out", name)
    assert "became a crash or a hang" in cli("diff", "small", "dead", status=1).stdout
    assert "Error growth" in cli("diff", "small", "large").stdout
    assert "more than doubled" in cli("diff", "small", "large", "--fail-on-growth", status=1).stdout
    assert "no longer finite" in cli("diff", "large", "endless", "--fail-on-growth", status=1).stdout
    cli("diff", "large", "small", "--fail-on-growth")


def test_a_diff_that_compares_nothing_is_not_green(cli, kernel, widths):
    cli("run", widths(1), "-b", kernel("x = x + 1", "old.py"), "--out", "old", status=1)
    cli("run", "m.yaml", "-b", kernel(), "--out", "new")
    assert "nothing was compared" in cli("diff", "old", "new", status=1).stdout


def test_pytest_is_red_if_it_never_runs_the_backend_that_it_was_given(cli, kernel, widths, write):
    own = write("test_own.py", "def test_own(): assert 1 + 1 == 2")
    options = [f"--conformance-backend={kernel()}", f"--conformance-suite={widths(1)}"]
    done = subprocess.run([sys.executable, "-m", "pytest", own, *options], capture_output=True, text=True)
    assert (done.returncode, "1 passed" in done.stdout) == (1, True)
