"""paddle.nn.functional.interpolate and paddle.reshape."""

from typing import Any

from conformance.backends.base import require
from conformance.backends.frameworks.recipe import Framework, Recipe, look_up, size_or_scale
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
    Method("adaptive"): {"mode": "area"},
}


class Paddle(Framework):
    name = "paddle"
    modules = ("paddle",)
    refusals = r"The kernel with key \(.*?\) of kernel `\w+` is not registered"

    def imports(self) -> str:
        return "import paddle"

    def describe(self, names: dict[str, Any]) -> tuple[str, str]:
        paddle = names["paddle"]
        try:
            with paddle.device.device_guard(self.device or "cpu"):
                device = paddle.get_device()
                return paddle.__version__, paddle.device.cuda.get_device_name() if "gpu" in device else device
        except ValueError as error:
            raise self.missing_device(error) from None

    def resize(self, case: Case, backward: bool) -> Recipe:
        rank = len(case.shape)
        # Align flags stand for the 2021 operator, so they too are looked up by what they mean.
        arguments = dict(look_up(CALLS, case))
        if case.align_mode not in (0, 1):  # an illegal call, which means nothing
            arguments["align_mode"] = case.align_mode
        if arguments["mode"] == "linear":
            arguments["mode"] = _LINEAR.get(rank, "bilinear")
        elif not case.invalid:
            ranks = {"nearest": (4, 5), "area": (3, 4, 5)}.get(str(arguments["mode"]), (4,))
            require(rank in ranks, f"no {arguments['mode']} at rank {rank}")
        size, scale = size_or_scale(case)
        arguments |= {"size": size} if scale is None else {"scale_factor": scale}
        arguments["data_format"] = _FORMATS[case.layout].get(rank, case.layout)
        if case.size_tensor:
            tensors = f"size={_tensor_for_each(arguments.pop('size'))}, "
        elif case.out_size:
            tensors = f"size=paddle.to_tensor({arguments.pop('size')}), "
        elif case.scale_tensor and scale:
            tensors = f"scale_factor=paddle.to_tensor({arguments.pop('scale_factor')}), "
        else:
            tensors = ""
        return self._around(case, backward, f"y = paddle.nn.functional.interpolate(t, {tensors}**arguments)", arguments)

    def reshape(self, case: Case, backward: bool) -> Recipe:
        require(not case.allow_zero or 0 not in case.target, "0 always copies an extent")
        target = list(case.target)
        if case.shape_tensor:
            return self._around(case, backward, f"y = paddle.reshape(t, shape={_tensor_for_each(target)})", {})
        if case.shape_input:
            return self._around(case, backward, f"y = paddle.reshape(t, shape=paddle.to_tensor({target}))", {})
        return self._around(case, backward, "y = paddle.reshape(t, **arguments)", {"shape": target})

    def _around(self, case: Case, backward: bool, call: str, arguments: dict[str, Any]) -> Recipe:
        require(not backward or case.dtype in FLOATS, "integers have no gradient")
        load, store = "paddle.to_tensor({})", "result = {}.numpy()"
        if case.dtype == "bfloat16":
            load = "paddle.to_tensor({}.astype(np.float32)).astype('bfloat16')"
            store = "result = {}.astype('float32').numpy().astype(x.dtype)"
        before, after = f"t = {load.format('x')}", store.format("y")
        if backward:
            before += "\nt.stop_gradient = False"
            after = f"y.backward({load.format('dy')})\n{store.format('t.grad')}"
        return Recipe(before, call, after, arguments).within(f"paddle.device.device_guard({self.device or 'cpu'!r})")


def _tensor_for_each(extents: list[int]) -> str:
    return f"[paddle.to_tensor(extent) for extent in {extents}]"
