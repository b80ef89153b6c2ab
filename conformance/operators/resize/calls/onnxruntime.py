"""ONNX's Resize node."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from conformance.backends.frameworks.onnxruntime import OnnxRuntime
from conformance.backends.frameworks.recipe import Recipe, step
from conformance.hosts.answers import require
from conformance.operators.resize.calls.translating import CHANNELS_FIRST, WITH_CROPS, size_or_scale
from conformance.operators.resize.case import ResizeCase
from reference.names import shape_in_layout
from reference.operators.resize import CROP

CONSUMED = WITH_CROPS
PORTED_INPUT = CHANNELS_FIRST


def resize_to_sizes(sizes: list[int], **attributes: Any) -> tuple[Any, dict[str, Any]]:
    from onnx import helper

    node = helper.make_node("Resize", ["x", "", "", "sizes"], ["y"], **attributes)
    constants = {"sizes": np.array(sizes, np.int64)}
    return node, constants


def resize_by_scales(scales: list[float], **attributes: Any) -> tuple[Any, dict[str, Any]]:
    from onnx import helper

    node = helper.make_node("Resize", ["x", "", "scales"], ["y"], **attributes)
    constants = {"scales": np.array(scales, np.float32)}
    return node, constants


def crop_to_sizes(roi: list[float], sizes: list[int], **attributes: Any) -> tuple[Any, dict[str, Any]]:
    from onnx import helper

    node = helper.make_node("Resize", ["x", "roi", "", "sizes"], ["y"], **attributes)
    constants = {"roi": np.array(roi, np.float32), "sizes": np.array(sizes, np.int64)}
    return node, constants


def crop_by_scales(roi: list[float], scales: list[float], **attributes: Any) -> tuple[Any, dict[str, Any]]:
    from onnx import helper

    node = helper.make_node("Resize", ["x", "roi", "scales"], ["y"], **attributes)
    constants = {"roi": np.array(roi, np.float32), "scales": np.array(scales, np.float32)}
    return node, constants


def _attributes(case: ResizeCase) -> dict[str, Any]:
    attributes: dict[str, Any] = {"mode": case.mode, "coordinate_transformation_mode": case.coordinates}
    if case.mode == "nearest":
        attributes["nearest_mode"] = case.rounding
    if case.mode == "cubic":
        attributes["cubic_coeff_a"] = case.cubic_a
    attributes |= {name: 1 for name in ("exclude_outside", "antialias") if getattr(case, name)}
    if case.roi:
        attributes["extrapolation_value"] = case.extrapolation
    return attributes


def recipe(framework: OnnxRuntime, case: ResizeCase, backward: bool) -> Recipe:
    require(not backward, "no gradient")
    require(case.mode in ("nearest", "linear", "cubic"), f"ONNX Resize has no {case.mode}")
    require(3 <= len(case.shape) <= 5, "no rank is illegal in ONNX")

    def every_axis(batch_and_channels: Sequence[Any], spatial: Sequence[Any]) -> list[Any]:
        return list(shape_in_layout((*batch_and_channels, *spatial), case.layout))

    arguments = _attributes(case)
    if case.roi:
        starts, ends = case.roi[: len(case.roi) // 2], case.roi[len(case.roi) // 2 :]
        arguments["roi"] = every_axis((0, 0), starts) + every_axis((1, 1), ends)

    size, scale = size_or_scale(case, has_symmetric=True)
    # ONNX would take the filter's width, or a crop's size, from a scale.
    scale_would_mean_more = case.scale is None and (case.antialias or case.coordinates == CROP)
    if scale is None or scale_would_mean_more:
        sizes = every_axis(case.shape[:2], size or case.size)
        call = step(crop_to_sizes if case.roi else resize_to_sizes, sizes=sizes, **arguments)
    else:
        call = step(crop_by_scales if case.roi else resize_by_scales, scales=every_axis((1, 1), scale), **arguments)
    return framework.around(call, case, backward)
