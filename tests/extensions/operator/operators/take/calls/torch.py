"""Indexing in torch, for `wrap` alone. It leaves `mode` out of CONSUMED, to show what the suite does then."""

from typing import Any

from conformance.backends.frameworks.recipe import Recipe, step
from conformance.backends.frameworks.torch import Torch
from conformance.cases.model import Case

CONSUMED = frozenset(("count",))


def take(t: Any, indices: Any) -> Any:
    return t[..., indices % t.shape[-1]]


def recipe(framework: Torch, case: Case, backward: bool) -> Recipe:
    return framework.around(step(take), case, backward)
