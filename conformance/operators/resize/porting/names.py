"""From a function's name, as it is written in a call, to a function that is known."""

import ast
import re

from conformance.errors import InputError
from conformance.operators.resize.porting.libraries import LIBRARIES, pillow
from conformance.operators.resize.porting.signatures import Function, Library

# A name that starts with one of these is not the user's own alias for a module, nor an image of Pillow's.
_PACKAGES = {
    *("torch", "tf", "tensorflow", "paddle", "jax", "cv", "cv2", "onnx", "ov", "openvino", "tfl", "schema"),
    *("np", "numpy", "jnp", "torchvision", "transforms", "keras", "skimage", "scipy", "kornia", "mmcv", "imutils"),
}
_NO_MODULES = {"self", "PIL", "Image"}
_TORCHVISION_RESIZE = re.compile(r"(F|T|TF|TVF|v2)\.[rR]esize")
_OLD_OPSET = re.compile(r"opset\d+")
_RESIZING = re.compile(r"resiz|interpolat|(up|down)_?(sampl|scal)|rescal|zoom|pyr(up|down)|thumbnail", re.IGNORECASE)


def parts_of(node: ast.expr) -> list[str]:
    """The names along a chain, without its calls: `Image.open(path).resize` gives Image, open and resize."""
    match node:
        case ast.Name(name):
            return [name]
        case ast.Attribute(owner, name):
            return [*parts_of(owner), name]
        case ast.Call(function):
            return parts_of(function)
    return [""]


def sounds_like_a_resize(call: ast.Call) -> bool:
    parts = parts_of(call.func)
    is_applied_layer = isinstance(call.func, ast.Call)  # which has counted already
    is_own_layer = parts[:-1] == ["self"]  # self.downsample is often a convolution
    return not is_applied_layer and not is_own_layer and bool(_RESIZING.search(parts[-1]))


def _in_full(name: str, library: Library) -> str:
    for pattern, full in library.abbreviations.items():
        if start := re.match(rf"(?:{pattern})(?=\.|$)", name):
            return full + name[start.end() :]
    return name


def _ending_in(ending: str, library: Library) -> list[Function]:
    return [one for one in library.functions if any(f".{name}".endswith(f".{ending}") for name in one.names)]


def _in_library(node: ast.expr, library: Library, chosen: bool) -> Function | None:
    """`chosen` says that the user named this library, so that a name may be shortened or start with an alias."""
    parts, name = parts_of(node), ast.unparse(node)
    if _TORCHVISION_RESIZE.fullmatch(name):
        return None
    if library is pillow.LIBRARY:
        is_image = pillow.is_image(parts[:-1]) or (chosen and parts[0] not in _PACKAGES)
        return pillow.RESIZE if is_image and parts[-1] == "resize" and not isinstance(node, ast.Call) else None

    full = _in_full(name, library)
    exact = next((function for function in library.functions if full in function.names), None)
    if exact or not chosen:
        return exact
    if shortened := _ending_in(name, library):
        return shortened[0]  # the current function comes before an older one of the same name
    alias, _, rest = name.partition(".")
    if not alias.isidentifier() or alias in _PACKAGES | _NO_MODULES or _OLD_OPSET.fullmatch(alias):
        return None
    aliased = _ending_in(rest, library)
    return aliased[0] if len(aliased) == 1 else None


def find_function(call: ast.Call, framework: str | None) -> tuple[str, Function] | None:
    for library in [LIBRARIES[framework]] if framework else LIBRARIES.values():
        if function := _in_library(call.func, library, chosen=bool(framework)):
            return library.framework, function
    return None


def namesake(call: ast.Call, function: Function) -> str | None:
    """Another framework whose function of this name has the arguments that this one lacks, as Paddle's F has."""
    keywords = {keyword.arg for keyword in call.keywords}

    def has_keywords(candidate: Function) -> bool:
        return keywords <= {parameter.name for parameter in candidate.parameters}

    if has_keywords(function):
        return None
    found = filter(None, (find_function(call, framework) for framework in LIBRARIES))
    return next((framework for framework, other in found if has_keywords(other)), None)


def not_known(call: ast.Call, framework: str | None) -> InputError:
    """The refusal of a function, with what could be written instead."""
    name, first = ast.unparse(call.func)[:200], parts_of(call.func)[0]
    if framework and (found := find_function(call, None)):
        return InputError(f"{name} belongs to {found[0]}, not to {framework}")
    if not framework and (possible := [other for other in LIBRARIES if find_function(call, other)]):
        return InputError(f"cannot tell which framework {name} belongs to; name it with --from ({', '.join(possible)})")
    for library in [LIBRARIES[framework]] if framework else LIBRARIES.values():
        package = library.functions[0].name.partition(".")[0]
        if framework or _in_full(first, library).partition(".")[0] == package:
            known = ", ".join(function.name for function in library.functions)
            return InputError(f"{name} is not a function that port knows. Of {library.framework} it reads: {known}")
    return InputError(f"{name} is not a function that port knows; docs/porting.md lists them")
