"""The grid_samples in the shipped suites."""

from collections.abc import Iterator

from conformance.cases.dice import Dice
from conformance.cases.fields import BACKWARD, FORWARD, Fields
from conformance.cases.inputs import VIEWS
from conformance.operators.grid_sample.case import BACKWARD_GRID
from conformance.operators.grid_sample.points import PATTERNS, WILD_PATTERNS
from conformance.operators.scattered.suites import (
    HALF_TYPES,
    LAYOUTS,
    SPECIAL_DATA,
    TELLING_DATA,
    each_with_one_of,
    geometry,
)
from reference.names import FLOATS
from reference.operators.grid_sample import CONVENTIONS, MODES, PADDINGS

_MODES, _PADDINGS, _CONVENTIONS = list(MODES), list(PADDINGS), list(CONVENTIONS)
_METHODS: Fields = {"mode": _MODES, "padding": _PADDINGS, "coordinates": _CONVENTIONS}
_DIRECTIONS = [FORWARD, BACKWARD, BACKWARD_GRID]
_POINTS = [pattern for pattern in PATTERNS if pattern not in WILD_PATTERNS]
_ANY_EDGES: Fields = {"padding": _PADDINGS, "coordinates": _CONVENTIONS}

_PLANE, _VOLUME = "2x3x5x7>6x9", "2x2x3x4x5>4x3x6"
# Halves and centres are stored exactly on these, so that no tie is allowed.
_EXACT = {"half_pixel": ("2x2x4x8>7x9", "1x2x2x4x8>3x5x7"), "align_corners": ("2x2x5x9>7x9", "1x2x3x5x9>3x5x7")}
# As in a flow warp. Paddle-Lite takes no other grid.
_SAME_EXTENTS = "2x2x5x9>5x9"
_ORDINARY = [_PLANE, "1x4x8x6>5x13", "3x2x7x4>8x5", _VOLUME]
_UNIT_AXES = ["2x2x1x6>3x7", "2x2x6x1>7x3", "2x3x1x1>4x5", "2x3x2x2>5x6", "3x2x4x5>1x1", "1x2x1x3x4>3x4x3"]
# Channels and points on both sides of the widths of vectors and tiles.
_WIDTHS = [
    *("1x1x6x7>1x17", "2x4x6x7>3x11", "1x8x5x6>4x8", "2x9x5x6>5x13", "1x16x4x5>3x5", "1x17x4x5>7x9"),
    *("1x33x4x5>2x9", "1x67x3x4>3x3", "5x1x4x5>19x1", "1x2x9x8>33x35", "1x9x3x4x3>2x3x7", "3x1x4x3x5>5x7x3"),
]
# 16 bits hold neither a position on these nor, on the last two, an index into a plane.
_LONG = ["1x1x3x2100>4x40", "1x1x2100x3>40x4", "1x2x260x270>9x11", "1x1x40x42x44>4x5x6"]
_IDENTITIES = ["1x2x4x6>4x6", "1x2x4x6>8x12", "1x2x8x12>4x6", "1x2x6x10>3x5", "2x2x5x7>9x4", "1x2x3x4x6>6x2x9"]
_REAL_CALLS: list[Fields] = [
    # A spatial transformer, a flow warp, a correlation look-up and deformable attention.
    {**geometry("8x3x28x28>28x28"), "points": "affine"},
    {**geometry("1x3x224x224>224x224"), "points": "affine"},
    {**geometry("1x32x96x128>96x128"), "points": "flow", "padding": "border", "coordinates": "align_corners"},
    {**geometry("1x3x256x448>256x448"), "points": "flow", "padding": "border", "coordinates": "align_corners"},
    {**geometry("768x1x24x32>9x9"), "points": "random", "coordinates": "align_corners"},
    {**geometry("8x32x50x68>300x4"), "points": "random"},
    # The registration of a scan, with its labels, and a radiance field's planes.
    {**geometry("1x1x40x48x56>40x48x56"), "points": "flow", "coordinates": "align_corners"},
    {**geometry("1x1x40x48x56>40x48x56"), "points": "affine", "mode": "nearest"},
    {**geometry("3x16x128x128>1x4096"), "points": "inside", "coordinates": "align_corners"},
    {**geometry("1x3x128x128>128x128"), "points": "affine", "mode": "cubic", "padding": "reflection"},
]


