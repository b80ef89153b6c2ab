"""A framework's call, as source code, read back to its meaning through the adapter's own table."""

import ast
import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from conformance.backends.frameworks import images, jax, litert, openvino, paddle, tensorflow, torch
from conformance.errors import InputError, unknown
from reference.names import Method

Arguments = dict[str, Any]


class SourceCall(NamedTuple):
    framework: str
    method: Method
    size: Any = None
    scale: Any = None


def _value(node: ast.expr) -> Any:
    """A literal, the last part of a dotted name, or `...` for anything that is computed."""
    try:
        return ast.literal_eval(node)
    except (ValueError, TypeError):
        return node.attr if isinstance(node, ast.Attribute) else ...


def _match(table: Mapping[Method, Any], call: object, arguments: Arguments) -> Method:
    for method, listed in table.items():
        if listed == call:
            return method
    raise InputError(f"this call is not one whose meaning is known: {arguments}")


def _switches(arguments: Arguments, *names: str) -> dict[str, bool]:
    return {name: True for name in names if arguments.get(name)}


def _torch(_: str, a: Arguments) -> Method:
    mode, switches = a.get("mode", "nearest"), _switches(a, "align_corners", "antialias")
    if "antialias" not in switches and mode in ("linear", "bilinear", "trilinear", "bicubic"):
        mode, switches = "bicubic" if mode == "bicubic" else "linear", {"align_corners": False, **switches}
    return _match(torch.CALLS, {"mode": mode, **switches}, a)


def _paddle(_: str, a: Arguments) -> Method:
    call: Arguments = {
        "mode": str(a.get("mode", "nearest")).lower(),
        **_switches(a, "align_corners", "antialias"),
    }
    if call["mode"].endswith("linear") and "antialias" not in call:
        call["mode"] = "linear"
        call |= {} if "align_corners" in call else {"align_mode": a.get("align_mode", 0)}
    return _match(paddle.CALLS, call, a)


def _tensorflow(function: str, a: Arguments) -> Method:
    name = function.rpartition(".")[2].replace("_", "").lower().removeprefix("resize")
    method = name or str(a.get("method", "bilinear")).replace("_", "").lower()
    method = {"nearestneighbor": "nearest"}.get(method, method)
    if (name or ".v1." in function) and not a.get("half_pixel_centers") and method != "area":
        operator = {"nearest": "NearestNeighbor"}.get(method, method.capitalize())
        return _match(tensorflow.CALLS, (f"tf.raw_ops.Resize{operator}", _switches(a, "align_corners")), a)
    options: Arguments = {"method": method}
    if method not in ("nearest", "area") and (method != "bilinear" or a.get("antialias")):
        options["antialias"] = bool(a.get("antialias"))
    return _match(tensorflow.CALLS, ("tf.image.resize", options), a)


def _jax(_: str, a: Arguments) -> Method:
    method = re.sub("^(bi|tri)(?=linear|cubic)", "", str(a.get("method")).lower().replace("_", "-"))
    call: Arguments = {"method": {"triangle": "linear"}.get(method, method)}
    if method not in ("nearest", "area"):
        call["antialias"] = bool(a.get("antialias", True))
        call["method"] = call["method"].removesuffix("-pytorch") if call["antialias"] else call["method"]
    return _match(jax.CALLS, call, a)


def _litert(function: str, a: Arguments) -> Method:
    flags = {"alignCorners": "align_corners", "halfPixelCenters": "half_pixel_centers"}
    options = {name: True for name, alias in flags.items() if a.get(name) or a.get(alias)}
    return _match(litert.CALLS, (litert.NEAREST if "nearest" in function.lower() else litert.BILINEAR, options), a)


def _onnx(_: str, a: Arguments) -> Method:
    names = (
        "coordinate_transformation_mode",
        "nearest_mode",
        "cubic_coeff_a",
        "exclude_outside",
        "antialias",
    )
    defaults = Method(a.get("mode", "nearest"))
    return Method(defaults.mode, *map(a.get, names, defaults[1:]))


def _openvino(_: str, a: Arguments) -> Method:
    call: Arguments = {"mode": a.get("mode")}
    if not str(call["mode"]).endswith("pillow"):
        call["coordinate_transformation_mode"] = a.get("coordinate_transformation_mode", "half_pixel")
    if call["mode"] == "nearest":
        call["nearest_mode"] = a.get("nearest_mode", "round_prefer_floor")
    if call["mode"] == "cubic":
        call["antialias"] = bool(a.get("antialias"))
    return _match(openvino.CALLS, call, a)._replace(cubic_a=a.get("cube_coeff", -0.75))


