"""A case as one shell-safe word, such as `resize-linear-1x3x8x8-size=4x4-half_pixel-float32-NCHW-forward`."""

import re
from collections.abc import Mapping
from decimal import Context, Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Any

from conformance.cases.fields import READERS, read_field
from conformance.cases.inputs import DTYPES
from conformance.errors import InputError, unknown
from reference.axes import COORDINATES
from reference.names import MODES, ROUNDINGS

_ORDER = (
    *("op", "mode", "shape", "size", "scale", "out_size", "size_tensor", "scale_tensor"),
    *("target", "shape_input", "shape_tensor", "allow_zero", "align_corners", "align_mode"),
    *("coordinates", "roi", "extrapolation", "rounding", "cubic_a", "exclude_outside", "antialias"),
    *("dtype", "layout", "direction", "data", "seed", "invalid"),
)
_SWITCHES = ("allow_zero", "exclude_outside", "antialias", "invalid")
_NAMED_BY_VALUE = {
    "op": ("resize", "reshape"),
    "mode": MODES,
    "coordinates": tuple(COORDINATES),
    "rounding": ROUNDINGS,
    "dtype": tuple(DTYPES),
    "layout": ("NCHW", "NHWC"),
    "direction": ("forward", "backward"),
}
_BARE_WORDS: dict[str, tuple[str, Any]] = {
    **{value: (name, value) for name, values in _NAMED_BY_VALUE.items() for value in values},
    **{name: (name, True) for name in _SWITCHES},
}
# A hyphen separates words unless it is a minus sign.
_SEPARATOR = re.compile(r"-(?<!=-)(?<!\dx-)(?<!infx-)(?<!nanx-)")
_EXACT = Context(prec=400)
_FEWEST_WORDS = 5  # an op, a shape, a target, a dtype and a direction


def spell(value: Any) -> str:
    if isinstance(value, tuple):
        return "x".join(map(spell, value)) or "scalar"
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return spell(Fraction(str(value))) if value - value == 0 else str(value)
    if isinstance(value, Fraction) and value.denominator > 1:
        if 10**90 % value.denominator:
            return f"{value.numerator}over{value.denominator}"
        return f"{_EXACT.divide(Decimal(value.numerator), Decimal(value.denominator)):f}"
    return str(value)


@lru_cache(maxsize=8192)
def _word(name: str, value: Any) -> str:
    if name in _SWITCHES:
        return name
    return spell(value) if name == "shape" or name in _NAMED_BY_VALUE else f"{name}={spell(value)}"


def write_id(fields: Mapping[str, Any]) -> str:
    return "-".join([_word(name, fields[name]) for name in _ORDER if name in fields])


@lru_cache(maxsize=8192)
def _field(word: str) -> tuple[str, Any]:
    if word in _BARE_WORDS:
        return _BARE_WORDS[word]
    name, equals, value = word.partition("=")
    if equals:
        return name, read_field(name, value)
    if word[:1].isdigit() or word == "scalar":
        return "shape", read_field("shape", word)
    raise unknown("word", word, [*_BARE_WORDS, *(f"{name}=" for name in READERS)])


def read_id(case_id: str) -> dict[str, Any]:
    words = _SEPARATOR.split(case_id)
    fields = dict(map(_field, words))
    if len(fields) < len(words):
        raise InputError("it gives a field twice")
    if not {"op", "dtype", "direction"} <= fields.keys():
        raise InputError("it is cut short; an id has an op, a dtype and a direction")
    return fields


def looks_like_id(text: str) -> bool:
    """Whether the text was meant as an id, even if it is mistyped or cut short."""
    words = text.lower().split("-")
    return len(words) >= _FEWEST_WORDS or (len(words) > 1 and words[0] in _NAMED_BY_VALUE["op"])


def mode_of(case_id: str) -> str:
    """The mode of a resize, or "reshape", without parsing the whole id."""
    op, _, rest = case_id.partition("-")
    return rest.partition("-")[0] if op == "resize" else op
