"""The suites: which methods, types and data each family of extents is crossed with."""

import random
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from conformance.operators.resize.suites import geometries as g
from conformance.operators.resize.suites import methods as m
from conformance.operators.resize.suites.geometries import Group
from reference.names import FLOATS, HALVES, INTEGERS
from reference.operators.resize import MODES, ROUNDINGS

Item = TypeVar("Item")
_EITHER_WAY: Group = {"layout": m.LAYOUTS, "direction": m.DIRECTIONS}


class Dice:
    """Only `random()` is promised to give the same stream in every Python version."""

    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed)

    def pick(self, items: Sequence[Item]) -> Item:
        return items[int(self._random.random() * len(items))]

    def one_of_each(self, lists: Group) -> Group:
        return {key: self.pick(value) if isinstance(value, list) else value for key, value in lists.items()}


def cross(name: str, geometries: Iterable[Group], methods: Sequence[Group], **more: object) -> Iterator[Group]:
    for geometry in geometries:
        for method in methods:
            yield {"name": name, **geometry, **method, **more}


def _in_turn(name: str, geometries: Sequence[Group], methods: Sequence[Group], **more: object) -> Iterator[Group]:
    """Both directions, with the layouts taking turns."""
    for index, geometry in enumerate(geometries):
        for turn, method in enumerate(methods, index):
            yield {
                "name": name,
                **geometry,
                **method,
                "layout": m.LAYOUTS[turn % 2],
                "direction": m.DIRECTIONS,
                **more,
            }


def _sampled(name: str, geometry: Group, methods: Sequence[Group], dice: Dice, types: list[str]) -> Iterator[Group]:
    for method in methods:
        drawn = dice.one_of_each({**method, "dtype": types, "layout": m.LAYOUTS})
        yield {"name": name, **geometry, **drawn, "direction": m.DIRECTIONS}


