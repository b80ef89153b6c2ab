"""cv2.resize."""

import ast
from typing import Any

from conformance.operators.resize.porting.libraries.methods import NEAREST_CENTRE, NEAREST_FLOOR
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
    Enumeration,
    harmless,
    literal,
    number,
    one_of,
    or_none,
    quote,
    sizes,
)
from reference.operators.resize import Method

FLAGS = {"INTER_NEAREST": 0, "INTER_LINEAR": 1, "INTER_CUBIC": 2, "INTER_AREA": 3, "INTER_NEAREST_EXACT": 6}
_METHODS = {
    FLAGS["INTER_NEAREST"]: NEAREST_FLOOR,
    FLAGS["INTER_LINEAR"]: Method("linear"),
    FLAGS["INTER_CUBIC"]: Method("cubic"),
    FLAGS["INTER_AREA"]: Method("area"),
    FLAGS["INTER_NEAREST_EXACT"]: NEAREST_CENTRE,
}


def _dsize(node: ast.expr) -> Any:
    """None where it is empty, which leaves the size to fx and fy."""
    return None if literal(node) in (None, (), (0, 0)) else sizes(node)


def _looks_like_interpolation(name: str, node: ast.expr | None) -> bool:
    if node is None:
        return False
    return "inter" in ast.unparse(node).lower() or (name == "dst" and literal(node) in FLAGS.values())


def _factors(arguments: Arguments) -> dict[str, ast.expr]:
    """Those that are set, height first. OpenCV takes 0 for one that is not."""
    return {name: arguments[name] for name in ("fy", "fx") if arguments[name] and literal(arguments[name]) != 0}


def _resize(arguments: Arguments) -> Meaning:
    method, dsize = _METHODS[arguments["interpolation"]], arguments["dsize"]
    notes = [
        f"{quote(arguments[name])} stands in the place of {name}, so it does not choose the interpolation."
        for name in ("dst", "fx", "fy")
        if _looks_like_interpolation(name, arguments[name])
    ]
    factors = _factors(arguments)
    if dsize is None:
        reject(len(factors) < 2, "without a dsize, OpenCV needs both fx and fy")
        scale = tuple(read_as(name, number, node) for name, node in factors.items())
        reject(min(scale) < 0, "fx and fy must be positive")
        is_area = method.mode == "area"
        return Meaning(method, scale=scale, rounds_size=True, whole_sizes_only=is_area, notes=tuple(notes))

    if dsize is COMPUTED:
        reject(len(factors) == 2, "fx and fy count only if dsize is empty, so write its value out, or leave them out")
        return Meaning(method, COMPUTED, notes=tuple(notes))
    if factors:
        notes.append("OpenCV ignores fx and fy beside a dsize.")
    height_first = dsize[::-1]
    return Meaning(method, height_first, notes=tuple(notes))


_DEFAULT = FLAGS["INTER_LINEAR"]
_interpolation = one_of(*_METHODS, named=(Enumeration(r"cv2?|cv2\.cv2", FLAGS),))
_PARAMETERS = (
    Parameter("src", harmless),
    Parameter("dsize", _dsize),
    Parameter("dst", harmless, None),
    # These two are read once it is known that they count.
    Parameter("fx", harmless, None),
    Parameter("fy", harmless, None),
    Parameter("interpolation", or_none(_interpolation, _DEFAULT), _DEFAULT),
)
LIBRARY = Library("opencv", (Function("cv2.resize", _resize, _PARAMETERS),), {r"cv|cv2\.cv2": "cv2"})
