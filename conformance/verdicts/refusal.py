"""An illegal call, which a backend passes by refusing it."""

from conformance.backends.base import Backend
from conformance.cases.model import Case, input_of, output_gradient_of
from conformance.verdicts.rows import Row, new_row
from conformance.verdicts.trial import NoResult, attempt


def judge_illegal_call(case: Case, backend: Backend) -> tuple[Row, object]:
    """The row, and what the backend returned if it accepted the call."""
    try:
        if case.direction == "forward":
            result = attempt(backend.forward, case, input_of(case).copy())
        else:
            result = attempt(backend.backward, case, input_of(case).copy(), output_gradient_of(case).copy())
    except NoResult as failure:
        if failure.status != "error" or failure.fatal:
            raise
        row = new_row(case.id, backend.name, "pass", message=str(failure).partition("\n")[0])
        row["grade"] = "tight"
        return row, None
    returned = f"an array of shape {list(result.shape)}" if hasattr(result, "shape") else type(result).__name__
    message = f"it accepted an illegal call and returned {returned}"
    return new_row(case.id, backend.name, "fail", "accepted", message), result
