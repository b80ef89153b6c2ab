"""The fields of a shuffle, and what they resolve to. docs/pixel-shuffle.md says what each means."""

from conformance.cases import limits
from conformance.cases.fields import (
    DATA,
    DIRECTION,
    DTYPE,
    INVALID,
    LAYOUT,
    OP,
    SEED,
    SHAPE,
    VIEW,
    Field,
    Fields,
    choice,
)
from conformance.cases.model import Case
from conformance.cases.readers import whole
from conformance.cases.resolve import check_element_limit, required, unmarked_illegal_call
from conformance.errors import InputError
from reference.operators.pixel_shuffle import ORDERS, deep_shape, wide_shape

DEPTH_TO_SPACE, SPACE_TO_DEPTH = "depth_to_space", "space_to_depth"
INVERSE = {DEPTH_TO_SPACE: SPACE_TO_DEPTH, SPACE_TO_DEPTH: DEPTH_TO_SPACE}
OUTPUT_SHAPE = {DEPTH_TO_SPACE: wide_shape, SPACE_TO_DEPTH: deep_shape}
DCR, CRD = ORDERS
OTHER_ORDER = {DCR: CRD, CRD: DCR}
RANK = 4

BLOCK = Field("block", whole, ordered=True, request_place=1)
ORDER = choice("order", ORDERS, default=DCR, categorical=True, request_place=2)
FIELDS = (OP, SHAPE, BLOCK, ORDER, DTYPE, LAYOUT, DIRECTION, DATA, SEED, INVALID, VIEW)

_USUAL_BLOCK = 2  # TensorFlow takes none below it, so a control with a block of 1 would not run there


class ShuffleCase(Case):
    """For type checking. At run time every case is a plain `Case`."""

    block: int
    order: str


def resolve_shuffle(given: Fields, written: Fields) -> Fields:
    shape, block = written["shape"], required(given, "block")
    # torch and OpenVINO give other ranks a meaning, each its own. So such a call is not an illegal one either.
    if len(shape) != RANK:
        raise InputError(f"shape: {written['op']} takes N, C, H and W, and not {len(shape)} axes", "shape")
    if max(shape[2:]) > limits.EXTENT:
        raise InputError(f"shape: is over the limit of {limits.EXTENT:,} for an extent", "shape")
    if abs(block) > limits.EXTENT:
        raise InputError(f"block: is over the limit of {limits.EXTENT:,}", "block")
    written.update(block=block, order=given.get("order", ORDER.default), layout=given.get("layout", LAYOUT.default))

    if "invalid" in written:
        return {"output_shape": shape}
    try:
        output_shape = OUTPUT_SHAPE[written["op"]](shape, block)
    except ValueError as error:
        at_fault = "block" if block < 1 else "shape"
        raise unmarked_illegal_call(error, at_fault) from None
    check_element_limit(output_shape, "block")  # an empty input may have an output whose other extents are huge
    return {"output_shape": output_shape}


def input_shape(op: str, cells: tuple[int, ...], block: int) -> tuple[int, ...]:
    """`cells` counts the images, the wide tensor's channels, and the blocks down and across. Any such is legal."""
    images, channels, rows, columns = cells
    if op == DEPTH_TO_SPACE:
        return images, channels * block**2, rows, columns
    return images, channels, rows * block, columns * block


def cells_in(op: str, shape: tuple[int, ...], block: int) -> tuple[int, ...]:
    """The inverse of `input_shape`. What does not fill a block is left out."""
    images, channels, height, width = shape
    if op == DEPTH_TO_SPACE:
        return images, channels // block**2, height, width
    return images, channels, height // block, width // block


def cells_of(case: Case) -> tuple[int, ...]:
    return cells_in(case.op, case.shape, case.block)


def with_cells(case: Case, cells: tuple[int, ...], block: int) -> Fields:
    """The changes that give a case these."""
    return {"shape": input_shape(case.op, cells, block), "block": block}


def nearest_legal_fields(op: str, shape: tuple[int, ...], block: int) -> Fields:
    """The block stays where the input holds one, and the input is cut to whole blocks."""
    if block < 1 or 0 in cells_in(op, shape, block):
        block = _USUAL_BLOCK
    cells = tuple(max(count, 1) for count in cells_in(op, shape, block))
    return {"shape": input_shape(op, cells, block), "block": block}
