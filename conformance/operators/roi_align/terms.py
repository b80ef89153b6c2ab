"""The words of a roi_align, for the readers of a report."""

from conformance.reports.terms import Terms

_MEANINGS = {
    "roi_align": "Cuts boxes out of an image, splits each into bins, and pools bilinear samples in each bin.",
    "avg": "A bin gives the mean of its samples.",
    "max": "A bin gives a maximum over its samples.",
    "half_pixel": "A box is moved back by half a pixel. It is torchvision's aligned=True.",
    "output_half_pixel": "A box is not moved, and is at least one pixel wide. It is torchvision's aligned=False.",
    "fixed sampling": "Each bin has sampling_ratio samples on each axis.",
    "adaptive sampling": "sampling_ratio is 0, so the number of samples follows the size of the box.",
}

_SYNONYMS = {
    "roi": "roi_align",
    **dict.fromkeys(("mean", "average"), "avg"),
    **dict.fromkeys(("aligned=False", "not aligned"), "output_half_pixel"),
}

TERMS = Terms(_MEANINGS, _SYNONYMS)
