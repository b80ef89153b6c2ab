"""What the operators mean. NumPy only; the submodules are private.

operators/  the specification: start here
accuracy/   how far rounding may take a correct kernel from it
compute/    the specification made fast, by caches and matrix products
"""

from reference.api import resize, resize_gradient
from reference.operators.grid_sample import grid_sample, grid_sample_gradients
from reference.operators.pixel_shuffle import depth_to_space, space_to_depth
from reference.operators.reshape import reshape
from reference.operators.roi_align import roi_align, roi_align_gradient

__all__ = [
    "depth_to_space",
    "grid_sample",
    "grid_sample_gradients",
    "reshape",
    "resize",
    "resize_gradient",
    "roi_align",
    "roi_align_gradient",
    "space_to_depth",
]
