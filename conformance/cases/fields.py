"""A field of a case: the one source of its reader, its default, its spelling in an id, and who is told of it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np

from conformance.cases.inputs import DTYPES, PATTERNS, UNSEEDED, VIEWS
from conformance.cases.readers import Reader, number, real, several, truth, whole, word
from conformance.operators.registry import DEFAULT_OPERATOR, OPERATOR_NAMES
from reference.names import LAYOUTS

Fields = dict[str, Any]  # values, by the names of their fields
FORWARD, BACKWARD = "forward", "backward"


class Spelling(Enum):
    """How a field stands in an id."""

    NAME_AND_VALUE = auto()  # size=4x4
    VALUE = auto()  # linear
    NAME = auto()  # antialias: a switch, which is written only when it is on


class Form(Enum):
    SINGLE = auto()
    LIST = auto()
    PER_AXIS = auto()  # a list in which one value may stand for all axes


@dataclass(frozen=True, eq=False)
class Field:
    """Its place in an id is its place in `Operator.fields`."""

    name: str
    read: Reader
    default: Any = None
    form: Form = Form.SINGLE
    spelling: Spelling = Spelling.NAME_AND_VALUE
    words: tuple[str, ...] = ()  # the values by which an id names it

    # For selectors.
    applies: Callable[[Any], bool] | None = None  # the cases that have it, where not all of its operator's do
    selected_as: "Fact | None" = None  # where a selector does not compare its attribute as it is read
    ordered: bool = False  # it can be compared with < and >
    # Cases are sorted into categories by such fields. Whether one applies must follow from these alone.
    categorical: bool = False

    # For kernels that are not built in.
    sent: bool = True  # in a process's request and an export's case.json; not if other fields carry its meaning
    request_place: int | None = None  # among those keys. One without a place comes after the others
    feature: str | None = None  # which a kernel must declare to get a case in which this field is written
    free_values: tuple[Any, ...] = ()  # those that need no such declaration


class Fact(NamedTuple):
    """What follows from the fields of a case, for selectors. `of` gives None for a case that lacks the fact."""

    read: Reader
    of: Callable[[Any], Any]


def choice(name: str, words: tuple[str, ...], aliases: Mapping[str, str] | None = None, **options: Any) -> Field:
    """A field whose value is one of a few words, and stands alone in an id."""
    return Field(name, word(name, words, aliases), spelling=Spelling.VALUE, words=words, **options)


def switch(name: str, **options: Any) -> Field:
    return Field(name, truth, default=False, spelling=Spelling.NAME, **options)


_DTYPE_ALIASES = {
    **dict.fromkeys(("fp16", "f16", "half"), "float16"),
    **dict.fromkeys(("bf16",), "bfloat16"),
    **dict.fromkeys(("fp32", "f32", "float", "single"), "float32"),
    **dict.fromkeys(("fp64", "f64", "double"), "float64"),
    "u8": "uint8",
    "i8": "int8",
    "u16": "uint16",
    "i16": "int16",
    "i32": "int32",
    "i64": "int64",
    "boolean": "bool",
}
# Every user's kernel has been promised no others than these, unless it asks.
_FIRST_DTYPES = ("float16", "bfloat16", "float32", "float64", "uint8", "int8", "int32", "int64", "bool")
_DIRECTION_ALIASES = {"fwd": FORWARD, "bwd": BACKWARD, "grad": BACKWARD, "gradient": BACKWARD}
_dtype_word = word("dtype", DTYPES, _DTYPE_ALIASES)


def _dtype(value: Any) -> str:
    if isinstance(value, type | np.dtype):
        value = np.dtype(value).name
    return str(_dtype_word(value))


def directions(*further_inputs: str) -> Field:
    """The field `direction`. `backward` gives the gradient of x, and `backward_NAME` that of a further input."""
    words = (FORWARD, BACKWARD, *(f"{BACKWARD}_{name}" for name in further_inputs))
    return choice("direction", words, _DIRECTION_ALIASES, default=FORWARD, categorical=True)


OP = choice("op", OPERATOR_NAMES, default=DEFAULT_OPERATOR, categorical=True)
SHAPE = Field("shape", several(whole), form=Form.LIST, spelling=Spelling.VALUE)
DTYPE = Field(
    "dtype",
    _dtype,
    default="float32",
    spelling=Spelling.VALUE,
    words=DTYPES,
    categorical=True,
    feature="int16",
    free_values=_FIRST_DTYPES,
)
DIRECTION = directions()
DATA = Field("data", word("data", PATTERNS), default="uniform", categorical=True)
SEED = Field("seed", whole, default=0, applies=lambda case: case.data not in UNSEEDED, ordered=True)
INVALID = switch("invalid", categorical=True)
COMMON_FIELDS = (OP, SHAPE, DTYPE, DIRECTION, DATA, SEED, INVALID)  # every operator has these
COMMON_NAMES = frozenset(field.name for field in COMMON_FIELDS)

# For an operator on images. Whatever the layout, `shape` is N, C and then the spatial extents.
LAYOUT = Field(
    "layout",
    word("layout", (), LAYOUTS),
    default="NCHW",
    spelling=Spelling.VALUE,
    words=("NCHW", "NHWC"),
    request_place=0,
)

# An operator may have these too. They are for a framework's runner to take into account, and not for its call.
VIEW = Field("view", word("view", VIEWS), feature="strided")
GIANT = switch("giant", feature="giant")


def _scale(name: str) -> Field:
    return Field(name, number, selected_as=Fact(real, attrgetter(name)), ordered=True, feature="quantised")


def _zero_point(name: str) -> Field:
    return Field(name, whole, ordered=True, feature="quantised")


QUANTISATION_FIELDS = (
    _scale("input_scale"),
    _zero_point("input_zero_point"),
    _scale("output_scale"),
    _zero_point("output_zero_point"),
)
