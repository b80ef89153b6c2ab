"""Paddle-Lite's nearest_interp_v2, bilinear_interp_v2 and adaptive pool2d, with the attributes that Paddle exports."""

import math
from typing import Any

import numpy as np

from conformance.backends.frameworks.paddlelite import PaddleLite
from conformance.backends.frameworks.recipe import Recipe, Step, step
from conformance.cases import limits
from conformance.hosts.answers import require
from conformance.operators.resize.calls.translating import METHOD_AND_SIZING, look_up, size_only, size_or_scale
from conformance.operators.resize.case import ResizeCase, extent_pairs
from conformance.operators.resize.fields import SIZE_SOURCES
from reference.operators.resize import Method

CONSUMED = METHOD_AND_SIZING

# Each method's align_corners and align_mode.
_FLAGS = {
    Method("nearest", "asymmetric", "floor"): (False, 1),
    Method("nearest", "align_corners", "round_prefer_ceil"): (True, 1),
    Method("linear", "pytorch_half_pixel"): (False, 0),
    Method("linear", "half_pixel"): (False, 0),
    Method("linear", "asymmetric"): (False, 1),
    Method("linear", "align_corners"): (True, 1),
}


def interp_v2(
    x: np.ndarray,
    size: Any = (),
    scale: Any = (),
    out_size: Any = (),
    size_tensor: Any = (),
    scale_tensor: Any = (),
    **attributes: Any,
) -> Any:
    inputs = {"X": [x]}
    if out_size:
        inputs["OutSize"] = [np.array(out_size, np.int32)]
    if size_tensor:
        inputs["SizeTensor"] = [np.array([extent], np.int32) for extent in size_tensor]
    if scale_tensor:
        inputs["Scale"] = [np.array(scale_tensor, np.float32)]
    attributes["out_d"], attributes["out_h"], attributes["out_w"] = [-1, -1, -1, *size][-3:]
    attributes["scale"] = np.array(scale, np.float32)
    return attributes["interp_method"] + "_interp_v2", attributes, inputs, ["Out"]


def adaptive_pool2d(x: np.ndarray, size: list[int], data_format: str) -> Any:
    attributes = {
        "pooling_type": "avg",
        "adaptive": True,
        "ksize": np.array(size, np.int32),
        "data_format": data_format,
        "global_pooling": False,
        "strides": np.array([1, 1], np.int32),
        "paddings": np.array([0, 0], np.int32),
    }
    return "pool2d", attributes, {"X": [x]}, ["Out"]


def _flags(case: ResizeCase) -> tuple[bool, int]:
    if case.paddle_call:
        return case.align_corners, case.align_mode
    flags = look_up(_FLAGS, case)
    if case.coordinates.startswith("half_pixel") and not case.invalid:
        collapses = any(m == 1 and n > 1 for n, m in extent_pairs(case))
        require(not collapses, "align_mode 0 is pytorch_half_pixel, which differs at an output extent of 1")
    return flags


def _size_sources(case: ResizeCase) -> dict[str, list[Any]]:
    if not case.paddle_call:
        return {name: values for name, values in size_or_scale(case)._asdict().items() if values}
    # Align flags stand for this very operator, so it gets every source that the case has.
    written = {name: list(case.written[name]) for name in SIZE_SOURCES if name in case.written}
    return {name: list(map(float, values)) if "scale" in name else values for name, values in written.items()}


def _interpolation(case: ResizeCase) -> Step:
    align_corners, align_mode = _flags(case)
    rank = len(case.shape)
    ranks = (4, 5) if case.mode == "nearest" else (4,)
    require(rank in ranks or case.invalid, f"no operator for {case.mode} at rank {rank}")
    sources = _size_sources(case)
    require(rank != 4 or len(sources.get("size", ())) <= 2, "at rank 4 no attribute stands for a third size")
    return step(
        interp_v2,
        **sources,
        interp_method="nearest" if case.mode == "nearest" else "bilinear",
        align_corners=align_corners,
        align_mode=align_mode,
        data_layout=case.layout,
    )


def _pooling(case: ResizeCase) -> Step:
    require(len(case.shape) == 4 or case.invalid, "it pools two spatial axes only")
    return step(adaptive_pool2d, size=size_only(case), data_format=case.layout)


def _require_bounded_output(case: ResizeCase) -> None:
    """It ignores the layout, so it takes the height for the channels. With a long axis that fills any memory."""
    if case.layout == "NHWC" and not case.invalid:
        elements = case.shape[0] * case.shape[2] * math.prod(case.size[-2:])
        require(elements <= limits.ELEMENTS, "not tried: it ignores NHWC, and its output would be too large to hold")


def recipe(framework: PaddleLite, case: ResizeCase, backward: bool) -> Recipe:
    require(case.dtype == "float32", "its x86 kernels are registered for float32 only")
    call = _pooling(case) if case.mode == "adaptive" else _interpolation(case)
    _require_bounded_output(case)
    return framework.around(call, case, backward)
