"""jax.image.resize."""

from conformance.operators.resize.porting.libraries import runners
from conformance.operators.resize.porting.libraries.methods import NEAREST_CENTRE, normalised_filter
from conformance.operators.resize.porting.signatures import ANY_RANK, Arguments, Function, Library, Meaning, Parameter
from conformance.operators.resize.porting.values import Enumeration, flag_or_bit, harmless, one_of, sizes
from reference.operators.resize import Method

_METHODS = ("nearest", "linear", "lanczos3", "lanczos5", "cubic", "cubic-pytorch", "area")
_SYNONYMS = {
    **dict.fromkeys(("bilinear", "trilinear", "triangle"), "linear"),
    **dict.fromkeys(("bicubic", "tricubic"), "cubic"),
    "bicubic-pytorch": "cubic-pytorch",
}
_RESIZE_METHOD = Enumeration(
    r"((jax\.)?image\.)?ResizeMethod",
    {method.upper().replace("-", "_"): method for method in _METHODS},
    "jax.image.ResizeMethod",
)


def _method(name: str, antialias: bool) -> Method:
    if name == "nearest":
        return NEAREST_CENTRE
    if name == "area":
        return Method("area")
    if name == "cubic-pytorch":
        return normalised_filter("cubic") if antialias else Method("cubic")
    return normalised_filter(name, antialias)


def _resize(arguments: Arguments) -> Meaning:
    name: str = arguments["method"]
    method = _method(_SYNONYMS.get(name, name), arguments["antialias"])
    return Meaning(method, arguments["shape"], ranks=ANY_RANK, every_axis=True, any_axes=True)


_PARAMETERS = (
    Parameter("image", harmless),
    Parameter("shape", sizes),
    Parameter("method", one_of(*_METHODS, *_SYNONYMS, named=(_RESIZE_METHOD,))),
    Parameter("antialias", flag_or_bit, True),
    Parameter("precision", harmless, "HIGHEST"),  # of the products on an accelerator
)
LIBRARY = Library(
    "jax",
    (Function("jax.image.resize", _resize, _PARAMETERS, size_parameters=("shape",)),),
    runners.as_jax_array,
    "NCHW",
    enumerations=(_RESIZE_METHOD,),
)
