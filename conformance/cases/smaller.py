"""What every operator's shrinking is made of."""

from typing import TypeVar

Item = TypeVar("Item")


def smaller_extents(extent: int) -> list[int]:
    """The boldest first."""
    candidates = dict.fromkeys((1, 2, 3, extent // 2, extent * 3 // 4, extent - 1))
    return [candidate for candidate in candidates if 1 <= candidate < extent]


def with_item(values: tuple[Item, ...], position: int, value: Item) -> tuple[Item, ...]:
    return (*values[:position], value, *values[position + 1 :])
