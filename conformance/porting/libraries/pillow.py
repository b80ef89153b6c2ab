"""Pillow's Image.resize, which is a method of the image."""

import ast

from conformance.porting.libraries.methods import NEAREST_CENTRE, normalised_filter
from conformance.porting.signatures import Arguments, Function, Library, Meaning, Parameter, reject
from conformance.porting.values import COMPUTED, Enumeration, literal, one_of, quote, refused, sizes

FILTERS = {"NEAREST": 0, "LANCZOS": 1, "BILINEAR": 2, "BICUBIC": 3}
_METHODS = {
    0: NEAREST_CENTRE,
    1: normalised_filter("lanczos3"),
    2: normalised_filter("linear"),
    3: normalised_filter("cubic"),
}
_RESAMPLING = Enumeration(r"((PIL\.)?Image|PILImage|pil_image)(\.Resampling)?|(PILImage)?Resampling", FILTERS)
_MODULES = ("PIL", "Image")
_USUAL_NAMES = ("im", "img", "image")
_KEEP_AN_IMAGE = {"convert", "copy", "crop"}
_SPECIAL_MODES = ("1", "P", "LA", "RGBA")  # the first two force NEAREST; the others are weighted by their alpha


def is_image(parts: list[str]) -> bool:
    """Whether the dotted name that stands before `.resize` shows that it is Pillow's."""
    first, *methods = parts or [""]
    return first in _MODULES or (first in _USUAL_NAMES and set(methods) <= _KEEP_AN_IMAGE)


def check_image(image: ast.expr, meaning: Meaning) -> None:
    """Refuses an image that visibly has a mode which Pillow resizes in another way."""
    while meaning.method.mode != "nearest" and isinstance(image, ast.Call) and isinstance(image.func, ast.Attribute):
        values = [literal(value) for value in (*image.args, *(keyword.value for keyword in image.keywords))]
        special = any(value in _SPECIAL_MODES for value in values)
        reject(special, f"{quote(image)} has a mode that changes what resize computes, which is not read")
        if image.func.attr == "convert":  # the last conversion decides
            return
        image = image.func.value


def _resize(arguments: Arguments) -> Meaning:
    size, resample = arguments["size"], arguments["resample"]
    method = _METHODS[FILTERS["BICUBIC"] if resample is None else resample]
    return Meaning(method, size if size is COMPUTED else size[::-1])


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
