"""The cases of each everyday call that an answer needs, beyond those of the suites."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import product

from conformance.cases.fields import Fields
from conformance.cases.model import Case
from conformance.errors import InputError
from conformance.known.entries import Known
from conformance.operators.registry import operator_named, operators
from conformance.reports.everyday import everyday_of
from conformance.reports.markdown_answers import USUAL

_VECTOR_CHANNELS = 8  # from here on, kernels take their vector paths


def everyday_groups() -> Iterator[Fields]:
    """A few ordinary cases, so that a backend which runs only a sample has an answer too. Each is a matrix's group."""
    for operator in operators():
        if everyday := everyday_of(operator.name):
            yield from (fields for fields, _ in _everyday_cases(operator.name, everyday.checks))


def groups_near(entries: Iterable[Known]) -> Iterator[Fields]:
    """The everyday calls that an entry selects, with the sizes and special values of its example."""
    found = {}
    for entry in entries:
        example = Case.parse(entry.case)
        # Beside a selector, a list of cases limits what is excused, and not where the fault lies.
        widened = replace(entry, cases={}) if entry.select else entry
        for fields, case in _everyday_cases(example.op, _sizes_like(example)):
            if widened.selects(case, ""):
                found[case.id] = fields
    yield from found.values()


def _sizes_like(example: Case) -> list[Fields]:
    """The example's own sizes, and the same with enough channels to fill a vector."""
    everyday = everyday_of(example.op)
    if everyday is None or example.invalid:
        return []
    sizing_keys = {key for sizes in everyday.checks for key in sizes}
    if any(trait.special and trait.holds(example) for trait in everyday.traits):
        sizing_keys.add("data")
    sizes = {key: value for key, value in example.written.items() if key in sizing_keys}
    if "layout" not in operator_named(example.op).field_named:
        return [sizes]
    return [sizes, {**sizes, "shape": (*example.shape[:1], _VECTOR_CHANNELS, *example.shape[2:])}]


def _everyday_cases(op: str, sizings: Iterable[Fields]) -> Iterator[tuple[Fields, Case]]:
    everyday = everyday_of(op)
    layout = operator_named(op).field_named.get("layout")
    layouts: list[Fields] = [{"layout": word} for word in layout.words] if layout else [{}]
    for call, usage, sizes, in_layout in product(everyday.calls if everyday else (), USUAL, sizings, layouts):
        fields = {**call.fields, **sizes, **in_layout, "dtype": usage.type, "direction": usage.direction}
        try:
            case = Case(**fields)
        except InputError:  # there is no grid_sample of integers, for one
            continue
        yield fields, case
