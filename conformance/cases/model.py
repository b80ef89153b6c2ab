"""A case: one call of one operator."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property
from typing import Any, Self

from conformance.cases.fields import DEFAULTS, read_field
from conformance.cases.ids import read_id, write_id
from conformance.cases.inputs import make_array
from conformance.cases.resolve import resolve
from conformance.errors import InputError
from reference.axes import Axis, resolve_axes
from reference.flags import PaddleCall
from reference.names import Array, Method


class Case:
    """One call, with its fields resolved to their meaning. See docs/cases.md for the fields."""

    op: str
    shape: tuple[int, ...]
    layout: str
    dtype: str
    direction: str
    size: tuple[int, ...] = None  # type: ignore[assignment]  # None for reshape and some invalid calls
    scale: tuple[float, ...] | None = None
    mode: str = None  # type: ignore[assignment]  # None for reshape
    coordinates: str
    rounding: str
    cubic_a: float
    exclude_outside: bool
    antialias: bool
    roi: tuple[float, ...] | None = None
    extrapolation: float
    target: tuple[int, ...] = None  # type: ignore[assignment]  # None for resize
    allow_zero: bool
    data: str
    seed: int
    invalid: bool
    align_corners: bool
    align_mode: int
    out_size: tuple[int, ...] | None = None
    size_tensor: tuple[int, ...] | None = None
    scale_tensor: tuple[Fraction, ...] | None = None
    shape_input: tuple[int, ...] | None = None
    shape_tensor: tuple[int, ...] | None = None

    # The rest serves the suite itself, and is not part of the public interface.
    written: Mapping[str, Any]  # the call as written, without the fields that mean nothing for it
    method: Method
    output_shape: tuple[int, ...]  # N, C, spatial
    paddle_call: PaddleCall | None = None
    exact_scale: tuple[Fraction, ...] | None = None  # drives the coordinates
    sizing_scale: tuple[Fraction, ...] | None = None  # gave the size
    exact_roi: tuple[Fraction, ...] | None = None
    size_options: tuple[tuple[int, ...], ...] = ()  # per axis: the size, then the other side of a tie

    def __init__(self, **fields: Any) -> None:
        self._resolve({name: read_field(name, value) for name, value in fields.items() if value is not None})

    def _resolve(self, values: dict[str, Any]) -> None:
        written, meaning = resolve(values)
        self.__dict__.update({**DEFAULTS, **written, **meaning, "written": written})

    @classmethod
    def _from_values(cls, values: dict[str, Any]) -> Self:
        """A case from values that `read_field` has already read."""
        case = cls.__new__(cls)
        case._resolve(values)
        return case

    @classmethod
    def parse(cls, id: str) -> Self:
        try:
            return cls._from_values(read_id(id.strip()))
        except InputError as error:
            raise InputError(f"{id[:300]!r} is not a case id: {error}") from None

    @cached_property
    def id(self) -> str:
        return write_id(self.written)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a case cannot be changed")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Case) and self.id == other.id

    def __hash__(self) -> int:
        return hash(self.id)

    def __repr__(self) -> str:
        return f"Case.parse({self.id!r})"


def changed(case: Case, **changes: Any) -> Case:
    """The case with other written fields. None takes a field away."""
    values = {**case.written, **changes}
    return Case._from_values({name: value for name, value in values.items() if value is not None})


def axes_of(case: Case, size: tuple[int, ...] | None = None) -> tuple[Axis, ...]:
    return resolve_axes(case.method, case.shape[2:], size or case.size, case.exact_scale, case.exact_roi)


def input_of(case: Case) -> Array:
    return make_array(case.shape, case.layout, case.dtype, case.data, case.seed, 0)


def output_gradient_of(case: Case, size: tuple[int, ...] | None = None) -> Array:
    shape = (*case.shape[:2], *size) if size else case.output_shape
    return make_array(shape, case.layout, case.dtype, case.data, case.seed, 1)
