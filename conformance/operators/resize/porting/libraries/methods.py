"""Meanings that several frameworks share."""

from reference.operators.resize import Method

NEAREST_FLOOR = Method("nearest", "asymmetric", "floor")
NEAREST_CENTRE = Method("nearest", "half_pixel", "round_prefer_ceil")


def normalised_filter(mode: str, antialias: bool = True) -> Method:
    """A filter as in Pillow: half-pixel centres, no taps outside the image, and a = −0.5 for cubic."""
    if mode == "linear" and not antialias:
        return Method("linear")  # leaving the outer tap out gives the same as repeating the edge
    method = Method(mode, exclude_outside=True, antialias=antialias)
    return method._replace(cubic_a=-0.5) if mode == "cubic" else method
