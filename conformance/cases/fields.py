"""A field of a case: the one source of its reader, its default, its spelling in an id, and who is told of it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, NamedTuple

import numpy as np

from conformance.cases.inputs import DTYPES, PATTERNS, UNSEEDED
from conformance.cases.readers import Reader, several, truth, whole, word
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
    "i32": "int32",
    "i64": "int64",
    "boolean": "bool",
}
_DIRECTION_ALIASES = {"fwd": FORWARD, "bwd": BACKWARD, "grad": BACKWARD, "gradient": BACKWARD}
_dtype_word = word("dtype", DTYPES, _DTYPE_ALIASES)


def _dtype(value: Any) -> str:
    if isinstance(value, type | np.dtype):
        value = np.dtype(value).name
    return str(_dtype_word(value))


OP = choice("op", OPERATOR_NAMES, default=DEFAULT_OPERATOR, categorical=True)
SHAPE = Field("shape", several(whole), form=Form.LIST, spelling=Spelling.VALUE)
DTYPE = Field("dtype", _dtype, default="float32", spelling=Spelling.VALUE, words=DTYPES, categorical=True)
DIRECTION = choice("direction", (FORWARD, BACKWARD), _DIRECTION_ALIASES, default=FORWARD, categorical=True)
DATA = Field("data", word("data", PATTERNS), default="uniform", categorical=True)
SEED = Field("seed", whole, default=0, applies=lambda case: case.data not in UNSEEDED, ordered=True)
INVALID = switch("invalid", categorical=True)
COMMON_FIELDS = (OP, SHAPE, DTYPE, DIRECTION, DATA, SEED, INVALID)  # every operator has these

# For an operator on images. Whatever the layout, `shape` is N, C and then the spatial extents.
LAYOUT = Field(
    "layout",
    word("layout", (), LAYOUTS),
    default="NCHW",
    spelling=Spelling.VALUE,
    words=("NCHW", "NHWC"),
    request_place=0,
)
