"""OpenVINO's Interpolate-11 and Reshape, each compiled as a model of its own."""

from typing import Any

from conformance.backends.base import require
from conformance.backends.frameworks.recipe import (
    Framework,
    Recipe,
    bfloat16_bits,
    fractional,
    look_up,
    size_or_scale,
    stored_from_bits,
)
from conformance.cases.model import Case
from reference.names import ROUNDINGS, Method

_CONVENTIONS = ("half_pixel", "pytorch_half_pixel", "asymmetric", "align_corners")
# The mode `linear` weighs the inputs inside the image by a triangle, which `antialias` widens.
LINEAR_CALLS: dict[Method, dict[str, Any]] = {
    Method("linear", coordinates, exclude_outside=antialias, antialias=antialias): {
        "mode": "linear",
        "coordinate_transformation_mode": coordinates,
        "antialias": antialias,
    }
    for coordinates in _CONVENTIONS
    for antialias in (False, True)
}
CALLS: dict[Method, dict[str, Any]] = {
    **LINEAR_CALLS,  # where no entry below replaces it
    **{
        Method("nearest", coordinates, rounding): {
            "mode": "nearest",
            "coordinate_transformation_mode": coordinates,
            "nearest_mode": rounding,
        }
        for coordinates in _CONVENTIONS
        for rounding in ROUNDINGS
    },
    **{
        Method("linear", coordinates): {"mode": "linear_onnx", "coordinate_transformation_mode": coordinates}
        for coordinates in _CONVENTIONS
    },
    **{
        Method("cubic", coordinates, antialias=antialias): {
            "mode": "cubic",
            "coordinate_transformation_mode": coordinates,
            "antialias": antialias,
        }
        for coordinates in _CONVENTIONS
        for antialias in (False, True)
    },
    Method("linear", exclude_outside=True, antialias=True): {"mode": "bilinear_pillow"},
    Method("cubic", exclude_outside=True, antialias=True): {"mode": "bicubic_pillow"},
}
_IMPORTS = """\
import sys
telemetry = sys.modules.get("openvino_telemetry")
sys.modules["openvino_telemetry"] = None  # importing openvino would send an event
try:
    import openvino as ov
finally:
    del sys.modules["openvino_telemetry"]
    if telemetry:
        sys.modules["openvino_telemetry"] = telemetry
import openvino.opset11 as ops
core = ov.Core()"""
# The default on recent CPUs is to compute in bfloat16.
_COMPILE = 'compiled = core.compile_model(ov.Model([y], [t]), {!r}, {{"INFERENCE_PRECISION_HINT": "f32"}})'
_RUN_BFLOAT16 = f"""\
bits = {bfloat16_bits("x")}
request = compiled.create_infer_request()
request.infer(ov.Tensor(bits, ov.Shape(x.shape), ov.Type.bf16))
{stored_from_bits("request.get_output_tensor().data.view(np.uint16)")}"""


class OpenVino(Framework):
    """`openvino:linear` makes every linear resize with the mode `linear`, and no other call."""

    name = "openvino"
    modules = ("openvino",)
    budget = 3000
    variants = ("linear",)

    def imports(self) -> str:
        return _IMPORTS

    def describe(self, names: dict[str, Any]) -> tuple[str, str]:
        core, device = names["core"], (self.device or "CPU").upper()
        if not any(device in (known, known.partition(".")[0]) for known in core.available_devices):
            raise self.missing_device(f"it has only {', '.join(core.available_devices)}")
        return names["ov"].__version__.partition("-")[0], core.get_property(device, "FULL_DEVICE_NAME").strip()

    def resize(self, case: Case, backward: bool) -> Recipe:
        rank = len(case.shape)
        require(3 <= rank <= 5, "no rank is illegal in OpenVINO")
        calls = LINEAR_CALLS if self.variant else CALLS
        # The coefficient is free, so the table lists cubic at the default alone.
        table = {m._replace(cubic_a=case.cubic_a) if m.mode == "cubic" else m: call for m, call in calls.items()}
        arguments = dict(look_up(table, case))
        if arguments["mode"] == "bilinear_pillow" and rank != 4:
            arguments = dict(look_up(LINEAR_CALLS, case))
        require(rank == 4 or arguments["mode"] != "bicubic_pillow", "bicubic_pillow needs two spatial axes")
        require(
            not fractional(case),
            "Interpolate-11 defines the scale of its coordinates as output over input, and n × scale is not whole",
        )
        if case.mode == "cubic":
            arguments["cube_coeff"] = case.cubic_a
        size, scale = size_or_scale(case)
        if case.antialias and case.scale is None and not case.invalid:
            size, scale = list(case.size), None  # the case takes the filter's width from the sizes
        values = f"np.array({size}, np.int64)" if scale is None else f"np.array({scale}, np.float32)"
        arguments["shape_calculation_mode"] = "sizes" if scale is None else "scales"
        axes = list(range(2, rank) if case.layout == "NCHW" else range(1, rank - 1))
        call = f"y = ops.interpolate(t, {values}, axes=np.array({axes}), **arguments)"
        return self._around(case, backward, call, arguments)

    def reshape(self, case: Case, backward: bool) -> Recipe:
        require(not self.variant, "this variant makes linear resizes only")
        call = f"y = ops.reshape(t, np.array({list(case.target)}, np.int64), **arguments)"
        return self._around(case, backward, call, {"special_zero": not case.allow_zero})

    def _around(self, case: Case, backward: bool, call: str, arguments: dict[str, Any]) -> Recipe:
        require(not backward, "no gradient")
        device = (self.device or "CPU").upper()
        require(
            device != "CPU" or case.dtype not in ("float64", "int64"),
            "OpenVINO documents no 64-bit precision for its CPU plug-in, which converts such tensors to 32 bits",
        )
        kind, run = "x.dtype", "result = compiled(x)[0]"
        if case.dtype == "bfloat16":
            kind, run = "ov.Type.bf16", _RUN_BFLOAT16
        return Recipe(f"t = ops.parameter(list(x.shape), {kind})", call, f"{_COMPILE.format(device)}\n{run}", arguments)
