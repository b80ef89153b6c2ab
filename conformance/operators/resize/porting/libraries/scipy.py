"""scipy.ndimage.zoom."""

from conformance.operators.resize.porting.libraries import runners
from conformance.operators.resize.porting.libraries.size_rules import ROUNDED
from conformance.operators.resize.porting.signatures import (
    ANY_RANK,
    Arguments,
    Function,
    Library,
    Meaning,
    Parameter,
    reject,
)
from conformance.operators.resize.porting.values import flag, harmless, in_array, number, one_of, refused, scales
from reference.operators.resize import Method

_EDGES = {
    "constant": "reflect",  # no aligned output lies outside, and a spline is fitted to the reflected input
    "mirror": "reflect",
    "reflect": "symmetric",
    "grid-mirror": "symmetric",
    "nearest": "repeat",
    "grid-wrap": "wrap",
    "grid-constant": "zeros",
}
ORDER = one_of(*range(6))
_ALIGNS_CORNERS = "Without grid_mode it aligns the corners, unlike nearly every other library's default."
_LAST_ROW = "With mode='constant', at some sizes the last row or column comes out as cval. 'mirror' avoids that."


def spline_method(order: int, coordinates: str, edges: str) -> Method:
    if order == 0:
        return Method("nearest", coordinates, "round_prefer_ceil")
    if order > 1:
        return Method(f"spline{order}", coordinates, edges=edges)
    # Linear reads one pixel beyond an edge at most, and none with aligned corners.
    as_if_repeated = edges == "symmetric" or coordinates == "align_corners"
    return Method("linear", coordinates, edges="repeat" if as_if_repeated else edges)


def _zoom(arguments: Arguments) -> Meaning:
    order, mode, grid_mode, zoom = (arguments[name] for name in ("order", "mode", "grid_mode", "zoom"))
    reject(grid_mode and mode == "constant", "grid_mode with mode='constant' blanks the border, which is not read")
    reject(mode == "grid-constant" and arguments["cval"], "a cval other than 0 is not read")
    reject(order > 1 and not arguments["prefilter"], "without the prefilter it smooths, which is not read")
    traps = [] if grid_mode else [_ALIGNS_CORNERS]
    if mode == "constant":
        traps.append(_LAST_ROW)
    return Meaning(
        spline_method(order, "half_pixel" if grid_mode else "align_corners", _EDGES[mode]),
        scale=zoom,
        ranks=ANY_RANK,
        size_rule=ROUNDED,
        every_axis=True,
        any_axes=True,
        sparing_channels="" if isinstance(zoom, tuple) else f"zoom=({zoom}, {zoom}, 1)",
        traps=tuple(traps),
    )


_PARAMETERS = (
    Parameter("input", harmless),
    Parameter("zoom", in_array(scales)),
    Parameter("output", refused("it chooses the result's type"), None),
    Parameter("order", ORDER, 3),
    Parameter("mode", one_of(*_EDGES), "constant"),
    Parameter("cval", number, 0.0),
    Parameter("prefilter", flag, True),
)
LIBRARY = Library(
    "scipy",
    (
        Function(
            "scipy.ndimage.zoom",
            _zoom,
            _PARAMETERS,
            (Parameter("grid_mode", flag, False),),
            other_names=("scipy.ndimage.interpolation.zoom",),
        ),
    ),
    runners.as_it_is,
    "HW",
    {"ndimage|ndi": "scipy.ndimage", "sp": "scipy"},
)