def smoke() -> Iterator[Group]:
    dice = Dice(1)
    yield from _in_turn("conventions", g.GENERAL, m.EVERY)
    yield from cross("conventions", g.GENERAL, m.COMMON, **_EITHER_WAY)
    yield from cross("types", g.GENERAL[:2], m.COMMON, dtype=["float16", *m.OTHER_TYPES], **_EITHER_WAY)
    yield from _in_turn("types", [g.GENERAL[2], g.RANKS[0], g.RANKS[2]], m.COMMON, dtype=["float16", *m.OTHER_TYPES])
    yield from _in_turn("crops", [*g.GENERAL[:2], g.RANKS[0], g.RANKS[2], g.SMALL["unit-axes"][1]], [m.CROPS])
    yield from _in_turn(
        "crops", g.GENERAL[:1], [m.CROPS], roi="0.1x-0.2x0.8x1.1", dtype=["float32", "float16", "uint8"]
    )
    yield from cross("crops", g.POWERS_OF_TWO[4:5], [m.CROPS], roi=["0x1", "-0.25x1.25"], rounding=list(ROUNDINGS))

    for name, family in g.SMALL.items():
        yield from cross(name, family, m.PLAIN, **_EITHER_WAY)
        yield from _in_turn(name, family, m.WIDE)
        for geometry in family:
            yield from cross(
                name,
                [geometry],
                m.BASIC,
                dtype="float16",
                layout=dice.pick(m.LAYOUTS),
                direction=m.DIRECTIONS,
            )
            yield from _sampled(name, geometry, [m.NEAREST[0], m.LINEAR, dice.pick(m.COMMON)], dice, m.OTHER_TYPES)
            yield from _sampled(name, geometry, [m.EVERY[0], dice.pick(m.EVERY), m.EVERY[5]], dice, ["float32"])
    # Vector paths are written for one type and layout at a time.
    narrow = ["float16", "bfloat16", "uint8"]
    yield from cross("channels", g.SMALL["channels"][1:8], m.BASIC, dtype=narrow, layout="NHWC", direction=m.DIRECTIONS)
    rare: Group = {"mode": ["nearest", "linear", "cubic"], "coordinates": m.CONVENTIONS[3:]}
    yield from _in_turn("unit-axes", g.SMALL["unit-axes"], [rare], coordinates="pytorch_half_pixel")
    yield from _in_turn("deceptive-scales", g.SMALL["deceptive-scales"][:6], [rare])
    yield from _in_turn("powers-of-two", g.POWERS_OF_TWO, [m.EVERY_NEAREST], coordinates=m.CONVENTIONS[:3])
    yield from _in_turn("powers-of-two", g.POWERS_OF_TWO[:1], [m.EVERY_NEAREST], dtype=["float32", "float16"])
    yield from cross("powers-of-two", g.LONG_POWERS_OF_TWO, [m.EVERY_NEAREST], coordinates=m.CONVENTIONS[:3])

    yield from _in_turn("long-axes", g.LONG, m.PLAIN, dtype=["float32", "float16"])
    yield from _in_turn(
        "long-axes",
        g.LONG[::2],
        [*m.BASIC, *m.WIDE],
        dtype=["float32", "float16", "bfloat16", "float64", "uint8"],
    )
    yield from _in_turn("very-long-axes", g.VERY_LONG[:2], m.BASIC)
    yield from _in_turn("very-long-axes", g.VERY_LONG[2:], [m.NEAREST[1], {"mode": ["linear", "area", "adaptive"]}])
    yield from _in_turn("large", g.MEDIUM, m.PLAIN, dtype=["float32", "float16", "uint8"])
    yield from _in_turn("large", g.MEDIUM[1:], m.WIDE)
    yield from cross("fast-paths", g.FAST_PATHS, [*m.BASIC, m.BOXES], dtype=m.OTHER_TYPES, layout=m.LAYOUTS)
    yield from cross("near-misses", g.NEAR_MISSES, m.NEAREST)
    yield from _in_turn("wide-windows", g.WIDE_WINDOWS, m.WIDE)
    yield from cross("large", g.LARGE[:2], m.BASIC, **_EITHER_WAY)
    yield from _in_turn("large", g.LARGE[2:], m.BASIC)
    yield from _in_turn("large", g.LARGE[1:2], m.WIDE)
    yield from cross("large", g.HUGE[:1], [m.NEAREST[0], {"mode": "linear"}])
    yield from _long_sums(["ones"], ["float32", *HALVES], m.BASIC)
    yield from _long_sums(["positive"], ["float16"], m.BASIC)
    yield from _data(g.GENERAL[:2], [*m.BASIC, m.BOXES, {**m.ANTIALIASED, "mode": "linear"}], ["float32", "float16"])
    yield from _flags([*g.GENERAL[:1], *_FLAG_GEOMETRIES])
    yield from _size_sources()
    yield {
        "name": "paddle-lite-x86",
        "shape": "1x3x40x40",
        "mode": "nearest",
        "data": "ramp_from_5",
        **_X86_SIZES,
    }
    yield from _in_turn("exact-ratios", g.EXACT_RATIOS, [m.EVERY_NEAREST])
    yield from _integer_rules()


_X86_SIZES = {"size": 80, "scale": 2, "out_size": 80, "align_corners": False}
_FLAG_GEOMETRIES: list[Group] = [
    {"shape": "1x2x7x9", "size": "3x5"},
    {"shape": "1x1x3x5", "scale": [1.5, 2.25, 1.1]},
    {"shape": "1x3x3x4", "size": ["1x6", "3x4"]},
    {"shape": "1x2x2x3x4", "size": "3x5x3"},
]


def _long_sums(data: list[str], types: list[str], methods: Sequence[Group]) -> Iterator[Group]:
    yield from cross("long-sums", g.LARGE_FACTORS, methods, direction="backward", dtype=types, data=data)
    averaging = [m.BOXES, {**m.ANTIALIASED, "mode": "linear"}]
    yield from cross("long-sums", g.STEEP_REDUCTIONS, averaging, dtype=[*types, "uint8"], data=data)


def _data(geometries: Sequence[Group], methods: Sequence[Group], types: list[str]) -> Iterator[Group]:
    patterns = ["positive", "negative", "sparse", "ramp", "ones", "tiny", "huge", "wide", "offset"]
    yield from _in_turn("data", geometries, methods, dtype=types, data=patterns)
    yield from _in_turn("data", geometries[:1], methods, dtype=["bfloat16", "float64"], data=["tiny", "huge"])
    yield from cross("data", geometries, m.COMMON, dtype=list(INTEGERS), data=["extremes", "ramp"])
    yield from cross("data", g.LONG[:1], [m.LINEAR], dtype=types, data=["stripes", "ramp"])
    # Weights that are never negative cannot overflow, unless a kernel sums before it divides.
    convex = [m.NEAREST[0], m.LINEAR, m.BOXES, {**m.ANTIALIASED, "mode": "linear"}]
    yield from cross("data", [*geometries, g.SMALL["whole-factors"][9]], convex, dtype="float16", data="near_max")


