"""Pillow's Image.resize, which is a method of the image."""

import ast

from conformance.operators.resize.porting.libraries import runners
from conformance.operators.resize.porting.libraries.image_filters import (
    OPENCV,
    PILLOW,
    PILLOW_METHODS,
    Filter,
    filter_reader,
)
from conformance.operators.resize.porting.libraries.width_first import height_first, traps_of_size
from conformance.operators.resize.porting.signatures import (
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
    later,
    literal,
    quote,
    refused,
    sizes,
)

_MODULES = ("PIL", "Image")
_USUAL_NAMES = ("im", "img", "image")
_KEEP_AN_IMAGE = {"convert", "copy", "crop"}
SPECIAL_MODES = ("1", "P", "PA", "LA", "RGBA")  # the first two force NEAREST; the others have an alpha
_MAKE_A_PALETTE = ("quantize", "remap_palette")
_POSITION_OF_MODE = {"convert": 0, "new": 0, "merge": 0, "frombytes": 0, "frombuffer": 0, "fromarray": 1, "point": 1}
_DEFAULT_TRAP = "Its default filter is BICUBIC, where most libraries have bilinear."


def is_image(parts: list[str]) -> bool:
    """Whether the dotted name that stands before `.resize` shows that it is Pillow's."""
    first, *methods = parts or [""]
    is_made_by_pillow = first in _MODULES or (first == "ImageOps" and bool(methods))
    return is_made_by_pillow or (first in _USUAL_NAMES and set(methods) <= _KEEP_AN_IMAGE)


def _mode_argument(call: ast.Call, name: str) -> ast.expr | None:
    position = _POSITION_OF_MODE.get(name)
    if position is not None and position < len(call.args):
        return call.args[position]
    return next((keyword.value for keyword in call.keywords if keyword.arg == "mode"), None)


def shows_a_plain_mode(image: ast.AST) -> bool:
    """Refuses an image whose code gives it a mode which Pillow resizes in another way, or one that cannot be seen."""
    if isinstance(image, ast.Call) and isinstance(image.func, ast.Attribute):
        name = image.func.attr
        argument = _mode_argument(image, name)
        mode = literal(argument) if argument else None
        special = name in _MAKE_A_PALETTE or mode in SPECIAL_MODES
        reject(special, f"{quote(image)} has a mode that changes what resize computes, which is not read")
        hidden = mode is COMPUTED or (name == "convert" and mode is None)
        reject(hidden, f"the mode of {quote(image)} decides what resize computes, so write it out")
        if mode:  # the last conversion decides
            return True
    of_the_parts = [shows_a_plain_mode(part) for part in ast.iter_child_nodes(image)]
    return any(of_the_parts)


def _resize(arguments: Arguments) -> Meaning:
    chosen: Filter = arguments["resample"] or Filter("BICUBIC", (_DEFAULT_TRAP,))
    method, size = PILLOW_METHODS[chosen.name], read_as("size", sizes, arguments["size"])
    traps = (*chosen.traps, *traps_of_size(arguments["size"]))
    return Meaning(method, height_first(size), width_first=True, depends_on_mode=method.mode != "nearest", traps=traps)


RESIZE = Function(
    "PIL.Image.Image.resize",
    _resize,
    (
        Parameter("size", later),
        Parameter("resample", filter_reader(PILLOW, OPENCV), None),
        Parameter("box", refused("it resizes a part of the image"), None),
        Parameter("reducing_gap", refused("it shrinks the image in two steps"), None),
    ),
    is_method=True,
)
LIBRARY = Library("pillow", (RESIZE,), runners.as_pil_image, "HWC", enumerations=(PILLOW,))
