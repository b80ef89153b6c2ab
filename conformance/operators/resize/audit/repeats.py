"""Keras's nearest UpSampling2D, which reaches LiteRT as a TILE and a RESHAPE for the height and again for the width."""

from collections.abc import Iterator

from conformance.models.description import Description, Operation
from conformance.models.flow import Link
from conformance.operators.resize.audit.other_formats import REPEAT

# In capitals, these are LiteRT's names and OpenVINO's.
_ONLY_RESHAPE = ("RESHAPE", "EXPAND_DIMS", "UNSQUEEZE")
_REMARK = "the model repeats pixels here and has no resize operator; the backends ran theirs in its place"


class _Graph:
    def __init__(self, description: Description) -> None:
        self.shape_of = description.shape_of
        self._made_by = {name: one for one in description.operations for name in one.link.outputs}

    def maker(self, tensor: str, *ops: str) -> Operation | None:
        operation = self._made_by.get(tensor)
        return operation if operation and operation.op.upper() in ops else None

    def before_reshapes(self, tensor: str) -> Iterator[str]:
        """The tensor, and then those of which it is only another shape."""
        yield tensor
        while reshape := self.maker(tensor, *_ONLY_RESHAPE):
            tensor = reshape.link.inputs[0]
            yield tensor

    def tile_before(self, tensor: str) -> Operation | None:
        *_, first = self.before_reshapes(tensor)
        return self.maker(first, "TILE")

    def shapes_around(self, tile: Operation) -> tuple[tuple[int, ...] | None, ...]:
        return self.shape_of(tile.link.inputs[0]), self.shape_of(tile.link.outputs[0])


def _repeat_ending_in(last: Operation, graph: _Graph) -> Operation | None:
    of_width = graph.maker(last.link.inputs[0], "TILE")
    of_height = of_width and graph.tile_before(of_width.link.inputs[0])
    if not (of_width and of_height):
        return None
    match (*graph.shapes_around(of_height), *graph.shapes_around(of_width)):
        case (n, h, 1, w, c), (_, _, rows, _, _) as tall, opened, (_, _, _, columns, _) as wide:
            seen = tall, opened, wide, graph.shape_of(last.link.outputs[0])
        case _:
            return None
    if seen != (
        (n, h, rows, w, c),
        (n, h * rows, w, 1, c),
        (n, h * rows, w, columns, c),
        (n, h * rows, w * columns, c),
    ):
        return None
    images = (name for name in graph.before_reshapes(of_height.link.inputs[0]) if graph.shape_of(name) == (n, h, w, c))
    if (image := next(images, None)) is None:
        return None
    name = f"{of_height.name} to {last.name}"
    link, parts = Link([image], last.link.outputs), (of_height.name, of_width.name)
    return Operation(name, REPEAT, link, {"factors": [rows, columns]}, remark=_REMARK, parts=parts)


def repeats_in(description: Description) -> Iterator[Operation]:
    graph = _Graph(description)
    for operation in description.operations:
        if operation.op.upper() == "RESHAPE" and (repeat := _repeat_ending_in(operation, graph)):
            yield repeat
