"""tf.image.resize, the raw resize operators, tf.image.crop_and_resize and tf.reshape."""

from typing import Any

from conformance.backends.base import require
from conformance.backends.frameworks.recipe import Framework, Recipe, Setting, look_up, plain_target, size_only, stored
from conformance.cases.model import Case
from reference.names import CROP, FLOATS, Method

_IMAGE, _CROP = "tf.image.resize", "tf.image.crop_and_resize"
CALLS: dict[Method, tuple[str, dict[str, Any]]] = {
    Method("nearest", "asymmetric", "floor"): ("tf.raw_ops.ResizeNearestNeighbor", {}),
    Method("nearest", "half_pixel", "round_prefer_ceil"): (_IMAGE, {"method": "nearest"}),
    Method("nearest", "align_corners", "round_prefer_ceil"): (
        "tf.raw_ops.ResizeNearestNeighbor",
        {"align_corners": True},
    ),
    Method("nearest", CROP, "round_prefer_ceil"): (_CROP, {"method": "nearest"}),
    Method("linear"): (_IMAGE, {"method": "bilinear"}),
    Method("linear", "asymmetric"): ("tf.raw_ops.ResizeBilinear", {}),
    Method("linear", "align_corners"): ("tf.raw_ops.ResizeBilinear", {"align_corners": True}),
    Method("linear", CROP): (_CROP, {"method": "bilinear"}),
    Method("linear", exclude_outside=True, antialias=True): (
        _IMAGE,
        {"method": "bilinear", "antialias": True},
    ),
    Method("cubic", "asymmetric"): ("tf.raw_ops.ResizeBicubic", {}),
    Method("cubic", "align_corners"): ("tf.raw_ops.ResizeBicubic", {"align_corners": True}),
    **{
        Method(mode, cubic_a=a, exclude_outside=True, antialias=antialias): (
            _IMAGE,
            {"method": method, "antialias": antialias},
        )
        for mode, method, a in (
            ("cubic", "bicubic", -0.5),
            ("lanczos3", "lanczos3", -0.75),
            ("lanczos5", "lanczos5", -0.75),
        )
        for antialias in (False, True)
    },
    Method("area"): (_IMAGE, {"method": "area"}),
}
_NO_GRADIENT = """\
dx = tape.gradient(y, t, tf.cast(tf.constant({dy}), y.dtype))
if dx is None:
    raise NotImplementedError("TensorFlow defines no gradient for this type")"""


def _returns_float32(case: Case) -> bool:
    return case.op == "resize" and (case.mode != "nearest" or case.coordinates == CROP)


class TensorFlow(Framework):
    name = "tensorflow"
    modules = ("tensorflow",)
    refusals = (
        r"Could not find device for node|Could not satisfy device specification '[^']*'"
        r"|Value for attr 'T' of \w+ is not in the list of allowed values"
    )

    def imports(self) -> str:
        return "import tensorflow as tf"

    def settings(self) -> list[Setting]:
        # Otherwise an operator that the device lacks would run on the CPU in silence.
        return [Setting("tf.config.get_soft_device_placement", "tf.config.set_soft_device_placement", False)]

    def describe(self, names: dict[str, Any]) -> tuple[str, str]:
        tf = names["tf"]
        kind, index = self._placement()
        devices = tf.config.list_physical_devices(kind)
        if not index.isdigit() or int(index) >= len(devices):
            found = ", ".join(device.name for device in tf.config.list_physical_devices())
            raise self.missing_device(f"it has only {found}")
        details = tf.config.experimental.get_device_details(devices[int(index)])
        return tf.__version__, details.get("device_name", kind.lower())

    def _placement(self) -> tuple[str, str]:
        kind, _, index = (self.device or "cpu").upper().partition(":")
        return kind, index or "0"

    def resize(self, case: Case, backward: bool) -> Recipe:
        function, options = look_up(CALLS, case)
        require(len(case.shape) == 4, "it resizes two spatial axes only")
        require(not backward or case.mode != "area", "area has no gradient")
        require(
            case.dtype != "float64" or not _returns_float32(case),
            "TensorFlow documents a float32 result for every resize but plain nearest, so it has none in float64",
        )
        if function != _CROP:
            call = f"y = {function}(images=t, **arguments)"
            return self._around(case, backward, call, {"size": size_only(case), **options})
        batch = case.shape[0]
        boxes = {"boxes": [list(case.roi or ())] * batch, "box_indices": list(range(batch))}
        arguments = {
            **boxes,
            "crop_size": size_only(case),
            **options,
            "extrapolation_value": case.extrapolation,
        }
        return self._around(case, backward, f"y = {function}(t, **arguments)", arguments)

    def reshape(self, case: Case, backward: bool) -> Recipe:
        return self._around(case, backward, "y = tf.reshape(t, **arguments)", {"shape": plain_target(case)})

    def _around(self, case: Case, backward: bool, call: str, arguments: dict[str, Any]) -> Recipe:
        require(not backward or case.dtype in FLOATS, "integers have no gradient")
        turn = case.op == "resize" and case.layout == "NCHW"
        to_last, to_first = (".transpose(0, 2, 3, 1)", ".transpose(0, 3, 1, 2)") if turn else ("", "")
        tensor = f"tf.constant(x{to_last})"
        before = f"t = tf.cast({tensor}, tf.bfloat16)" if case.dtype == "bfloat16" else f"t = {tensor}"
        if backward:
            before += "\nwith tf.GradientTape() as tape:\n    tape.watch(t)"
            call = f"    {call}"
        after = _NO_GRADIENT.format(dy=f"dy{to_last}") + "\n" if backward else ""
        output = f"np.asarray({'dx' if backward else 'y'}){to_first}"
        after += stored(case, output) if _returns_float32(case) else f"result = {output}"
        kind, index = self._placement()
        return Recipe(before, call, after, arguments).within(f"tf.device('/device:{kind}:{index}')")
