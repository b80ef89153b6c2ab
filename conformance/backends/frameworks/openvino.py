"""OpenVINO's Interpolate-11 and Reshape, each compiled as a model of its own."""

from typing import Any

from conformance.backends.base import require
from conformance.backends.frameworks.recipe import Framework, Recipe, look_up, size_or_scale
from conformance.cases.model import Case
from reference.names import ROUNDINGS, Method

_CONVENTIONS = ("half_pixel", "pytorch_half_pixel", "asymmetric", "align_corners")
CALLS: dict[Method, dict[str, Any]] = {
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
_HEADER = """\
import sys
sys.modules["openvino_telemetry"] = None  # importing openvino would send an event
import openvino as ov
import openvino.opset11 as ops
core = ov.Core()"""
# The default on recent CPUs is to compute in bfloat16.
_RUN = """\
compiled = core.compile_model(ov.Model([y], [t]), {!r}, {{"INFERENCE_PRECISION_HINT": "f32"}})
result = compiled(x)[0]"""


class OpenVino(Framework):
    name = "openvino"
    modules = ("openvino",)
    budget = 3000

    def header(self) -> str:
        return _HEADER

    def describe(self, names: dict[str, Any]) -> tuple[str, str]:
        core, device = names["core"], (self.device or "CPU").upper()
        if not any(device in (known, known.partition(".")[0]) for known in core.available_devices):
            raise self.missing_device(f"it has only {', '.join(core.available_devices)}")
        return names["ov"].__version__.partition("-")[0], core.get_property(device, "FULL_DEVICE_NAME").strip()

    def resize(self, case: Case, backward: bool) -> Recipe:
        rank = len(case.shape)
        require(3 <= rank <= 5, "no rank is illegal in OpenVINO")
        # The coefficient is free, so the table lists cubic at the default alone.
        table = {m._replace(cubic_a=case.cubic_a) if m.mode == "cubic" else m: call for m, call in CALLS.items()}
        arguments = dict(look_up(table, case))
        require(rank == 4 or arguments["mode"] in ("nearest", "linear_onnx"), "this mode needs two spatial axes")
        if case.mode == "cubic":
            arguments["cube_coeff"] = case.cubic_a
        size, scale = size_or_scale(case)
        values = f"np.array({size}, np.int64)" if scale is None else f"np.array({scale}, np.float32)"
        arguments["shape_calculation_mode"] = "sizes" if scale is None else "scales"
        axes = list(range(2, rank) if case.layout == "NCHW" else range(1, rank - 1))
        call = f"y = ops.interpolate(t, {values}, axes=np.array({axes}), **arguments)"
        return self._around(case, backward, call, arguments)

    def reshape(self, case: Case, backward: bool) -> Recipe:
        call = f"y = ops.reshape(t, np.array({list(case.target)}, np.int64), **arguments)"
        return self._around(case, backward, call, {"special_zero": not case.allow_zero})

    def _around(self, case: Case, backward: bool, call: str, arguments: dict[str, Any]) -> Recipe:
        require(not backward, "no gradient")
        require(case.dtype != "bfloat16", "its Python interface takes no bfloat16 array")
        run = _RUN.format((self.device or "CPU").upper())
        return Recipe("t = ops.parameter(list(x.shape), x.dtype)", call, run, arguments)
