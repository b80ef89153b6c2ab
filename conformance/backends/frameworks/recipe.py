"""A framework's call as source code. The suite runs it, `repro --script` writes it and `port` prints it."""

import re
from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from functools import lru_cache
from textwrap import indent
from types import CodeType
from typing import Any, ClassVar, NamedTuple, TypeVar

import numpy as np

from conformance.backends.base import Backend, require
from conformance.cases.model import Case
from conformance.errors import InputError
from reference.names import INTEGERS, Array, Method

Entry = TypeVar("Entry")


class Recipe(NamedTuple):
    """Lines that turn the NumPy array `x` (and `dy`) into the NumPy array `result`."""

    before: str
    call: str  # the framework's own call, in which `**arguments` stands for the mapping below
    after: str
    arguments: dict[str, Any] = {}  # noqa: RUF012

    def spelled_call(self) -> str:
        return self.call.replace("**arguments", ", ".join(f"{k}={v!r}" for k, v in self.arguments.items()))

    def source(self) -> str:
        return "\n".join(filter(None, (self.before, self.spelled_call(), self.after)))

    def within(self, context: str) -> "Recipe":
        """The same lines as the body of `with context:`."""
        before, call, after = (indent(lines, "    ") for lines in (self.before, self.call, self.after))
        return Recipe(f"with {context}:\n{before}", call, after, self.arguments)


class Setting(NamedTuple):
    """A setting of the whole process that the calls need. The first two fields name the framework's functions."""

    getter: str
    setter: str
    value: object


class Framework:
    name: ClassVar[str]
    modules: ClassVar[tuple[str, ...]]
    budget: ClassVar[int | None] = None  # cases a run, for a framework that compiles each shape
    refusals: ClassVar[str] = "$^"  # matches the messages by which it declines a legal call
    # Names that stand in a device's place, and reach a second CPU kernel for the same meaning.
    variants: ClassVar[tuple[str, ...]] = ()

    def __init__(self, device: str = "") -> None:
        self.variant = device.lower() if device.lower() in self.variants else ""
        self.device = "" if self.variant else device

    def imports(self) -> str:
        raise NotImplementedError

    def settings(self) -> list[Setting]:
        return []

    def header(self) -> str:
        """What a script needs before a recipe."""
        return "\n".join([self.imports(), *(f"{setting.setter}({setting.value!r})" for setting in self.settings())])

    def worker_environment(self) -> dict[str, str]:
        """Variables for the processes that the suite starts, where the user has not set them."""
        return {}

    def describe(self, names: dict[str, Any]) -> tuple[str, str]:
        """The version and the device's name, from the names that the imports bound."""
        raise NotImplementedError

    def resize(self, case: Case, backward: bool) -> Recipe:
        raise NotImplementedError

    def reshape(self, case: Case, backward: bool) -> Recipe:
        raise NotImplementedError("no reshape")

    def recipe(self, case: Case, backward: bool) -> Recipe:
        return self.resize(case, backward) if case.op == "resize" else self.reshape(case, backward)

    def missing_device(self, detail: object) -> InputError:
        return InputError(f"{self.name} cannot use the device {self.device!r}: {detail}")


@lru_cache(maxsize=512)
def _compiled(before: str, call: str, after: str) -> CodeType:
    return compile(f"{before}\n{call}\n{after}", "<adapter>", "exec")


class Running(Backend):
    """A framework, imported into this process. The process may be a user's, so settings last only for a call."""

    def __init__(self, name: str, framework: Framework) -> None:
        self.name, self.framework = name, framework
        self._names: dict[str, Any] = {"np": np, "nan": np.nan, "inf": np.inf}
        exec(framework.imports(), self._names)
        self._settings = [
            (eval(setting.getter, self._names), eval(setting.setter, self._names), setting.value)
            for setting in framework.settings()
        ]
        self.version, self.device = framework.describe(self._names)

    def forward(self, case: Case, x: Array) -> Array:
        return self._run(case, x, None)

    def backward(self, case: Case, x: Array, dy: Array) -> Array:
        return self._run(case, x, np.asarray(dy, order="C"))

    def _run(self, case: Case, x: Array, dy: Array | None) -> Array:
        recipe = self.framework.recipe(case, dy is not None)
        names = {
            **self._names,
            "x": np.require(x, requirements=["C", "W"]),
            "dy": dy,
            "arguments": recipe.arguments,
        }
        try:
            with ExitStack() as restore:
                for getter, setter, value in self._settings:
                    if (previous := getter()) != value:
                        setter(value)
                        restore.callback(setter, previous)
                exec(_compiled(*recipe[:3]), names)
        except Exception as error:
            if not case.invalid and (refusal := re.search(self.framework.refusals, str(error) or " ")):
                raise NotImplementedError(refusal[0]) from error
            raise
        result: Array = names["result"]
        return result


