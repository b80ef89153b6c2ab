"""The ways to combine geometries with methods. Each gives one group for each pair, under the given name."""

from collections.abc import Iterator, Sequence

from conformance.cases.dice import Dice
from conformance.cases.fields import Fields
from conformance.operators.resize.suites.variants import DIRECTIONS, LAYOUTS

Groups = Iterator[Fields]


def cross(name: str, geometries: Sequence[Fields], methods: Sequence[Fields], **more: object) -> Groups:
    """With no other fields than `more`, which override those of the method."""
    for geometry in geometries:
        for method in methods:
            yield {"name": name, **geometry, **method, **more}


def in_turn(name: str, geometries: Sequence[Fields], methods: Sequence[Fields], **more: object) -> Groups:
    """In both directions, with the layouts taking turns."""
    for row, geometry in enumerate(geometries):
        for column, method in enumerate(methods):
            layout = LAYOUTS[(row + column) % len(LAYOUTS)]
            yield {"name": name, **geometry, **method, "layout": layout, "direction": DIRECTIONS, **more}


def sampled(name: str, geometry: Fields, methods: Sequence[Fields], dice: Dice, types: list[str]) -> Groups:
    """In both directions, with one drawn type, layout and value of each of the method's lists."""
    for method in methods:
        drawn = dice.one_of_each({**method, "dtype": types, "layout": LAYOUTS})
        yield {"name": name, **geometry, **drawn, "direction": DIRECTIONS}
