"""Paddle's interpolate, and the functions and layers that call it."""

from collections.abc import Callable

from conformance.operators.resize.porting.libraries import runners
from conformance.operators.resize.porting.libraries.methods import NEAREST_FLOOR, normalised_filter
from conformance.operators.resize.porting.signatures import (
    ANY_RANK,
    Arguments,
    Function,
    Library,
    Meaning,
    Parameter,
    reject,
    size_or_scale_factor,
)
from conformance.operators.resize.porting.values import flag, harmless, one_of, refused, scales, size_or_sizes
from reference.names import LAYOUTS
from reference.operators.resize import MODE_ALIASES, Method

_RANKS = {"nearest": (2, 3), "area": ANY_RANK, "linear": (1,), "bilinear": (2,), "trilinear": (3,), "bicubic": (2,)}
_FORMATS = ("ncw", "nwc", "nchw", "nhwc", "ncdhw", "ndhwc")


def _method(arguments: Arguments) -> Method:
    mode: str = arguments["mode"]
    align_corners, antialias = arguments["align_corners"], arguments.get("antialias")
    reject(antialias and mode not in ("bilinear", "bicubic"), f"Paddle rejects antialias with {mode!r}")
    if mode == "area":
        return Method("adaptive")
    if mode == "nearest":
        reject(align_corners, "Paddle rejects align_corners with 'nearest'")
        return NEAREST_FLOOR

    name = MODE_ALIASES.get(mode, mode)
    if antialias:
        reject(align_corners, "antialias together with align_corners is not read")
        return normalised_filter(name)
    if align_corners:
        return Method(name, "align_corners")
    if name == "linear" and arguments["align_mode"] == 1:
        return Method(name, "asymmetric")
    return Method(name, "half_pixel")


def _interpolate(arguments: Arguments) -> Meaning:
    mode, data_format = arguments["mode"], arguments["data_format"]
    size, scale = size_or_scale_factor(arguments)
    reject(mode == "area" and size is None, "Paddle rejects scale_factor with 'area'; give a size")
    reject(mode != "area" and isinstance(size, int), "Paddle rejects one number as the size; list each extent")
    if data_format is None:
        return Meaning(_method(arguments), size, scale, _RANKS[mode])

    data_format = data_format.upper()
    rank, layout = len(data_format) - 2, LAYOUTS[data_format]
    reject(rank not in _RANKS[mode], f"the mode {mode!r} does not go with the data_format {data_format!r}")
    reject(mode == "area" and layout == "NHWC", "'area' ignores data_format, and would resize the channels")
    return Meaning(_method(arguments), size, scale, ranks=(rank,), input_axes=layout)


def _layer_2d(mode: str, align_corners: bool) -> Callable[[Arguments], Meaning]:
    def meaning(arguments: Arguments) -> Meaning:
        size = arguments["size"]
        if isinstance(size, int):
            size = (size, size)
        return _interpolate({**arguments, "size": size, "mode": mode, "align_corners": align_corners, "align_mode": 0})

    return meaning


_INPUT, _NAME = Parameter("x", harmless), Parameter("name", harmless, None)
_FORMAT = Parameter("data_format", one_of(*_FORMATS, any_case=True), None)
_SIZING = (Parameter("size", size_or_sizes, None), Parameter("scale_factor", scales, None))
_COMMON = (
    *_SIZING,
    Parameter("mode", one_of(*_RANKS, any_case=True), "nearest"),
    Parameter("align_corners", flag, False),
    Parameter("align_mode", one_of(0, 1), 0),
    _FORMAT,
)
_RECOMPUTE = Parameter("recompute_scale_factor", refused("it works out a size first; give that size", False), None)
_LAYER_2D = (*_SIZING, _FORMAT._replace(default="NCHW"), _NAME)

LIBRARY = Library(
    "paddle",
    (
        Function(
            "paddle.nn.functional.interpolate",
            _interpolate,
            (_INPUT, *_COMMON, _RECOMPUTE, Parameter("antialias", flag, False), _NAME),
        ),
        Function("paddle.nn.functional.upsample", _interpolate, (_INPUT, *_COMMON, _NAME)),
        Function("paddle.nn.Upsample", _interpolate, (*_COMMON, _RECOMPUTE, _NAME)),
        Function("paddle.nn.UpsamplingNearest2D", _layer_2d("nearest", align_corners=False), _LAYER_2D),
        Function("paddle.nn.UpsamplingBilinear2D", _layer_2d("bilinear", align_corners=True), _LAYER_2D),
    ),
    runners.as_paddle_tensor,
    "NCHW",
)
