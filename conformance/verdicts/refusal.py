"""An illegal call, which a backend passes by refusing it while it runs the nearest legal call, the control."""

import re

from conformance.backends.base import Backend
from conformance.cases.mending import is_legal, nearest_legal
from conformance.cases.model import Case, input_of, output_gradient_of
from conformance.verdicts.rows import Row, new_row
from conformance.verdicts.trial import NoResult, as_array, attempt

# No code raises these to refuse an argument. TypeError, IndexError and the like may well be a check.
# They are found by name, because only text comes back from another process.
_PROGRAMMING_ERROR = re.compile(
    r"^(RuntimeError: )?(NameError|UnboundLocalError|AttributeError|ImportError|ModuleNotFoundError|SyntaxError):",
    re.MULTILINE,
)
_MARKED_WRONGLY = "the case is marked invalid, but the reference holds its call to be legal"


class Recording(Backend):
    """A backend whose answers were recorded beforehand, so that it cannot be given a control call now."""

    def replay_control(self, case: Case) -> str:
        """Raises what the control of this illegal call raised. Returns what could not be checked, if anything."""
        raise NotImplementedError


def judge_illegal_call(case: Case, backend: Backend) -> tuple[Row, object]:
    """The row, and what the backend returned if it accepted the call."""
    try:
        result = _call(case, backend)
    except NoResult as failure:
        if failure.status != "error" or failure.fatal:
            raise
        return _judge_refusal(case, backend, str(failure)), None
    returned = f"an array of shape {list(result.shape)}" if hasattr(result, "shape") else type(result).__name__
    message = f"it accepted an illegal call and returned {returned}"
    if is_legal(case):
        message = f"it returned {returned}; {_MARKED_WRONGLY}"
    return new_row(case.id, backend.name, "fail", "accepted", message), result


def _call(case: Case, backend: Backend) -> object:
    if case.direction == "forward":
        return attempt(backend.forward, case, input_of(case).copy())
    return attempt(backend.backward, case, input_of(case).copy(), output_gradient_of(case).copy())


def _judge_refusal(case: Case, backend: Backend, refusal: str) -> Row:
    caveat = _run_control(case, backend)
    if _PROGRAMMING_ERROR.search(refusal):
        raise NoResult("error", f"a programming error is no refusal: {refusal}")
    message = refusal.partition("\n")[0]
    row = new_row(case.id, backend.name, "pass", message=f"{message} ({caveat})" if caveat else message)
    row["grade"] = "tight"
    return row


def _run_control(case: Case, backend: Backend) -> str:
    """Raises `NoResult` unless the control returns an array. Its values are the business of the legal cases."""
    control = nearest_legal(case)
    try:
        if isinstance(backend, Recording):
            return str(attempt(backend.replay_control, case))
        as_array(_call(control, backend))
    except NoResult as failure:
        if failure.status == "unsupported":
            reason = "the nearest legal call is unsupported"
        elif is_legal(case):
            reason = f"its refusal does not count, since {_MARKED_WRONGLY}"
        else:
            reason = "its refusal does not count, since the nearest legal call fails too"
        status = "error" if failure.status == "fail" else failure.status
        no_result = NoResult(status, f"{reason}: {failure}\nThe nearest legal call is {control.id}")
        no_result.fatal = failure.fatal
        raise no_result from failure
    return ""
