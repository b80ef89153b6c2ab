"""The legal resize that is nearest to an illegal one."""

import math
from fractions import Fraction
from typing import Any

from conformance.cases import limits
from conformance.cases.fields import DTYPE, Fields
from conformance.cases.readers import is_finite
from conformance.operators.resize.fields import SIZE_SOURCES

_GROWTH = 2  # of a mended axis; an unchanged size may be copied without reaching the kernel

_SMALL_EXTENT = 4  # in place of an input extent that no resize can have

_IMAGE_RANK = 4  # in place of an illegal rank, since nearly every kernel has two spatial axes

_LEGAL_RANKS = range(3, 6)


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
    if len(shape) not in _LEGAL_RANKS:
        shape = (*[1] * _IMAGE_RANK, *shape)[-_IMAGE_RANK:]
    filled = tuple(extent or _SMALL_EXTENT for extent in shape)
    return filled if math.prod(filled) <= limits.ELEMENTS else (_SMALL_EXTENT,) * len(shape)


def _mend_size(fields: Fields, name: str) -> Fields:
    """First the values that are illegal by themselves, then all of them, and last the input's extents too."""
    extents = fields["shape"][2:]
    grown = tuple(Fraction(_GROWTH) if "scale" in name else _GROWTH * extent for extent in extents)
    written = fields.get(name, ())
    kept = (*written, *grown[len(written) :])[: len(extents)]
    mended = tuple(value if _is_legal_size(value) else other for value, other in zip(kept, grown, strict=True))
    for values in (mended, grown):
        if values != written:
            return {name: values}
    small = (1, 1, *[_SMALL_EXTENT] * len(extents))
    return {"shape": small, **dict.fromkeys(SIZE_SOURCES), name: (Fraction(_GROWTH) if "scale" in name else _GROWTH,)}


def _is_legal_size(value: Any) -> bool:
    return is_finite(value) and bool(0 < value <= limits.EXTENT)
