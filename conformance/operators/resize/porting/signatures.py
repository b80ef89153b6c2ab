"""What is known of a function: its real signature, how each argument is read, and what the call then means."""

import ast
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from inspect import Parameter as _Inspected
from typing import Any, NamedTuple

from conformance.backends.frameworks.recipe import Step
from conformance.errors import InputError, unknown
from conformance.operators.resize.porting.values import COMPUTED, Enumeration, Reader, literal, quote
from reference.operators.resize import Method

Arguments = dict[str, Any]  # the values of a call, by the names of its function's parameters
Shape = tuple[int, ...]

REQUIRED = _Inspected.empty
ANY_RANK = (1, 2, 3)
_IMAGE_PARAMETERS = ("input", "inpt", "x", "images", "image", "img", "src")


class SizeRule(NamedTuple):
    """How a call works its size out, where that is not floor(n × scale)."""

    words: str
    size: Callable[[Shape, tuple[float, ...]], Shape]  # from the input's extents, and the scale if there is one


@dataclass(frozen=True)
class Meaning:
    """`size` and `scale` are one number for all axes, or a tuple with height before width."""

    method: Method
    size: Any = COMPUTED  # it, or any of its extents, may be COMPUTED; it is not used beside a scale or a rule
    scale: Any = None
    ranks: tuple[int, ...] = (2,)  # the numbers of spatial axes for which the framework takes this call
    size_rule: SizeRule | None = None
    scale_drives: bool = False  # beside a rule, the scale still gives the coordinates

    # How the call lists its size or scale.
    width_first: bool = False
    every_axis: bool = False  # it lists the batch and the channels too
    any_axes: bool = False  # with every_axis: the framework has no usual layout, and an input may lack N or C
    sparing_channels: str = ""  # what to write instead, where one number would resize the channels too

    # What the call is given, where that is not as its library says.
    input_axes: str = ""
    runner: Callable[..., Any] | None = None

    # What it does beside resizing.
    clips: bool = False  # to the range of its input
    to_unit_range: bool = False  # it divides uint8 by 255
    depends_on_mode: bool = False  # of a PIL image, which the code does not show

    notes: tuple[str, ...] = ()
    traps: tuple[str, ...] = ()  # what the call does that its author may not expect

    def scale_for(self, rank: int) -> tuple[float, ...]:
        """Empty where the call has none."""
        factors = self.scale if isinstance(self.scale, tuple) else (self.scale,) * rank
        return tuple(map(float, factors)) if self.scale else ()

    def size_at(self, extents: Shape) -> Shape:
        assert self.size_rule is not None
        try:
            return self.size_rule.size(extents, self.scale_for(len(extents)))
        except OverflowError:
            raise InputError("the size that this call gives is too large") from None

    @property
    def clips_zero_edges(self) -> bool:
        """That shows only on data whose range leaves zero out."""
        return self.clips and self.method.edges == "zeros"

    @property
    def size_or_scale(self) -> Any:
        return self.scale or self.size


class Parameter(NamedTuple):
    name: str
    read: Reader
    default: Any = REQUIRED  # the framework's own; where it is None, the call may pass None


@dataclass(frozen=True)
class Function:
    name: str  # as it is imported
    meaning: Callable[[Arguments], Meaning]
    positional: tuple[Parameter, ...] = ()
    keyword_only: tuple[Parameter, ...] = ()
    other_names: tuple[str, ...] = ()
    companion: str = ""  # a variable in which a second statement may give the operator's further inputs
    size_parameters: tuple[str, ...] = ("size",)  # one for the whole size, or one for each extent
    is_method: bool = False  # of its image
    takes_input_kind: bool = False  # it tells a PIL image from a tensor
    # For what describes an operator and runs nothing: from the plain values of its arguments, and from "sizes" or
    # "scales", to the step that makes the operator.
    as_operator: Callable[[Mapping[str, Any], Mapping[str, list[Any]]], Step] | None = None

    @property
    def image_parameter(self) -> str | None:
        """A layer has none."""
        return next((parameter.name for parameter in self.parameters if parameter.name in _IMAGE_PARAMETERS), None)

    @property
    def parameters(self) -> tuple[Parameter, ...]:
        return (*self.positional, *self.keyword_only)

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.other_names)


@dataclass(frozen=True)
class Library:
    framework: str
    functions: tuple[Function, ...]
    runner: Callable[..., Any]  # which hands a call one array
    input_axes: str  # of that array: NCHW, NHWC, CHW, HWC or HW, where HW stands for any number of spatial axes
    abbreviations: Mapping[str, str] = field(default_factory=dict)  # a pattern for a name's start, and its full form
    enumerations: tuple[Enumeration, ...] = ()  # its own


def bind(function: Function, call: ast.Call) -> dict[str, ast.expr]:
    """Each argument under its parameter's name, by Python's rules."""
    for node in (*call.args, *call.keywords):
        is_double_starred = isinstance(node, ast.keyword) and node.arg is None
        if isinstance(node, ast.Starred) or is_double_starred:
            raise InputError(f"{quote(node)} hides arguments that decide what the call means, so write them out")
    if len(call.args) > len(function.positional):
        raise InputError(f"it takes {len(function.positional)} arguments by position, not {len(call.args)}")

    bound = {parameter.name: node for parameter, node in zip(function.positional, call.args, strict=False)}
    names = [parameter.name for parameter in function.parameters]
    for keyword in call.keywords:
        if keyword.arg not in names:
            raise unknown("argument", keyword.arg, names)
        if keyword.arg in bound:
            raise InputError(f"{keyword.arg} is given twice")
        bound[keyword.arg] = keyword.value
    return bound


def read_as(name: str, read: Reader, node: ast.expr) -> Any:
    try:
        return read(node)
    except InputError as error:
        raise InputError(f"{name} {error}") from None


def read_arguments(function: Function, bound: Mapping[str, ast.expr]) -> Arguments:
    """A value for every parameter."""
    arguments = {}
    for name, read, default in function.parameters:
        node = bound.get(name)
        if node is None and default is REQUIRED:
            raise InputError(f"the argument {name} is missing")
        if node is None or (default is None and literal(node) is None):
            arguments[name] = default
        else:
            arguments[name] = read_as(name, read, node)
    return arguments


def reject(condition: object, reason: str) -> None:
    """Refuses a combination of arguments."""
    if condition:
        raise InputError(reason)


def size_or_scale_factor(arguments: Arguments) -> tuple[Any, Any]:
    """For torch and Paddle, which take exactly one of the two."""
    size, scale = arguments["size"], arguments["scale_factor"]
    reject(size is None and scale is None, "it needs size or scale_factor; a size may be a name, as in size=size")
    reject(size is not None and scale is not None, "it takes size or scale_factor, not both; leave one out")
    return size, scale
