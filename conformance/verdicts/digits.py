"""Errors and tolerances in a few digits."""

from decimal import ROUND_CEILING, Context, Decimal


def rounded_up(value: float | Decimal, digits: int) -> float:
    """To so many significant digits. A float counts as it prints, so 0.1 stays 0.1, and `Decimal(0.1)` does not."""
    decimal = value if isinstance(value, Decimal) else Decimal(repr(float(value)))
    return float(Context(digits, ROUND_CEILING).create_decimal(decimal))
