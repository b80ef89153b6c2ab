"""A case: one call of one operator."""

import math
from collections.abc import Mapping, Set
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, Self, TypeVar

from conformance.cases.fields import BACKWARD, COMMON_NAMES, FORWARD, LAYOUT, OP, Fields
from conformance.cases.ids import SEED_IN_ID, around_seed, read_id, read_own_id, write_id
from conformance.cases.inputs import Stream, make_array, make_giant_array, repeating_first_axis
from conformance.cases.resolve import resolve
from conformance.cases.vocabulary import defaults_for, every_field, field_for, read_field
from conformance.errors import InputError
from conformance.operators.registry import operator_named
from reference.names import Array

if TYPE_CHECKING:
    from conformance.operators.base import Operator

_ID_SHOWN = 300  # characters


class Case:
    """One call, with its fields resolved to their meaning. See docs/cases.md for the fields."""

    op: str
    shape: tuple[int, ...]
    layout: str = LAYOUT.default
    dtype: str
    direction: str
    data: str
    seed: int
    invalid: bool

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:
            """Each field of each operator is an attribute."""

    # The rest serves the suite itself, and is not part of the public interface.
    written: Mapping[str, Any]  # the call as written, without the fields that mean nothing for it
    output_shape: tuple[int, ...]  # like `shape`, with the channels second whatever the layout
    _unseeded: "Case | None" = None  # where it was made by `_with_seed`

    def __init__(self, **fields: Any) -> None:
        given = {name: value for name, value in fields.items() if value is not None}
        op = read_field(OP, given.get("op", OP.default))
        self._resolve({name: read_field(field_for(op, name), value) for name, value in given.items()})

    def _resolve(self, values: Fields) -> None:
        written, meaning = resolve(values)
        attributes = defaults_for(written["op"]) | written
        attributes.update(meaning, written=written)
        object.__setattr__(self, "__dict__", attributes)

    @classmethod
    def _from_values(cls, values: Fields) -> Self:
        """A case from values that `read_field` has already read."""
        case = cls.__new__(cls)
        case._resolve(values)
        return case

    @classmethod
    def parse(cls, id: str) -> Self:
        try:
            return cls._from_values(read_id(id.strip()))
        except InputError as error:
            raise InputError(f"{id[:_ID_SHOWN]!r} is not a case id: {error}") from None

    @classmethod
    def _from_own_id(cls, id: str) -> Self:
        """As `parse`, for an id that a case gave, and that so need not be written again."""
        case = cls._from_values(read_own_id(id))
        case.__dict__["id"] = id
        return case

    def _with_seed(self, seed: int) -> Self:
        """Of a case that has random data and no seed. A seed changes nothing else, so nothing is resolved again."""
        before, after = self._id_around_seed
        attributes = self.__dict__.copy()
        attributes.update(
            seed=seed, written={**self.written, "seed": seed}, id=f"{before}{SEED_IN_ID}{seed}{after}", _unseeded=self
        )
        case = object.__new__(type(self))
        object.__setattr__(case, "__dict__", attributes)
        return case

    @cached_property
    def _id_around_seed(self) -> tuple[str, str]:
        return around_seed(write_id({**self.written, "seed": 1}))

    @cached_property
    def id(self) -> str:
        return write_id(self.written)

    @property
    def operator(self) -> "Operator[Any]":
        return operator_named(self.op)

    @property
    def backward(self) -> bool:
        return self.direction != FORWARD

    @property
    def gradient_of(self) -> str:
        """The name of the input whose gradient a backward call gives."""
        return "x" if self.direction in (FORWARD, BACKWARD) else self.direction.removeprefix(f"{BACKWARD}_")

    @cached_property
    def gradient_shape(self) -> tuple[int, ...]:
        """That of x, unless the operator resolves it to that of a further input."""
        return self.shape

    @cached_property
    def gradient_layout(self) -> str:
        return self.layout

    @property
    def result_shape(self) -> tuple[int, ...]:
        """Of what the case's own call returns. Like `shape`, it has the channels second."""
        return self.gradient_shape if self.backward else self.output_shape

    @property
    def result_layout(self) -> str:
        return self.gradient_layout if self.backward else self.layout

    @property
    def variety(self) -> str:
        """One word for the kind of call, by which errors are grouped."""
        return str(getattr(self, self.operator.named_by))

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a case cannot be changed")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Case) and self.id == other.id

    def __hash__(self) -> int:
        return hash(self.id)

    def __repr__(self) -> str:
        return f"Case.parse({self.id!r})"


SomeCase = TypeVar("SomeCase", bound=Case)


def changed(case: SomeCase, **changes: Any) -> SomeCase:
    """The case with other written fields. None takes a field away."""
    values = {**case.written, **changes}
    return case._from_values({name: value for name, value in values.items() if value is not None})


def apart_from_seed(case: Case) -> Case:
    """A case that differs at most in its seed, under which what does not depend on the data can be remembered."""
    return case._unseeded or case


def elements_moved(case: Case) -> int:
    """Those of its input and its output, by which reports call one case smaller than another."""
    return math.prod(case.shape) + math.prod(case.output_shape)


def public_attributes(case: Case) -> Fields:
    """All that a user's kernel may read."""
    return {name: getattr(case, name) for name in ("id", *every_field())}


def _filled(case: Case, shape: tuple[int, ...], stream: Stream) -> Array:
    make = make_giant_array if case.giant else make_array
    array = make(shape, case.layout, case.dtype, case.data, case.seed, stream)
    return repeating_first_axis(array, case.layout) if case.view == "broadcast" else array


def input_of(case: Case) -> Array:
    return _filled(case, case.shape, Stream.X)


def output_gradient_of(case: Case, output_shape: tuple[int, ...] | None = None) -> Array:
    return _filled(case, case.output_shape if output_shape is None else output_shape, Stream.DY)


def forward_inputs(case: Case, x: Array | None = None) -> dict[str, Array]:
    """By name. `x` replaces the case's own."""
    return {"x": input_of(case) if x is None else x, **case.operator.further_inputs(case)}


def backward_inputs(case: Case, dy: Array | None = None) -> dict[str, Array]:
    """By name. `dy` replaces the case's own."""
    dy = output_gradient_of(case) if dy is None else dy
    return {"x": input_of(case), "dy": dy, **case.operator.further_inputs(case)}


def inputs_of(case: Case) -> dict[str, Array]:
    return backward_inputs(case) if case.backward else forward_inputs(case)


def require_consumed(case: Case, consumed: Set[str], by_runner: Set[str] = frozenset()) -> None:
    """A call that knows nothing of a field would be judged by a meaning that it was never asked for."""
    if ignored := _not_consumed(tuple(case.written), frozenset(consumed), frozenset(by_runner)):
        raise NotImplementedError(f"its call does not take {ignored}")


@lru_cache(maxsize=4096)
def _not_consumed(names: tuple[str, ...], consumed: frozenset[str], by_runner: frozenset[str]) -> str:
    return ", ".join(sorted(set(names) - consumed - COMMON_NAMES - by_runner))
