"""Which node of a converted model stands for which of its source's. Names are lost, so shapes and places decide."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple

from conformance.models.auditor import Meanings, Node
from conformance.models.formats.base import Model


class Pair(NamedTuple):
    """One side is None for a node without a counterpart."""

    source: Node | None
    node: Node | None
    by_meaning: bool = False  # the source has others in the same place, which mean something else


@dataclass(eq=False)
class _Place:
    node: Node
    input: tuple[int, ...]
    output: tuple[int, ...]
    depth: int  # how many of the same shapes lie before it on its way from the model's inputs
    fed_by: frozenset[int]  # the model's inputs that reach it, by their places in `_inputs_in_one_order`


def _inputs_in_one_order(source: Model, model: Model) -> tuple[Sequence[str], Sequence[str]]:
    """The names of both models' inputs, or none where nothing shows which stands for which."""
    theirs, ours = ([one.name for one in side.inputs] for side in (source, model))
    if set(theirs) == set(ours):
        return theirs, theirs
    keep_their_order = source.file.keeps_input_order and model.file.keeps_input_order
    return (theirs, ours) if keep_their_order and len(theirs) == len(ours) else ((), ())


def _places(model: Model, input_names: Sequence[str], meanings: Meanings) -> list[_Place]:
    nodes = [node for node in model.nodes if node.case and node.auditor and node.auditor.meanings is meanings]
    shapes = {node.link.outputs[0]: meanings.shapes(node) for node in nodes}
    places = []
    for node in nodes:
        own = shapes[node.link.outputs[0]]
        upstream = model.flow.upstream(node.data_inputs, through_shapes=False)
        depth = sum(shapes[name] == own for name in upstream & shapes.keys())
        fed_by = frozenset(place for place, name in enumerate(input_names) if name in upstream)
        places.append(_Place(node, *own, depth, fed_by))
    return places


class _Side:
    """The nodes of one model."""

    def __init__(self, places: list[_Place]) -> None:
        self.all, self.unpaired = places, list(places)

    def drop_those_that_may_vanish(self, meanings: Meanings) -> None:
        """A converter may drop a node that does nothing, and computes the same one of the same tensors only once."""
        paired = [place.node for place in self.all if place not in self.unpaired]

        def may_vanish(node: Node) -> bool:
            twins = (other for other in paired if other.data_inputs == node.data_inputs)
            return meanings.does_nothing(node) or any(not meanings.change(twin, node) for twin in twins)

        self.unpaired = [place for place in self.unpaired if not may_vanish(place.node)]


class _Pairing:
    def __init__(self, theirs: _Side, ours: _Side, meanings: Meanings) -> None:
        self._theirs, self._ours, self._meanings = theirs, ours, meanings
        self.pairs: dict[_Place, Pair] = {}  # by the model's place

    def _distance(self, source: _Place, place: _Place) -> float:
        change = self._meanings.change(source.node, place.node)
        return change.figures.get("mean", math.inf) if change else 0

    def pair_those_alike_in(self, *traits: str) -> None:
        """Files list nodes that lie side by side in any order, so among those the closest in meaning go first."""
        traits_of = attrgetter(*traits)
        candidates = [
            (source, place)
            for place in self._ours.unpaired
            for source in self._theirs.unpaired
            if traits_of(source) == traits_of(place)
        ]
        rivals = list(self._theirs.unpaired)
        for source, place in sorted(candidates, key=lambda pair: self._distance(*pair)):
            if source in self._theirs.unpaired and place in self._ours.unpaired:
                self._theirs.unpaired.remove(source)
                self._ours.unpaired.remove(place)
                beside = (other for other in rivals if other is not source and traits_of(other) == traits_of(source))
                by_meaning = any(self._distance(other, source) for other in beside)
                self.pairs[place] = Pair(source.node, place.node, by_meaning)


def pairs_of(source: Model, model: Model, meanings: Meanings) -> Iterator[Pair]:
    their_inputs, our_inputs = _inputs_in_one_order(source, model)
    theirs, ours = _Side(_places(source, their_inputs, meanings)), _Side(_places(model, our_inputs, meanings))
    pairing = _Pairing(theirs, ours, meanings)
    pairing.pair_those_alike_in("input", "output", "depth", "fed_by")
    pairing.pair_those_alike_in("input", "output", "depth")
    pairing.pair_those_alike_in("input", "output")
    for side in (theirs, ours):
        side.drop_those_that_may_vanish(meanings)
    pairing.pair_those_alike_in("input")  # these have changed their size

    yield from (pairing.pairs[place] for place in ours.all if place in pairing.pairs)
    yield from (Pair(place.node, None) for place in theirs.unpaired)
    yield from (Pair(None, place.node) for place in ours.unpaired)
