"""The text of the functions in a recipe."""

import ast
import inspect
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from types import ModuleType
from typing import Any, NamedTuple

from conformance.backends.frameworks.recipe import Step

_SIMPLE_CONSTANTS = (int, float, str, tuple)


class Source(NamedTuple):
    imports: list[str]
    definitions: list[str]

    def text(self) -> str:
        return "\n\n\n".join(["\n".join(self.imports), *self.definitions]).strip()


def source_of(functions: Iterable[Callable[..., Any]]) -> Source:
    """These functions as they are written, after all that they use."""
    found: dict[str, object] = {}
    for function in functions:
        _collect(function.__name__, function, found)
    imports, definitions = [], []
    for name, value in found.items():
        if line := _import_line(name, value):
            imports.append(line)
        elif isinstance(value, _SIMPLE_CONSTANTS):
            definitions.append(f"{name} = {value!r}")
        else:
            definitions.append(_text(value))
    return Source(sorted(imports), definitions)


@cache
def standalone_text(function: Callable[..., Any]) -> str:
    return source_of([function]).text()


def _text(function: Any) -> str:
    return textwrap.dedent(inspect.getsource(function)).rstrip()


def _import_line(name: str, value: object) -> str | None:
    if isinstance(value, ModuleType):
        return f"import {name}" if name == value.__name__ else f"import {value.__name__} as {name}"
    home = getattr(value, "__module__", "")
    return f"from {home} import {name}" if home.partition(".")[0] in sys.stdlib_module_names else None


def _collect(name: str, value: Any, found: dict[str, object]) -> None:
    if name in found:
        if found[name] is not value:
            raise TypeError(f"two things in one recipe have the name {name}")
        return
    if not _import_line(name, value) and not isinstance(value, _SIMPLE_CONSTANTS):
        function = inspect.unwrap(value)
        if not inspect.isfunction(function) or function.__name__ != name:
            raise TypeError(f"a recipe uses {name}, which cannot be printed or sent to another interpreter")
        for used in _globals_used(function):
            if used != name:
                _collect(used, function.__globals__[used], found)
    found[name] = value


def _globals_used(function: Any) -> Iterator[str]:
    nodes = list(ast.walk(ast.parse(_text(function))))
    names = [node for node in nodes if isinstance(node, ast.Name)]
    own = {node.id for node in names if isinstance(node.ctx, ast.Store)}
    own |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    own |= {node.asname or node.name for node in nodes if isinstance(node, ast.alias)}
    yield from dict.fromkeys(node.id for node in names if node.id in function.__globals__ and node.id not in own)


def spelled_arguments(step: Step) -> list[str]:
    return [f"{name}={value!r}" for name, value in step.arguments.items()]


def inlined(step: Step) -> str:
    """The function's own lines, with the arguments written in. Its result is called y, unless it has names."""
    definition = ast.parse(_text(step.function)).body[0]
    assert isinstance(definition, ast.FunctionDef)
    filler = _FillIn(definition, step.arguments)
    lines = []
    for statement in definition.body:
        is_docstring = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
        if is_docstring or isinstance(statement, ast.Import | ast.ImportFrom):
            continue
        if not isinstance(statement, ast.Return):
            lines.append(ast.unparse(filler.visit(statement)))
        elif isinstance(statement.value, ast.Tuple):
            returned = map(ast.unparse, statement.value.elts)
            lines += [f"{name} = {step.arguments[name]!r}" for name in returned if name in filler.named]
        elif statement.value:
            lines.append(f"y = {ast.unparse(filler.visit(statement.value))}")
    return "\n".join(lines)


def _literal(value: object) -> ast.expr:
    return ast.parse(repr(value), mode="eval").body


class _FillIn(ast.NodeTransformer):
    """Puts a step's arguments in the place of the function's parameters."""

    def __init__(self, definition: ast.FunctionDef, arguments: dict[str, Any]) -> None:
        parameters = {parameter.arg for parameter in definition.args.args}
        self.named = {name: value for name, value in arguments.items() if name in parameters}
        self._others = {name: value for name, value in arguments.items() if name not in parameters}

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return _literal(self.named[node.id]) if node.id in self.named else node

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        if ast.unparse(node.func) == "getattr" and isinstance(name := node.args[1], ast.Constant):
            return ast.Attribute(node.args[0], str(name.value))
        if any(keyword.arg is None for keyword in node.keywords):  # **arguments
            node.keywords = [keyword for keyword in node.keywords if keyword.arg]
            node.keywords += [ast.keyword(name, _literal(value)) for name, value in self._others.items()]
        return node
