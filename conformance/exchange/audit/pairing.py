"""Which node of a converted model stands for which of its source's. Names are lost, so shapes and order decide."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from conformance.models.auditor import Meanings, Node
from conformance.models.formats.base import Model


class Pair(NamedTuple):
    """One side is None for a node without a counterpart."""

    source: Node | None
    node: Node | None
    by_meaning: bool = False  # the two lie beside others of their shapes, and the files list them in other orders


@dataclass(eq=False)
class _Place:
    node: Node
    input: tuple[int, ...]
    output: tuple[int, ...]
    depth: int  # how many of the same shapes lie before it on its way from the model's inputs
    position: int  # among those of the same shapes and depth, in the file's order


def _places(model: Model, meanings: Meanings) -> list[_Place]:
    nodes = [node for node in model.nodes if node.case and node.auditor and node.auditor.meanings is meanings]
    shapes = {node.link.outputs[0]: meanings.shapes(node) for node in nodes}
    places: list[_Place] = []
    for node in nodes:
        own = shapes[node.link.outputs[0]]
        upstream = model.flow.upstream(node.link.inputs[:1], through_shapes=False)
        depth = sum(shapes[name] == own for name in upstream & shapes.keys())
        position = sum((place.input, place.output, place.depth) == (*own, depth) for place in places)
        places.append(_Place(node, *own, depth, position))
    return places


def _is_repeated(place: _Place, paired: list[_Place], meanings: Meanings) -> bool:
    """A converter computes the same resize of the same tensor only once."""
    twins = (other for other in paired if other.node.link.inputs[0] == place.node.link.inputs[0])
    return any(not meanings.change(twin.node, place.node) for twin in twins)


def pairs_of(source: Model, model: Model, meanings: Meanings) -> Iterator[Pair]:
    theirs, ours = _places(source, meanings), _places(model, meanings)
    in_the_files_order = list(ours)
    paired: list[tuple[_Place, _Place]] = []

    def pair_up(key: Callable[[_Place], Hashable], must_be_the_same: bool = False) -> None:
        for place in list(ours):
            alike = (other for other in theirs if key(other) == key(place))
            fitting = (other for other in alike if not (must_be_the_same and meanings.change(other.node, place.node)))
            if other := next(fitting, None):
                theirs.remove(other)
                ours.remove(place)
                paired.append((other, place))

    # Nodes side by side may be listed in any order, so among them those that mean the same go together.
    pair_up(lambda place: (place.input, place.output, place.depth, place.position), must_be_the_same=True)
    pair_up(lambda place: (place.input, place.output, place.depth), must_be_the_same=True)
    out_of_order = [place for other, place in paired if other.position != place.position]
    pair_up(lambda place: (place.input, place.output, place.depth))
    pair_up(lambda place: (place.input, place.output))
    # A converter may drop a resize that does nothing, or that another repeats. The rest may have changed their size.
    for places, side in ((theirs, 0), (ours, 1)):
        partners = [pair[side] for pair in paired]
        places[:] = [one for one in places if not _is_repeated(one, partners, meanings)]
        places[:] = [one for one in places if not meanings.does_nothing(one.node)]
    pair_up(lambda place: place.input)

    for other, place in sorted(paired, key=lambda pair: in_the_files_order.index(pair[1])):
        yield Pair(other.node, place.node, by_meaning=place in out_of_order)
    yield from (Pair(place.node, None) for place in theirs)
    yield from (Pair(None, place.node) for place in ours)
