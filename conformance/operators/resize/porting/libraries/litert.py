"""LiteRT's two resize operators, as the options of its schema or as a model viewer shows them."""

from collections.abc import Iterator, Mapping
from typing import Any

from conformance.backends.frameworks.recipe import Step, step
from conformance.operators.resize.calls.litert import resize_bilinear, resize_nearest
from conformance.operators.resize.porting.libraries import runners
from conformance.operators.resize.porting.libraries.tensorflow import operator_method
from conformance.operators.resize.porting.signatures import Arguments, Function, Library, Meaning, Parameter, read_as
from conformance.operators.resize.porting.values import COMPUTED, flag_or_bit, harmless, in_array, sizes

_SCHEMA = "ai_edge_litert.schema_py_generated"
_SIZE = "second_input"
_OPTIONS = (Parameter("alignCorners", flag_or_bit, False), Parameter("halfPixelCenters", flag_or_bit, False))
_FLAGS = (Parameter("align_corners", flag_or_bit, False), Parameter("half_pixel_centers", flag_or_bit, False))


def _functions(method: str, options: str, operator: str) -> Iterator[Function]:
    def meaning(arguments: Arguments) -> Meaning:
        align_corners = arguments["alignCorners"] or arguments.get("align_corners", False)
        half_pixel_centers = arguments["halfPixelCenters"] or arguments.get("half_pixel_centers", False)
        size = arguments.get("size", COMPUTED)
        if _SIZE in arguments:
            size = read_as(_SIZE, in_array(sizes), arguments[_SIZE])
        return Meaning(operator_method(method, align_corners, half_pixel_centers), size)

    def as_operator(values: Mapping[str, Any], sizing: Mapping[str, list[Any]]) -> Step:
        spellings = zip(_OPTIONS, _FLAGS, strict=True)
        flags = {option.name: bool(values.get(option.name) or values.get(flag.name)) for option, flag in spellings}
        return step(resize_nearest if method == "nearest" else resize_bilinear, second_input=sizing["sizes"], **flags)

    yield Function(f"{_SCHEMA}.{options}OptionsT", meaning, _OPTIONS, companion=_SIZE, as_operator=as_operator)
    # No Python function has these names, so the flags may be spelled either way.
    yield Function(
        operator,
        meaning,
        (Parameter("input", harmless, None), Parameter("size", in_array(sizes), COMPUTED)),
        (*_FLAGS, *_OPTIONS),
        other_names=(f"tfl.{operator.lower()}", f"tfl.{operator}", f"tfl.{options}", f"{_SCHEMA}.{options}Options"),
        as_operator=as_operator,
    )


LIBRARY = Library(
    "litert",
    (
        *_functions("bilinear", "ResizeBilinear", "RESIZE_BILINEAR"),
        *_functions("nearest", "ResizeNearestNeighbor", "RESIZE_NEAREST_NEIGHBOR"),
    ),
    runners.in_a_litert_model,
    "NHWC",
    {"schema": _SCHEMA},
)
