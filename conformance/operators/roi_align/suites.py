"""The roi_aligns in the shipped suites."""

from collections.abc import Iterator

from conformance.cases.dice import Dice
from conformance.cases.fields import BACKWARD, FORWARD, Fields
from conformance.cases.inputs import VIEWS
from conformance.operators.roi_align.boxes import MISSING_IMAGE, PATTERNS
from conformance.operators.scattered.suites import (
    HALF_TYPES,
    LAYOUTS,
    SPECIAL_DATA,
    TELLING_DATA,
    each_with_one_of,
    geometry,
)
from reference.names import FLOATS
from reference.operators.roi_align import CONVENTIONS, POOLINGS

_POOLINGS, _CONVENTIONS = list(POOLINGS), list(CONVENTIONS)
_METHODS: Fields = {"pooling": _POOLINGS, "coordinates": _CONVENTIONS, "sampling_ratio": [0, 2]}
_DIRECTIONS = [FORWARD, BACKWARD]
_BOXES = [pattern for pattern in PATTERNS if pattern != MISSING_IMAGE]
_SCALES = [1, 0.25, 0.0625, 0.3]
_ANY_SAMPLING: Fields = {"coordinates": _CONVENTIONS, "sampling_ratio": [0, 0, 1, 2, 3]}

_PLAIN = "2x3x9x13>3x4"
_ORDINARY = [_PLAIN, "3x2x12x8>2x2", "2x2x11x16>4x2", "2x4x15x14>7x7"]
_UNIT_AXES = ["2x2x1x7>2x3", "2x2x7x1>3x2", "2x3x1x1>2x2", "2x2x2x2>3x3", "2x3x9x8>1x1", "1x2x4x5>9x11"]
# Channels and bins on both sides of the widths of vectors and tiles.
_WIDTHS = ["1x1x8x20>1x17", "2x4x7x8>3x3", "1x8x7x8>2x4", "2x9x7x8>3x2", "1x17x6x7>2x3", "1x33x5x6>2x2", "1x67x5x4>2x2"]
# 16 bits hold neither a position on these nor, on the last, an index into a plane.
_LONG = ["1x1x3x2100>2x7", "1x1x2100x3>7x2", "1x2x260x270>3x4"]
_REAL_CALLS: list[Fields] = [
    # The box and mask heads of Mask R-CNN on three levels of a pyramid, and Faster R-CNN on one map.
    {**geometry("1x256x100x136>7x7"), "spatial_scale": 0.125, "sampling_ratio": 2, "box_count": 32},
    {**geometry("2x256x50x68>14x14"), "spatial_scale": 0.0625, "sampling_ratio": 2, "box_count": 16},
    {**geometry("2x256x25x34>7x7"), "spatial_scale": 0.03125, "box_count": 16},
    {**geometry("1x512x38x50>7x7"), "spatial_scale": 0.0625, "box_count": 8},
    # The targets of a mask head, cut from whole masks.
    {**geometry("4x1x400x544>28x28"), "box_count": 8},
]


def _named(name: str, **fields: object) -> Fields:
    return {"name": f"roi-{name}", "op": "roi_align", **fields}


def smoke() -> Iterator[Fields]:
    yield _named("methods", **geometry(_PLAIN), **_METHODS, spatial_scale=[1, 0.25], direction=_DIRECTIONS)
    yield _named("methods", **geometry(_PLAIN), pooling=_POOLINGS, sampling_ratio=[1, 3], data=["ones", "negative"])
    anyhow = {"layout": ["NCHW", "NCHW", "NHWC"], "spatial_scale": _SCALES}
    yield from each_with_one_of(_named("boxes", boxes=_BOXES, **_METHODS), anyhow, _ORDINARY)
    gradients = _named("boxes", boxes=_BOXES, coordinates=_CONVENTIONS, sampling_ratio=[0, 2], direction=BACKWARD)
    yield from each_with_one_of(gradients, {**anyhow, "pooling": ["avg", "avg", "avg", "max"]}, _ORDINARY)
    # With 2 and 4 bins the adaptive count is exact, and with 3 and 7 it is a tie.
    for one in ("1x2x12x16>2x4", "1x2x21x28>3x7"):
        yield _named("ties", **geometry(one), boxes="on_pixels", coordinates=_CONVENTIONS, direction=_DIRECTIONS)

    unit_axes = _named("unit-axes", geometry=_UNIT_AXES, boxes=["random", "straddling"], direction=_DIRECTIONS)
    yield from each_with_one_of(unit_axes, _ANY_SAMPLING)
    widths = _named("widths", geometry=_WIDTHS, layout=LAYOUTS, direction=_DIRECTIONS)
    yield from each_with_one_of(widths, _ANY_SAMPLING)
    yield from each_with_one_of(_named("widths", geometry=_WIDTHS, pooling="max"), _ANY_SAMPLING)
    yield _named("widths", **geometry("3x2x7x8>2x2"), box_count=[1, 2, 67], direction=_DIRECTIONS)
    long_axes = _named("long", geometry=_LONG, dtype=["float32", "float16"], direction=_DIRECTIONS, sampling_ratio=2)
    yield from each_with_one_of(long_axes, {"coordinates": _CONVENTIONS})
    # These reach the last rows, whose indices pass 2^16.
    yield _named("long", **geometry("1x1x260x270>9x2"), boxes="whole", sampling_ratio=2, direction=_DIRECTIONS)

    types = _named("types", dtype=["float64", *HALF_TYPES], **_METHODS, direction=_DIRECTIONS)
    yield from each_with_one_of(types, {**anyhow, "boxes": ["random", "straddling"]}, _ORDINARY)
    yield from each_with_one_of(_named("data", data=TELLING_DATA, direction=_DIRECTIONS), _ANY_SAMPLING, _ORDINARY)
    # Some kernels start a maximum at a large negative number.
    yield _named("data", **geometry(_PLAIN), pooling="max", data="huge", sampling_ratio=1)
    sums = _named("long-sums", data="positive", dtype=["float32", *HALF_TYPES])
    yield {**sums, **geometry("1x1x70x80>1x1"), "boxes": "whole", "box_count": 1}
    yield {**sums, **geometry("1x1x4x5>7x7"), "boxes": "repeated", "box_count": 200, "direction": BACKWARD}
    one_pixel = {**geometry("1x1x1x1>7x7"), "box_count": 100, "sampling_ratio": 1, "direction": BACKWARD}
    yield {**sums, **one_pixel, "dtype": "float16"}
    views = _named("views", view=list(VIEWS), direction=_DIRECTIONS)
    yield from each_with_one_of(views, {"layout": LAYOUTS}, [_PLAIN])
    changes = {"shape": ["3x3x9x13", "2x4x9x13", "2x3x13x9"], "size": ["4x3"], "box_count": [7], **_METHODS}
    yield _named("plans", **geometry(_PLAIN), sequence={**changes, "spatial_scale": [0.5], "boxes": ["straddling"]})


