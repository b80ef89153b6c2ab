"""How one failure comes about: by itself, only after certain calls, or only sometimes."""

from collections.abc import Sequence
from typing import NamedTuple

from conformance.explain.retries.replaying import FreshProcesses, Outcome
from conformance.runs.events import Failure
from conformance.verdicts.rows import Retry

# How far back the earlier calls are replayed, in turn. None stands for all.
_REACHES = (1, 8, 64, None)
_MOST_NARROWING_STEPS = 30


class Finding(NamedTuple):
    retry: Retry
    earlier: Sequence[str] = ()


class Effort(NamedTuple):
    calls_in_a_row: int  # of the case alone, which show a frequent race
    trusts_first_call: bool  # a failure there ends the inquiry
    confirmations: int  # that the earlier calls decide it


def inquire(failure: Failure, fresh: FreshProcesses, has_passed: bool, effort: Effort) -> Finding:
    """`has_passed` says that the case was seen to pass, in the run or since."""
    in_a_row = fresh.in_one_process([failure] * effort.calls_in_a_row, stop_if_first_fails=effort.trusts_first_call)
    if in_a_row[0] is not Outcome.PASSES:
        if has_passed or Outcome.PASSES in in_a_row:
            return Finding(Retry.SOMETIMES)
        return Finding(Retry.ALONE if in_a_row[0] is Outcome.FAILS_ALIKE else Retry.OTHERWISE)

    if Outcome.FAILS_ALIKE in in_a_row:
        calls_before = in_a_row.index(Outcome.FAILS_ALIKE)
        if Outcome.PASSES in in_a_row[calls_before:]:
            return Finding(Retry.SOMETIMES)
        earlier = [failure.row["case"]] * calls_before
    else:
        earlier = _narrowed(_recent_calls_that_do_it(failure, fresh), failure, fresh)
    # Chance alone can make a case pass by itself and fail after another.
    if earlier and all(_depends_on(earlier, failure, fresh) for _ in range(effort.confirmations)):
        return Finding(Retry.AFTER, earlier)
    return Finding(Retry.SOMETIMES)


def _fails_after(earlier: Sequence[str], failure: Failure, fresh: FreshProcesses) -> bool:
    return fresh.after(earlier, failure) is Outcome.FAILS_ALIKE


def _depends_on(earlier: Sequence[str], failure: Failure, fresh: FreshProcesses) -> bool:
    return _fails_after(earlier, failure, fresh) and fresh.after((), failure) is Outcome.PASSES


def _recent_calls_that_do_it(failure: Failure, fresh: FreshProcesses) -> list[str]:
    """Empty where the case passes even after all that came before it."""
    history = failure.earlier()
    lengths = {min(reach or len(history), len(history)) for reach in _REACHES} - {0}
    for length in sorted(lengths):
        if _fails_after(history[-length:], failure, fresh):
            return history[-length:]
    return []


def _narrowed(earlier: list[str], failure: Failure, fresh: FreshProcesses) -> list[str]:
    """Leaves out halves, then quarters and so on, wherever the failure stays."""
    last_process = fresh.started + _MOST_NARROWING_STEPS
    part, start = (len(earlier) + 1) // 2, 0
    while len(earlier) > 1 and fresh.started < last_process:
        if start >= len(earlier):
            if part == 1:
                break
            part, start = (part + 1) // 2, 0
        rest = earlier[:start] + earlier[start + part :]
        if rest and _fails_after(rest, failure, fresh):
            earlier = rest
        else:
            start += part
    return earlier
