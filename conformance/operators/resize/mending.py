"""The legal resize that is nearest to an illegal one."""

import math
from fractions import Fraction
from typing import Any

from conformance.cases import limits
from conformance.cases.fields import DTYPE, Fields
from conformance.cases.readers import is_finite
from conformance.operators.resize.fields import SIZE_SOURCES
from conformance.operators.resize.resolving import LEGAL_RANKS

_GROWTH = 2  # of a mended axis; an unchanged size may be copied without reaching the kernel
_SMALL_EXTENT = 4  # in place of an input extent that no resize can have
_IMAGE_RANK = 4  # in place of an illegal rank, since nearly every kernel has two spatial axes


def mend(fields: Fields, name: str | None) -> Fields:
    """Changes to the field at fault, in which None takes a field away."""
    if name is None:  # no size, or two that compete
        return dict.fromkeys(SIZE_SOURCES) | {"size": fields.get("size", (_SMALL_EXTENT,))}
    if name == "shape":
        return {name: _legal_shape(fields[name])}
    if name in SIZE_SOURCES:
        return _mend_size(fields, name)
    if name in ("dtype", "direction"):  # a type that has no resize, or no gradient
        return {"dtype": DTYPE.default}
    return {name: None}


def _legal_shape(shape: tuple[int, ...]) -> tuple[int, ...]:
    if len(shape) not in LEGAL_RANKS:
        padded = (1,) * _IMAGE_RANK + shape
        shape = padded[-_IMAGE_RANK:]
    filled = tuple(extent or _SMALL_EXTENT for extent in shape)
    return filled if math.prod(filled) <= limits.ELEMENTS else (_SMALL_EXTENT,) * len(shape)


def _mend_size(fields: Fields, name: str) -> Fields:
    """First the values that are illegal by themselves, then all of them, and last the input's extents too."""
    extents = fields["shape"][2:]
    is_scale = "scale" in name
    grown = tuple(Fraction(_GROWTH) if is_scale else _GROWTH * extent for extent in extents)
    written = fields.get(name, ())

    mended = list(grown)
    for axis, value in enumerate(written[: len(extents)]):
        if _is_legal_size(value):
            mended[axis] = value
    for values in (tuple(mended), grown):
        if values != written:
            return {name: values}

    small_shape = (1, 1) + (_SMALL_EXTENT,) * len(extents)
    for_all_axes = Fraction(_GROWTH) if is_scale else _GROWTH
    return {"shape": small_shape, **dict.fromkeys(SIZE_SOURCES), name: (for_all_axes,)}


def _is_legal_size(value: Any) -> bool:
    return is_finite(value) and bool(0 < value <= limits.EXTENT)
