"""The fields of a roi_align, and what they resolve to. docs/roi-align.md says what each means."""

from fractions import Fraction

import numpy as np

from conformance.cases.fields import (
    DATA,
    DIRECTION,
    DTYPE,
    FORWARD,
    INVALID,
    LAYOUT,
    OP,
    SEED,
    SHAPE,
    VIEW,
    Fact,
    Field,
    Fields,
    choice,
)
from conformance.cases.model import Case
from conformance.cases.readers import number, real, whole, word
from conformance.cases.resolve import NoGradient
from conformance.errors import InputError
from conformance.operators.roi_align.boxes import MISSING_IMAGE, PATTERNS, most_samples
from conformance.operators.scattered.cases import MOST_ELEMENTS, SIZE, check_limits, check_type, illegal, size_for
from reference.operators.roi_align import CONVENTIONS, POOLINGS, Method, check_shape, check_size

MOST_BOXES = 4096
_SCALES = (2**-10, 2**10)
COST_OF_A_POSITION = 8  # a sample takes as much memory as in so many channels, even if it has fewer
_DEFAULTS = Method(size=())
# On other data, such as a constant, many samples of a bin are its largest, and almost any gradient would be right.
_DATA_WITH_ONE_MAXIMUM = ("uniform", "positive", "negative", "tiny", "huge", "wide")


def _as_float32(scale: object) -> float:
    """ONNX and most kernels hold no more of it, so all are given this."""
    with np.errstate(over="ignore"):
        return float(np.float32(real(scale)))


_ALWAYS_WRITTEN = (
    choice("pooling", POOLINGS, {"mean": "avg", "average": "avg"}, default=_DEFAULTS.pooling, categorical=True),
    Field("sampling_ratio", whole, default=_DEFAULTS.sampling_ratio, ordered=True),
    Field(
        "spatial_scale",
        number,
        default=Fraction(1),
        selected_as=Fact(real, lambda case: real(case.written["spatial_scale"])),
        ordered=True,
    ),
    choice("coordinates", CONVENTIONS, default=_DEFAULTS.coordinates),
    Field("boxes", word("boxes", PATTERNS), default="random", categorical=True),
    LAYOUT,
)
_POOLING, _SAMPLING_RATIO, _SPATIAL_SCALE, _COORDINATES, _BOXES, _ = _ALWAYS_WRITTEN
_BOX_COUNT = Field("box_count", whole, default=6, ordered=True)
FIELDS = (
    OP,
    _POOLING,
    SHAPE,
    SIZE,
    _SAMPLING_RATIO,
    _SPATIAL_SCALE,
    _COORDINATES,
    _BOXES,
    DTYPE,
    LAYOUT,
    DIRECTION,
    DATA,
    SEED,
    INVALID,
    VIEW,
    _BOX_COUNT,
)
OWN_FIELDS = frozenset(("size", "box_count", *(field.name for field in _ALWAYS_WRITTEN)))  # the `CONSUMED` of a call


class RoiAlignCase(Case):
    """For type checking. At run time every case is a plain `Case`."""

    pooling: str
    size: tuple[int, ...]
    sampling_ratio: int
    spatial_scale: float  # as float32 holds it
    coordinates: str
    boxes: str
    box_count: int

    # The rest serves the suite itself, and is not part of the public interface.
    method: Method
    kind_of_call: str


def resolve_roi_align(given: Fields, written: Fields) -> Fields:
    check_type(written)
    shape = written["shape"]
    written |= {field.name: given.get(field.name, field.default) for field in _ALWAYS_WRITTEN}
    size = written["size"] = size_for(given, 2)
    box_count = given.get("box_count", _BOX_COUNT.default)
    if box_count != _BOX_COUNT.default:
        written["box_count"] = box_count

    scale = _as_float32(written["spatial_scale"])
    method = Method(size, written["pooling"], written["sampling_ratio"], scale, written["coordinates"])
    _check_boxes_can_be_made(shape, method, box_count)
    output_shape = (box_count, shape[1], *size)
    check_limits(shape, "shape")
    check_limits(output_shape, "size")
    if "invalid" not in written:
        _check_is_legal(shape, size, written["boxes"])
    _check_samples_fit(shape, method, box_count)
    _check_has_gradient(written)
    kind_of_call = f"roi_align {method.pooling}"
    return {"output_shape": output_shape, "method": method, "spatial_scale": scale, "kind_of_call": kind_of_call}


def _check_boxes_can_be_made(shape: tuple[int, ...], method: Method, box_count: int) -> None:
    """These hold for an illegal call too."""
    if len(shape) < 3 or 0 in shape[:2]:
        raise InputError("shape: a roi_align needs at least one image and channel, a height and a width", "shape")
    if len(method.size) != 2:
        raise InputError("size: a roi_align needs a height and a width, or one extent for both", "size")
    if method.sampling_ratio < 0:
        raise InputError("sampling_ratio: must not be negative; adaptive sampling is 0", "sampling_ratio")
    if not _SCALES[0] <= method.spatial_scale <= _SCALES[1]:
        raise InputError(f"spatial_scale: must lie between 1/{_SCALES[1]} and {_SCALES[1]}", "spatial_scale")
    if not 1 <= box_count <= MOST_BOXES:
        raise InputError(f"box_count: must lie between 1 and {MOST_BOXES:,}", "box_count")


def _check_is_legal(shape: tuple[int, ...], size: tuple[int, ...], boxes: str) -> None:
    for check, value, field in ((check_shape, shape, "shape"), (check_size, size, "size")):
        try:
            check(value)
        except ValueError as error:
            raise illegal(error, field) from None
    if boxes == MISSING_IMAGE:
        raise illegal("a box lies in an image that the batch lacks", "boxes")


def _check_samples_fit(shape: tuple[int, ...], method: Method, box_count: int) -> None:
    samples = most_samples(shape[2:], method.size, method.sampling_ratio)
    if box_count * max(shape[1], COST_OF_A_POSITION) * samples > MOST_ELEMENTS:
        message = "its boxes may take too many samples; use fewer boxes, channels or samples"
        raise InputError(f"box_count: {message}", "box_count")


def _check_has_gradient(written: Fields) -> None:
    if written["direction"] == FORWARD:
        return
    data = written.get("data", DATA.default)
    if written["pooling"] == "max" and data not in _DATA_WITH_ONE_MAXIMUM:
        raise NoGradient(f"data: on {data}, a bin has no one largest sample, so max has no one gradient", "data")
    if "invalid" in written:
        raise NoGradient("invalid: an illegal roi_align has no gradient", "direction")
