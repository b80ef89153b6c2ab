"""The numbers of Pillow's and OpenCV's filters. They differ, and each library takes the other's without a word."""

import ast
from collections.abc import Mapping
from typing import NamedTuple

from conformance.operators.resize.porting.libraries.methods import NEAREST_CENTRE, NEAREST_FLOOR, normalised_filter
from conformance.operators.resize.porting.values import Enumeration, Reader, member_of, one_of, quote
from reference.operators.resize import Method

PILLOW_METHODS = {
    "NEAREST": NEAREST_CENTRE,
    "LANCZOS": normalised_filter("lanczos3"),
    "BILINEAR": normalised_filter("linear"),
    "BICUBIC": normalised_filter("cubic"),
    "BOX": normalised_filter("box"),
    "HAMMING": normalised_filter("hamming"),
    "MKS2013": normalised_filter("mks2013"),
    "MKS2021": normalised_filter("mks2021"),
}
OPENCV_METHODS = {
    "INTER_NEAREST": NEAREST_FLOOR,
    "INTER_LINEAR": Method("linear"),
    "INTER_CUBIC": Method("cubic"),
    "INTER_AREA": Method("area"),
    "INTER_LANCZOS4": Method("lanczos4"),
    "INTER_LINEAR_EXACT": Method("linear"),
    "INTER_NEAREST_EXACT": NEAREST_CENTRE,
}


def _numbered(methods: Mapping[str, Method]) -> dict[str, int]:
    """Both tables are in the order of the filters' numbers."""
    return {name: number for number, name in enumerate(methods)}


_IMAGE_MODULE = r"(PIL\.)?Image|PILImage|pil_image"
PILLOW = Enumeration(
    rf"({_IMAGE_MODULE})(\.Resampling)?|(PILImage)?Resampling", _numbered(PILLOW_METHODS), "PIL.Image.Resampling"
)
OPENCV = Enumeration(r"cv2?|cv2\.cv2", _numbered(OPENCV_METHODS), "cv2")
_REMOVED_FROM_PILLOW = Enumeration(_IMAGE_MODULE, {"NONE": 0, "ANTIALIAS": 1, "LINEAR": 2, "CUBIC": 3})


class Filter(NamedTuple):
    name: str  # among the library's own
    traps: tuple[str, ...] = ()


def filter_reader(own: Enumeration, other: Enumeration) -> Reader:
    """For an argument that takes the number of a filter, whichever library's constant is written."""
    names = list(own.members)
    read_number = one_of(*own.members.values(), named=(own, _REMOVED_FROM_PILLOW, other), offered=names)

    def read(node: ast.expr) -> Filter:
        number = read_number(node)
        name = names[number]
        if member_of(node, (_REMOVED_FROM_PILLOW,)):
            return Filter(name, (f"Pillow 10 removed {quote(node)}. It was {number}, which here means {name}.",))
        if member_of(node, (other,)):
            return Filter(
                name, (f"{quote(node)} is another library's constant. It is {number}, which here means {name}.",)
            )
        return Filter(name)

    return read


def filter_number(node: ast.expr) -> int | None:
    """That of a constant of either library."""
    found = member_of(node, (PILLOW, _REMOVED_FROM_PILLOW, OPENCV))
    return found.value if found else None
