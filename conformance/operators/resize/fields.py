"""The fields of a resize. docs/cases.md says what each means."""

from conformance.cases.fields import (
    DATA,
    DIRECTION,
    DTYPE,
    GIANT,
    INVALID,
    LAYOUT,
    OP,
    QUANTISATION_FIELDS,
    SEED,
    SHAPE,
    VIEW,
    Fact,
    Field,
    Form,
    choice,
    switch,
)
from conformance.cases.readers import number, real, several, truth, whole, word
from conformance.operators.resize.case import ResizeCase
from reference.operators.curves import CURVES
from reference.operators.resize import (
    ASPECT_POLICIES,
    BOX_MODES,
    COORDINATES,
    CROP,
    EDGES,
    MODE_ALIASES,
    MODES,
    ROUNDINGS,
    Method,
)

_METHOD_DEFAULTS = Method._field_defaults
# Every user's kernel has been promised no others than these, unless it asks. So they are spelled out.
_FIRST_MODES = ("nearest", "linear", "cubic", "area", "adaptive", "lanczos3", "lanczos5")
_FIRST_CONVENTIONS = ("half_pixel", "asymmetric", "align_corners", "pytorch_half_pixel", "half_pixel_symmetric", CROP)


def _written_scale(case: ResizeCase) -> tuple[float, ...] | None:
    """The attribute is None where the sizes drive the coordinates, and a selector goes by what was written."""
    return tuple(map(float, case.written["scale"])) if "scale" in case.written else None


def _takes_align_mode(case: ResizeCase) -> bool:
    return case.mode in ("nearest", "linear") and not case.antialias


# A switch applies to every resize: it is true to say that a nearest resize does not antialias.
FIELDS = (
    OP,
    choice("mode", MODES, MODE_ALIASES, categorical=True, request_place=1, feature="filters", free_values=_FIRST_MODES),
    SHAPE,
    Field("size", several(whole), form=Form.PER_AXIS, ordered=True, request_place=2),
    Field(
        "scale",
        several(number),
        form=Form.PER_AXIS,
        selected_as=Fact(several(real), _written_scale),
        ordered=True,
        request_place=3,
    ),
    Field("out_size", several(whole), form=Form.PER_AXIS, sent=False),
    Field("size_tensor", several(whole), form=Form.PER_AXIS, sent=False),
    Field("scale_tensor", several(number), form=Form.PER_AXIS, sent=False),
    Field("align_corners", truth, default=False, sent=False),
    Field("align_mode", whole, default=0, applies=_takes_align_mode, ordered=True, sent=False),
    choice(
        "coordinates",
        tuple(COORDINATES),
        default=_METHOD_DEFAULTS["coordinates"],
        applies=lambda case: case.mode not in BOX_MODES,
        request_place=4,
        feature="filters",
        free_values=_FIRST_CONVENTIONS,
    ),
    Field(
        "roi", several(number), form=Form.LIST, selected_as=Fact(several(real), lambda case: case.roi), request_place=9
    ),
    Field(
        "extrapolation",
        real,
        default=0.0,
        applies=lambda case: case.coordinates == CROP,
        ordered=True,
        request_place=10,
    ),
    choice(
        "rounding",
        ROUNDINGS,
        default=_METHOD_DEFAULTS["rounding"],
        applies=lambda case: case.mode == "nearest",
        request_place=5,
    ),
    Field(
        "cubic_a",
        real,
        default=_METHOD_DEFAULTS["cubic_a"],
        applies=lambda case: case.mode == "cubic",
        ordered=True,
        request_place=6,
    ),
    switch("exclude_outside", categorical=True, request_place=7),
    switch("antialias", categorical=True, request_place=8),
    DTYPE,
    LAYOUT,
    DIRECTION,
    DATA,
    SEED,
    INVALID,
    Field(
        "keep_aspect_ratio_policy",
        word("keep_aspect_ratio_policy", ASPECT_POLICIES),
        default="stretch",
        sent=False,
        feature="filters",
    ),
    Field("opset", whole, ordered=True, feature="opset"),
    *QUANTISATION_FIELDS,
    VIEW,
    GIANT,
    Field(
        "edges",
        word("edges", tuple(EDGES)),
        default=_METHOD_DEFAULTS["edges"],
        applies=lambda case: case.mode in CURVES,
        feature="filters",
    ),
    switch("blur", feature="filters"),
)

SIZE_SOURCES = ("size", "scale", "out_size", "size_tensor", "scale_tensor")  # each has a value per axis
# Any of these makes the case a call of Paddle's operator.
PADDLE_FLAGS = frozenset(("align_corners", "align_mode", "out_size", "size_tensor", "scale_tensor"))
