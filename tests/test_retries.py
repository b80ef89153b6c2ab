"""Hidden state and races: retries in fresh processes, --repeat and --fail-fast."""

import json
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from conformance import Case
from conformance.explain.retries.inquiry import Effort, inquire
from conformance.explain.retries.replaying import Outcome
from conformance.runs.events import Failure
from tests.conftest import rows_of

WRONG = "return honest.forward(case, x) + 1"


def width(number):
    return Case(shape=[1, 2, 5, 7], size=[6, number], mode="linear").id


def failures_of(folder):
    return {row["case"]: row for row in rows_of(folder) if row["status"] != "pass"}


def printed_command(done):
    return shlex.split(next(line for line in done.stdout.splitlines() if "conformance repro" in line))[1:]


def test_a_failure_that_needs_an_earlier_call_names_it_and_repro_replays_it(cli, kernel, widths):
    file = kernel(f"seen.add(case.size[1])\nif case.size[1] == 6 and 4 in seen: {WRONG}", top="seen = set()")
    done = cli("run", widths(7), "-b", file, "--out", "run", status=1, retry=True)
    (row,) = failures_of("run").values()
    assert (row["status"], row["retry"], row["earlier"]) == ("fail", "only after this earlier call", [width(4)])
    assert "only after an earlier call" in done.stdout
    assert "the order of calls, or chance" in done.stdout

    command = printed_command(done)
    assert command == ["repro", width(6), "-b", file, "--after", width(4)]
    cli(*command[:-2])
    cli(*command[:-1], "run", "--script", "bug.py", status=1)
    assert subprocess.run([sys.executable, "bug.py"], capture_output=True).returncode == 1

    cli("baseline", "run", "--out", "known.yaml")
    assert printed_command(cli("run", widths(7), "-b", file, "--known", "known.yaml")) == command


def test_a_race_says_sometimes_and_its_command_repeats(cli, kernel, widths):
    file = kernel(f"if next(calls) % 5 == 3: {WRONG}", top="import itertools\ncalls = itertools.count(1)")
    cli("run", widths(1), "-b", file)
    done = cli("run", widths(1), "-b", file, "--repeat", 4, "--out", "run", status=1, retry=True)
    (row,) = rows_of("run")
    assert (row["status"], row["failed_call"], row["retry"]) == ("fail", 3, "sometimes")
    assert "It failed at call 3" in cli(*printed_command(done), status=1).stdout
    assert json.loads(Path("run/run.json").read_text())["repeat"] == 4
    assert "another --repeat" in cli("run", widths(1), "-b", file, "--out", "run", "--resume", status=2).stderr


def test_a_failure_that_never_comes_again_stands(cli, kernel, widths):
    file = kernel("if not os.path.exists('died'): open('died', 'w').close(); os.abort()")
    cli("run", widths(2), "-b", file, "--out", "run", status=1, retry=True)
    assert [(row["status"], row.get("retry")) for row in rows_of("run")] == [("crash", "sometimes"), ("pass", None)]
    cli("report", "run", "--check", status=1)


def test_plain_failures_keep_their_plain_command(cli, kernel, widths):
    done = cli("run", widths(3), "-b", kernel(WRONG), "--out", "run", status=1, retry=True)
    assert [row["retry"] for row in rows_of("run")] == ["alone too", "again", "again"]
    assert printed_command(done) == ["repro", width(1), "-b", "kernel.py"]
    assert "order of calls" not in done.stdout


def test_fail_fast_stops_only_the_backend_that_fails_and_resume_goes_on(cli, kernel, widths):
    backends = ["-b", kernel(f"if case.size[1] in (3, 5): {WRONG}"), "-b", kernel(name="good.py")]
    command = ["run", widths(6), *backends, "--out", "run"]
    assert "--fail-fast stopped it" in cli(*command, "--fail-fast", status=1).stdout
    statuses = {
        name: [row["status"] for row in rows_of("run") if row["backend"] == name] for name in ("kernel", "good")
    }
    assert statuses == {"kernel": ["pass", "pass", "fail"], "good": ["pass"] * 6}

    assert "Problem" not in cli(*command, "--resume", status=1).stdout
    assert list(failures_of("run")) == [width(3), width(5)]
    assert not any("retry" in row for row in rows_of("run"))


