"""ONNX's Resize from opset 11 on, as a call of make_node or as its attributes alone."""

import ast
from collections.abc import Mapping
from typing import Any

from conformance.backends.frameworks.recipe import Step, step
from conformance.errors import InputError
from conformance.operators.resize.calls.onnxruntime import resize_by_scales, resize_to_sizes
from conformance.operators.resize.onnx_attributes import CONVENTIONS, DEFAULTS, MODES, method_of, only_width_follows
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
from reference.operators.resize import ROUNDINGS

Constants = dict[Any, ast.expr]  # by the name of an input

_CONSTANTS = "constants"  # the variable that gives the values of a node's inputs, which the node only names


def _constants(node: ast.expr | None) -> Constants:
    if node is None:
        return {}
    if not isinstance(node, ast.Dict) or None in node.keys:
        raise InputError(f"{_CONSTANTS} must be a dictionary from the names of inputs to their values")
    return {literal(key): value for key, value in zip(node.keys, node.values, strict=True) if key}


def _names_of_scales_and_sizes(inputs: Any, constants: Constants) -> tuple[Any, Any]:
    """A node's inputs are X, roi, scales and sizes. The name of one that it lacks is empty."""
    if not isinstance(inputs, tuple):  # they are not written out, so the constants must go by ONNX's own names
        scales_name = "scales" if "scales" in constants else ""
        sizes_name = "sizes" if "sizes" in constants else ""
        return scales_name, sizes_name
    reject(len(inputs) == 2, "a Resize with two inputs is that of opset 10, which is not read")
    reject(len(inputs) not in (3, 4) or not any(inputs[2:]), "its inputs are X, roi, and then scales or sizes")
    _x, _roi, scales_name, *rest = inputs
    return scales_name, rest[0] if rest else ""


def _scale(name: Any, constants: Constants) -> Any:
    if name not in constants:
        shown = name if isinstance(name, str) else "scales"
        raise InputError(
            f"its scales decide what it means; add them, as in: ; {_CONSTANTS} = {{{shown!r}: [1, 1, 2, 2]}}"
        )
    scale = read_as("scales", in_array(scales), constants[name])
    reject(not isinstance(scale, tuple), "scales must list a factor for each axis")
    return scale


def _size_and_scale(arguments: Arguments) -> tuple[Any, Any]:
    constants = _constants(arguments.get(_CONSTANTS))
    scales_name, sizes_name = _names_of_scales_and_sizes(arguments.get("inputs", COMPUTED), constants)
    if sizes_name:
        # Opset 11 has an empty tensor of scales beside the sizes.
        has_scales = scales_name in constants and in_array(literal)(constants[scales_name]) != ()
        reject(has_scales, "it takes scales or sizes, not both")
        if sizes_name in constants:
            return read_as("sizes", in_array(sizes), constants[sizes_name]), None
    elif scales_name:
        return None, _scale(scales_name, constants)
    return COMPUTED, None


def _resize(arguments: Arguments) -> Meaning:
    method = method_of(arguments)
    size, scale = _size_and_scale(arguments)
    reject(
        any(only_width_follows(method, factor) for factor in scale or ()),
        "antialias with align_corners and a scale below 1 is not read; give sizes",
    )
    return along(arguments["axes"], Meaning(method, size, scale, ANY_RANK))


def _node(values: Mapping[str, Any], sizing: Mapping[str, list[Any]]) -> Step:
    attributes = {name: value for name, value in values.items() if name in _READERS and value is not None}
    if "axes" in attributes:
        attributes["axes"] = list(attributes["axes"])
    return step(resize_by_scales if "scales" in sizing else resize_to_sizes, **sizing, **attributes)


_READERS = {
    "mode": one_of(*MODES),
    "coordinate_transformation_mode": one_of(*CONVENTIONS),
    "nearest_mode": one_of(*ROUNDINGS),
    "cubic_coeff_a": number,
    "exclude_outside": flag_or_bit,
    "antialias": flag_or_bit,
    "axes": axes,
    "keep_aspect_ratio_policy": refused("it works out a size first; give that size", "stretch"),
    "extrapolation_value": harmless,  # only a crop uses it, and a crop is not read
}
ATTRIBUTES = tuple(Parameter(name, read, DEFAULTS.get(name)) for name, read in _READERS.items())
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
        Function("onnx.helper.make_node", _resize, _NODE, ATTRIBUTES, companion=_CONSTANTS, as_operator=_node),
        Function("Resize", _resize, keyword_only=ATTRIBUTES, companion=_CONSTANTS, as_operator=_node),
    ),
    runners.in_an_onnx_model,
    "NCHW",
    # No other library has a make_node, whatever its module is called.
    {r"(\w+\.)*make_node": "onnx.helper.make_node"},
)
