"""A YAML file of groups, expanded lazily into cases."""

import itertools
import math
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

from yaml import Node, SequenceNode

from conformance.cases import sequences
from conformance.cases.documents import Document, items_of, value_of
from conformance.cases.fields import OP, Field, Fields, Form
from conformance.cases.model import Case
from conformance.cases.notices import warn
from conformance.cases.resolve import NoGradient
from conformance.cases.seeds import Combination, among_seeds
from conformance.cases.vocabulary import accepted_names, every_field, foreign_field, read_field
from conformance.errors import InputError
from conformance.operators.registry import operator_named

_Exclusion = dict[str, list[Any]]  # it excludes a case that has, for each of its fields, one of the listed values


@cache
def _group_keys() -> dict[str, None]:
    return dict.fromkeys(("name", "matrix", "exclude", "sequence", *every_field()))


class Group:
    def __init__(self, document: Document, node: Node) -> None:
        self._document, self._node = document, node
        keys = document.mapping(node, _group_keys())
        self.name = document.text(keys.pop("name")) if "name" in keys else document.path.stem
        matrix, exclude, sequence = (keys.pop(key, None) for key in ("matrix", "exclude", "sequence"))

        self._nodes = {name: [value] for name, value in keys.items()}  # the alternatives for each field
        if matrix is not None:
            self._add_alternatives(matrix)
        self._operators = self._read_operators()
        self._fields: dict[str, Field] = {}
        self._values = {name: [self._read(name, item) for item in items] for name, items in self._nodes.items()}
        self._has_nulls = any(value is None for values in self._values.values() for value in values)
        self._changes = [] if sequence is None else self._read_changes(sequence)
        if self._changes:
            self.name = sequences.PREFIX + self.name
        self.combinations = math.prod(map(len, self._values.values())) * (1 + 2 * len(self._changes))

        rules = items_of(exclude) if exclude and value_of(exclude) else []
        self._exclusions = [self._exclusion(rule) for rule in rules]

    def _add_alternatives(self, matrix: Node) -> None:
        document = self._document
        if not value_of(matrix):
            raise document.error(matrix, "the matrix is empty; list alternatives under it, or remove it")
        for name, alternatives in document.mapping(matrix, every_field()).items():
            if name in self._nodes:
                raise document.error(alternatives, f"duplicate key {name!r}: it is also fixed beside the matrix")
            if not value_of(alternatives):
                raise document.error(alternatives, f"{name}: the list is empty, so the matrix has no cases")
            self._nodes[name] = items_of(alternatives)

    def _read_changes(self, sequence: Node) -> list[tuple[str, Any]]:
        by_field = self._document.mapping(sequence, every_field()) if value_of(sequence) else {}
        changes = [(name, self._read(name, item)) for name, node in by_field.items() for item in items_of(node)]
        if not changes:
            raise self._document.error(sequence, "the sequence is empty; list other values under it, or remove it")
        return changes

    def error(self, message: object) -> InputError:
        return self._document.error(self._node, message)

    def _read_operators(self) -> list[str]:
        written = [self._read_as(OP, node) for node in self._nodes.get("op", ())]
        return [op or OP.default for op in written or [None]]

    def _field(self, name: str) -> Field:
        """Two operators may each have a field of this name, with other values or another default."""
        if name not in self._fields:
            own = {operator_named(op).field_named.get(name) for op in self._operators} - {None}
            if len(own) > 1:
                raise self.error(f"{name} means something else to each of these operators; give each its own group")
            self._fields[name] = next(iter(own), None) or every_field()[name]
        return self._fields[name]

    def _read(self, name: str, node: Node) -> Any:
        if value_of(node) is not None and not any(name in accepted_names(op) for op in self._operators):
            raise self._document.error(node, foreign_field(self._operators[0], name))
        return self._read_as(self._field(name), node)

    def _read_as(self, field: Field, node: Node) -> Any:
        value = value_of(node)
        try:
            return None if value is None else read_field(field, value)
        except InputError as error:
            raise self._document.error(node, error) from None

    def _exclusion(self, rule: Node) -> _Exclusion:
        conditions = self._document.mapping(rule, every_field())
        if not conditions:
            raise self._document.error(rule, "an empty exclusion would leave no cases")
        exclusion = {}
        for name, node in conditions.items():
            if self._field(name).form is not Form.SINGLE and not any(map(_is_a_list, items_of(node))):
                exclusion[name] = self._one_value_or_several(name, node)
            else:
                exclusion[name] = [self._read(name, item) for item in items_of(node)]
        if unmet := [name for name, listed in exclusion.items() if not self._has(name, listed)]:
            problem = f"this exclusion matches nothing: the group has no such {' or '.join(unmet)}"
            warn(str(self._document.error(rule, problem)))
        return exclusion

    def _one_value_or_several(self, name: str, node: Node) -> list[Any]:
        """`[4, 8]` is the one size 4 by 8, unless the group lacks that and has both 4 and 8."""
        as_one = [self._read(name, node)]
        if self._has(name, as_one):
            return as_one
        as_several = [self._read(name, item) for item in items_of(node)]
        return as_several if all(self._has(name, [value]) for value in as_several) else as_one

    def _has(self, name: str, listed: list[Any]) -> bool:
        """Whether the group gives the field one of the listed values, perhaps by default."""
        written = self._values.get(name, [None])
        values = [value for value in written if value is not None]
        if None in written:
            values.append(self._field(name).default)
        return any(_among(self._field(name), value, listed) for value in values)

    def _excluded(self, values: Fields) -> bool:
        def is_listed(field: Field, listed: list[Any]) -> bool:
            return _among(field, values.get(field.name, field.default), listed)

        return any(
            all(is_listed(self._field(name), listed) for name, listed in rule.items()) for rule in self._exclusions
        )

    def _values_in(self, combination: Combination) -> Fields:
        values = dict(zip(self._values, combination, strict=True))
        return {name: value for name, value in values.items() if value is not None} if self._has_nulls else values

    def _case_of(self, combination: Combination) -> Case:
        return Case._from_values(self._values_in(combination))

    def cases(self) -> Iterator[Case]:
        found = False
        idle_fields = dict.fromkeys(name for name, _ in self._changes)
        why_empty: InputError | None = None
        case_of: Callable[[Combination], Case] = self._case_of
        if len(self._values.get("seed", ())) > 1:
            case_of = among_seeds(case_of, list(self._values).index("seed"))
        for combination in itertools.product(*self._values.values()):
            if self._exclusions and self._excluded(self._values_in(combination)):
                continue
            try:
                case = case_of(combination)
            except NoGradient as error:
                why_empty = self._located(error, self._values_in(combination))
            except InputError as error:
                raise self._located(error, self._values_in(combination)) from None
            else:
                found = True
                if self._changes:
                    yield from self._sequence(self._values_in(combination), idle_fields)
                else:
                    yield case
        if not found:
            raise why_empty or self.error("the exclusions leave this matrix empty")
        for name in idle_fields:
            warn(str(self.error(f"the sequence has no step for {name}: no value that it lists gives another case")))

    def _sequence(self, start: Fields, idle_fields: dict[str, None]) -> Iterator[Case]:
        """Takes the fields that it changes out of `idle_fields`."""
        try:
            changes = [change for change in self._changes if sequences.has_effect(start, *change)]
            for name, _ in changes:
                idle_fields.pop(name, None)
            yield from sequences.there_and_back(start, changes)
        except InputError as error:
            is_one_number = error.field == "shape" and any(
                name == "shape" and len(new) == 1 for name, new in self._changes
            )
            hint = "; a list there gives several steps, so write one shape as 1x3x8x8" if is_one_number else ""
            raise self.error(f"in the sequence: {error}{hint}") from None

    def _located(self, error: InputError, values: Fields) -> InputError:
        name = error.field
        if name not in values:
            return self.error(error)
        hint = ""
        if name == "shape" and len(values[name]) == 1 and len(self._values[name]) > 1:
            hint = "; under `matrix` a list gives alternatives, so write one shape as [[1, 3, 8, 8]]"
        position = self._values[name].index(values[name])
        return self._document.error(self._nodes[name][position], f"{error}{hint}")


def _is_a_list(node: Node) -> bool:
    """As `[4, 8]` and `4x8` are."""
    return isinstance(node, SequenceNode) or "x" in str(node.value)


def _same_for_all_axes(one: tuple[Any, ...], other: tuple[Any, ...]) -> bool:
    return len({*one, *other}) == 1


def _among(field: Field, value: Any, listed: list[Any]) -> bool:
    if field.form is Form.PER_AXIS and value:  # one value stands for all axes
        return any(other and (other == value or _same_for_all_axes(other, value)) for other in listed)
    return value in listed


def read_groups(path: Path, shipped: bool = False) -> list[Group]:
    document = Document(path, trusted=shipped)
    if not document.entries:
        raise InputError(f"{path}:1: the file is empty; it needs at least one group of cases")
    return [Group(document, entry) for entry in document.entries]
