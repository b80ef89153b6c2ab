"""JAX."""

from collections.abc import Callable
from typing import Any

import numpy as np

from conformance.backends.frameworks.base import ANY_ARRAY, Framework, gradient_argument
from conformance.backends.frameworks.conversions import further_inputs, stored_like
from conformance.backends.frameworks.recipe import Recipe, Step, step
from conformance.cases.model import Case
from conformance.hosts.answers import require
from reference.names import FLOATS


def start(platform: str, index: str) -> tuple[str, str]:
    import jax

    if not index.isdigit():
        raise NotImplementedError("the index must be a number")
    try:
        return jax.__version__, jax.devices(platform)[int(index)].device_kind
    except (RuntimeError, IndexError) as error:
        raise NotImplementedError(str(error)) from None


def run(
    call: Callable[..., Any],
    inputs: dict[str, np.ndarray],
    platform: str,
    index: str,
    dtype: str,
    promotes: bool,
    gradient_of: str = "x",
) -> np.ndarray:
    import jax
    import jax.experimental

    device = jax.devices(platform)[int(index)]
    enable_x64 = jax.enable_x64 if hasattr(jax, "enable_x64") else jax.experimental.enable_x64
    with enable_x64(dtype in ("float64", "int64")):
        arrays = {"x": jax.device_put(inputs["x"], device).astype(dtype)}
        for name, array in further_inputs(inputs).items():
            placed = jax.device_put(array, device)
            arrays[name] = placed.astype(dtype) if array.dtype == inputs["x"].dtype else placed

        def forward(leaf: Any) -> Any:
            given = {**arrays, gradient_of: leaf}
            return call(given.pop("x"), **given)

        if "dy" in inputs:
            y, pull_back = jax.vjp(forward, arrays[gradient_of])
            return np.asarray(pull_back(inputs["dy"].astype(y.dtype))[0])
        result = np.asarray(forward(arrays[gradient_of]))
    return stored_like(result, inputs["x"]) if promotes else result


class Jax(Framework):
    name = "jax"
    modules = ("jax",)
    runner_fields = ANY_ARRAY
    budget = 600

    def _placement(self) -> dict[str, str]:
        platform, _, index = (self.device or "cpu").lower().partition(":")
        return {"platform": platform, "index": index or "0"}

    def start(self) -> Step:
        return step(start, **self._placement())

    def around(self, call: Step, case: Case, backward: bool, *, promotes: bool = False) -> Recipe:
        """`call` takes an array in the case's layout. With `promotes`, it documents a result of a wider type."""
        require(not backward or case.dtype in FLOATS, "integers have no gradient")
        options = self._placement() | gradient_argument(case, backward)
        return Recipe(call, step(run, **options, dtype=case.dtype, promotes=promotes))


FRAMEWORK = Jax