def full() -> Iterator[Fields]:
    everything = {**_METHODS, "direction": _DIRECTIONS}
    yield _named("boxes", **geometry(_PLAIN), boxes=_BOXES, **everything, dtype=list(FLOATS))
    for one in _ORDINARY[1:]:
        yield _named("boxes", **geometry(one), boxes=_BOXES, **everything, spatial_scale=[0.0625, 0.3])
    for one in _UNIT_AXES:
        yield _named("unit-axes", **geometry(one), boxes=["random", "straddling"], **everything)
    for one in _WIDTHS:
        yield _named("widths", **geometry(one), pooling=_POOLINGS, layout=LAYOUTS, direction=_DIRECTIONS)
    long_axes = _named("long", geometry=_LONG, pooling=_POOLINGS, dtype=list(FLOATS), direction=_DIRECTIONS)
    yield from each_with_one_of(long_axes, {"coordinates": _CONVENTIONS, "sampling_ratio": [1, 2, 3]})
    data = _named("data", data=TELLING_DATA, pooling=_POOLINGS, dtype=["float32", "float16"])
    yield from each_with_one_of(data, _ANY_SAMPLING, _ORDINARY)
    yield from random_calls(0)


def special() -> Iterator[Fields]:
    values = _named("special-values", **geometry("2x3x15x17>4x5"), data=SPECIAL_DATA, boxes=["random", "straddling"])
    yield {**values, "sampling_ratio": [0, 1], "direction": _DIRECTIONS}
    yield {**values, "sampling_ratio": 2, "pooling": "max"}
    yield _named("special-values", **geometry(_PLAIN), data="near_max", pooling=_POOLINGS, dtype="float16")


def invalid() -> Iterator[Fields]:
    illegal = _named("illegal", sampling_ratio=2, invalid=True)
    for one in ("1x2x6x7>0x2", "1x2x6x7>2x-1", "1x2x6>2x2", "1x2x4x6x7>2x2", "1x2x0x7>2x2"):
        yield {**illegal, **geometry(one)}
    yield {**illegal, **geometry("2x2x6x7>2x2"), "boxes": MISSING_IMAGE, "pooling": _POOLINGS}


def models() -> Iterator[Fields]:
    for call in _REAL_CALLS:
        yield _named("heads", **call, coordinates=_CONVENTIONS, direction=_DIRECTIONS)
        yield _named("heads", **call, dtype="float16")


def random_calls(seed: int) -> Iterator[Fields]:
    dice = Dice(seed)
    options = {"pooling": _POOLINGS, **_ANY_SAMPLING, "spatial_scale": [*_SCALES, 2, "1/3"], "boxes": _BOXES}
    storage = {"dtype": list(FLOATS), "layout": LAYOUTS, "direction": _DIRECTIONS}
    for number in range(300):
        shape = "x".join(str(dice.pick(range(1, limit))) for limit in (4, 10, 30, 30))
        size = "x".join(str(dice.pick(range(1, 9))) for _ in range(2))
        call = dice.one_of_each({**options, **storage, "box_count": list(range(1, 12))})
        yield _named("random", shape=shape, size=size, **call, seed=number)


SUITES = {"smoke": smoke, "full": full, "special": special, "invalid": invalid, "models": models}