def _integer_rules() -> Iterator[Group]:
    both_types: Group = {"dtype": list(INTEGERS), "layout": m.LAYOUTS}
    constants: Group = {**both_types, "data": ["all_low", "all_mid", "all_high"]}
    yield from cross("constants", g.GENERAL[:2], [m.NEAREST[0], *m.WEIGHTED], **constants)
    yield from cross("constants", g.FAST_PATHS[1:3], [{"mode": ["linear", "cubic", "area"]}], **constants)
    yield from cross("constants", [g.RANKS[0], g.RANKS[2]], [{"mode": "linear"}], **constants)
    yield from cross("bias", g.BIAS_PLANES, m.WEIGHTED, **both_types)
    yield from cross("bias", g.BIAS_RANKS, [{"mode": "linear"}], **both_types)


def _flags(geometries: Sequence[Group]) -> Iterator[Group]:
    yield from cross("align-flags", geometries, [m.FLAGS], dtype=["float32", "float16"], **_EITHER_WAY)


def _size_sources() -> Iterator[Group]:
    sources: list[Group] = [
        {"size": "6x6", "scale": 1.5},
        {"scale": 2, "scale_tensor": 1.75},
        {"out_size": "5x9"},
        {"out_size": "5x9", "scale": 2},
        {"out_size": "6x10", "scale_tensor": 2},
        {"size_tensor": "4x7", "out_size": "5x9", "scale": 3, "size": "6x6"},
    ]
    flags = {**m.FLAGS, "align_corners": False, "direction": m.DIRECTIONS}
    for source in sources:
        yield {"name": "size-sources", "shape": "1x1x3x5", **source, **flags}
        yield {
            "name": "size-sources",
            "shape": "1x1x3x5",
            **source,
            **flags,
            "dtype": "float16",
            "layout": "NHWC",
        }


def full() -> Iterator[Group]:
    """What `full` adds to `smoke`."""
    types = ["float16", *m.OTHER_TYPES]
    yield from cross("conventions", [*g.GENERAL, *g.RANKS], m.EVERY, dtype=["float32", "float16"], **_EITHER_WAY)
    yield from _in_turn("types", g.GENERAL, m.EVERY, dtype=m.OTHER_TYPES)
    yield from _in_turn("crops", [*g.GENERAL, *g.RANKS], [m.CROPS], dtype=["float32", *types], extrapolation=[0, -3.5])
    for name, family in g.SMALL.items():
        yield from _in_turn(name, family, m.EVERY)
        yield from _in_turn(name, family, m.COMMON, dtype=types)
        yield from _in_turn(name, family, [m.CROPS], roi=m.REGIONS[:3:2])
        yield from _in_turn(name, family, [m.FLAGS], dtype=["float32", "float16"])
    yield from cross("powers-of-two", g.POWERS_OF_TWO, [m.EVERY_NEAREST], dtype=["float32", "float16"], **_EITHER_WAY)
    yield from _in_turn("long-axes", [*g.LONG, *g.LONG_POWERS_OF_TWO], m.COMMON, dtype=["float32", *types])
    yield from _in_turn("very-long-axes", g.VERY_LONG, m.COMMON, dtype=["float32", "float16"])
    yield from cross("large", g.LARGE, m.COMMON, **_EITHER_WAY)
    yield from _in_turn("large", g.LARGE, m.BASIC, dtype=["float16", "uint8"])
    yield from cross("large", g.HUGE, m.BASIC, **_EITHER_WAY)
    yield from _long_sums(["ones", "positive", "uniform"], list(FLOATS), m.COMMON)
    yield from _data([*g.GENERAL, g.RANKS[2]], m.COMMON, ["float32", "float16", "bfloat16"])
    # One axis of each length, for the plot of error against length.
    lengths = [{"shape": f"1x2x2x{n}", "size": f"3x{n * 13 // 9}"} for n in (round(5 * 1.9**k) for k in range(15))]
    yield from cross("lengths", lengths, [{"mode": ["linear", "cubic"]}, m.ANTIALIASED], dtype=["float32", "float16"])
    yield from exploration(0, 1200)


