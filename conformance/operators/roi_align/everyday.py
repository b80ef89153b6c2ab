"""The poolings of boxes that people make."""

from conformance.reports.everyday import TRAITS_OF_IMAGES, Everyday, EverydayCall, Trait

_SIZES = [{"shape": (1, 1, extent, extent), "size": 7, "sampling_ratio": 2} for extent in (50, 200)]
_CHECKS = [
    {"shape": (batch, 4, 25, 38), "size": size, "sampling_ratio": ratio, "spatial_scale": scale, "boxes": boxes}
    for batch, size, ratio, scale, boxes in (
        (1, 7, 2, 0.25, "random"),
        (2, 7, 0, 0.0625, "random"),
        (1, 14, 2, 1, "straddling"),
        (2, 14, 0, 0.25, "straddling"),
        (1, 7, 0, 1, "whole"),
    )
]
_TORCH_ROUTES = ("torch+onnx", "torch+compile", "torch+decomposed")  # which torchvision's operator can take too

_CALLS = (
    EverydayCall(
        "roi_align, aligned",
        "torchvision's roi_align with aligned=True, the default of ONNX's RoiAlign from opset 16: average",
        {"op": "roi_align"},
        _SIZES,
        not_made_on=_TORCH_ROUTES,
    ),
    EverydayCall(
        "roi_align, not aligned",
        "the default of torchvision's roi_align, ONNX's RoiAlign before opset 16: average",
        {"op": "roi_align", "coordinates": "output_half_pixel"},
        _SIZES,
        not_made_on=_TORCH_ROUTES,
    ),
)
_TRAITS = (
    Trait("sampling_ratio is 0", lambda case: case.sampling_ratio == 0, needed=True),
    Trait("sampling_ratio is above 0", lambda case: case.sampling_ratio > 0, needed=True),
    Trait("spatial_scale is not 1", lambda case: case.spatial_scale != 1),
    Trait("a box reaches outside the image", lambda case: case.boxes in ("straddling", "outside", "at_the_cut")),
    Trait("a box is under a pixel wide", lambda case: case.boxes in ("empty", "subpixel"), unusual=True),
    Trait("a box is empty", lambda case: case.boxes == "empty", unusual=True),
    Trait("the boxes are not sorted by image", lambda case: case.boxes == "other_images", unusual=True),
    Trait("the output is not square", lambda case: len(set(case.size)) > 1),
    *TRAITS_OF_IMAGES,
)

EVERYDAY = Everyday(_CALLS, lambda case: (case.pooling, case.coordinates), _TRAITS, _CHECKS)
