"""A one-node ONNX model (opset 19), run by one provider of ONNX Runtime."""

from typing import Any

from conformance.backends.base import require
from conformance.backends.frameworks.recipe import Framework, Recipe, bfloat16_bits, size_or_scale, stored_from_bits
from conformance.cases.model import Case
from reference.names import CROP, shape_in_layout

_CPU = "CPUExecutionProvider"
_TYPES = {"float32": "FLOAT", "float64": "DOUBLE"}  # the others differ only in being upper case
_MODEL = """\
graph = helper.make_graph(
    [node], "case", [helper.make_tensor_value_info("x", kind, x.shape)],
    [helper.make_tensor_value_info("y", kind, None)],
    [numpy_helper.from_array(value, name) for name, value in constants.items()])
model = helper.make_model(graph, ir_version=9, opset_imports=[helper.make_opsetid("", 19)])"""
_SESSION = """\
options = onnxruntime.SessionOptions()
options.intra_op_num_threads = 1
options.log_severity_level = 4  # an error is raised, and need not be logged too
{}session = onnxruntime.InferenceSession(model.SerializeToString(), options, providers=[{!r}], enable_fallback=0)"""
_RUN = 'result = session.run(None, {"x": x})[0]'
_RUN_BFLOAT16 = f"""\
import ctypes
t = onnxruntime.OrtValue.ortvalue_from_numpy_with_onnx_type({bfloat16_bits("x")}, kind)
y = session.run_with_ort_values(None, {{"x": t}})[0]
bits = np.frombuffer(ctypes.string_at(y.data_ptr(), y.tensor_size_in_bytes()), np.uint16).reshape(y.shape())
{stored_from_bits("bits")}"""
_NO_FALLBACK = 'options.add_session_config_entry("session.disable_cpu_ep_fallback", "1")\n'
MODEL_IMPORTS = "from onnx import TensorProto, helper, numpy_helper"
_IMPORTS = f"""\
import os
os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read when it is imported
import onnxruntime
{MODEL_IMPORTS}
onnxruntime.disable_telemetry_events()"""


def model_recipe(case: Case) -> Recipe:
    """Lines that leave the case's ONNX model in `model`."""
    model = f"kind = TensorProto.{_TYPES.get(case.dtype, case.dtype.upper())}\n{_MODEL}"
    if case.op == "reshape":
        call = 'node = helper.make_node("Reshape", ["x", "shape"], ["y"], **arguments)\n'
        call += f'constants = {{"shape": np.array({list(case.target)}, np.int64)}}'
        return Recipe("", call, model, {"allowzero": int(case.allow_zero)})

    require(case.mode in ("nearest", "linear", "cubic"), f"ONNX Resize has no {case.mode}")
    require(3 <= len(case.shape) <= 5, "no rank is illegal in ONNX")
    attributes: dict[str, Any] = {"mode": case.mode, "coordinate_transformation_mode": case.coordinates}
    if case.mode == "nearest":
        attributes["nearest_mode"] = case.rounding
    if case.mode == "cubic":
        attributes["cubic_coeff_a"] = case.cubic_a
    attributes |= {name: 1 for name in ("exclude_outside", "antialias") if getattr(case, name)}

    def every_axis(leading: tuple[Any, ...], spatial: Any) -> list[Any]:
        return list(shape_in_layout((*leading, *spatial), case.layout))

    constants = {}
    size, scale = size_or_scale(case, has_symmetric=True)
    if case.coordinates == CROP and case.roi:
        attributes["extrapolation_value"] = case.extrapolation
        half = len(case.roi) // 2
        region = every_axis((0, 0), case.roi[:half]) + every_axis((1, 1), case.roi[half:])
        constants["roi"] = f"np.array({region}, np.float32)"
    if scale is None or (case.scale is None and (case.antialias or case.coordinates == CROP)):
        # ONNX would take the filter's width, or a crop's size, from the scale.
        constants["sizes"] = f"np.array({every_axis(case.shape[:2], size or case.size)}, np.int64)"
    else:
        constants["scales"] = f"np.array({every_axis((1, 1), scale)}, np.float32)"
    inputs = ["x", *(name if name in constants else "" for name in ("roi", "scales", "sizes"))]
    call = f'node = helper.make_node("Resize", {inputs if inputs[-1] else inputs[:-1]}, ["y"], **arguments)\n'
    call += "constants = {" + ", ".join(f"{name!r}: {value}" for name, value in constants.items()) + "}"
    return Recipe("", call, model, attributes)


class OnnxRuntime(Framework):
    name = "onnxruntime"
    modules = ("onnxruntime", "onnx")
    refusals = (
        r"Could not find an implementation for \w+|'(Linear|Cubic)' mode only supports?"
        r"|fallback to CPU EP has been explicitly disabled"
    )

    def imports(self) -> str:
        return _IMPORTS

    def describe(self, names: dict[str, Any]) -> tuple[str, str]:
        runtime, provider = names["onnxruntime"], self._provider()
        if provider not in runtime.get_available_providers():
            raise self.missing_device(f"its providers are {', '.join(runtime.get_available_providers())}")
        return runtime.__version__, provider

    def _provider(self) -> str:
        return _CPU if self.device.lower() in ("", "cpu") else self.device

    def recipe(self, case: Case, backward: bool) -> Recipe:
        require(not backward, "no gradient")
        recipe, provider = model_recipe(case), self._provider()
        session = _SESSION.format("" if provider == _CPU else _NO_FALLBACK, provider)
        run = _RUN_BFLOAT16 if case.dtype == "bfloat16" else _RUN
        return recipe._replace(after=f"{recipe.after}\n{session}\n{run}")
