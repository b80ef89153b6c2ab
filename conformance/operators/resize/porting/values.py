"""An argument's value, read from its syntax tree. Nothing is evaluated.

A `Reader` raises `InputError` with the rest of a sentence that starts with the argument's name.
"""

import ast
import contextlib
import enum
import math
import operator
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from conformance.errors import InputError

Reader = Callable[[ast.expr], Any]

_ARITHMETIC: dict[type[ast.operator], Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
}
_MOST_AXES = 5
_LONGEST_QUOTE = 120  # characters
_ARRAY_MAKERS = re.compile(r"(np|numpy)\.(as)?array|(tf|tensorflow|ops|opset\d+)\.constant")
# Element types, as they are written in a call, that leave an array's values alone.
_KEEPS_INTEGERS = re.compile(r".*\b(float|float32|float64|f32|int|int32|int64|i32|i64)'?")
_KEEPS_FRACTIONS = re.compile(r".*\b(float|f)(32|64)?'?")


class Computed(enum.Enum):
    """Stands for a value that only running the user's program would give."""

    VALUE = enum.auto()


COMPUTED = Computed.VALUE


class Enumeration(NamedTuple):
    """A framework's named constants. No other attribute is a constant."""

    owner: str  # a pattern for what stands before the member's name
    members: Mapping[str, Any]
    home: str = ""  # the name under which the framework has them


class Member(NamedTuple):
    enumeration: Enumeration
    name: str

    @property
    def value(self) -> Any:
        return self.enumeration.members[self.name]


def member_of(node: ast.expr, enumerations: Iterable[Enumeration]) -> Member | None:
    owner, _, name = ast.unparse(node).rpartition(".")
    for enumeration in enumerations:
        if name in enumeration.members and re.fullmatch(enumeration.owner, owner):
            return Member(enumeration, name)
    return None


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


def quote(node: ast.AST) -> str:
    text = ast.unparse(node)
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}..."


def literal(node: ast.expr) -> Any:
    """A constant, arithmetic on such, a tuple whose items may be `COMPUTED`, or `COMPUTED`."""
    match node:
        case ast.Constant(value) if value is not ...:
            return value
        case ast.UnaryOp(ast.USub(), ast.Constant(int() | float() as value)):
            return -value
        case ast.BinOp(left, operation, right) if type(operation) in _ARITHMETIC:
            with contextlib.suppress(ArithmeticError):
                return _worked_out(literal(left), operation, literal(right))
        case ast.Call(ast.Name("int" | "round" as name), [argument], []):
            if _is_number(value := literal(argument)):
                return int(value) if name == "int" else round(value)
        case ast.Tuple(items) | ast.List(items) if not any(isinstance(item, ast.Starred) for item in items):
            return tuple(map(literal, items))
    return COMPUTED


def _worked_out(left: Any, operation: ast.operator, right: Any) -> Any:
    """As Python would, except that a ratio of whole numbers stays exact."""
    if isinstance(left, tuple) and isinstance(operation, ast.Mult) and _is_extent(right):
        return left * right if len(left) * right <= _MOST_AXES else COMPUTED
    if not (_is_number(left) and _is_number(right)):
        return COMPUTED
    left, right = (float(one) if isinstance(one, Fraction) else one for one in (left, right))
    if isinstance(operation, ast.Div) and left % 1 == right % 1 == 0:
        return Fraction(int(left), int(right))
    return _ARITHMETIC[type(operation)](left, right)


def has_computed(value: Any) -> bool:
    return value is COMPUTED or (isinstance(value, tuple) and COMPUTED in value)


def written_out(node: ast.expr) -> Any:
    value = literal(node)
    if has_computed(value):
        raise InputError(f"decides what the call means, so write its value out in place of {quote(node)}")
    return value


def harmless(node: ast.expr) -> ast.expr:
    """For an argument that has no bearing on the result. The rebuilt call leaves it out."""
    return node


def later(node: ast.expr) -> ast.expr:
    """For an argument that is read once it is known whether it counts, or as what. The rebuilt call keeps it."""
    return node


def refused(reason: str, *unless: Any) -> Reader:
    """For an argument whose effect is not known. It may only be given a value that switches it off."""

    def read(node: ast.expr) -> Any:
        value = written_out(node)
        if value not in unless:
            raise InputError(f"is not read: {reason}")
        return value

    return read


def flag(node: ast.expr) -> bool:
    value = written_out(node)
    if not isinstance(value, bool):
        raise InputError(f"must be True or False, not {quote(node)}")
    return value


