"""What each tensor of a model depends on, and so which shapes and values hold for any data."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from conformance.cases.ids import spell
from conformance.models.inputs import ModelInput

_EXAMPLE_EXTENT = 224
_EXAMPLE_IMAGE = (1, 3, _EXAMPLE_EXTENT, _EXAMPLE_EXTENT)


class Link(NamedTuple):
    """One node of any format. A model's links come in an order in which they can run."""

    inputs: Sequence[str]
    outputs: Sequence[str]
    steering: Sequence[str] = ()  # the inputs whose values decide the outputs' shapes
    reads_only_shapes: bool = False
    is_random: bool = False


class _Need(NamedTuple):
    """Something that is not known: an input's extents or its values, or with no input, chance."""

    input: ModelInput | None
    of_extents: bool = False


def _how_to_give(one: ModelInput, of_extents: bool) -> str:
    if not of_extents:
        return f"the values of the input {one.name!r} (give them with --value {one.name}=A,B,…)"
    example = [
        extent if isinstance(extent, int) else _EXAMPLE_EXTENT if axis else 1
        for axis, extent in enumerate(one.extents or _EXAMPLE_IMAGE)
    ]
    option = f"--shape {one.name}={spell(tuple(example))}"
    return f"the open extents of the input {one.name!r}, which is {one.spelled} (give them as in {option})"


def _in_words(needs: set[_Need]) -> str:
    def can_be_given(need: _Need) -> bool:
        return need.input is not None and (need.of_extents or need.input.may_be_a_size)

    if not all(map(can_be_given, needs)):
        return "data"
    # Values settle their own extents.
    needs = {need for need in needs if not (need.of_extents and _Need(need.input) in needs)}
    return " and ".join(sorted(_how_to_give(need.input, need.of_extents) for need in needs if need.input))


class Flow:
    def __init__(self, inputs: Sequence[ModelInput], links: Iterable[Link]) -> None:
        self._for_shape: dict[str, set[_Need]] = defaultdict(set)
        self._for_values: dict[str, set[_Need]] = defaultdict(set)
        self._made_by: dict[str, Link] = {}
        for one in inputs:
            if one.shape is None:
                self._for_shape[one.name].add(_Need(one, of_extents=True))
            if one.values is None:
                self._for_values[one.name] = {_Need(one), *self._for_shape[one.name]}
        for link in links:
            self._follow(link)

    def _follow(self, link: Link) -> None:
        of_the_shapes = {need for name in link.inputs for need in self._for_shape[name]}
        if link.reads_only_shapes:
            for_shape, for_values = set(), of_the_shapes
        else:
            for_shape = of_the_shapes | {need for name in link.steering for need in self._for_values[name]}
            for_values = for_shape | {need for name in link.inputs for need in self._for_values[name]}
        if link.is_random:
            for_values = for_values | {_Need(None)}
        for name in filter(None, link.outputs):
            self._for_shape[name] |= for_shape
            self._for_values[name] |= for_values
            self._made_by[name] = link

    def shape_depends_on(self, tensor: str) -> str:
        """In words, or empty where the shape follows from what is known."""
        return _in_words(self._for_shape[tensor])

    def values_depend_on(self, tensor: str) -> str:
        return _in_words(self._for_values[tensor])

    def upstream(self, tensors: Iterable[str], through_shapes: bool = True) -> set[str]:
        """These tensors, and all that they are computed from."""
        found: set[str] = set()
        waiting = list(tensors)
        while waiting:
            name = waiting.pop()
            link = self._made_by.get(name)
            if name not in found and link and (through_shapes or not link.reads_only_shapes):
                waiting += link.inputs
            found.add(name)
        return found
