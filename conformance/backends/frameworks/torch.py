"""torch.nn.functional.interpolate and torch.reshape."""

from typing import Any

from conformance.backends.base import require
from conformance.backends.frameworks.recipe import (
    Framework,
    Recipe,
    Setting,
    look_up,
    permutations,
    plain_target,
    size_or_scale,
)
from conformance.cases.model import Case
from reference.names import FLOATS, Method

LINEAR = {3: "linear", 4: "bilinear", 5: "trilinear"}
CALLS: dict[Method, dict[str, Any]] = {
    Method("nearest", "asymmetric", "floor"): {"mode": "nearest"},
    Method("nearest", "half_pixel", "round_prefer_ceil"): {"mode": "nearest-exact"},
    Method("linear"): {"mode": "linear", "align_corners": False},
    Method("linear", "align_corners"): {"mode": "linear", "align_corners": True},
    Method("cubic"): {"mode": "bicubic", "align_corners": False},
    Method("cubic", "align_corners"): {"mode": "bicubic", "align_corners": True},
    Method("linear", exclude_outside=True, antialias=True): {"mode": "bilinear", "antialias": True},
    Method("cubic", cubic_a=-0.5, exclude_outside=True, antialias=True): {
        "mode": "bicubic",
        "antialias": True,
    },
    Method("linear", "align_corners", exclude_outside=True, antialias=True): {
        "mode": "bilinear",
        "align_corners": True,
        "antialias": True,
    },
    Method("cubic", "align_corners", cubic_a=-0.5, exclude_outside=True, antialias=True): {
        "mode": "bicubic",
        "align_corners": True,
        "antialias": True,
    },
    Method("lanczos3", exclude_outside=True, antialias=True): {"mode": "lanczos", "antialias": True},
    Method("adaptive"): {"mode": "area"},
}


class Torch(Framework):
    """Runs on two threads. On one, as in a data loader's worker, some calls take another kernel: `torch:serial`."""

    name = "torch"
    modules = ("torch",)
    variants = ("serial",)
    refusals = r"\S+ not implemented for '\w+'|Input dtype must be either a floating point or complex dtype"

    def imports(self) -> str:
        return "import torch"

    @property
    def _threads(self) -> int:
        return 1 if self.variant == "serial" else 2

    def settings(self) -> list[Setting]:
        return [Setting("torch.get_num_threads", "torch.set_num_threads", self._threads)]

    def worker_environment(self) -> dict[str, str]:
        # An idle thread that spins would take a core from the other workers.
        threads = str(self._threads)
        return {"OMP_NUM_THREADS": threads, "MKL_NUM_THREADS": threads, "OMP_WAIT_POLICY": "PASSIVE"}

    def describe(self, names: dict[str, Any]) -> tuple[str, str]:
        torch = names["torch"]
        try:
            device = torch.ones(1).to(self.device or "cpu").device
            torch.ones(1, device=device).item()
        except (RuntimeError, AssertionError, ImportError) as error:
            raise self.missing_device(str(error).splitlines()[0]) from None
        if self.variant:
            return str(torch.__version__), "cpu, one thread"
        name_of = getattr(getattr(torch, device.type, None), "get_device_name", None)
        return str(torch.__version__), name_of(device) if name_of else device.type

    def resize(self, case: Case, backward: bool) -> Recipe:
        arguments = dict(look_up(CALLS, case))
        if arguments["mode"] == "linear":
            arguments["mode"] = LINEAR.get(len(case.shape), "bilinear")
        elif arguments["mode"] in ("bilinear", "bicubic", "lanczos"):
            require(len(case.shape) == 4 or case.invalid, "cubic and antialias need two spatial axes")
        size, scale = size_or_scale(case)
        arguments |= {"size": size} if scale is None else {"scale_factor": scale}
        return self._around(case, backward, "y = torch.nn.functional.interpolate(t, **arguments)", arguments)

    def reshape(self, case: Case, backward: bool) -> Recipe:
        return self._around(case, backward, "y = torch.reshape(t, **arguments)", {"shape": plain_target(case)})

    def _around(self, case: Case, backward: bool, call: str, arguments: dict[str, Any]) -> Recipe:
        require(not backward or case.dtype in FLOATS, "integers have no gradient")
        narrow = case.dtype == "bfloat16"  # NumPy has no such type of its own
        load = "torch.from_numpy({}.astype(np.float32)).bfloat16()" if narrow else "torch.from_numpy({})"
        store = "result = {}"
        if self.device:
            load += f".to({self.device!r})"
            store += ".cpu()"
        if case.layout == "NHWC":  # a view in the channels_last memory format
            first, last = permutations(case)
            load += f".permute{first}"
            store += f".permute{last}"
        store += ".float().numpy().astype(x.dtype)" if narrow else ".numpy()"
        if not backward:
            return Recipe(f"t = {load.format('x')}", call, store.format("y"), arguments)
        after = f"y.backward({load.format('dy.copy()')})\n{store.format('t.grad')}"
        return Recipe(f"t = {load.format('x')}.requires_grad_()", call, after, arguments)