def fractional(case: Case) -> bool:
    """Whether a scale drives the coordinates that the sizes cannot stand in for."""
    pairs = zip(case.shape[2:], case.size or (), case.exact_scale or (), strict=False)
    return any(n * scale != m for n, m, scale in pairs)


def same_methods(case: Case) -> Iterator[Method]:
    """The case's method, then others that have the same taps at its extents."""
    method = case.method
    if case.invalid:
        yield method._replace(coordinates=method.coordinates.removeprefix("pytorch_"))
        return
    pairs = list(zip(case.shape[2:], case.size, strict=True))
    methods = [method]
    if (method.coordinates == "half_pixel_symmetric" and not fractional(case)) or (
        method.coordinates == "pytorch_half_pixel" and all(m > 1 or (n == 1 and not fractional(case)) for n, m in pairs)
    ):
        methods.append(method._replace(coordinates="half_pixel"))
    yield from methods
    widens = any(m < n for n, m in pairs) or min(case.scale or (1,)) < 1
    if not widens and not method.antialias and method.mode != "nearest":
        for same in methods:
            yield same._replace(antialias=True, exclude_outside=same.exclude_outside or same.mode == "linear")


def look_up(table: Mapping[Method, Entry], case: Case) -> Entry:
    for method in same_methods(case):
        if method in table:
            return table[method]
    raise NotImplementedError(f"no call for {describe_method(case.method)}")


def describe_method(method: Method) -> str:
    if method.mode in ("area", "adaptive"):
        return method.mode
    words = [method.mode, method.coordinates]
    if method.mode == "nearest":
        words.append(method.rounding)
    if method.mode == "cubic":
        words.append(f"a={method.cubic_a:g}")
    words += [switch for switch in ("exclude_outside", "antialias") if getattr(method, switch)]
    return ", ".join(words)


def size_only(case: Case) -> list[int]:
    """The size, for a framework that takes no scale."""
    require(case.size is not None and not fractional(case), "it takes a size, and n × scale is not whole")
    return list(case.size)


def size_or_scale(case: Case, has_symmetric: bool = False) -> tuple[list[int] | None, list[float] | None]:
    """One of the two, for a framework that takes either and finds the size as floor(n × scale)."""
    if case.invalid:
        return (list(case.size), None) if case.size is not None else (None, list(case.scale or ()))
    # half_pixel stands in for half_pixel_symmetric only at this size, and a tie could give another.
    if case.sizing_scale and (has_symmetric or case.coordinates != "half_pixel_symmetric"):
        return None, [float(scale) for scale in case.sizing_scale]
    require(not fractional(case), "it takes a size or a scale, not both")
    return list(case.size), None


def plain_target(case: Case) -> list[int]:
    """The target for a framework in which 0 means 0."""
    if case.allow_zero:
        return list(case.target)
    require(0 not in case.target[len(case.shape) :], "0 does not copy an extent")
    return [extent or case.shape[axis] for axis, extent in enumerate(case.target)]


def permutations(case: Case) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The axis orders from channels last to channels first, and back."""
    rank = len(case.shape)
    require(rank >= 3, "channels last needs a spatial axis")
    return (0, rank - 1, *range(1, rank - 1)), (0, *range(2, rank), 1)


def bfloat16_bits(array: str) -> str:
    """The expression for a bfloat16 array as uint16. A script holds the same values in float32."""
    return f"np.asarray({array}.astype(np.float32).view(np.uint32) >> 16, np.uint16)"


def stored_from_bits(bits: str) -> str:
    """The line that converts a bfloat16 result which the framework returns as uint16."""
    return f"result = np.asarray({bits}.astype(np.uint32) << 16).view(np.float32).astype(x.dtype)"


def stored(case: Case, expression: str) -> str:
    """The line that converts a result which the framework returns in a wider type."""
    if case.dtype in INTEGERS:
        low, high = INTEGERS[case.dtype]
        expression = f"np.clip(np.rint({expression}), {low}, {high})"
    return f"result = {expression}.astype(x.dtype)"
