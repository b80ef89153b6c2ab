"""The cases of each everyday call that an answer needs, beyond those of the suites."""

from collections.abc import Iterable, Iterator, Sequence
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
_ORDINARY_EXTENT = 6
_LONGEST_TO_VARY = 100_000  # pixels on an axis. One such case takes XLA half a minute


def everyday_groups() -> Iterator[Fields]:
    """A few ordinary cases, so that a backend which runs only a sample has an answer too. Each is a matrix's group."""
    for operator in operators():
        if everyday := everyday_of(operator.name):
            yield from (fields for fields, _ in _everyday_cases(operator.name, everyday.checks))


def groups_near(entries: Iterable[Known]) -> Iterator[Fields]:
    """The everyday calls that an entry selects, with the sizes and special values of its example, or nearly those."""
    found = {}
    for entry in entries:
        example = Case.parse(entry.case)
        # Beside a selector, a list of cases limits what is excused, and not where the fault lies.
        widened = replace(entry, cases={}) if entry.select else entry
        for fields, case in _everyday_cases(example.op, _inputs_like(example)):
            if widened.selects(case, group=""):
                found[case.id] = fields
    yield from found.values()


def _inputs_like(example: Case) -> list[Fields]:
    """The fields that an everyday call leaves open: first as the example has them, and then varied."""
    everyday = everyday_of(example.op)
    if everyday is None or example.invalid:
        return []
    open_keys = {key for check in everyday.checks for key in check}
    is_special = not everyday.special.isdisjoint(everyday.traits_of(example))
    if is_special:
        open_keys.add("data")
    own = {key: value for key, value in example.written.items() if key in open_keys}
    if "layout" not in operator_named(example.op).field_named:  # it does not work on images
        return [own]
    with_a_vector = {**own, "shape": (example.shape[0], _VECTOR_CHANNELS, *example.shape[2:])}
    if is_special or "size" not in own or max(example.shape) > _LONGEST_TO_VARY:
        return [own, with_a_vector]
    return [own, with_a_vector, *_without_extents_of_1(own, example.shape)]


def _without_extents_of_1(own: Fields, shape: Sequence[int]) -> Iterator[Fields]:
    """An example is as small as can be. Unless its extents of 1 are varied, an answer takes them for the condition."""
    larger = (*shape[:2], *(_ORDINARY_EXTENT if extent == 1 else extent for extent in shape[2:]))
    for output_extent in (1, _ORDINARY_EXTENT - 2, _ORDINARY_EXTENT + 3):
        size = tuple(output_extent if extent == 1 else extent for extent in own["size"])
        yield {**own, "shape": larger, "size": size}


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