def _named(name: str, **fields: object) -> Fields:
    return {"name": f"grid-{name}", "op": "grid_sample", **fields}


def _exact_points(**fields: object) -> Iterator[Fields]:
    for coordinates, geometries in _EXACT.items():
        for one in geometries:
            yield _named("ties", **geometry(one), coordinates=coordinates, padding=_PADDINGS, **fields)


def smoke() -> Iterator[Fields]:
    for one in (_PLANE, _VOLUME):
        yield _named("methods", **geometry(one), **_METHODS, direction=_DIRECTIONS)
    yield from _exact_points(mode="nearest", points="halves", direction=[FORWARD, BACKWARD])
    half_types = _named("ties", **geometry(_EXACT["half_pixel"][0]), dtype=HALF_TYPES)
    yield {**half_types, "mode": "nearest", "points": "halves"}
    yield from _exact_points(mode="linear", points="centres", direction=BACKWARD_GRID)

    yield _named("same-extents", **geometry(_SAME_EXTENTS), **_METHODS, points=["random", "halves"])
    yield _named("same-extents", **geometry("2x2x6x1>6x1"), **_ANY_EDGES)

    any_layout = {"layout": LAYOUTS, "coordinates": _CONVENTIONS}
    yield from each_with_one_of(_named("points", points=_POINTS, **_METHODS), {"layout": LAYOUTS}, _ORDINARY)
    gradients = _named("points", points=_POINTS, padding=_PADDINGS, direction=[BACKWARD, BACKWARD_GRID])
    yield from each_with_one_of(gradients, {"mode": ["linear", "cubic"], **any_layout}, _ORDINARY)
    far = _named("points", **geometry(_VOLUME), points="far_outside", padding="reflection")
    yield {**far, "mode": _MODES, "direction": [FORWARD, BACKWARD]}
    yield from each_with_one_of(
        _named("identity", points="identity", geometry=_IDENTITIES, mode=_MODES), {"padding": "border", **any_layout}
    )
    yield _named("identity", **geometry(_PLANE), points="identity", direction=BACKWARD_GRID)
    yield from each_with_one_of(_named("unit-axes", geometry=_UNIT_AXES, **_ANY_EDGES), {"mode": _MODES})
    yield from each_with_one_of(
        _named("unit-axes", geometry=_UNIT_AXES, direction=[BACKWARD, BACKWARD_GRID]), _ANY_EDGES
    )
    widths = _named("widths", geometry=_WIDTHS, layout=LAYOUTS, direction=_DIRECTIONS)
    yield from each_with_one_of(widths, {"mode": ["linear", "linear", "cubic"], **_ANY_EDGES})
    yield from each_with_one_of(_named("widths", geometry=_WIDTHS, mode="nearest"), {**_ANY_EDGES, **any_layout})
    long_axes = _named("long", geometry=_LONG, dtype=["float32", "float16"], direction=_DIRECTIONS)
    yield from each_with_one_of(long_axes, _ANY_EDGES)
    yield from each_with_one_of(_named("long", geometry=_LONG, mode=["nearest", "cubic"]), _ANY_EDGES)

    types = _named("types", dtype=["float64", *HALF_TYPES], mode=_MODES, direction=_DIRECTIONS, geometry=_ORDINARY[::3])
    yield from each_with_one_of(types, {"padding": _PADDINGS, **any_layout})
    data = _named("data", data=TELLING_DATA, direction=_DIRECTIONS)
    yield from each_with_one_of(data, {"mode": ["linear", "cubic"], **_ANY_EDGES}, _ORDINARY[:3])
    yield _named("data", **geometry(_PLANE), mode="nearest", data="negative_zero")
    piles = _named("piles", **geometry("1x2x4x5>50x60"), points="pile", data="positive", direction=BACKWARD)
    yield {**piles, "mode": _MODES, "dtype": ["float32", *HALF_TYPES]}
    yield {**piles, "mode": ["nearest", "linear"], "dtype": "float16", "data": "ones"}  # which stalls at 2048
    views = _named("views", view=list(VIEWS), direction=_DIRECTIONS)
    yield from each_with_one_of(views, {"layout": LAYOUTS}, (_PLANE, _VOLUME))
    changes = {"shape": ["3x3x5x7", "2x4x5x7", "2x3x7x5"], "size": ["9x6"], **_METHODS, "points": ["affine"]}
    yield _named("plans", **geometry(_PLANE), sequence=changes)


