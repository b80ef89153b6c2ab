"""jax.image.resize and jax.numpy.reshape."""

from typing import Any

from conformance.backends.base import require
from conformance.backends.frameworks.recipe import Framework, Recipe, look_up, plain_target, size_only, stored
from conformance.cases.model import Case
from reference.names import FLOATS, INTEGERS, Method, shape_in_layout

CALLS: dict[Method, dict[str, Any]] = {
    Method("nearest", "half_pixel", "round_prefer_ceil"): {"method": "nearest"},
    Method("linear"): {"method": "linear", "antialias": False},
    Method("linear", exclude_outside=True, antialias=True): {"method": "linear", "antialias": True},
    Method("cubic"): {"method": "cubic-pytorch", "antialias": False},
    **{
        Method(mode, cubic_a=a, exclude_outside=True, antialias=antialias): {
            "method": mode,
            "antialias": antialias,
        }
        for mode, a in (("cubic", -0.5), ("lanczos3", -0.75), ("lanczos5", -0.75))
        for antialias in (False, True)
    },
    Method("area"): {"method": "area"},
}


class Jax(Framework):
    name = "jax"
    modules = ("jax",)
    budget = 600

    def header(self) -> str:
        return "import jax"

    def describe(self, names: dict[str, Any]) -> tuple[str, str]:
        platform, index = self._placement()
        try:
            return names["jax"].__version__, names["jax"].devices(platform)[index].device_kind
        except (RuntimeError, IndexError) as error:
            raise self.missing_device(error) from None

    def _placement(self) -> tuple[str, int]:
        platform, _, index = (self.device or "cpu").lower().partition(":")
        if not (index or "0").isdigit():
            raise self.missing_device("the index must be a number")
        return platform, int(index or 0)

    def resize(self, case: Case, backward: bool) -> Recipe:
        require(3 <= len(case.shape) <= 5, "no rank is illegal in JAX")
        shape = shape_in_layout((*case.shape[:2], *size_only(case)), case.layout)
        arguments = {"shape": shape, **look_up(CALLS, case)}
        # It builds a dense n×m matrix of weights for each axis.
        largest = max((n * m for n, m in zip(case.shape[2:], case.size, strict=False)), default=0)
        require(case.mode == "nearest" or largest <= 2**26, "its matrix of weights would take gigabytes")
        return self._around(case, backward, "jax.image.resize(t, **arguments)", arguments)

    def reshape(self, case: Case, backward: bool) -> Recipe:
        return self._around(case, backward, "jax.numpy.reshape(t, **arguments)", {"shape": plain_target(case)})

    def _around(self, case: Case, backward: bool, call: str, arguments: dict[str, Any]) -> Recipe:
        require(not backward or case.dtype in FLOATS, "integers have no gradient")
        platform, index = self._placement()
        before = (
            f"jax.config.update('jax_enable_x64', {case.dtype in ('float64', 'int64')})\n"
            f"t = jax.device_put(x, jax.devices({platform!r})[{index}]).astype({case.dtype!r})"
        )
        if backward:
            after = "result = np.asarray(pull_back(dy.astype(y.dtype))[0])"
            return Recipe(before, f"y, pull_back = jax.vjp(lambda t: {call}, t)", after, arguments)
        promoted = case.op == "resize" and case.dtype in INTEGERS and case.mode != "nearest"
        after = stored(case, "np.asarray(y)") if promoted else "result = np.asarray(y)"
        return Recipe(before, f"y = {call}", after, arguments)
