"""The legal call that is nearest to an illegal one."""

from conformance.cases.model import Case
from conformance.errors import InputError


def nearest_legal(case: Case) -> Case:
    """The same call with only its illegal parts replaced. All else stays."""
    fields = {name: value for name, value in case.written.items() if name != "invalid"}
    while True:
        try:
            return Case._from_values(fields)
        except InputError as error:
            mended = {**fields, **case.operator.mend(fields, error.field)}
            mended = {name: value for name, value in mended.items() if value is not None}
            if mended == fields:
                raise
            fields = mended


def is_legal(case: Case) -> bool:
    """Whether the call is legal as it stands, whatever `invalid` says."""
    return {**nearest_legal(case).written, "invalid": True} == {**case.written, "invalid": True}
