"""Random calls, with extents near the thresholds of kernels. To reorder the draws changes what each seed gives."""

from collections.abc import Iterable, Sequence

from conformance.cases.dice import Dice
from conformance.cases.fields import Fields
from conformance.operators.resize.suites import methods
from conformance.operators.resize.suites.combining import Groups
from conformance.operators.resize.suites.variants import EACH_LAYOUT_AND_DIRECTION, OTHER_TYPES

# An item that a list has several times is drawn that much more often.
_RANKS = [1, 2, 2, 2, 2, 3]
_BATCHES = [1, 1, 2, 3]
_CHANNELS = [1, 1, 2, 3, 4, 5, 8, 17]
_BY_SCALE = [False, False, True]
_METHODS = [*methods.COMMON, *methods.PLAIN, *methods.EVERY, methods.CROPS, methods.ALIGN_FLAGS]
_TYPES = ["float32", "float32", "float32", "float16", "float16", *OTHER_TYPES]
_PATTERNS = ["uniform", "uniform", "uniform", "positive", "sparse", "wide", "tiny", "offset"]
_DATA_SEEDS = range(1000)

_PLANE_EXTENTS = [*range(1, 19), 23, 31, 32, 33, 47, 63, 64, 65]
_EXTENTS_BY_RANK = {1: [*_PLANE_EXTENTS, 127, 224, 257, 1000, 2049], 2: _PLANE_EXTENTS, 3: list(range(1, 11))}

_SCALES_FROM_1 = ["1", "1.1", "1.25", "1.5", "5/3", "2", "2.05", "2.5", "3", "4.2"]
_SCALES = ["0.25", "1/3", "0.5", "0.6", "0.7", "0.9", *_SCALES_FROM_1]
_SHORTEST_TO_SHRINK = 4  # the smallest scale would leave nothing of a shorter axis


def exploration(seed: int, count: int = 2500) -> Groups:
    dice = Dice(seed)
    for _ in range(count):
        geometry = _random_geometry(dice)
        method = dice.one_of_each(dice.pick(_METHODS))
        yield {
            "name": "random",
            **geometry,
            **method,
            "dtype": dice.pick(_TYPES),
            "data": dice.pick(_PATTERNS),
            "seed": dice.pick(_DATA_SEEDS),
            **EACH_LAYOUT_AND_DIRECTION,
        }


def _random_geometry(dice: Dice) -> Fields:
    rank = dice.pick(_RANKS)
    batch = dice.pick(_BATCHES)
    channels = dice.pick(_CHANNELS)
    extents = [dice.pick(_EXTENTS_BY_RANK[rank]) for _ in range(rank)]
    size = [dice.pick(_EXTENTS_BY_RANK[rank]) for _ in range(rank)]

    shape = _joined([batch, channels, *extents])
    if dice.pick(_BY_SCALE):
        return {"shape": shape, "scale": _joined(dice.pick(_scales_for(n)) for n in extents)}
    return {"shape": shape, "size": _joined(size)}


def _scales_for(n: int) -> Sequence[str]:
    return _SCALES if n >= _SHORTEST_TO_SHRINK else _SCALES_FROM_1


def _joined(values: Iterable[object]) -> str:
    return "x".join(map(str, values))
