"""The image libraries: cv2.resize and Pillow's Image.resize, on each image of a batch."""

from fractions import Fraction
from typing import Any

from conformance.backends.base import require
from conformance.backends.frameworks.recipe import Framework, Recipe, fractional, look_up, size_only
from conformance.cases.model import Case, axes_of
from reference.axes import HALF
from reference.names import Method

OPENCV_CALLS = {
    Method("nearest", "asymmetric", "floor"): "INTER_NEAREST",
    Method("nearest", "half_pixel", "round_prefer_ceil"): "INTER_NEAREST_EXACT",
    Method("linear"): "INTER_LINEAR",
    Method("cubic"): "INTER_CUBIC",
    Method("area"): "INTER_AREA",
}
OPENCV_EXACT_CALLS = {Method("linear"): "INTER_LINEAR_EXACT"}
PILLOW_CALLS = {
    Method("nearest", "half_pixel", "round_prefer_ceil"): "NEAREST",
    Method("linear", exclude_outside=True, antialias=True): "BILINEAR",
    Method("cubic", cubic_a=-0.5, exclude_outside=True, antialias=True): "BICUBIC",
    Method("lanczos3", exclude_outside=True, antialias=True): "LANCZOS",
}
# A `box` in the middle of the image gives the symmetric coordinates.
_PILLOW_BOX_CALLS = PILLOW_CALLS | {
    method._replace(coordinates="half_pixel_symmetric"): flag for method, flag in PILLOW_CALLS.items()
}
# The modes of 8-bit images, by their channels. Except for nearest, Pillow converts LA and RGBA to La and RGBa, which
# multiplies the colours by alpha, and divides again afterwards. The resize between the two is what a case means.
_NEAREST_MODES = {2: "LA", 3: "RGB", 4: "RGBA"}
_FILTER_MODES = {2: "La", 3: "RGB", 4: "RGBa"}


def _require_images(case: Case, backward: bool) -> None:
    require(not backward, "no gradient")
    require(len(case.shape) == 4 and len(case.size or case.scale or ()) == 2, "it resizes two spatial axes only")


def _to_images_and_back(case: Case) -> tuple[str, str]:
    return (".transpose(0, 2, 3, 1)", ".transpose(0, 3, 1, 2)") if case.layout == "NCHW" else ("", "")


def _opencv_sizing(case: Case) -> dict[str, Any]:
    """fx and fy both give the size and drive the coordinates, so they serve where they do both as the case does."""
    scale = case.scale
    if case.invalid:
        by_scale = case.size is None
    elif fractional(case):
        rounded = tuple(round(n * factor) for n, factor in zip(case.shape[2:], scale or (), strict=True))
        require(rounded == case.size, "it rounds n × scale to the nearest size")
        by_scale = True
    else:
        scale = tuple(m / n for n, m in zip(case.shape[2:], case.size, strict=True))
        by_scale = scale == tuple(map(float, case.sizing_scale or ()))
    if by_scale and scale:
        return {"dsize": None, "fx": scale[1], "fy": scale[0]}
    return {"dsize": case.size[::-1]}


def _pillow_box(case: Case) -> tuple[float, ...]:
    """The part of the image that the outputs cover: left, top, right, bottom. The filter reads beyond it."""
    starts, ends = [], []
    for axis in reversed(axes_of(case)):
        step = Fraction(axis.step, axis.unit)
        starts.append(axis.coordinate(0) + HALF - step / 2)
        ends.append(starts[-1] + axis.m * step)
        require(starts[-1] >= 0 and ends[-1] <= axis.n, "its box must lie inside the image")
    return tuple(map(float, (*starts, *ends)))


class OpenCv(Framework):
    """`opencv:exact` makes every linear resize with INTER_LINEAR_EXACT, and no other call."""

    name = "opencv"
    modules = ("cv2",)
    variants = ("exact",)
    refusals = r"func != 0( && cn <= 4)?"

    def imports(self) -> str:
        return "import cv2"

    def describe(self, names: dict[str, Any]) -> tuple[str, str]:
        if self.device.lower() not in ("", "cpu"):
            raise self.missing_device("it runs on the CPU only")
        return names["cv2"].__version__, "cpu"

    def resize(self, case: Case, backward: bool) -> Recipe:
        _require_images(case, backward)
        flag = look_up(OPENCV_EXACT_CALLS if self.variant else OPENCV_CALLS, case)
        require(case.shape[1] <= 128, "an image has at most 128 channels")
        arguments = _opencv_sizing(case)
        to_last, to_first = _to_images_and_back(case)
        before = f"images = np.ascontiguousarray(x{to_last})"
        after = f"result = np.stack([np.atleast_3d(image) for image in y]){to_first}"
        if case.dtype == "bfloat16":  # OpenCV takes it, and hands its bfloat16 result to Python in float32
            before = f"import ml_dtypes\n{before}.astype(ml_dtypes.bfloat16)"
            after += ".astype(x.dtype)"
        call = f"y = [cv2.resize(image, interpolation=cv2.{flag}, **arguments) for image in images]"
        return Recipe(before, call, after, arguments)


class Pillow(Framework):
    name = "pillow"
    modules = ("PIL",)

    def imports(self) -> str:
        return "from PIL import Image"

    def describe(self, names: dict[str, Any]) -> tuple[str, str]:
        if self.device.lower() not in ("", "cpu"):
            raise self.missing_device("it runs on the CPU only")
        return names["Image"].__version__, "cpu"

    def resize(self, case: Case, backward: bool) -> Recipe:
        _require_images(case, backward)
        flag = look_up(_PILLOW_BOX_CALLS, case)
        require(case.dtype in ("float32", "uint8"), "its images hold float32 or uint8")
        arguments: dict[str, Any]
        if fractional(case):
            arguments = {"size": case.size[::-1], "box": _pillow_box(case)}
        else:
            arguments = {"size": tuple(size_only(case)[::-1])}
        call = f"y = [image.resize(resample=Image.Resampling.{flag}, **arguments) for image in images]"

        modes = _NEAREST_MODES if case.mode == "nearest" else _FILTER_MODES
        if case.dtype == "uint8" and (mode := modes.get(case.shape[1])):
            to_last, to_first = _to_images_and_back(case)
            image = f"Image.frombytes({mode!r}, pixels.shape[1::-1], pixels.tobytes())"
            before = f"images = [{image} for pixels in x{to_last}]"
            return Recipe(before, call, f"result = np.stack(y){to_first}", arguments)
        # No mode holds these channels together, so each is an image of its own.
        to_first, to_last = (".transpose(0, 3, 1, 2)", ".transpose(0, 2, 3, 1)") if case.layout == "NHWC" else ("", "")
        return Recipe(
            f"images = [Image.fromarray(plane.copy()) for planes in x{to_first} for plane in planes]",
            call,
            f"result = np.stack(y).reshape(len(x), -1, y[0].height, y[0].width){to_last}",
            arguments,
        )
