"""torch's interpolate, and the functions and layers that call it."""

from collections.abc import Callable

from conformance.operators.resize.porting.libraries import runners
from conformance.operators.resize.porting.libraries.methods import NEAREST_CENTRE, NEAREST_FLOOR, normalised_filter
from conformance.operators.resize.porting.libraries.size_rules import ROUNDED_DOWN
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
from conformance.operators.resize.porting.values import flag, harmless, one_of, or_none, scales, size_or_sizes
from reference.operators.resize import Method

_WITHOUT_CORNERS = {"nearest": NEAREST_FLOOR, "nearest-exact": NEAREST_CENTRE, "area": Method("adaptive")}
_FILTERS = {  # each with its number of spatial axes
    "linear": ("linear", 1),
    "bilinear": ("linear", 2),
    "trilinear": ("linear", 3),
    "bicubic": ("cubic", 2),
    "lanczos": ("lanczos3", 2),
}
_TRAPS = {
    "nearest": ("'nearest' shifts the image, except at a whole enlargement. Pillow's NEAREST is 'nearest-exact'.",),
    "area": ("'area' weighs every pixel that it touches the same, unlike the area of OpenCV and TensorFlow.",),
}


def _interpolate(arguments: Arguments) -> Meaning:
    mode, align_corners, antialias = arguments["mode"], arguments["align_corners"], arguments.get("antialias")
    size, scale = size_or_scale_factor(arguments)
    rule = ROUNDED_DOWN if arguments.get("recompute_scale_factor") else None
    reject(rule and size is not None, "torch rejects recompute_scale_factor beside a size")
    reject(antialias and mode not in ("bilinear", "bicubic", "lanczos"), f"torch rejects antialias with {mode!r}")
    if mode in _WITHOUT_CORNERS:
        reject(align_corners is not None, f"torch rejects align_corners with {mode!r}, even when it is False")
        return Meaning(_WITHOUT_CORNERS[mode], size, scale, ANY_RANK, rule, traps=_TRAPS.get(mode, ()))

    name, rank = _FILTERS[mode]
    reject(mode == "lanczos" and (align_corners or not antialias), "'lanczos' needs antialias, and no align_corners")
    reject(antialias and align_corners, "antialias together with align_corners is not read")
    coordinates = "align_corners" if align_corners else "half_pixel"
    method = normalised_filter(name) if antialias else Method(name, coordinates)
    return Meaning(method, size, scale, ranks=(rank,), size_rule=rule)


def _fixed(mode: str, align_corners: bool | None) -> Callable[[Arguments], Meaning]:
    return lambda arguments: _interpolate({**arguments, "mode": mode, "align_corners": align_corners})


_INPUT = Parameter("input", harmless)
_SIZING = (Parameter("size", size_or_sizes, None), Parameter("scale_factor", scales, None))
_MODE = (Parameter("mode", one_of(*_WITHOUT_CORNERS, *_FILTERS), "nearest"), Parameter("align_corners", flag, None))
_RECOMPUTE = Parameter("recompute_scale_factor", flag, None)


def _layer(name: str, meaning: Callable[[Arguments], Meaning], *parameters: Parameter) -> Function:
    other_names = (f"torch.nn.modules.{name}", f"torch.nn.modules.upsampling.{name}")
    return Function(f"torch.nn.{name}", meaning, parameters, other_names=other_names)


LIBRARY = Library(
    "torch",
    (
        Function(
            "torch.nn.functional.interpolate",
            _interpolate,
            (_INPUT, *_SIZING, *_MODE, _RECOMPUTE, Parameter("antialias", or_none(flag, False), False)),
            other_names=("torch.functional.F.interpolate",),
        ),
        Function("torch.nn.functional.upsample", _interpolate, (_INPUT, *_SIZING, *_MODE)),
        Function("torch.nn.functional.upsample_nearest", _fixed("nearest", align_corners=None), (_INPUT, *_SIZING)),
        Function("torch.nn.functional.upsample_bilinear", _fixed("bilinear", align_corners=True), (_INPUT, *_SIZING)),
        _layer("Upsample", _interpolate, *_SIZING, *_MODE, _RECOMPUTE),
        _layer("UpsamplingNearest2d", _fixed("nearest", align_corners=None), *_SIZING),
        _layer("UpsamplingBilinear2d", _fixed("bilinear", align_corners=True), *_SIZING),
    ),
    runners.as_torch_tensor,
    "NCHW",
    {"F": "torch.nn.functional", "nn": "torch.nn"},
)
