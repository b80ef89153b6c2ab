"""tf.image.resize, its TensorFlow 1 namesakes, and the raw operators."""

from collections.abc import Callable

from conformance.operators.resize.porting.libraries import runners
from conformance.operators.resize.porting.libraries.methods import NEAREST_CENTRE, NEAREST_FLOOR, normalised_filter
from conformance.operators.resize.porting.libraries.size_rules import fitting_inside
from conformance.operators.resize.porting.signatures import Arguments, Function, Library, Meaning, Parameter, reject
from conformance.operators.resize.porting.values import (
    Enumeration,
    flag,
    harmless,
    has_computed,
    in_array,
    one_of,
    or_none,
    sizes,
)
from reference.operators.resize import MODE_ALIASES, Method

_V1_METHODS = ("bilinear", "nearest", "bicubic", "area")  # in the order of their numbers
_METHODS = (*_V1_METHODS, "lanczos3", "lanczos5", "gaussian", "mitchellcubic")
_MEMBERS = ("BILINEAR", "NEAREST_NEIGHBOR", *(method.upper() for method in _METHODS[2:]))
_MODES = {**MODE_ALIASES, "mitchellcubic": "mitchell"}
_SHIFTS = "TensorFlow 1's default has no half-pixel centres, so it shifts the image, unlike TensorFlow 2's resize."
RESIZE_METHODS = (
    Enumeration(
        r"(((tf|tensorflow)\.(compat\.v2\.)?)?image\.)?ResizeMethod",
        dict(zip(_MEMBERS, _METHODS, strict=True)),
        "tensorflow.image.ResizeMethod",
    ),
    Enumeration(
        r"((tf|tensorflow)\.)?(compat\.)?v1\.image\.ResizeMethod",
        {member: number for number, member in enumerate(_MEMBERS[: len(_V1_METHODS)])},
        "tensorflow.compat.v1.image.ResizeMethod",
    ),
)


def operator_method(method: str, align_corners: bool, half_pixel_centers: bool) -> Method:
    """What a raw operator computes. LiteRT's operators have the same flags."""
    reject(align_corners and half_pixel_centers, "align_corners and half_pixel_centers cannot both be set")
    if method == "area":
        reject(align_corners, "area with align_corners is not read")
        return Method("area")
    if method == "nearest":
        if align_corners:
            return Method("nearest", "align_corners", "round_prefer_ceil")
        return NEAREST_CENTRE if half_pixel_centers else NEAREST_FLOOR
    if half_pixel_centers:
        return normalised_filter(MODE_ALIASES[method], antialias=False)
    return Method(MODE_ALIASES[method], "align_corners" if align_corners else "asymmetric")


def image_resize_method(method: str, antialias: bool) -> Method:
    """What tf.image.resize computes."""
    if method in ("nearest", "area"):  # antialias has no effect on these
        return operator_method(method, align_corners=False, half_pixel_centers=True)
    return normalised_filter(_MODES.get(method, method), antialias)


def _meaning(method: Method, arguments: Arguments) -> Meaning:
    size, traps = arguments["size"], (_SHIFTS,) if method.coordinates == "asymmetric" else ()
    if not arguments.get("preserve_aspect_ratio"):
        return Meaning(method, size, traps=traps)
    reject(has_computed(size) or len(size) != 2, "with preserve_aspect_ratio, write out the size's height and width")
    return Meaning(method, size_rule=fitting_inside(size), traps=traps)


def _resize(arguments: Arguments) -> Meaning:
    return _meaning(image_resize_method(arguments["method"], arguments["antialias"]), arguments)


def _resize_v1(arguments: Arguments) -> Meaning:
    method = arguments["method"]
    name = _V1_METHODS[method] if isinstance(method, int) else method
    return _meaning(operator_method(name, arguments["align_corners"], half_pixel_centers=False), arguments)


def _operator(method: str) -> Callable[[Arguments], Meaning]:
    def meaning(arguments: Arguments) -> Meaning:
        half_pixel_centers = arguments.get("half_pixel_centers", False)
        return _meaning(operator_method(method, arguments["align_corners"], half_pixel_centers), arguments)

    return meaning


_flag = or_none(flag, False)
_INPUTS = (Parameter("images", harmless), Parameter("size", in_array(sizes)))
_NAME = Parameter("name", harmless, None)
_CORNERS = Parameter("align_corners", _flag, False)
_CENTRES = Parameter("half_pixel_centers", _flag, False)
_ASPECT = Parameter("preserve_aspect_ratio", flag, False)


def _v1(name: str, method: str, *parameters: Parameter) -> Function:
    in_version_1 = (f"tensorflow.image.{name}",)
    return Function(f"tensorflow.compat.v1.image.{name}", _operator(method), parameters, other_names=in_version_1)


def _raw(name: str, method: str, *parameters: Parameter) -> Function:
    elsewhere = (f"tensorflow.compat.v1.raw_ops.{name}",)
    return Function(f"tensorflow.raw_ops.{name}", _operator(method), keyword_only=parameters, other_names=elsewhere)


LIBRARY = Library(
    "tensorflow",
    (
        Function(
            "tensorflow.image.resize",
            _resize,
            (
                *_INPUTS,
                Parameter("method", one_of(*_METHODS, named=RESIZE_METHODS), "bilinear"),
                _ASPECT,
                Parameter("antialias", flag, False),
                _NAME,
            ),
            other_names=("tensorflow.compat.v2.image.resize",),
        ),
        Function(
            "tensorflow.compat.v1.image.resize",
            _resize_v1,
            (
                *_INPUTS,
                Parameter("method", one_of(*_V1_METHODS, *range(len(_V1_METHODS)), named=RESIZE_METHODS), 0),
                _CORNERS,
                _ASPECT,
                _NAME,
            ),
            other_names=("tensorflow.compat.v1.image.resize_images", "tensorflow.image.resize_images"),
        ),
        _v1("resize_bilinear", "bilinear", *_INPUTS, _CORNERS, _NAME, _CENTRES),
        _v1("resize_bicubic", "bicubic", *_INPUTS, _CORNERS, _NAME, _CENTRES),
        _v1("resize_nearest_neighbor", "nearest", *_INPUTS, _CORNERS, _NAME, _CENTRES),
        _v1("resize_area", "area", *_INPUTS, _CORNERS, _NAME),
        _raw("ResizeBilinear", "bilinear", *_INPUTS, _CORNERS, _CENTRES, _NAME),
        _raw("ResizeBicubic", "bicubic", *_INPUTS, _CORNERS, _CENTRES, _NAME),
        _raw("ResizeNearestNeighbor", "nearest", *_INPUTS, _CORNERS, _CENTRES, _NAME),
        _raw("ResizeArea", "area", *_INPUTS, _CORNERS, _NAME),
    ),
    runners.as_tensorflow_tensor,
    "NHWC",
    {"tf": "tensorflow"},
    RESIZE_METHODS,
)
