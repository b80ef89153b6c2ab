"""The fields of a grid_sample, and what they resolve to. docs/grid-sample.md says what each means."""

from conformance.cases.fields import (
    BACKWARD,
    DATA,
    DTYPE,
    FORWARD,
    INVALID,
    LAYOUT,
    OP,
    SEED,
    SHAPE,
    VIEW,
    Field,
    Fields,
    choice,
    directions,
)
from conformance.cases.model import Case
from conformance.cases.readers import word
from conformance.cases.resolve import NoGradient
from conformance.errors import InputError
from conformance.operators.grid_sample.points import PATTERNS, WILD_PATTERNS
from conformance.operators.scattered.cases import SIZE, check_limits, check_type, illegal, size_for
from reference.operators.grid_sample import CONVENTIONS, MODES, PADDINGS, RANKS, Method
from reference.operators.resize import MODE_ALIASES

BACKWARD_GRID = "backward_grid"
_DEFAULTS = Method()
_ALWAYS_WRITTEN = (
    choice("mode", MODES, MODE_ALIASES, default=_DEFAULTS.mode, categorical=True),
    choice("padding", PADDINGS, default=_DEFAULTS.padding, categorical=True),
    choice("coordinates", CONVENTIONS, default=_DEFAULTS.coordinates),
    Field("points", word("points", PATTERNS), default="random", categorical=True),
    LAYOUT,
)
_MODE, _PADDING, _COORDINATES, _POINTS, _ = _ALWAYS_WRITTEN
FIELDS = (
    OP,
    _MODE,
    SHAPE,
    SIZE,
    _PADDING,
    _COORDINATES,
    _POINTS,
    DTYPE,
    LAYOUT,
    directions("grid"),
    DATA,
    SEED,
    INVALID,
    VIEW,
)
OWN_FIELDS = frozenset(("size", *(field.name for field in _ALWAYS_WRITTEN)))  # the `CONSUMED` of a call

# The gradient of the grid multiplies x by dy, which takes these out of the type's range.
_DATA_WITHOUT_PRODUCTS = ("nan", "inf", "subnormal", "near_max", "signed_half_max", "signed_near_max")


class GridSampleCase(Case):
    """For type checking. At run time every case is a plain `Case`."""

    mode: str
    size: tuple[int, ...]
    padding: str
    coordinates: str
    points: str

    # The rest serves the suite itself, and is not part of the public interface.
    method: Method
    kind_of_call: str


def resolve_grid_sample(given: Fields, written: Fields) -> Fields:
    check_type(written)
    shape = written["shape"]
    written |= {field.name: given.get(field.name, field.default) for field in _ALWAYS_WRITTEN}
    size = written["size"] = size_for(given, len(shape) - 2)
    _check_grid_can_be_made(shape, size)
    output_shape = (*shape[:2], *size)
    grid_as_image = (shape[0], len(size), *size)
    for extents, field in ((shape, "shape"), (output_shape, "size"), (grid_as_image, "size")):
        check_limits(extents, field)
    if "invalid" not in written:
        _check_is_legal(shape, size)
    _check_has_gradient(written)

    method = Method(written["mode"], written["padding"], written["coordinates"])
    resolved = {"output_shape": output_shape, "method": method, "kind_of_call": f"grid_sample {method.mode}"}
    if written["direction"] == BACKWARD_GRID:
        resolved |= {"gradient_shape": grid_as_image, "gradient_layout": "NHWC"}
    return resolved


def _check_grid_can_be_made(shape: tuple[int, ...], size: tuple[int, ...]) -> None:
    """These hold for an illegal call too."""
    if len(shape) - 2 not in RANKS or 0 in shape[:2]:
        raise InputError("shape: a grid_sample needs at least one image and channel, and two or three extents", "shape")
    if len(size) not in RANKS or min(size) < 1:
        raise InputError("size: a grid_sample needs two or three positive extents, or one for all", "size")


def _check_is_legal(shape: tuple[int, ...], size: tuple[int, ...]) -> None:
    if 0 in shape:
        raise illegal("the input has no pixel to read", "shape")
    if len(size) != len(shape) - 2:
        raise illegal(f"the grid has {len(size)} axes, and the input {len(shape) - 2}", "size")


def _check_has_gradient(written: Fields) -> None:
    direction, data = written["direction"], written.get("data")
    if direction == BACKWARD_GRID and data in _DATA_WITHOUT_PRODUCTS:
        raise NoGradient(f"data: the gradient of the grid multiplies x by dy, and is not judged on {data}", "data")
    if direction == BACKWARD and written["points"] in WILD_PATTERNS and written["shape"][0] < 2:
        raise NoGradient("points: with these, the first image may have no gradient, so a second is needed", "points")
    if direction != FORWARD and "invalid" in written:
        raise NoGradient("invalid: an illegal grid_sample has no gradient", "direction")
