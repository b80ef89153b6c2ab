"""From the meaning of a case to the terms of a framework."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple, TypeVar

from conformance.hosts.answers import require
from conformance.operators.resize.case import ResizeCase, describe_method, extent_pairs, fractional
from reference.operators.resize import OLD_HALF_PIXEL, Method

Entry = TypeVar("Entry")

# What a call consumes by going through a table of methods, and by reading the resolved size and scale.
# They are spelled out, so that a new field counts as consumed only where somebody has said so.
METHOD_AND_SIZING = frozenset(
    (
        *("mode", "coordinates", "rounding", "cubic_a", "exclude_outside", "antialias", "align_corners", "align_mode"),
        *("size", "scale", "out_size", "size_tensor", "scale_tensor", "layout"),
    )
)
WITH_EDGES = METHOD_AND_SIZING | {"edges"}
WITH_CROPS = METHOD_AND_SIZING | {"roi", "extrapolation"}
CHANNELS_FIRST, CHANNELS_LAST = "the input is channels first", "the input is channels last"
LINEAR_BY_RANK = {3: "linear", 4: "bilinear", 5: "trilinear"}
MOST_DENSE_WEIGHTS = 2**26  # for a framework that builds an n×m matrix of them for each axis


def _same_as_half_pixel(case: ResizeCase) -> bool:
    if case.coordinates == "half_pixel_symmetric":
        return not fractional(case)
    if case.coordinates == "pytorch_half_pixel":  # it differs only at a single output
        return all(m > 1 or (n == 1 and not fractional(case)) for n, m in extent_pairs(case))
    return False


def same_methods(case: ResizeCase) -> Iterator[Method]:
    """The case's method, then others that have the same taps at its extents."""
    method = case.method
    if case.invalid:
        yield method._replace(coordinates=method.coordinates.removeprefix("pytorch_"))
        return
    methods = [method]
    if _same_as_half_pixel(case):
        methods.append(method._replace(coordinates="half_pixel"))
    if method == Method("nearest", OLD_HALF_PIXEL, "floor"):
        methods.append(Method("nearest", "half_pixel", "round_prefer_ceil"))
    yield from methods

    # Antialiasing changes nothing unless an axis shrinks.
    shrinks = any(m < n for n, m in extent_pairs(case)) or min(case.scale or (1,)) < 1
    if not shrinks and not method.antialias and method.mode != "nearest":
        for same in methods:
            yield same._replace(antialias=True, exclude_outside=same.exclude_outside or same.mode == "linear")


def look_up(table: Mapping[Method, Entry], case: ResizeCase) -> Entry:
    if not case.invalid and case.method in table:  # which spares most cases the search
        return table[case.method]
    for method in same_methods(case):
        if method in table:
            return table[method]
    raise NotImplementedError(f"no call for {describe_method(case.method)}")


def size_only(case: ResizeCase) -> list[int]:
    """The size, for a framework that takes no scale."""
    require(case.size is not None and not fractional(case), "it takes a size, and n × scale is not whole")
    return list(case.size)


class SizeOrScale(NamedTuple):
    size: list[int] | None = None
    scale: list[float] | None = None


def size_or_scale(case: ResizeCase, has_symmetric: bool = False) -> SizeOrScale:
    """For a framework that takes either, and finds the size as floor(n × scale)."""
    if case.invalid:
        return SizeOrScale(scale=list(case.scale or ())) if case.size is None else SizeOrScale(size=list(case.size))
    # half_pixel stands in for half_pixel_symmetric only at this size, and a tie could give another.
    if case.sizing_scale and (has_symmetric or case.coordinates != "half_pixel_symmetric"):
        return SizeOrScale(scale=[float(scale) for scale in case.sizing_scale])
    require(not fractional(case), "it takes a size or a scale, not both")
    return SizeOrScale(size=list(case.size))


def spatial_axes(case: ResizeCase) -> range:
    """Their positions in an array of the case's layout."""
    rank = len(case.shape)
    return range(2, rank) if case.layout == "NCHW" else range(1, rank - 1)


def require_images(case: ResizeCase, backward: bool) -> None:
    """For the image libraries."""
    require(not backward, "no gradient")
    require(len(case.shape) == 4 and len(case.size or case.scale or ()) == 2, "it resizes two spatial axes only")
