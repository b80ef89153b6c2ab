"""A few ordinary cases of each everyday call, so that a backend which runs only a sample has an answer too."""

from collections.abc import Iterator
from itertools import product

from conformance.cases.fields import Fields
from conformance.cases.model import Case
from conformance.errors import InputError
from conformance.operators.registry import operators
from conformance.reports.markdown_answers import USUAL


def everyday_groups() -> Iterator[Fields]:
    """The groups of a matrix, of one case each."""
    for operator in operators():
        everyday = operator.everyday()
        if everyday is None:
            continue
        layout = operator.field_named.get("layout")
        layouts: list[Fields] = [{"layout": word} for word in layout.words] if layout else [{}]
        for call, usage, sizes, in_layout in product(everyday.calls, USUAL, everyday.checks, layouts):
            fields = {**call.fields, **sizes, **in_layout, "dtype": usage.type, "direction": usage.direction}
            if _exists(fields):
                yield fields


def _exists(fields: Fields) -> bool:
    """There is no grid_sample of integers, for one."""
    try:
        Case(**fields)
    except InputError:
        return False
    return True
