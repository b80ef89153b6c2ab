"""The words of a grid_sample, for the readers of a report."""

from conformance.reports.terms import Terms

_MEANINGS = {
    "grid_sample": "Reads an image at the points of a grid, whose coordinates run from −1 to 1.",
    "nearest": "Each output copies the pixel closest to its point.",
    "linear": "Weighs the two pixels around a point, on each axis.",
    "cubic": "Weighs four pixels on each axis, with a = −0.75.",
    "zeros": "Beyond the image lie zeros.",
    "border": "Beyond the image, its last pixel repeats.",
    "reflection": "Beyond the image lies its mirror image.",
    "half_pixel": "−1 and 1 are the outer edges of the first and the last pixel.",
    "align_corners": "−1 and 1 are the centres of the first and the last pixel.",
    "backward_grid": "The gradient with respect to the grid.",
}

TERMS = Terms(_MEANINGS, dict.fromkeys(("warp", "remap", "grid_sampler"), "grid_sample"))
