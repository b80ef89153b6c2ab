"""paddle.nn.functional.interpolate and paddle.reshape."""

from typing import Any

from conformance.backends.base import require
from conformance.backends.frameworks.recipe import Framework, Recipe, look_up, size_only, size_or_scale
from conformance.cases.model import Case
from reference.names import FLOATS, Method

_LINEAR = {3: "linear", 4: "bilinear", 5: "trilinear"}
_FORMATS = {"NCHW": {3: "NCW", 5: "NCDHW"}, "NHWC": {3: "NWC", 5: "NDHWC"}}
CALLS: dict[Method, dict[str, Any]] = {
    Method("nearest", "asymmetric", "floor"): {"mode": "nearest"},
    Method("linear"): {"mode": "linear", "align_mode": 0},
    Method("linear", "asymmetric"): {"mode": "linear", "align_mode": 1},
    Method("linear", "align_corners"): {"mode": "linear", "align_corners": True},
    Method("cubic"): {"mode": "bicubic"},
    Method("cubic", "align_corners"): {"mode": "bicubic", "align_corners": True},
    Method("linear", exclude_outside=True, antialias=True): {"mode": "bilinear", "antialias": True},
    Method("cubic", cubic_a=-0.5, exclude_outside=True, antialias=True): {
        "mode": "bicubic",
        "antialias": True,
    },
    Method("adaptive"): {"mode": "area"},
}


class Paddle(Framework):
    name = "paddle"
    modules = ("paddle",)
    refusals = r"The kernel with key \(.*?\) of kernel `\w+` is not registered"

    def header(self) -> str:
        return "import paddle"

    def describe(self, names: dict[str, Any]) -> tuple[str, str]:
        paddle = names["paddle"]
        try:
            paddle.set_device(self.device or "cpu")
        except ValueError as error:
            raise self.missing_device(error) from None
        device = paddle.get_device()
        return paddle.__version__, paddle.device.cuda.get_device_name() if "gpu" in device else device

    def resize(self, case: Case, backward: bool) -> Recipe:
        rank = len(case.shape)
        size, scale = (size_only(case), None) if case.mode == "adaptive" else size_or_scale(case)
        if flags := case.paddle_call:  # as written, which checks the reference's reading of the flags
            require(case.mode == "linear" or not flags.align_corners, "it refuses nearest with align_corners")
            arguments = {
                "mode": case.mode,
                "align_corners": flags.align_corners,
                "align_mode": flags.align_mode,
            }
            if not (flags.out_size or flags.size_tensor) and (written := flags.scale_tensor or flags.scale):
                size, scale = None, [float(value) for value in written]
        else:
            arguments = dict(look_up(CALLS, case))
        if arguments["mode"] == "linear":
            arguments["mode"] = _LINEAR.get(rank, "bilinear")
        elif not case.invalid:
            ranks = {"nearest": (4, 5), "area": (3, 4, 5)}.get(str(arguments["mode"]), (4,))
            require(rank in ranks, f"no {arguments['mode']} at rank {rank}")
        arguments |= {"size": size} if scale is None else {"scale_factor": scale}
        arguments["data_format"] = _FORMATS[case.layout].get(rank, case.layout)
        return self._around(case, backward, "y = paddle.nn.functional.interpolate(t, **arguments)", arguments)

    def reshape(self, case: Case, backward: bool) -> Recipe:
        require(not case.allow_zero or 0 not in case.target, "0 always copies an extent")
        return self._around(case, backward, "y = paddle.reshape(t, **arguments)", {"shape": list(case.target)})

    def _around(self, case: Case, backward: bool, call: str, arguments: dict[str, Any]) -> Recipe:
        require(not backward or case.dtype in FLOATS, "integers have no gradient")
        load, store = "paddle.to_tensor({})", "result = {}.numpy()"
        if case.dtype == "bfloat16":
            load = "paddle.to_tensor({}.astype(np.float32)).astype('bfloat16')"
            store = "result = {}.astype('float32').numpy().astype(x.dtype)"
        if not backward:
            return Recipe(f"t = {load.format('x')}", call, store.format("y"), arguments)
        after = f"y.backward({load.format('dy')})\n{store.format('t.grad')}"
        return Recipe(f"t = {load.format('x')}\nt.stop_gradient = False", call, after, arguments)
