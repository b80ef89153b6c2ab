"""A model's inputs, with the shapes and values that the user gives them."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from conformance.cases.ids import spell
from conformance.errors import InputError, unknown

Shape = tuple[int, ...]
UNNAMED = "?"
MOST_VALUES = 16  # a longer input is data, and no size
_MOST_ELEMENTS_RUN = 2**27


class ModelInput(NamedTuple):
    name: str
    extents: tuple[int | str, ...] | None  # an open one is its name, or UNNAMED. None where the rank is open too
    dtype: str = ""  # NumPy's name, or empty where the reader cannot set its values
    values: tuple[float, ...] | None = None

    @property
    def shape(self) -> Shape | None:
        fixed = tuple(extent for extent in self.extents or () if isinstance(extent, int))
        return fixed if fixed == self.extents else None

    @property
    def symbols(self) -> list[str]:
        return [extent for extent in self.extents or () if isinstance(extent, str) and extent != UNNAMED]

    @property
    def may_be_a_size(self) -> bool:
        is_short = self.shape is None or math.prod(self.shape) <= MOST_VALUES
        return bool(self.dtype) and len(self.extents or ()) <= 1 and is_short

    @property
    def spelled(self) -> str:
        return "of any rank" if self.extents is None else f"[{', '.join(map(str, self.extents))}]"

    def fits(self, shape: Shape) -> bool:
        if self.extents is None:
            return True
        pairs = zip(self.extents, shape, strict=False)
        return len(self.extents) == len(shape) and all(isinstance(own, str) or own == other for own, other in pairs)


class Given(NamedTuple):
    shapes: Mapping[str, Shape] = {}  # by an input's name, or one extent by its own
    values: Mapping[str, tuple[float, ...]] = {}


def require_known_names(inputs: Sequence[ModelInput], given: Given) -> None:
    names = [one.name for one in inputs]
    symbols = [symbol for one in inputs for symbol in one.symbols]
    for name, shape in given.shapes.items():
        if name not in names and name not in symbols:
            raise unknown("input or extent", name, [*names, *symbols])
        if name not in names and len(shape) > 1:
            raise InputError(f"--shape {name}: that is one extent, so give one number")
    for name in given.values:
        if name not in names:
            raise unknown("input", name, names)


def _with_values(one: ModelInput, values: tuple[float, ...]) -> ModelInput:
    if not one.may_be_a_size:
        raise InputError(f"--value {one.name}: only a number or a list of up to {MOST_VALUES} can be given")
    shape = () if one.extents == () else (len(values),)
    if not one.fits(shape) or math.prod(shape) != len(values):
        raise InputError(f"--value {one.name}: this input holds {math.prod(one.shape or ())}, not {len(values)}")
    with np.errstate(all="ignore"):
        stored = np.array(values).astype(one.dtype)
    if stored.dtype.kind != "f" and tuple(stored) != values:
        raise InputError(f"--value {one.name}: this input is {one.dtype}, which does not hold these values")
    return one._replace(extents=shape, values=values)


def _with_extents(inputs: Sequence[ModelInput], shapes: Mapping[str, Shape]) -> list[ModelInput]:
    """An extent that has a name is the same in every input."""
    by_symbol = {name: shape[0] for name, shape in shapes.items() if len(shape) == 1}
    for one in inputs:
        if one.name in shapes and one.extents:
            if len(one.extents) != len(shapes[one.name]):
                raise InputError(f"--shape {one.name}: this input has {len(one.extents)} axes")
            for symbol, extent in zip(one.extents, shapes[one.name], strict=True):
                if isinstance(symbol, str) and symbol != UNNAMED:
                    by_symbol.setdefault(symbol, extent)

    def extents_of(one: ModelInput) -> tuple[int | str, ...] | None:
        filled = one.extents and tuple(by_symbol.get(own, own) if isinstance(own, str) else own for own in one.extents)
        return shapes.get(one.name, filled)

    return [one._replace(extents=extents_of(one)) for one in inputs]


def settled(inputs: Sequence[ModelInput], given: Given) -> list[ModelInput]:
    """Names that are not this model's are passed over, since they may be its source's."""
    with_extents = _with_extents(inputs, given.shapes)
    return [_with_values(one, given.values[one.name]) if one.name in given.values else one for one in with_extents]


def completed_from(inputs: Sequence[ModelInput], others: Sequence[ModelInput]) -> list[ModelInput]:
    """With what they leave open taken from the same inputs of another model, whose channels may be elsewhere."""
    by_name = {other.name: other for other in others}
    if by_name.keys() == {one.name for one in inputs}:
        others = [by_name[one.name] for one in inputs]
    if len(inputs) != len(others):
        return list(inputs)

    shapes, values = {}, {}
    for one, other in zip(inputs, others, strict=True):
        if one.values is None and other.values and one.may_be_a_size and one.fits(other.shape or ()):
            values[one.name] = other.values
        if one.shape is None and (shape := other.shape):
            channels_last, channels_first = (shape[0], *shape[2:], *shape[1:2]), (shape[0], *shape[-1:], *shape[1:-1])
            if fitting := next(filter(one.fits, (shape, channels_last, channels_first)), None):
                shapes[one.name] = fitting
    return settled(inputs, Given(shapes, values))


def why_too_large_to_run(inputs: Sequence[ModelInput]) -> str | None:
    for one in inputs:
        if one.shape and math.prod(one.shape) > _MOST_ELEMENTS_RUN:
            return f"its input {one.name!r} of {spell(one.shape)} is over the limit of {_MOST_ELEMENTS_RUN:,} elements"
    return None