class _Reader(NamedTuple):
    recognised_by: str
    positional: tuple[str, ...]
    method: Callable[[str, Arguments], Method]


_READERS = {
    "paddle": _Reader(r"^paddle\.", ("x", "size", "scale_factor", "mode", "align_corners", "align_mode"), _paddle),
    "openvino": _Reader(r"^(ov|openvino|ops|opset\d+)\.", ("image", "values", "mode"), _openvino),
    "torch": _Reader(r"^(torch|F|nn)\.", ("input", "size", "scale_factor", "mode", "align_corners"), _torch),
    "tensorflow": _Reader(r"^(tf|tensorflow)\.", ("images", "size", "method"), _tensorflow),
    "jax": _Reader(r"^jax\.", ("image", "shape", "method", "antialias"), _jax),
    "opencv": _Reader(
        r"^cv2?\.",
        ("src", "dsize", "dst", "fx", "fy", "interpolation"),
        lambda _, a: _match(images.OPENCV_CALLS, a.get("interpolation", "INTER_LINEAR"), a),
    ),
    "onnxruntime": _Reader(r"make_node$|^Resize$", ("op_type", "inputs", "outputs"), _onnx),
    "litert": _Reader(r"^(schema|tfl)\.|^RESIZE_", (), _litert),
    "pillow": _Reader(
        r"^(Image|PIL.*|im|img|image)\.resize$",
        ("wh", "resample"),
        lambda _, a: _match(images.PILLOW_CALLS, a.get("resample", "BICUBIC"), a),
    ),
}
_DECISIVE = (
    "mode",
    "method",
    "align_corners",
    "align_mode",
    "antialias",
    "half_pixel_centers",
    "interpolation",
    "resample",
    *("nearest_mode", "coordinate_transformation_mode", "cubic_coeff_a", "cube_coeff", "exclude_outside"),
)
_OTHER = (
    "size",
    "scale_factor",
    "recompute_scale_factor",
    "data_format",
    "name",
    "precision",
    "shape_calculation_mode",
    *("axes", "alignCorners", "halfPixelCenters", "scales_or_sizes", "preserve_aspect_ratio"),
)


def read_call(text: str, framework: str | None = None) -> SourceCall:
    try:
        node = getattr(ast.parse(text.strip()[:4000]).body[0], "value", None)
    except (SyntaxError, IndexError, ValueError, RecursionError):
        node = None
    if not isinstance(node, ast.Call):
        raise InputError("give one Python call, such as \"F.interpolate(x, size=(64, 64), mode='bilinear')\"")
    function = ast.unparse(node.func)
    framework = framework or next((name for name, r in _READERS.items() if re.search(r.recognised_by, function)), None)
    if framework is None:
        raise InputError(f"cannot tell which framework {function} belongs to; name it with --from")
    if framework not in _READERS:
        raise unknown("framework", framework, _READERS)

    reader = _READERS[framework]
    positional = reader.positional[1:] if function.endswith("Upsample") else reader.positional  # a layer has no input
    if framework == "tensorflow" and not function.endswith((".resize", ".resize_images")):
        positional = ("images", "size", "align_corners")
    if len(node.args) > len(positional) and framework != "litert":
        raise InputError(f"give the arguments after {positional[-1]} by name")
    arguments = dict(zip(positional, map(_value, node.args), strict=False))
    for keyword in node.keywords:
        if keyword.arg not in (allowed := (*positional, *_DECISIVE, *_OTHER)):
            raise unknown("argument", keyword.arg or "**", allowed)
        arguments[keyword.arg] = _value(keyword.value)
    for name in _DECISIVE:
        if arguments.get(name) is ...:
            raise InputError(f"{name} decides what the call means, so write its value out")
    if arguments.get("preserve_aspect_ratio") or arguments.get("recompute_scale_factor"):
        raise InputError("this call works out a size first; give that size instead")
    known = {name: value for name, value in arguments.items() if value is not ... and value is not None}
    return SourceCall(framework, reader.method(function, known), *_sizing(known))


def _sizing(arguments: Arguments) -> tuple[Any, Any]:
    """The size and the scale, height first, where the call spells them out."""
    found = {name: value for name, value in arguments.items() if not isinstance(value, str)}
    if isinstance(width_first := found.get("dsize") or found.get("wh"), tuple | list) and any(width_first):
        return width_first[::-1], None
    if "fx" in found and "fy" in found:
        return None, (found["fy"], found["fx"])
    return found.get("size"), found.get("scale_factor")
