"""Pillow's Image.resize, which is a method of the image."""

import ast

from conformance.operators.resize.porting.libraries.methods import NEAREST_CENTRE, normalised_filter
from conformance.operators.resize.porting.signatures import Arguments, Function, Library, Meaning, Parameter, reject
from conformance.operators.resize.porting.values import COMPUTED, Enumeration, literal, one_of, quote, refused, sizes

FILTERS = {"NEAREST": 0, "LANCZOS": 1, "BILINEAR": 2, "BICUBIC": 3}
_METHODS = {
    FILTERS["NEAREST"]: NEAREST_CENTRE,
    FILTERS["LANCZOS"]: normalised_filter("lanczos3"),
    FILTERS["BILINEAR"]: normalised_filter("linear"),
    FILTERS["BICUBIC"]: normalised_filter("cubic"),
}
_RESAMPLING = Enumeration(r"((PIL\.)?Image|PILImage|pil_image)(\.Resampling)?|(PILImage)?Resampling", FILTERS)
_MODULES = ("PIL", "Image")
_USUAL_NAMES = ("im", "img", "image")
_KEEP_AN_IMAGE = {"convert", "copy", "crop"}
_SPECIAL_MODES = ("1", "P", "PA", "LA", "RGBA")  # the first two force NEAREST; the others have an alpha
_MAKE_A_PALETTE = ("quantize", "remap_palette")
_POSITION_OF_MODE = {"convert": 0, "new": 0, "merge": 0, "frombytes": 0, "frombuffer": 0, "fromarray": 1, "point": 1}
_MODE_NOTE = "This does not hold for an image of mode P or 1, which Pillow resizes by NEAREST, or for one with alpha."


def is_image(parts: list[str]) -> bool:
    """Whether the dotted name that stands before `.resize` shows that it is Pillow's."""
    first, *methods = parts or [""]
    return first in _MODULES or (first in _USUAL_NAMES and set(methods) <= _KEEP_AN_IMAGE)


def _mode_argument(call: ast.Call, name: str) -> ast.expr | None:
    position = _POSITION_OF_MODE.get(name)
    if position is not None and position < len(call.args):
        return call.args[position]
    return next((keyword.value for keyword in call.keywords if keyword.arg == "mode"), None)


def check_image(image: ast.AST, meaning: Meaning) -> None:
    """Refuses an image whose code gives it a mode which Pillow resizes in another way, or one that cannot be seen."""
    if meaning.method.mode == "nearest":
        return
    if isinstance(image, ast.Call) and isinstance(image.func, ast.Attribute):
        name = image.func.attr
        argument = _mode_argument(image, name)
        mode = literal(argument) if argument else None
        special = name in _MAKE_A_PALETTE or mode in _SPECIAL_MODES
        reject(special, f"{quote(image)} has a mode that changes what resize computes, which is not read")
        hidden = mode is COMPUTED or (name == "convert" and mode is None)
        reject(hidden, f"the mode of {quote(image)} decides what resize computes, so write it out")
        if mode:  # the last conversion decides
            return
    for part in ast.iter_child_nodes(image):
        check_image(part, meaning)


def _resize(arguments: Arguments) -> Meaning:
    size, resample = arguments["size"], arguments["resample"]
    method = _METHODS[FILTERS["BICUBIC"] if resample is None else resample]
    notes = () if method.mode == "nearest" else (_MODE_NOTE,)
    height_first = size if size is COMPUTED else size[::-1]
    return Meaning(method, height_first, notes=notes)


RESIZE = Function(
    "PIL.Image.Image.resize",
    _resize,
    (
        Parameter("size", sizes),
        Parameter("resample", one_of(*_METHODS, named=(_RESAMPLING,)), None),
        Parameter("box", refused("it resizes a part of the image"), None),
        Parameter("reducing_gap", refused("it shrinks the image in two steps"), None),
    ),
)
LIBRARY = Library("pillow", (RESIZE,))