@pytest.mark.parametrize(
    ("later", "status"), [("return honest.forward(case, x) + 9", "fail"), ("raise NotImplementedError", "error")]
)
def test_a_known_failure_does_not_excuse_a_worse_repeat(cli, kernel, widths, write, later, status):
    file = kernel(f"if next(calls) == 2: {later}\n{WRONG}", top="import itertools\ncalls = itertools.count()")
    entry = f"[{{name: off, backend: kernel, cause: c, cases: {{{width(1)}: {{max_error: 1.1}}}}}}]"
    known = write("known.yaml", entry.replace("name: off", "name: off-by-one"))
    cli("run", widths(1), "-b", file, "--known", known, "--repeat", 3, "--out", "run", status=1)
    (row,) = rows_of("run")
    assert (row["status"], row["known"], row["failed_call"]) == (status, None, 3)


def test_a_crash_in_a_repeat_is_not_laid_to_the_diagnosis_of_a_known_failure(cli, kernel, widths, write):
    file = kernel(f"if next(calls) == 1: os.abort()\n{WRONG}", top="import itertools\ncalls = itertools.count()")
    known = write(
        "known.yaml", f"[{{name: off-by-one, backend: kernel, cause: c, cases: {{{width(1)}: {{max_error: 2}}}}}}]"
    )
    cli("run", widths(1), "-b", file, "--known", known, "--repeat", 2, "--out", "run", status=1)
    (row,) = rows_of("run")
    assert (row["status"], row["known"], "probe_death" in row) == ("crash", None, False)


@pytest.mark.parametrize(("first", "status"), [(WRONG, "fail"), ("raise IndexError('stale plan')", "error")])
def test_another_failure_in_a_retry_confirms_nothing(cli, kernel, widths, first, status):
    file = kernel(f"if os.path.exists('used'): raise OSError('busy')\nopen('used', 'w').close()\n{first}")
    cli("run", widths(1), "-b", file, "--out", "run", status=1, retry=True)
    assert [(row["status"], row["retry"]) for row in rows_of("run")] == [(status, "failed otherwise")]


@pytest.mark.parametrize("deed", ["os.abort()", "raise NotImplementedError"])
def test_a_replay_whose_earlier_call_was_not_made_is_no_pass(cli, kernel, deed):
    done = cli("repro", width(6), "-b", kernel(f"if case.size[1] == 4: {deed}"), "--after", width(4), status=1)
    assert "an earlier case did not run" in done.stdout


class Simulated:
    """Fresh processes of a kernel that fails where `rule` holds of all the cases so far."""

    def __init__(self, rule):
        self.rule, self.started = rule, 0

    def after(self, earlier, failure):
        self.started += 1
        return Outcome.FAILS_ALIKE if self.rule([*earlier, failure.row["case"]]) else Outcome.PASSES

    def in_one_process(self, failures, stop_if_first_fails):
        return [self.after(["it"] * count, failure) for count, failure in enumerate(failures)]


HISTORY = [f"case {number}" for number in range(500)]
EFFORT = Effort(calls_in_a_row=20, trusts_first_call=True, confirmations=4)


@pytest.mark.parametrize(
    ("rule", "earlier"),
    [
        (lambda calls: calls[-2:] == ["case 499", "it"], ["case 499"]),
        (lambda calls: "case 123" in calls, ["case 123"]),
        (lambda calls: {"case 470", "case 495"} <= set(calls), ["case 470", "case 495"]),
        (lambda calls: len(calls) > 1, ["it"]),
    ],
    ids=["the last call", "a plan made long ago", "two calls", "a buffer that is not zeroed"],
)
def test_the_earlier_calls_are_narrowed_to_those_that_matter(rule, earlier):
    failure = Failure({"case": "it"}, [*HISTORY, "it", "later"], len(HISTORY))
    assert inquire(failure, Simulated(rule), False, EFFORT) == ("only after this earlier call", earlier)


def test_chance_is_not_taken_for_an_earlier_call():
    outcomes = iter([True, True, False, False])  # it fails after the last call, but not every time
    fresh = Simulated(lambda calls: calls[0] != "it" and next(outcomes))
    assert inquire(Failure({"case": "it"}, HISTORY, 500), fresh, False, EFFORT) == ("sometimes", ())
