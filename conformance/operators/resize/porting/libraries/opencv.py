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
_METHODS = {0: NEAREST_FLOOR, 1: Method("linear"), 2: Method("cubic"), 3: Method("area"), 6: NEAREST_CENTRE}


def _dsize(node: ast.expr) -> Any:
    """None where it is empty, which leaves the size to fx and fy."""
    return None if literal(node) in (None, (), (0, 0)) else sizes(node)


def _looks_like_interpolation(name: str, node: ast.expr | None) -> bool:
    if node is None:
        return False
    return "inter" in ast.unparse(node).lower() or (name == "dst" and literal(node) in FLAGS.values())


def _resize(arguments: Arguments) -> Meaning:
    method, dsize = _METHODS[arguments["interpolation"]], arguments["dsize"]
    notes = [
        f"{quote(arguments[name])} stands in the place of {name}, so it does not choose the interpolation."
        for name in ("dst", "fx", "fy")
        if _looks_like_interpolation(name, arguments[name])
    ]
    factors = {name: node for name in ("fy", "fx") if (node := arguments[name]) and literal(node) != 0}
    if dsize is None:
        reject(len(factors) < 2, "without a dsize, OpenCV needs both fx and fy")
        scale = tuple(read_as(name, number, node) for name, node in factors.items())
        reject(min(scale) < 0, "fx and fy must be positive")
        is_area = method.mode == "area"
        return Meaning(method, scale=scale, rounds_size=True, whole_sizes_only=is_area, notes=tuple(notes))

    if dsize is COMPUTED:
        reject(len(factors) == 2, "fx and fy count only if dsize is empty, so write its value out, or leave them out")
    elif factors:
        notes.append("OpenCV ignores fx and fy beside a dsize.")
    return Meaning(method, dsize if dsize is COMPUTED else dsize[::-1], notes=tuple(notes))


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
