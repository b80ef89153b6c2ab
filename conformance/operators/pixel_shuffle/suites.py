"""The shuffles in the shipped suites. Each function gives the groups of one of the two operators."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from conformance.cases.dice import Dice
from conformance.cases.fields import BACKWARD, FORWARD, Fields
from conformance.cases.ids import spell
from conformance.cases.inputs import DTYPES, VIEWS
from conformance.operators.pixel_shuffle.case import CRD, DCR, DEPTH_TO_SPACE, INVERSE, SPACE_TO_DEPTH, input_shape
from reference.names import FLOATS


class Geometry(NamedTuple):
    """One that is legal for both operators. The two orders differ only with several channels and a block over 1."""

    images: int
    channels: int  # of the wide tensor
    rows: int  # of blocks
    columns: int
    block: int

    def fields(self, op: str) -> Fields:
        cells = self.images, self.channels, self.rows, self.columns
        return {"op": op, "shape": spell(input_shape(op, cells, self.block)), "block": self.block}


_ORDERS, _LAYOUTS, _DIRECTIONS = [DCR, CRD], ["NCHW", "NHWC"], [FORWARD, BACKWARD]
_EVERY_FORM: list[Fields] = [{"order": _ORDERS, "layout": _LAYOUTS}]
_AS_IN_TORCH: Fields = {"order": CRD, "layout": "NCHW"}
_AS_IN_TENSORFLOW: Fields = {"order": DCR, "layout": "NHWC"}
_AS_IN_ONNX: Fields = {"order": DCR, "layout": "NCHW"}
_USUAL_FORMS = [_AS_IN_TORCH, _AS_IN_TENSORFLOW, _AS_IN_ONNX]

_PLAIN = Geometry(2, 3, 2, 5, block=2)
_ODD_BLOCK = Geometry(2, 2, 5, 4, block=3)
_BLOCKS = [
    Geometry(2, 3, 2, 5, block=1),
    _PLAIN,
    _ODD_BLOCK,
    Geometry(3, 5, 3, 2, block=4),
    Geometry(1, 2, 2, 3, block=7),
]
_ONE_BLOCK = Geometry(1, 2, 1, 1, block=2)
_ONE_CHANNEL = Geometry(1, 1, 3, 4, block=3)
# Kernels move 4 to 64 columns or channels at a time, and have other code for whole vectors, and for what is left.
_COLUMN_TAIL = Geometry(1, 2, 2, 67, block=2)
_CHANNEL_TAIL = Geometry(1, 67, 3, 2, block=2)
_WHOLE_VECTORS = Geometry(1, 16, 2, 16, block=2)
_OVER_16_BITS = Geometry(1, 3, 67, 131, block=2)  # of an offset, and long enough for several threads
_NO_IMAGES = Geometry(0, 2, 2, 3, block=2)


def _cross(op: str, kind: str, geometries: Iterable[Geometry], forms: list[Fields], **fields: Any) -> Iterator[Fields]:
    for geometry in geometries:
        for form in forms:
            yield {"name": f"shuffle-{kind}", **geometry.fields(op), **form, **fields}


def _sequence(op: str) -> Fields:
    """Each shape is legal for both operators and both blocks."""
    start = _AS_IN_TORCH if op == DEPTH_TO_SPACE else _AS_IN_TENSORFLOW
    changes = {
        "shape": ["2x72x6x12", "1x36x6x12", "1x72x12x6"],
        "block": 3,
        "order": _ORDERS,
        "layout": _LAYOUTS,
        "dtype": "float16",
        "direction": BACKWARD,
        "op": INVERSE[op],
    }
    return {"name": "shuffle-plans", "op": op, "shape": "1x72x6x12", "block": 2, **start, "sequence": changes}


def smoke(op: str) -> Iterator[Fields]:
    yield from _cross(op, "blocks", _BLOCKS, _EVERY_FORM, direction=_DIRECTIONS)
    yield from _cross(op, "blocks", [_ONE_BLOCK, _ONE_CHANNEL], _EVERY_FORM)
    yield from _cross(op, "vectors", [_COLUMN_TAIL, _CHANNEL_TAIL], _EVERY_FORM, dtype=["float32", "uint8"])
    yield from _cross(op, "vectors", [_WHOLE_VECTORS], _EVERY_FORM, dtype=["float32", "float16"])
    yield from _cross(op, "vectors", [_OVER_16_BITS], _EVERY_FORM)
    yield from _cross(op, "types", [_PLAIN], _EVERY_FORM, dtype=list(DTYPES))
    native_forms = [_AS_IN_TORCH, _AS_IN_TENSORFLOW]
    yield from _cross(op, "types", [_PLAIN], native_forms, dtype=list(FLOATS), direction=BACKWARD)
    yield from _cross(op, "types", [_PLAIN], _USUAL_FORMS, data=["wide", "negative_zero"])
    yield from _cross(op, "views", [_PLAIN], _USUAL_FORMS, view=list(VIEWS))
    yield from _cross(op, "views", [_PLAIN], native_forms, view=["transposed", "broadcast"], direction=BACKWARD)
    yield _sequence(op)


def full(op: str) -> Iterator[Fields]:
    blocks = [Geometry(2, 3, 3, 2, block) for block in (2, 3, 4, 5, 6, 8, 16)]
    thin = [Geometry(2, 3, 1, 7, 2), Geometry(2, 3, 7, 1, 2), Geometry(9, 2, 1, 1, 3), Geometry(2, 4, 4, 4, 2)]
    yield from _cross(op, "blocks", [*blocks, *thin], _EVERY_FORM, dtype=["float32", "float16"], direction=_DIRECTIONS)

    around_vectors = (4, 7, 8, 9, 15, 16, 17, 32, 33, 64)
    by_columns = [Geometry(1, 2, 2, count, block) for count in around_vectors for block in (2, 3)]
    by_channels = [Geometry(2, count, 2, 3, block) for count in around_vectors for block in (2, 4)]
    yield from _cross(op, "vectors", [*by_columns, *by_channels], _EVERY_FORM, dtype=["float32", "float16", "int8"])
    long_axes = [Geometry(1, 2, 1, 33000, 2), Geometry(1, 2, 33000, 1, 2), Geometry(1, 16500, 1, 2, 2)]
    yield from _cross(op, "vectors", [*long_axes, Geometry(300, 2, 2, 3, 2)], _EVERY_FORM, dtype=["float32", "uint8"])

    yield from _cross(op, "types", [_ODD_BLOCK, _COLUMN_TAIL, _CHANNEL_TAIL], _EVERY_FORM, dtype=list(DTYPES))
    yield from _cross(op, "types", [_CHANNEL_TAIL], _EVERY_FORM, dtype=list(FLOATS), direction=BACKWARD)
    views: Fields = {"view": list(VIEWS), "dtype": ["float32", "float16"], "direction": _DIRECTIONS}
    yield from _cross(op, "views", [_ODD_BLOCK], _EVERY_FORM, **views)


def special(op: str) -> Iterator[Fields]:
    patterns = ["nan", "inf", "subnormal", "negative_zero"]
    yield from _cross(op, "special", [_PLAIN], _USUAL_FORMS, dtype=list(FLOATS), data=patterns)
    yield from _cross(op, "special", [_PLAIN], _USUAL_FORMS, data=["nan", "inf"], direction=BACKWARD)
    yield from _cross(op, "empty", [_NO_IMAGES], _USUAL_FORMS)


_SQUARE_OVERFLOWS = 2**16  # in 32 bits its square is 0
# Each shape, with blocks that are illegal for it.
_ILLEGAL_CALLS = {
    DEPTH_TO_SPACE: [
        ("1x8x2x3", [0, -2, _SQUARE_OVERFLOWS]),
        ("1x10x2x3", [2]),  # a multiple of the block, and not of its square
        ("1x3x2x3", [2]),
    ],
    SPACE_TO_DEPTH: [
        ("1x2x4x6", [0, -2, _SQUARE_OVERFLOWS]),
        ("1x2x5x6", [2]),
        ("1x2x4x7", [2]),  # its elements would fill whole blocks, and its rows do not
    ],
}


def invalid(op: str) -> Iterator[Fields]:
    for shape, blocks in _ILLEGAL_CALLS[op]:
        for form in _USUAL_FORMS:
            yield {"name": "shuffle-illegal", "op": op, "shape": shape, "block": blocks, **form, "invalid": True}


_IN_NETWORKS = {
    DEPTH_TO_SPACE: {
        "ESPCN's head": Geometry(1, 1, 224, 224, block=3),
        "EDSR's upsampler": Geometry(1, 64, 48, 48, block=2),
        "a compact super-resolution head, from 320 × 180": Geometry(1, 3, 180, 320, block=4),
        "a mobile one, to full HD": Geometry(1, 3, 360, 640, block=3),
        "dense upsampling for Cityscapes' classes": Geometry(1, 19, 32, 64, block=8),
        "SuperPoint's heat map": Geometry(1, 1, 60, 80, block=8),
    },
    SPACE_TO_DEPTH: {
        "YOLOv5's focus": Geometry(1, 3, 320, 320, block=2),
        "YOLOv2's passthrough": Geometry(1, 64, 13, 13, block=2),
        "TResNet's stem": Geometry(2, 3, 56, 56, block=4),
        "ViT's patches": Geometry(1, 3, 14, 14, block=16),
        "a diffusion adapter's input": Geometry(1, 3, 64, 64, block=8),
        "the packing of a Bayer mosaic": Geometry(1, 1, 540, 960, block=2),
    },
}


def models(op: str) -> Iterator[Fields]:
    geometries = _IN_NETWORKS[op].values()
    yield from _cross(op, "networks", geometries, [_AS_IN_TORCH], dtype=["float32", "float16"])
    yield from _cross(op, "networks", geometries, [_AS_IN_TENSORFLOW], dtype=["float32", "int8"])
    yield from _cross(op, "networks", geometries, [_AS_IN_ONNX])


SUITES = {"smoke": smoke, "full": full, "special": special, "invalid": invalid, "models": models}

_RANDOM_GROUPS = 50
# An item that a list has several times is drawn that much more often.
_RANDOM_IMAGES = [1, 1, 2, 3]
_RANDOM_CHANNELS = [1, 2, 3, 3, 4, 5, 8, 16, 17]
_RANDOM_EXTENTS = [*range(1, 10), 15, 16, 17, 31, 33]
_RANDOM_BLOCKS = [1, 2, 2, 2, 3, 3, 4, 4, 5, 8]
_RANDOM_TYPES = ["float32", "float32", "float16", *DTYPES]
_DATA_SEEDS = range(1000)


def exploration(op: str, seed: int) -> Iterator[Fields]:
    """To reorder the draws changes what each seed gives."""
    dice = Dice(seed)
    for _ in range(_RANDOM_GROUPS):
        choices = _RANDOM_IMAGES, _RANDOM_CHANNELS, _RANDOM_EXTENTS, _RANDOM_EXTENTS, _RANDOM_BLOCKS
        geometry = Geometry(*map(dice.pick, choices))
        dtype = dice.pick(_RANDOM_TYPES)
        directions = _DIRECTIONS if dtype in FLOATS else FORWARD
        data = {"dtype": dtype, "seed": dice.pick(_DATA_SEEDS), "direction": directions}
        yield {"name": "random", **geometry.fields(op), "order": _ORDERS, "layout": _LAYOUTS, **data}
