"""ONNX's Resize from opset 11 on, as a call of make_node or as its attributes alone."""

import ast
from typing import Any

from conformance.errors import InputError
from conformance.porting.libraries.axes import along
from conformance.porting.signatures import ANY_RANK, Arguments, Function, Library, Meaning, Parameter, read_as, reject
from conformance.porting.values import (
    COMPUTED,
    axes,
    flag_or_bit,
    harmless,
    in_array,
    literal,
    number,
    one_of,
    refused,
    scales,
    sizes,
)
from reference.names import ROUNDINGS, Method

_CONVENTIONS = ("half_pixel", "half_pixel_symmetric", "pytorch_half_pixel", "asymmetric", "align_corners")
_CONSTANTS = "constants"


def _method(arguments: Arguments) -> Method:
    mode, coordinates = arguments["mode"], arguments["coordinate_transformation_mode"]
    exclude_outside, antialias = bool(arguments["exclude_outside"]), bool(arguments["antialias"])
    reject(antialias and mode == "nearest", "ONNX Runtime rejects antialias with 'nearest'")
    reject(
        exclude_outside and mode != "cubic" and not antialias,
        f"ONNX Runtime rejects exclude_outside with {mode!r}, unless it is antialiased",
    )
    if mode == "nearest":
        return Method(mode, coordinates, arguments["nearest_mode"])
    method = Method(mode, coordinates, exclude_outside=exclude_outside, antialias=antialias)
    return method._replace(cubic_a=float(arguments["cubic_coeff_a"])) if mode == "cubic" else method


def _constants(node: ast.expr | None) -> dict[Any, ast.expr]:
    if node is None:
        return {}
    if not isinstance(node, ast.Dict) or None in node.keys:
        raise InputError(f"{_CONSTANTS} must be a dictionary from the names of inputs to their values")
    return {literal(key): value for key, value in zip(node.keys, node.values, strict=True) if key}


def _size_and_scale(arguments: Arguments) -> tuple[Any, Any]:
    """A node only names its inputs, which are X, roi, scales and sizes. Their values come from `constants`."""
    constants, inputs = _constants(arguments.get(_CONSTANTS)), arguments.get("inputs", COMPUTED)
    if not isinstance(inputs, tuple):
        inputs = ("X", "", *(name if name in constants else "" for name in ("scales", "sizes")))
        if not any(inputs[2:]):
            return COMPUTED, None
    reject(len(inputs) == 2, "a Resize with two inputs is that of opset 10, which is not read")
    reject(len(inputs) not in (3, 4) or not any(inputs[2:]), "its inputs are X, roi, and then scales or sizes")
    scales_name, sizes_name = (*inputs, "")[2:4]

    if sizes_name:  # opset 11 has an empty tensor of scales beside the sizes
        both = scales_name in constants and in_array(literal)(constants[scales_name]) != ()
        reject(both, "it takes scales or sizes, not both")
        if sizes_name not in constants:
            return COMPUTED, None
        return read_as("sizes", in_array(sizes), constants[sizes_name]), None
    if scales_name not in constants:
        name = scales_name if isinstance(scales_name, str) else "scales"
        raise InputError(
            f"its scales decide what it means; add them, as in: ; {_CONSTANTS} = {{{name!r}: [1, 1, 2, 2]}}"
        )
    scale = read_as("scales", in_array(scales), constants[scales_name])
    reject(not isinstance(scale, tuple), "scales must list a factor for each axis")
    return None, scale


def _resize(arguments: Arguments) -> Meaning:
    method = _method(arguments)
    size, scale = _size_and_scale(arguments)
    # The corners would come from the sizes and the filter's width from the scale, which no case can hold.
    reject(
        method.antialias and method.coordinates == "align_corners" and any(s < 1 for s in scale or ()),
        "antialias with align_corners and a scale below 1 is not read; give sizes",
    )
    return along(arguments["axes"], Meaning(method, size, scale, ANY_RANK))


ATTRIBUTES = (
    Parameter("mode", one_of("nearest", "linear", "cubic"), "nearest"),
    Parameter("coordinate_transformation_mode", one_of(*_CONVENTIONS), "half_pixel"),
    Parameter("nearest_mode", one_of(*ROUNDINGS), "round_prefer_floor"),
    Parameter("cubic_coeff_a", number, -0.75),
    Parameter("exclude_outside", flag_or_bit, 0),
    Parameter("antialias", flag_or_bit, 0),
    Parameter("axes", axes, None),
    Parameter("keep_aspect_ratio_policy", refused("it works out a size first; give that size", "stretch"), "stretch"),
    Parameter("extrapolation_value", harmless, 0.0),  # only a crop uses it, and a crop is not read
)
_NODE = (
    Parameter("op_type", one_of("Resize")),
    # make_node requires these two, but the attributes can be read without them.
    Parameter("inputs", literal, COMPUTED),
    Parameter("outputs", harmless, COMPUTED),
    Parameter("name", harmless, None),
    Parameter("doc_string", harmless, None),
    Parameter("domain", refused("another domain has other operators", "", "ai.onnx"), None),
    Parameter("overload", refused("it names a function of the model", ""), None),
)
LIBRARY = Library(
    "onnxruntime",
    (
        Function("onnx.helper.make_node", _resize, _NODE, ATTRIBUTES, companion=_CONSTANTS),
        Function("Resize", _resize, keyword_only=ATTRIBUTES, companion=_CONSTANTS),
    ),
    # No other library has a make_node, whatever its module is called.
    {r"(\w+\.)*make_node": "onnx.helper.make_node"},
)
