"""The user's own call, rebuilt from a known function's name and from plain values. Their text is never evaluated."""

import ast
import re
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from conformance.backends.frameworks.printing import inlined
from conformance.backends.frameworks.recipe import Step, step
from conformance.operators.resize.porting.libraries.image_filters import filter_number
from conformance.operators.resize.porting.signatures import Function, Library
from conformance.operators.resize.porting.values import harmless, has_computed, literal, member_of, without_array

_THE_INPUT = {"input": True}
_FLOAT32 = re.compile(r"\b(float|f)32\b")


def call_by_name(x: Any, name: str, positional: list[Any], keywords: dict[str, Any], is_layer: bool) -> Any:
    """This runs in the library's process. A dict among the values stands for the input, or for a constant."""
    from pkgutil import resolve_name

    def loaded(value: Any) -> Any:
        if not isinstance(value, dict):
            return value
        return resolve_name(value["constant"]) if "constant" in value else x

    result = resolve_name(name)(*map(loaded, positional), **{key: loaded(value) for key, value in keywords.items()})
    return result(x) if is_layer else result


def _without_fractions(value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple(map(_without_fractions, value))
    return float(value) if isinstance(value, Fraction) else value


def _as_array(value: Any, text: str) -> np.ndarray:
    """`text` made it, and may name a type. Integers are int32, which every framework takes for a size."""
    array = np.array(value, np.float32 if _FLOAT32.search(text) else None)
    return array.astype(np.int32) if array.dtype.kind == "i" else array


def _plain_value(node: ast.expr, library: Library) -> Any:
    """None for what only running the user's program would give, which the reader has found to decide nothing."""
    if own := member_of(node, library.enumerations):  # the library itself says what it stands for
        return {"constant": f"{own.enumeration.home}.{own.name}"}
    if (number := filter_number(node)) is not None:
        return number
    content = without_array(node)
    value = _without_fractions(literal(content))
    if has_computed(value) or isinstance(value, complex):
        return None
    if content is not node:
        return _as_array(value, ast.unparse(node))
    return list(value) if isinstance(node, ast.List) else value


def _spelled(value: Any) -> str:
    if isinstance(value, dict):
        return str(value.get("constant", "x"))
    return f"np.array({value.tolist()}, np.{value.dtype})" if isinstance(value, np.ndarray) else repr(value)


class Rebuilt(NamedTuple):
    call: Step
    code: str


@dataclass(frozen=True)
class OwnCall:
    library: Library
    function: Function
    values: Mapping[str, Any]  # by parameter, in the order in which they are written
    by_position: int  # how many of them are

    @staticmethod
    def of(library: Library, function: Function, call: ast.Call, bound: Mapping[str, ast.expr]) -> "OwnCall":
        readers = {parameter.name: parameter.read for parameter in function.parameters}
        values: dict[str, Any] = {"self": _THE_INPUT} if function.is_method else {}
        for place, (name, node) in enumerate(bound.items()):
            if name == function.image_parameter:
                values[name] = _THE_INPUT
            elif readers[name] is not harmless:
                values[name] = _plain_value(node, library)
            elif place < len(call.args):
                values[name] = None
        return OwnCall(library, function, values, len(call.args) + function.is_method)

    def with_size(self, size: tuple[int, ...] | None) -> Mapping[str, Any]:
        """`size` is as the call writes it. None leaves what the user wrote."""
        names = self.function.size_parameters
        if size is None:
            return self.values
        return {**self.values, **dict(zip(names, size if len(names) > 1 else [size], strict=True))}

    def rebuilt(self, size: tuple[int, ...] | None, sizing: Mapping[str, list[Any]]) -> Rebuilt:
        """`sizing` has the sizes or the scales, for an operator that takes them as a further input."""
        function = self.function
        if function.as_operator:
            operator = function.as_operator(self.values, sizing)
            return Rebuilt(operator, inlined(operator))

        values = list(self.with_size(size).items())
        positional, keywords = [value for _, value in values[: self.by_position]], dict(values[self.by_position :])
        is_layer = not (function.image_parameter or function.is_method)
        call = step(call_by_name, name=function.name, positional=positional, keywords=keywords, is_layer=is_layer)
        spelled = [*map(_spelled, positional), *(f"{name}={_spelled(value)}" for name, value in keywords.items())]
        return Rebuilt(call, f"y = {function.name}({', '.join(spelled)}){'(x)' if is_layer else ''}")