def full() -> Iterator[Fields]:
    everything = {**_METHODS, "direction": _DIRECTIONS}
    for one in (_PLANE, _VOLUME):
        yield _named("points", **geometry(one), points=_POINTS, **everything, dtype=["float32", "float16"])
    rarer = _named("types", points=_POINTS, **everything, dtype=["float64", "bfloat16"])
    yield from each_with_one_of(rarer, {"layout": LAYOUTS}, _ORDINARY)
    yield from _exact_points(mode=_MODES, points=["halves", "centres", "edges"], direction=_DIRECTIONS)
    for one in _UNIT_AXES:
        yield _named("unit-axes", **geometry(one), **everything)
    for one in _IDENTITIES:
        yield _named("identity", **geometry(one), points="identity", **_METHODS)
    for one in _WIDTHS:
        yield _named("widths", **geometry(one), mode=_MODES, layout=LAYOUTS, direction=_DIRECTIONS)
    long_axes = _named("long", geometry=_LONG, mode=_MODES, dtype=list(FLOATS), direction=_DIRECTIONS)
    yield from each_with_one_of(long_axes, {**_ANY_EDGES, "points": ["random", "halves", "edges", "far_outside"]})
    data = _named("data", data=TELLING_DATA, mode=_MODES, dtype=["float32", "float16"], direction=_DIRECTIONS)
    yield from each_with_one_of(data, _ANY_EDGES, _ORDINARY)
    yield from random_calls(0)


def special() -> Iterator[Fields]:
    wild = _named("wild-points", points=list(WILD_PATTERNS), mode=_MODES, padding=_PADDINGS)
    yield from each_with_one_of({**wild, "geometry": [_PLANE, _VOLUME]}, {"coordinates": _CONVENTIONS})
    gradients = {**wild, **geometry(_PLANE), "direction": [BACKWARD, BACKWARD_GRID]}
    yield from each_with_one_of(gradients, {"coordinates": _CONVENTIONS})
    yield _named("wild-points", **geometry(_PLANE), points=list(WILD_PATTERNS), padding=_PADDINGS, dtype="float16")
    yield _named("wild-points", **geometry(_SAME_EXTENTS), points=list(WILD_PATTERNS), padding=_PADDINGS)
    values = _named("special-values", data=SPECIAL_DATA, mode=_MODES, padding=_PADDINGS, direction=[FORWARD, BACKWARD])
    yield from each_with_one_of(values, {"coordinates": _CONVENTIONS}, ("2x3x9x11>8x9", "1x2x5x6x7>4x5x6"))
    near_the_end = ["near_max", "signed_half_max"]
    yield _named("special-values", **geometry(_PLANE), data=near_the_end, dtype=["float32", "float16"])


def invalid() -> Iterator[Fields]:
    for one in ("1x2x4x5>3x3x3", "1x2x3x4x5>3x3", "1x2x0x5>3x3", "1x2x4x0>3x3"):
        yield _named("illegal", **geometry(one), mode=["nearest", "linear"], padding="border", invalid=True)


def models() -> Iterator[Fields]:
    for call in _REAL_CALLS:
        yield _named("warps", **call, direction=_DIRECTIONS)
        yield _named("warps", **call, dtype="float16")


def random_calls(seed: int) -> Iterator[Fields]:
    dice = Dice(seed)
    options = {**_METHODS, "points": _POINTS, "dtype": list(FLOATS), "layout": LAYOUTS, "direction": _DIRECTIONS}
    for number in range(400):
        rank, longest = dice.pick([(2, 40), (2, 12), (3, 9)])
        extents, size = ("x".join(str(dice.pick(range(1, longest))) for _ in range(rank)) for _ in range(2))
        shape = f"{dice.pick([1, 2, 3])}x{dice.pick(range(1, 10))}x{extents}"
        yield _named("random", shape=shape, size=size, **dice.one_of_each(options), seed=number)


SUITES = {"smoke": smoke, "full": full, "special": special, "invalid": invalid, "models": models}
