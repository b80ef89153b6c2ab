"""A framework's call, as source code, read to its meaning. What is not known is refused by name."""

import ast
import warnings
from dataclasses import replace
from typing import NamedTuple

from conformance.errors import InputError, unknown
from conformance.operators.resize.porting.imports import with_imports_applied
from conformance.operators.resize.porting.input_kinds import INPUT_KIND, InputKind, input_kind_shown
from conformance.operators.resize.porting.libraries import LIBRARIES, pillow
from conformance.operators.resize.porting.names import (
    KnownCall,
    find_function,
    framework_that_fits,
    not_known,
    sounds_like_a_resize,
)
from conformance.operators.resize.porting.own_call import OwnCall
from conformance.operators.resize.porting.signatures import Function, Meaning, bind, read_arguments, reject
from conformance.operators.resize.porting.values import parts_of, quote

_LONGEST_TEXT = 4000  # characters
_SIMPLE_STATEMENTS = (ast.Expr, ast.Assign, ast.AnnAssign, ast.AugAssign, ast.Return)
_ANNOTATIONS = ("Mask", "BoundingBoxes", "KeyPoints")  # of torchvision's tv_tensors
_ONE_CALL = "give one Python call, such as \"F.interpolate(x, size=(64, 64), mode='bilinear')\""
_SEVERAL_STATEMENTS = f"this has several statements; {_ONE_CALL}"


class SourceCall(NamedTuple):
    framework: str
    function: str
    meaning: Meaning
    not_read: tuple[str, ...]  # the code around the call, in which … stands for it, and the code that makes its input
    own: OwnCall


def read_call(text: str, framework: str | None = None, input_kind: InputKind | None = None) -> SourceCall:
    if framework and framework not in LIBRARIES:
        raise unknown("framework", framework, LIBRARIES)
    try:
        return _read(_statements(text), framework, input_kind)
    except RecursionError:
        raise InputError(f"this is nested too deeply; {_ONE_CALL}") from None


def _statements(text: str) -> list[ast.stmt]:
    if len(text) > _LONGEST_TEXT:
        raise InputError(f"this is over {_LONGEST_TEXT} characters; {_ONE_CALL}")
    try:
        with warnings.catch_warnings(action="ignore"):
            # A printed call of two lines may have been copied with its indentation.
            statements = ast.parse("\n".join(line.strip() for line in text.strip().split("\n"))).body
    except (SyntaxError, ValueError, MemoryError):
        raise InputError(_ONE_CALL) from None
    statements = with_imports_applied(statements)
    if not statements or not isinstance(statements[0], _SIMPLE_STATEMENTS):
        raise InputError(_ONE_CALL)
    return statements


def _the_known_call(calls: list[ast.Call], chosen: str | None, more_statements: bool) -> KnownCall:
    known = [found for call in calls if (found := find_function(call, chosen))]
    if len(known) > 1:
        raise _two_resizes(known[0].call, known[1].call)
    if known:
        return known[0]
    if more_statements:
        raise InputError(_SEVERAL_STATEMENTS)
    if not calls:
        raise InputError(_ONE_CALL)
    likeliest = next(filter(sounds_like_a_resize, calls), calls[0])
    raise not_known(likeliest, chosen)


def _read(statements: list[ast.stmt], chosen: str | None, input_kind: InputKind | None) -> SourceCall:
    """`chosen` is the framework that the user named, and `input_kind` what they say that the call is given."""
    statement, *others = statements
    calls = [node for node in ast.walk(statement) if isinstance(node, ast.Call)]
    call, framework, function = _the_known_call(calls, chosen, more_statements=bool(others))
    companion = _companion(others, function)
    try:
        bound = bind(function, call)
        image = _image(call, function, bound)
        resized = image or _applied_to(call, calls)
        reject(resized and _is_annotation(resized), "a Mask, boxes or key points are not resized as an image is")
        kind = _input_kind(function, input_kind, input_kind_shown(statement, call, resized))
        meaning = function.meaning({**read_arguments(function, bound), **companion, INPUT_KIND: kind})
        if resized and meaning.depends_on_mode and pillow.shows_a_plain_mode(resized):
            meaning = replace(meaning, depends_on_mode=False)
    except InputError as error:
        other_framework = None if chosen else framework_that_fits(call, function)
        hint = f" (if the call is {other_framework}'s, add --from {other_framework})" if other_framework else ""
        raise InputError(f"{function.name}: {error}{hint}") from None

    # A function that works out the size may well have "resize" in its name.
    in_options = {node for argument in bound.values() if argument is not image for node in ast.walk(argument)}
    for other in calls:
        if other is not call and other not in in_options and sounds_like_a_resize(other):
            raise _two_resizes(call, other)
    library = LIBRARIES[framework]
    meaning = replace(meaning, input_axes=meaning.input_axes or library.input_axes)
    own = OwnCall.of(library, function, call, bound)
    return SourceCall(framework, function.name, meaning, _not_read(statement, call, image), own)


def _input_kind(function: Function, said: InputKind | None, shown: InputKind | None) -> InputKind | None:
    if not function.takes_input_kind:
        reject(said, "--input is for torchvision's calls only")
        return None
    reject(said and shown and said != shown, f"the code around it shows --input {shown}, not {said}")
    return said or shown


def _two_resizes(first: ast.Call, second: ast.Call) -> InputError:
    return InputError(f"this has two resizes, {quote(first.func)} and {quote(second.func)}; give one at a time")


def _companion(others: list[ast.stmt], function: Function) -> dict[str, ast.expr]:
    """The one further statement that is read: the values of an ONNX or LiteRT operator's other inputs."""
    match others:
        case []:
            return {}
        case [ast.Assign([ast.Name(name)], value)] if name == function.companion:
            return {name: value}
    raise InputError(_SEVERAL_STATEMENTS)


def _image(call: ast.Call, function: Function, bound: dict[str, ast.expr]) -> ast.expr | None:
    if function.is_method:
        return call.func.value if isinstance(call.func, ast.Attribute) else None
    return bound.get(function.image_parameter or "")


def _applied_to(layer: ast.Call, calls: list[ast.Call]) -> ast.expr | None:
    """The input of a layer or a transform that is applied at once."""
    return next((call.args[0] for call in calls if call.func is layer and call.args), None)


def _is_annotation(image: ast.expr) -> bool:
    return any(isinstance(node, ast.Call) and parts_of(node)[-1] in _ANNOTATIONS for node in ast.walk(image))


def _not_read(statement: ast.stmt, call: ast.Call, image: ast.expr | None) -> tuple[str, ...]:
    pieces = []
    stands_alone = isinstance(statement, ast.Expr) and statement.value is call
    if not stands_alone:
        pieces.append(ast.unparse(statement).replace(ast.unparse(call), "…", 1))
    if image and not isinstance(image, ast.Name | ast.Attribute):
        pieces.append(ast.unparse(image))
    return tuple(pieces)
