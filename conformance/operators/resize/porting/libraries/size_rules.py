"""How libraries work a size out. Each rule rounds as its library does, and in the same precision."""

import math
from collections.abc import Callable

import numpy as np

from conformance.operators.resize.porting.signatures import Shape, SizeRule


def _per_axis(words: str, rounded: Callable[[float], int]) -> SizeRule:
    def size(extents: Shape, scale: tuple[float, ...]) -> Shape:
        return tuple(rounded(n * factor) for n, factor in zip(extents, scale, strict=True))

    return SizeRule(words, size)


ROUNDED = _per_axis("n × scale is rounded to nearest, and a half to even", round)
ROUNDED_TO_1_OR_MORE = _per_axis(ROUNDED.words, lambda product: max(round(product), 1))
ROUNDED_DOWN = _per_axis("n × scale is rounded down", math.floor)


def shorter_side(length: int | None, longest: int | None) -> SizeRule:
    """torchvision's. Without a `length`, the longer side becomes `longest`."""

    def size(extents: Shape, _scale: tuple[float, ...]) -> Shape:
        shorter, longer = sorted(extents)
        if length:
            shorter, longer = length, int(length * longer / shorter)
        if longest and (longer > longest or not length):
            shorter, longer = int(longest * shorter / longer), longest
        height, width = extents
        return (shorter, longer) if height < width else (longer, shorter)

    if not length:
        return SizeRule(f"the longer side becomes {longest}, and the other is rounded down", size)
    limit = f", unless it would be over {longest}" if longest else ""
    return SizeRule(f"the shorter side becomes {length}, and the other is rounded down{limit}", size)


def fitting_inside(bounds: Shape) -> SizeRule:
    """TensorFlow's, in float32."""

    def size(extents: Shape, _scale: tuple[float, ...]) -> Shape:
        lengths = np.array(extents, np.float32)
        scale = (np.array(bounds, np.float32) / lengths).min()
        return tuple(int(length) for length in np.rint(scale * lengths))

    return SizeRule(f"the image keeps its aspect ratio inside {bounds[0]}x{bounds[1]}, rounded to nearest", size)
