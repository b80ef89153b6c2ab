"""paddle.nn.functional.interpolate."""

from typing import Any

from conformance.backends.frameworks.paddle import Paddle
from conformance.backends.frameworks.recipe import Recipe, step
from conformance.hosts.answers import require
from conformance.operators.resize.calls.translating import (
    CHANNELS_FIRST,
    LINEAR_BY_RANK,
    METHOD_AND_SIZING,
    look_up,
    size_or_scale,
)
from conformance.operators.resize.case import ResizeCase
from reference.operators.resize import Method

CONSUMED = METHOD_AND_SIZING
PORTED_INPUT = CHANNELS_FIRST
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
_RANKS = {"nearest": (4, 5), "area": (3, 4, 5), "bilinear": (4,), "bicubic": (4,)}


def interpolate(t: Any, **arguments: Any) -> Any:
    import paddle

    return paddle.nn.functional.interpolate(t, **arguments)


def interpolate_by_size_tensors(t: Any, size: list[int], **arguments: Any) -> Any:
    import paddle

    return paddle.nn.functional.interpolate(t, size=[paddle.to_tensor(extent) for extent in size], **arguments)


def interpolate_by_out_size(t: Any, size: list[int], **arguments: Any) -> Any:
    import paddle

    return paddle.nn.functional.interpolate(t, size=paddle.to_tensor(size), **arguments)


def interpolate_by_scale_tensor(t: Any, scale_factor: list[float], **arguments: Any) -> Any:
    import paddle

    return paddle.nn.functional.interpolate(t, scale_factor=paddle.to_tensor(scale_factor), **arguments)


def recipe(framework: Paddle, case: ResizeCase, backward: bool) -> Recipe:
    rank = len(case.shape)
    # Align flags stand for the 2021 operator, so they too are looked up by what they mean.
    arguments = dict(look_up(CALLS, case))
    if case.align_mode not in (0, 1):  # an illegal call, which means nothing
        arguments["align_mode"] = case.align_mode
    if arguments["mode"] == "linear":
        arguments["mode"] = LINEAR_BY_RANK.get(rank, "bilinear")
    elif not case.invalid:
        require(rank in _RANKS[arguments["mode"]], f"no {arguments['mode']} at rank {rank}")
    size, scale = size_or_scale(case)
    arguments |= {"size": size} if scale is None else {"scale_factor": scale}
    arguments["data_format"] = _FORMATS[case.layout].get(rank, case.layout)

    if case.size_tensor:
        call = step(interpolate_by_size_tensors, **arguments)
    elif case.out_size:
        call = step(interpolate_by_out_size, **arguments)
    elif case.scale_tensor and scale:
        call = step(interpolate_by_scale_tensor, **arguments)
    else:
        call = step(interpolate, **arguments)
    return framework.around(call, case, backward)
