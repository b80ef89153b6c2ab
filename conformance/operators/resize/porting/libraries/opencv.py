"""cv2.resize."""

import ast
import re

from conformance.operators.resize.porting.libraries import runners
from conformance.operators.resize.porting.libraries.image_filters import (
    OPENCV,
    OPENCV_METHODS,
    PILLOW,
    Filter,
    filter_reader,
)
from conformance.operators.resize.porting.libraries.size_rules import ROUNDED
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
    harmless,
    later,
    literal,
    number,
    or_none,
    quote,
    sizes,
)

_DEFAULT = Filter("INTER_LINEAR")
_NAME_OF_AN_INTERPOLATION = re.compile(r"interp|inter(_|\b)", re.IGNORECASE)
_EMPTY_SIZES = (None, (), (0, 0))  # which leave the size to fx and fy
_AREA_BY_SCALE = (
    "Where n × fx is not whole, INTER_AREA averages over boxes 1/fx wide. The meaning's boxes are those of a dsize."
)


def _misplaced_interpolation(arguments: Arguments) -> tuple[str, ...]:
    given = [name for name in ("dst", "fx", "fy") if arguments[name]]
    if not given or arguments["interpolation"] is not _DEFAULT:
        return ()
    name = given[-1]
    node = arguments[name]
    is_a_filters_number = name == "dst" and literal(node) in OPENCV.members.values()
    if not (is_a_filters_number or _NAME_OF_AN_INTERPOLATION.search(ast.unparse(node))):
        return ()
    return (
        f"{quote(node)} stands in the place of {name}, so it does not choose the interpolation, which is "
        f"{_DEFAULT.name}. Write interpolation={quote(node)}.",
    )


def _factors(arguments: Arguments) -> dict[str, ast.expr]:
    """Those that are set, height first. OpenCV takes 0 for one that is not."""
    return {name: arguments[name] for name in ("fy", "fx") if arguments[name] and literal(arguments[name]) != 0}


def _resize(arguments: Arguments) -> Meaning:
    chosen: Filter = arguments["interpolation"]
    method, factors = OPENCV_METHODS[chosen.name], _factors(arguments)
    traps = (*_misplaced_interpolation(arguments), *chosen.traps)
    if literal(arguments["dsize"]) in _EMPTY_SIZES:
        reject(len(factors) < 2, "without a dsize, OpenCV needs both fx and fy")
        scale = tuple(read_as(name, number, node) for name, node in factors.items())
        reject(min(scale) < 0, "fx and fy must be positive")
        notes = (_AREA_BY_SCALE,) if method.mode == "area" else ()
        return Meaning(method, scale=scale, size_rule=ROUNDED, scale_drives=True, notes=notes, traps=traps)

    dsize = read_as("dsize", sizes, arguments["dsize"])
    if dsize is COMPUTED:
        reject(len(factors) == 2, "fx and fy count only if dsize is empty, so write its value out, or leave them out")
    elif factors:
        traps += ("OpenCV ignores fx and fy beside a dsize.",)
    return Meaning(method, height_first(dsize), width_first=True, traps=(*traps, *traps_of_size(arguments["dsize"])))


_PARAMETERS = (
    Parameter("src", harmless),
    Parameter("dsize", later),
    Parameter("dst", later, None),
    Parameter("fx", later, None),
    Parameter("fy", later, None),
    Parameter("interpolation", or_none(filter_reader(OPENCV, PILLOW), _DEFAULT), _DEFAULT),
)
LIBRARY = Library(
    "opencv",
    (Function("cv2.resize", _resize, _PARAMETERS, size_parameters=("dsize",)),),
    runners.as_opencv_image,
    "HWC",
    {r"cv|cv2\.cv2": "cv2"},
    (OPENCV,),
)
