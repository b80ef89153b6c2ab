"""Numbers as the findings write them."""

from collections.abc import Iterable

_DIGITS = 4
_MOST_DIGITS = 17  # which tell any two doubles apart
_LARGEST_IN_FULL = 10**9


def number(value: float, digits: int = _DIGITS) -> str:
    is_whole = abs(value) < _LARGEST_IN_FULL and value == int(value)
    return str(int(value)) if is_whole else f"{value:.{digits}g}"


def numbers(values: Iterable[float], digits: int = _DIGITS) -> str:
    return f"[{', '.join(number(value, digits) for value in values)}]"


def digits_to_tell_apart(one: float, other: float) -> int:
    tried = range(_DIGITS, _MOST_DIGITS)
    return next((digits for digits in tried if number(one, digits) != number(other, digits)), _MOST_DIGITS)


def shape_text(shape: Iterable[int]) -> str:
    return f"({', '.join(map(str, shape))})"
