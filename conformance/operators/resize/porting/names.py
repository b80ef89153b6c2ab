"""From a function's name, as it is written in a call, to a function that is known."""

import ast
import re
from typing import NamedTuple

from conformance.errors import InputError
from conformance.operators.resize.porting.libraries import LIBRARIES, pillow, torchvision
from conformance.operators.resize.porting.signatures import Function, Library
from conformance.operators.resize.porting.values import member_of, parts_of

# A name that starts with one of these is not the user's own alias for a module, nor an image of Pillow's.
_PACKAGES = {
    *("torch", "tf", "tensorflow", "paddle", "jax", "cv", "cv2", "onnx", "ov", "openvino", "tfl", "schema"),
    *("np", "numpy", "jnp", "torchvision", "transforms", "keras", "skimage", "scipy", "kornia", "mmcv", "imutils"),
    *("A", "albumentations", "monai", "ImageOps"),
}
_NO_MODULES = {"self", "PIL", "Image"}
_TORCHVISION_RESIZE = re.compile(r"(F|T|TF|TVF|v2)\.[rR]esize")
_OLD_OPSET = re.compile(r"opset\d+")
_IMAGE_OPS = re.compile(r"(PIL\.)?ImageOps\.(fit|contain|cover|pad|scale)")
# Keras's Rescaling and scikit-image's rescale_intensity multiply values.
_RESIZING = re.compile(
    r"resiz|interpolat|(up|down)_?(sampl|scal)|rescal(?!ing|e_intensity)|zoom|pyr(up|down)|thumbnail|^reduce$",
    re.IGNORECASE,
)
_NAME_SHOWN = 200  # characters


class KnownCall(NamedTuple):
    call: ast.Call
    framework: str
    function: Function


def sounds_like_a_resize(call: ast.Call) -> bool:
    parts = parts_of(call.func)
    is_applied_layer = isinstance(call.func, ast.Call)  # which has counted already
    is_own_layer = parts[:-1] == ["self"]  # self.downsample is often a convolution
    has_such_a_name = _RESIZING.search(parts[-1]) or _IMAGE_OPS.fullmatch(ast.unparse(call.func))
    return not is_applied_layer and not is_own_layer and bool(has_such_a_name)


def _in_full(name: str, library: Library) -> str:
    for pattern, full in library.abbreviations.items():
        if start := re.match(rf"(?:{pattern})(?=\.|$)", name):
            return full + name[start.end() :]
    return name


def _ending_in(ending: str, library: Library) -> list[Function]:
    return [
        function for function in library.functions if any(f".{name}".endswith(f".{ending}") for name in function.names)
    ]


def _is_pillows_resize(node: ast.expr, chosen: bool) -> bool:
    parts = parts_of(node)
    if parts[-1] != "resize" or isinstance(node, ast.Call):
        return False
    return pillow.is_image(parts[:-1]) or (chosen and parts[0] not in _PACKAGES)


def _by_full_name(name: str, library: Library) -> Function | None:
    full = _in_full(name, library)
    return next((function for function in library.functions if full in function.names), None)


def _by_shortened_name(name: str, library: Library) -> Function | None:
    functions = _ending_in(name, library)
    return functions[0] if functions else None  # the current function comes before an older one of the same name


def _by_alias(name: str, library: Library) -> Function | None:
    """For a name that starts with the user's own name for a module, as `nnf.interpolate` does."""
    alias, _, rest = name.partition(".")
    if not alias.isidentifier() or alias in _PACKAGES | _NO_MODULES or _OLD_OPSET.fullmatch(alias):
        return None
    functions = _ending_in(rest, library)
    return functions[0] if len(functions) == 1 else None


def _in_library(node: ast.expr, library: Library, chosen: bool) -> Function | None:
    """`chosen` says that the user named this library, so that a name may be shortened or start with an alias."""
    name = ast.unparse(node)
    if _TORCHVISION_RESIZE.fullmatch(name) and library is not torchvision.LIBRARY:
        return None
    if library is pillow.LIBRARY:
        return pillow.RESIZE if _is_pillows_resize(node, chosen) else None
    if not chosen:
        return _by_full_name(name, library)
    return _by_full_name(name, library) or _by_shortened_name(name, library) or _by_alias(name, library)


def _shown_by_a_constant(call: ast.Call) -> str | None:
    """The framework of a name that could be anyone's, as in `mask.resize(size, Image.NEAREST)`."""
    arguments = [*call.args, *(keyword.value for keyword in call.keywords)]
    name = ast.unparse(call.func)
    if name == "Resize" and any(member_of(node, torchvision.LIBRARY.enumerations) for node in arguments):
        return torchvision.LIBRARY.framework
    is_method = name.endswith(".resize") and name != "self.resize" and not _TORCHVISION_RESIZE.fullmatch(name)
    if is_method and len(arguments) == 2 and member_of(arguments[1], pillow.LIBRARY.enumerations):
        return pillow.LIBRARY.framework
    return None


def find_function(call: ast.Call, framework: str | None) -> KnownCall | None:
    framework = framework or _shown_by_a_constant(call)
    libraries = [LIBRARIES[framework]] if framework else LIBRARIES.values()
    for library in libraries:
        if function := _in_library(call.func, library, chosen=bool(framework)):
            return KnownCall(call, library.framework, function)
    return None


def framework_that_fits(call: ast.Call, function: Function) -> str | None:
    """Another framework whose function of this name has the arguments that this one lacks, as Paddle's F has."""
    keywords = {keyword.arg for keyword in call.keywords}

    def takes_them(candidate: Function) -> bool:
        names = {parameter.name for parameter in candidate.parameters}
        return keywords <= names and len(call.args) <= len(candidate.positional)

    if takes_them(function):
        return None
    for framework in LIBRARIES:
        found = find_function(call, framework)
        if found and takes_them(found.function):
            return framework
    return None


def not_known(call: ast.Call, framework: str | None) -> InputError:
    """The refusal of a function, with what could be written instead."""
    name = ast.unparse(call.func)[:_NAME_SHOWN]
    if framework:
        if elsewhere := find_function(call, None):
            return InputError(f"{name} belongs to {elsewhere.framework}, not to {framework}")
        return _not_in(LIBRARIES[framework], name)

    if possible := [other for other in LIBRARIES if find_function(call, other)]:
        return InputError(f"cannot tell which framework {name} belongs to; name it with --from ({', '.join(possible)})")
    first_part = parts_of(call.func)[0]
    for library in LIBRARIES.values():
        if _package_of(_in_full(first_part, library)) == _package_of(library.functions[0].name):
            return _not_in(library, name)
    return InputError(f"{name} is not a function that port knows; docs/porting.md lists them")


def _package_of(name: str) -> str:
    return name.partition(".")[0]


def _not_in(library: Library, name: str) -> InputError:
    known = ", ".join(function.name for function in library.functions)
    return InputError(f"{name} is not a function that port knows. Of {library.framework} it reads: {known}")
