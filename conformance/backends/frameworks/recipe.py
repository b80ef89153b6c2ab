"""A framework's call as ordinary functions and plain arguments.

The suite runs these functions, `repro --script` and `port` print them, and another interpreter is sent their text.
So each imports its framework itself, and is written for Python 3.7 and NumPy 1.x. Beside its arguments it may use
NumPy, the standard library, simple constants and other such functions.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple


class Step(NamedTuple):
    function: Callable[..., Any]
    arguments: dict[str, Any]  # by keyword

    def bound(self) -> Callable[..., Any]:
        return partial(self.function, **self.arguments)


def step(function: Callable[..., Any], /, **arguments: Any) -> Step:
    return Step(function, arguments)


class Recipe(NamedTuple):
    call: Step  # the operator's part: the framework's own call
    # The framework's part: given the call and the named NumPy inputs, it returns the NumPy result.
    runner: Step
    # For a runtime that reads files. It is given the same two, and returns the model that the runner then gets in
    # place of the call. It runs where the suite is installed, or in an environment that `install` set up.
    builder: Step | None = None
    # On a route. It is given what the runner is, and returns the fields of a `Written`.
    describer: Step | None = None
    # The call is known to write into memory that is not its own, so the process that makes it must make no other.
    damages_heap: bool = False
