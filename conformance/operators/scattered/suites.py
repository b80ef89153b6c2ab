"""What the suites of both operators are made with."""

import itertools
from collections.abc import Iterator, Sequence

from conformance.cases.dice import Dice
from conformance.cases.fields import Fields

LAYOUTS = ["NCHW", "NHWC"]
HALF_TYPES = ["float16", "bfloat16"]
# Each shows a fault that uniform data hides: a sum that stalls, a clamp, a narrow range or a cancellation.
TELLING_DATA = ["positive", "negative", "offset", "tiny", "huge", "wide", "ones", "ramp", "sparse"]
SPECIAL_DATA = ["nan", "inf", "subnormal", "negative_zero"]


def geometry(text: str) -> Fields:
    shape, size = text.split(">")
    return {"shape": shape, "size": size}


def each_with_one_of(crossed: Fields, varied: Fields, geometries: Sequence[str] = ()) -> Iterator[Fields]:
    """Every combination of the lists in `crossed`. Each gets one value from each list in `varied`, and a geometry."""
    lists = {name: values for name, values in crossed.items() if isinstance(values, list)}
    dice = Dice(len(str(crossed)))  # so that one group can change without moving the others
    for values in itertools.product(*lists.values()):
        group = {**crossed, **dict(zip(lists, values, strict=True)), **dice.one_of_each(varied)}
        if geometries or "geometry" in group:
            group |= geometry(group.pop("geometry", None) or dice.pick(geometries))
        yield group