def exploration(seed: int, count: int = 2500) -> Iterator[Group]:
    """Random calls, with extents drawn near the thresholds."""
    dice = Dice(seed)
    extents = [*range(1, 19), 23, 31, 32, 33, 47, 63, 64, 65]
    scales = [
        "0.25",
        "1/3",
        "0.5",
        "0.6",
        "0.7",
        "0.9",
        "1",
        "1.1",
        "1.25",
        "1.5",
        "5/3",
        "2",
        "2.05",
        "2.5",
        "3",
        "4.2",
    ]
    for _ in range(count):
        rank = dice.pick([1, 2, 2, 2, 2, 3])
        pool = {1: [*extents, 127, 224, 257, 1000, 2049], 2: extents, 3: extents[:10]}[rank]
        shape = [
            dice.pick([1, 1, 2, 3]),
            dice.pick([1, 1, 2, 3, 4, 5, 8, 17]),
            *(dice.pick(pool) for _ in range(rank)),
        ]
        sizing = {"size": "x".join(str(dice.pick(pool)) for _ in range(rank))}
        if dice.pick([False, False, True]):
            sizing = {"scale": "x".join(dice.pick(scales if n >= 4 else scales[6:]) for n in shape[2:])}
        method = dice.one_of_each(dice.pick([*m.COMMON, *m.PLAIN, *m.EVERY, m.CROPS, m.FLAGS]))
        yield {
            "name": "random",
            "shape": "x".join(map(str, shape)),
            **sizing,
            **method,
            "dtype": dice.pick(["float32", "float32", "float32", "float16", "float16", *m.OTHER_TYPES]),
            "data": dice.pick(["uniform", "uniform", "uniform", "positive", "sparse", "wide", "tiny", "offset"]),
            "seed": dice.pick(range(1000)),
            **_EITHER_WAY,
        }


def special() -> Iterator[Group]:
    small = [{"shape": "1x1x1x4", "size": "1x8"}, *g.GENERAL[:2], {"shape": "1x2x9x9", "size": "9x17"}]
    yield from _in_turn("not-finite", small, m.COMMON, dtype=list(FLOATS), data=["nan", "inf"])
    yield from _in_turn("subnormal", small[1:3], m.COMMON, dtype=list(FLOATS), data="subnormal")
    yield from cross("near-overflow", small[1:3], m.COMMON, dtype=["bfloat16", "float32", "float64"], data="near_max")
    yield from cross("signed-zero", small[1:3], m.NEAREST, dtype=list(FLOATS), data="negative_zero")
    yield from _in_turn("beyond-2^17", g.BEYOND_2_17, [*m.NEAREST, m.LINEAR])


def invalid() -> Iterator[Group]:
    modes = [m.NEAREST[0], {"mode": [mode for mode in MODES[1:] if "lanczos" not in mode]}]
    flagged: Group = {"mode": ["nearest", "linear"], "align_mode": 1}
    antialiased: Group = {"mode": "linear", "exclude_outside": True, "antialias": True}
    calls: list[Group] = [
        {"name": "sizes", "shape": "1x2x4x4", "size": ["0x0", "0x4", "-1x4", "-2x-2"]},
        {"name": "scales", "shape": "1x2x4x4", "scale": ["0", "-1", "2x-2", "0.1", "nan", "inf"]},
        {"name": "ranks", "shape": "1x2x4x4", "size": "3x3x3"},
        {"name": "ranks", "shape": "4x4", "size": "3x3"},
        {"name": "ranks", "shape": "1x1x2x2x2x2", "size": "3x3x3x3"},
        {"name": "empty-input", "shape": "1x2x0x4", "size": "3x3"},
    ]
    for call in calls:
        for method in (*modes, flagged, antialiased):
            yield {**call, **method, "invalid": True}
        yield {**call, **flagged, "dtype": "float16", "layout": "NHWC", "invalid": True}


SUITES = {"smoke": smoke, "full": full, "special": special, "invalid": invalid}
