"""The image libraries: cv2.resize on each image, and Pillow's Image.resize on each plane."""

from typing import Any

from conformance.backends.base import require
from conformance.backends.frameworks.recipe import Framework, Recipe, fractional, look_up, size_only
from conformance.cases.model import Case
from reference.names import Method

OPENCV_CALLS = {
    Method("nearest", "asymmetric", "floor"): "INTER_NEAREST",
    Method("nearest", "half_pixel", "round_prefer_ceil"): "INTER_NEAREST_EXACT",
    Method("linear"): "INTER_LINEAR",
    Method("cubic"): "INTER_CUBIC",
    Method("area"): "INTER_AREA",
}
PILLOW_CALLS = {
    Method("nearest", "half_pixel", "round_prefer_ceil"): "NEAREST",
    Method("linear", exclude_outside=True, antialias=True): "BILINEAR",
    Method("cubic", cubic_a=-0.5, exclude_outside=True, antialias=True): "BICUBIC",
    Method("lanczos3", exclude_outside=True, antialias=True): "LANCZOS",
}


def _require_images(case: Case, backward: bool) -> None:
    require(not backward, "no gradient")
    require(len(case.shape) == 4 and len(case.size or case.scale or ()) == 2, "it resizes two spatial axes only")


class OpenCv(Framework):
    name = "opencv"
    modules = ("cv2",)
    refusals = r"func != 0( && cn <= 4)?"

    def header(self) -> str:
        return "import cv2"

    def describe(self, names: dict[str, Any]) -> tuple[str, str]:
        if self.device.lower() not in ("", "cpu"):
            raise self.missing_device("it runs on the CPU only")
        return names["cv2"].__version__, "cpu"

    def resize(self, case: Case, backward: bool) -> Recipe:
        _require_images(case, backward)
        flag = look_up(OPENCV_CALLS, case)
        require(case.dtype != "bfloat16", "its Python interface takes no bfloat16 array")
        require(case.shape[1] <= 128, "an image has at most 128 channels")
        arguments: dict[str, Any]
        if case.scale and (case.size is None or fractional(case)):
            if not case.invalid:
                rounded = tuple(round(n * scale) for n, scale in zip(case.shape[2:], case.scale, strict=True))
                require(rounded == case.size, "it rounds n × scale to the nearest size")
            arguments = {"dsize": None, "fx": case.scale[1], "fy": case.scale[0]}
        else:
            arguments = {"dsize": case.size[::-1]}
        to_last, to_first = (".transpose(0, 2, 3, 1)", ".transpose(0, 3, 1, 2)") if case.layout == "NCHW" else ("", "")
        return Recipe(
            f"images = np.ascontiguousarray(x{to_last})",
            f"y = [cv2.resize(image, interpolation=cv2.{flag}, **arguments) for image in images]",
            f"result = np.stack([np.atleast_3d(image) for image in y]){to_first}",
            arguments,
        )


class Pillow(Framework):
    name = "pillow"
    modules = ("PIL",)

    def header(self) -> str:
        return "from PIL import Image"

    def describe(self, names: dict[str, Any]) -> tuple[str, str]:
        if self.device.lower() not in ("", "cpu"):
            raise self.missing_device("it runs on the CPU only")
        return names["Image"].__version__, "cpu"

    def resize(self, case: Case, backward: bool) -> Recipe:
        _require_images(case, backward)
        flag = look_up(PILLOW_CALLS, case)
        require(case.dtype in ("float32", "uint8"), "its images hold float32 or uint8")
        to_first, to_last = (".transpose(0, 3, 1, 2)", ".transpose(0, 2, 3, 1)") if case.layout == "NHWC" else ("", "")
        return Recipe(
            f"images = [Image.fromarray(plane.copy()) for planes in x{to_first} for plane in planes]",
            f"y = [image.resize(resample=Image.Resampling.{flag}, **arguments) for image in images]",
            f"result = np.stack(y).reshape(len(x), -1, y[0].height, y[0].width){to_last}",
            {"size": tuple(size_only(case)[::-1])},
        )
