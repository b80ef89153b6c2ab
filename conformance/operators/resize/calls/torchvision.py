"""torchvision's resize of a tensor."""

from typing import Any

from conformance.backends.frameworks.recipe import Recipe, step
from conformance.backends.frameworks.torchvision import Torchvision
from conformance.hosts.answers import require
from conformance.operators.resize.calls.translating import METHOD_AND_SIZING, look_up, size_only
from conformance.operators.resize.case import ResizeCase
from reference.operators.resize import Method

CONSUMED = METHOD_AND_SIZING
PORTED_INPUT = "the input is a tensor, channels first, and no PIL image"
_V1_CALLS: dict[Method, dict[str, Any]] = {
    Method("nearest", "asymmetric", "floor"): {"interpolation": "NEAREST"},
    Method("nearest", "half_pixel", "round_prefer_ceil"): {"interpolation": "NEAREST_EXACT"},
    Method("linear"): {"interpolation": "BILINEAR", "antialias": False},
    Method("cubic"): {"interpolation": "BICUBIC", "antialias": False},
    Method("linear", exclude_outside=True, antialias=True): {"interpolation": "BILINEAR", "antialias": True},
    Method("cubic", cubic_a=-0.5, exclude_outside=True, antialias=True): {
        "interpolation": "BICUBIC",
        "antialias": True,
    },
}
CALLS = _V1_CALLS | {
    Method("lanczos3", exclude_outside=True, antialias=True): {"interpolation": "LANCZOS", "antialias": True}
}


def resize(t: Any, interpolation: str, **arguments: Any) -> Any:
    import torchvision.transforms.v2

    return torchvision.transforms.v2.functional.resize(
        t, interpolation=getattr(torchvision.transforms.InterpolationMode, interpolation), **arguments
    )


def resize_v1(t: Any, interpolation: str, **arguments: Any) -> Any:
    import torchvision

    return torchvision.transforms.functional.resize(
        t, interpolation=getattr(torchvision.transforms.InterpolationMode, interpolation), **arguments
    )


def recipe(framework: Torchvision, case: ResizeCase, backward: bool) -> Recipe:
    function, calls = (resize_v1, _V1_CALLS) if framework.variant else (resize, CALLS)
    options = look_up(calls, case)
    require(len(case.shape) == 4 and len(case.size or case.scale or ()) == 2, "it resizes two spatial axes only")
    return framework.around(step(function, size=size_only(case), **options), case, backward)
