"""What counts as green."""

import pytest

from conformance.verdicts.rows import new_row
from conformance.verdicts.standing import Ledger, MustRun, Planned, standing_of


def ledger_of(planned, rows, required=()):
    """Each row is written as 'backend case status'."""
    ledger = Ledger(planned, required)
    for backend, case, status in map(str.split, rows):
        ledger.add(new_row(case, backend, status))
    return ledger


@pytest.mark.parametrize(
    ("planned", "rows", "required", "words"),
    [
        (Planned("ab"), ["k a pass", "k b unsupported"], "a", []),
        (Planned("ab"), ["k a pass"], "", ["1 of its 2 cases have no result"]),
        (Planned("ab"), ["k a pass", "k a pass"], "", ["1 of its 2 cases", "more than one result: 1, such as a"]),
        (Planned("a"), ["k a pass", "k c pass"], "", ["not planned: 1, such as c"]),
        (Planned("a"), ["k a pass", "other a pass"], "", ["other has results", "other ran no case"]),
        (Planned("ab"), ["k a unsupported", "k b unsupported"], "", ["k ran no case: all are unsupported"]),
        (Planned(""), [], "", ["no case was planned"]),
        (Planned("ab"), ["k a pass", "k b unsupported"], "ab", ["were not run: 1, such as b"]),
        (Planned("a"), ["k a pass"], "ab", ["were not run: 1, such as b"]),
        (Planned("abc", sample=2), ["k a pass", "k c pass"], "", []),
        (Planned("abc", sample=2), ["k a pass", "k a pass"], "", ["1 of its 2 cases", "more than one result"]),
        (Planned("abc", sample=1), ["k a pass", "k b pass"], "", ["not planned"]),
    ],
)
def test_rows_are_checked_off_by_case(planned, rows, required, words):
    standing = standing_of([ledger_of({"k": planned}, rows, required)])
    assert standing.green == (not words)
    for problem, expected in zip(standing.problems, words, strict=True):
        assert expected in problem


def test_an_unexpected_failure_is_complete_and_not_green():
    ledger = ledger_of({"k": Planned("abc")}, ["k a crash", "k b fail"])
    ledger.add(new_row("c", "k", "fail") | {"known": "an-entry"})
    standing = standing_of([ledger])
    assert (standing.unexpected, standing.complete, standing.green) == (2, True, False)


def test_a_backend_must_run_a_case_in_some_shard():
    idle = ledger_of({"k": Planned("a"), "j": Planned("a")}, ["k a unsupported", "j a pass"])
    busy = ledger_of({"k": Planned("b"), "j": Planned("b")}, ["k b pass", "j b unsupported"])
    assert [standing_of([idle], must_run).green for must_run in MustRun] == [False, True, True]
    assert standing_of([idle, busy]).green
    assert not standing_of([idle, busy], problems=["a shard is missing"]).green
