"""The fields of a reshape, and what they resolve to. docs/cases.md says what each means."""

import math

from conformance.cases import limits
from conformance.cases.fields import DATA, DIRECTION, DTYPE, INVALID, OP, SEED, SHAPE, VIEW, Field, Fields, Form, switch
from conformance.cases.model import Case
from conformance.cases.readers import several, whole
from conformance.cases.resolve import check_element_limit, unmarked_illegal_call
from conformance.errors import InputError
from reference.operators.reshape import resolve_target

FIELDS = (
    OP,
    SHAPE,
    Field("target", several(whole), form=Form.LIST, request_place=0),
    Field("shape_input", several(whole), form=Form.LIST, sent=False),
    Field("shape_tensor", several(whole), form=Form.LIST, sent=False),
    switch("allow_zero", request_place=1),
    DTYPE,
    DIRECTION,
    DATA,
    SEED,
    INVALID,
    VIEW,
)
TARGET_SOURCES = ("shape_tensor", "shape_input", "target")  # the first one present wins


class ReshapeCase(Case):
    """For type checking. At run time every case is a plain `Case`."""

    target: tuple[int, ...]  # from the source that wins
    shape_input: tuple[int, ...] | None
    shape_tensor: tuple[int, ...] | None
    allow_zero: bool


def resolve_reshape(given: Fields, written: Fields) -> Fields:
    sources = [name for name in TARGET_SOURCES if name in given]
    if not sources:
        raise InputError("target is required")
    written.update({name: given[name] for name in sources})
    if given.get("allow_zero"):
        if sources != ["target"]:
            raise InputError("allow_zero: Paddle's operator, which shape_input and shape_tensor call, lacks it")
        written["allow_zero"] = True

    source = sources[0]
    target = given[source]
    if len(target) > limits.RANK:
        raise InputError(f"{source}: is over the limit of {limits.RANK} axes", source)
    if "invalid" in written:
        return {"target": target, "output_shape": written["shape"]}
    try:
        output_shape = resolve_target(written["shape"], target, "allow_zero" in written)
    except ValueError as error:
        raise unmarked_illegal_call(error, source) from None
    check_element_limit(output_shape, source)
    return {"target": target, "output_shape": output_shape}


def legal_target(shape: tuple[int, ...], target: tuple[int, ...]) -> tuple[int, ...]:
    """As many axes as the illegal target has, and an inferred one if it has one."""
    count = math.prod(shape)
    if count == 0:
        return shape
    leading_ones = [1] * (len(target) - 1)
    return (*leading_ones, -1 if -1 in target else count)
