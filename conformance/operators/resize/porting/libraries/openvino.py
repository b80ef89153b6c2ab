"""OpenVINO's Interpolate-11."""

from conformance.operators.resize.porting.libraries import runners
from conformance.operators.resize.porting.libraries.axes import along
from conformance.operators.resize.porting.signatures import (
    ANY_RANK,
    Arguments,
    Function,
    Library,
    Meaning,
    Parameter,
    read_as,
    reject,
)
from conformance.operators.resize.porting.values import (
    axes,
    flag_or_bit,
    harmless,
    in_array,
    later,
    number,
    one_of,
    refused,
    scales,
    sizes,
)
from reference.operators.resize import ROUNDINGS, Method

_MODES = ("nearest", "linear_onnx", "cubic", "bilinear_pillow", "bicubic_pillow")
_CONVENTIONS = ("half_pixel", "pytorch_half_pixel", "asymmetric", "align_corners")
_MOST_AXES = 5
_ZERO_PADS = tuple((0,) * length for length in range(_MOST_AXES + 1))


def interpolate_method(arguments: Arguments) -> Method:
    mode, coordinates = arguments["mode"], arguments["coordinate_transformation_mode"]
    coefficient = float(arguments["cube_coeff"])
    if mode == "nearest":
        return Method("nearest", coordinates, arguments["nearest_mode"])
    if mode == "linear_onnx":
        return Method("linear", coordinates)
    if mode == "linear":
        antialias = arguments["antialias"]
        return Method("linear", coordinates, exclude_outside=antialias, antialias=antialias)
    if mode == "cubic":
        return Method("cubic", coordinates, cubic_a=coefficient, antialias=arguments["antialias"])
    # The Pillow modes ignore the convention and the antialias flag.
    if mode == "bilinear_pillow":
        return Method("linear", exclude_outside=True, antialias=True)
    return Method("cubic", cubic_a=coefficient, exclude_outside=True, antialias=True)


def _interpolate(arguments: Arguments) -> Meaning:
    method, values = interpolate_method(arguments), arguments["scales_or_sizes"]
    ranks = ANY_RANK if arguments["mode"] in ("nearest", "linear_onnx") else (2,)
    if arguments["shape_calculation_mode"] == "sizes":
        return along(arguments["axes"], Meaning(method, read_as("sizes", in_array(sizes), values), ranks=ranks))
    scale = read_as("scales", in_array(scales), values)
    reject(not isinstance(scale, tuple), "scales must list a factor for each axis")
    return along(arguments["axes"], Meaning(method, scale=scale, ranks=ranks))


_no_padding = in_array(refused("it pads the input first", *_ZERO_PADS))
_PARAMETERS = (
    Parameter("image", harmless),
    Parameter("scales_or_sizes", later),
    Parameter("mode", one_of(*_MODES, any_case=True)),
    Parameter("shape_calculation_mode", one_of("sizes", "scales", any_case=True)),
    Parameter("pads_begin", _no_padding, None),
    Parameter("pads_end", _no_padding, None),
    Parameter("coordinate_transformation_mode", one_of(*_CONVENTIONS, any_case=True), "half_pixel"),
    Parameter("nearest_mode", one_of(*ROUNDINGS, any_case=True), "round_prefer_floor"),
    Parameter("antialias", flag_or_bit, False),
    Parameter("cube_coeff", number, -0.75),
    Parameter("axes", in_array(axes), None),
    Parameter("name", harmless, None),
)
LIBRARY = Library(
    "openvino",
    (Function("openvino.opset11.interpolate", _interpolate, _PARAMETERS, size_parameters=("scales_or_sizes",)),),
    runners.in_an_openvino_model,
    "NCHW",
    # Opsets 12 to 16 have the same function. Those before 11 have others under its name.
    {r"ops|((ov|openvino)\.(runtime\.)?)?opset1[1-6]": "openvino.opset11", "ov": "openvino"},
)
