"""Take, as generic code sees it."""

from collections.abc import Iterator

import numpy as np

from conformance.cases.fields import DATA, DIRECTION, DTYPE, INVALID, OP, SEED, SHAPE, Field, Fields, choice
from conformance.cases.inputs import Stream, make_array
from conformance.cases.model import Case
from conformance.cases.readers import whole
from conformance.cases.resolve import check_element_limit, required
from conformance.cases.smaller import smaller_extents, with_item
from conformance.errors import InputError
from conformance.operators.base import Operator
from conformance.verdicts.copies import Copies
from reference.names import Array


def indices_of(case: Case) -> Array:
    """From -128 to 127, so that most lie beyond an end of the axis."""
    return make_array((case.count,), "NCHW", "int8", "uniform", case.seed, Stream.FURTHER).astype(np.int64)


class Picks(Copies):
    def forward(self, case: Case, x: Array) -> Array:
        return np.take(x, indices_of(case), axis=-1, mode=case.mode)


class Take(Operator[Case]):
    name = "take"
    fields = (
        OP,
        choice("mode", ("wrap", "clip"), default="wrap"),  # for an index beyond an end
        SHAPE,
        Field("count", whole, ordered=True),
        DTYPE,
        DIRECTION,
        DATA,
        SEED,
        INVALID,
    )
    oracle = Picks()
    has_illegal_calls = True

    def resolve(self, given: Fields, written: Fields) -> Fields:
        shape = written["shape"]
        if given.get("mode", "wrap") != "wrap":  # a field at its default stays out of the id
            written["mode"] = given["mode"]
        count = written["count"] = required(given, "count")
        if not shape or 0 in shape:
            raise InputError("shape: there is nothing to take", "shape")
        if "invalid" in written:
            return {"output_shape": shape}
        if count < 1:
            raise InputError("count: must be positive", "count")
        output_shape = (*shape[:-1], count)
        check_element_limit(output_shape, "count")
        return {"output_shape": output_shape}

    def mend(self, fields: Fields, at_fault: str | None) -> Fields:
        return {"count": 1}

    def further_inputs(self, case: Case) -> dict[str, Array]:
        return {"indices": indices_of(case) if case.count > 0 else np.zeros(0, np.int64)}

    def suite(self, name: str) -> Iterator[Fields]:
        if name == "smoke":
            yield {"name": "take", "op": "take", "shape": ["7", "3x20"], "count": [1, 9], "mode": ["wrap", "clip"]}

    def smaller(self, case: Case) -> Iterator[Fields]:
        for count in smaller_extents(case.count):
            yield {"count": count}
        for axis, extent in enumerate(case.shape):
            for smaller in smaller_extents(extent):
                yield {"shape": with_item(case.shape, axis, smaller)}


OPERATORS = [Take()]