def or_none(read: Reader, meaning: Any) -> Reader:
    """For an argument for which the framework takes None as well, though that is not its default."""
    return lambda node: meaning if literal(node) is None else read(node)


def flag_or_bit(node: ast.expr) -> bool:
    """For a framework that takes 0 and 1 as well."""
    value = written_out(node)
    if not isinstance(value, int) or value not in (0, 1):
        raise InputError(f"must be True, False, 1 or 0, not {quote(node)}")
    return bool(value)


def _is_number(value: object) -> bool:
    return type(value) in (int, Fraction) or (isinstance(value, float) and math.isfinite(value))


def number(node: ast.expr) -> Any:
    value = written_out(node)
    if not _is_number(value):
        raise InputError(f"must be a number, not {quote(node)}")
    return value


def one_of(
    *known: str | int, named: tuple[Enumeration, ...] = (), any_case: bool = False, offered: Sequence[str] = ()
) -> Reader:
    """One of the `known` values, written out or as a member of one of the enumerations `named`.

    An error lists those that are `offered`, or by default all.
    """
    names = [member for enumeration in named for member, value in enumeration.members.items() if value in known]
    numbers_have_names = isinstance(known[0], int) and bool(names)
    spellings = names if numbers_have_names else [repr(value) for value in known]
    choices = ", ".join(offered or dict.fromkeys(spellings))

    def read(node: ast.expr) -> Any:
        owner = ast.unparse(node).rpartition(".")[0]
        if member := member_of(node, named):
            value = member.value
        elif any(re.fullmatch(enumeration.owner, owner) for enumeration in named):
            value = None  # a member that is not known
        else:
            value = written_out(node)
        if any_case and isinstance(value, str):
            value = value.lower()
        if type(value) not in (str, int) or value not in known:
            raise InputError(f"is {quote(node)}, which is not among the values that are read: {choices}")
        return value

    return read


def _is_extent(value: object) -> bool:
    return type(value) is int and value > 0


def extent(node: ast.expr) -> int:
    value = written_out(node)
    if not _is_extent(value):
        raise InputError(f"must be a positive integer, not {quote(node)}")
    return int(value)


def extent_or_computed(node: ast.expr) -> Any:
    return COMPUTED if literal(node) is COMPUTED else extent(node)


def sizes(node: ast.expr) -> Any:
    """A tuple of extents, of which any may be `COMPUTED`, as may the whole."""
    value = literal(node)
    if value is COMPUTED:
        return value
    if not isinstance(value, tuple) or not value:
        raise InputError(f"must list an extent for each axis, not {quote(node)}")
    if not all(item is COMPUTED or _is_extent(item) for item in value):
        raise InputError(f"must hold positive integers, not {quote(node)}")
    return value


def size_or_sizes(node: ast.expr) -> Any:
    """As `sizes`, or one extent for all axes."""
    value = literal(node)
    return value if _is_extent(value) else sizes(node)


def scales(node: ast.expr) -> Any:
    """One number, or a tuple of them. A scale is never left open, since the result depends on whether it is whole."""
    value = written_out(node)
    factors = value if isinstance(value, tuple) else (value,)
    if not factors or not all(_is_number(factor) and factor > 0 for factor in factors):
        raise InputError(f"must be a positive number, or one for each axis, not {quote(node)}")
    return value


def axes(node: ast.expr) -> tuple[int, ...]:
    value = written_out(node)
    if not isinstance(value, tuple) or not value or not all(type(axis) is int for axis in value):
        raise InputError(f"must list the numbers of axes, not {quote(node)}")
    return value


def without_array(node: ast.expr) -> ast.expr:
    """The list inside `np.array([...], dtype)` and the like, where the type leaves its values alone."""
    if not (isinstance(node, ast.Call) and node.args and _ARRAY_MAKERS.fullmatch(ast.unparse(node.func))):
        return node
    content = node.args[0]
    options = [*node.args[1:], *(keyword.value for keyword in node.keywords if keyword.arg != "name")]
    items = literal(content)
    whole = isinstance(items, tuple) and all(type(item) is int for item in items)
    keeps_values = _KEEPS_INTEGERS if whole else _KEEPS_FRACTIONS
    if all(keeps_values.fullmatch(ast.unparse(option)) for option in options):
        return without_array(content)
    return node


def in_array(read: Reader) -> Reader:
    """For an argument that the framework also takes as an array."""
    return lambda node: read(without_array(node))
