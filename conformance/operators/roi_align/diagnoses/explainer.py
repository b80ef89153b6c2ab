"""The order in which the hypotheses about a roi_align are tried, and what is said of each."""

from collections.abc import Iterator

from conformance.cases.model import Case, changed
from conformance.explain.evidence import Family
from conformance.explain.explainer import Explainer
from conformance.operators.roi_align.diagnoses import conventions, precision
from conformance.operators.roi_align.diagnoses.evidence import RoiEvidence
from conformance.operators.scattered.diagnoses import tiers_around
from conformance.verdicts.changes import Wording

_OTHER_EXTENTS, _OTHER_SIZE = (11, 14), (2, 4)
_MOST_OTHER_PLANES = 3  # images, and channels
_MOST_OTHER_RATIO = 8

# The names are stored in result rows, so they never change.
_WORDINGS = {
    "small-boxes-widened": Wording(
        "coordinates", "a box under a pixel is widened to one, as only output_half_pixel should"
    ),
    "small-boxes-not-widened": Wording("coordinates", "a box under a pixel is not widened to one"),
    "shifted-before-scaling": Wording("coordinates", "the half pixel is taken off before spatial_scale, not after"),
    "boxes-read-y-first": Wording("coordinates", "a box is read as y1, x1, y2, x2"),
    "boxes-read-as-extents": Wording("coordinates", "a box is read as x, y, width, height"),
    "boxes-a-pixel-larger": Wording("coordinates", "a box is one pixel wider and higher: its last corner is included"),
    "boxes-snapped": Wording("coordinates", "a box's corners are moved to whole pixels, as in RoI pooling"),
    "samples-at-corners": Wording(
        "coordinates", "the samples lie at the corners of a bin's parts, not at their centres"
    ),
    "spatial-scale-ignored": Wording("scale", "spatial_scale is ignored"),
    "other-sampling-ratio": Wording("sampling", "the sampling ratio is {used} in place of {asked}"),
    "other-adaptive-count": Wording("sampling", "the adaptive count of samples is by {used}, not by ceil"),
    "adaptive-counts-exchanged": Wording("sampling", "the adaptive counts of samples along H and W are exchanged"),
    "outside-not-zero": Wording("edge", "a sample far outside the image is moved onto it, where it should be 0"),
    "outside-cut-early": Wording("edge", "a sample is 0 from {margin:g} beyond the last pixel's centre, not from 1"),
    "outside-not-counted": Wording("edge", "the average is over the samples inside the image alone"),
    "max-of-weighted-taps": Wording("mode", "max takes the largest weighted tap, not the largest interpolated sample"),
    "max-starts-at-0": Wording("mode", "max starts at 0, so a negative maximum is lost"),
    "batch-indices-ignored": Wording("layout", "batch_indices is ignored: every box is taken from the first image"),
}


class RoiAlignExplainer(Explainer):
    evidence_type = RoiEvidence
    wordings = _WORDINGS
    tiers = tiers_around(
        conventions=(
            Family(conventions.coordinates, ("coordinates",)),
            Family(conventions.scale, ("scale",)),
            Family(conventions.sampling, ("sampling",)),
            Family(conventions.edge, ("edge",)),
            Family(conventions.pooling, ("mode",)),
            Family(conventions.images, ("layout",)),
        ),
        precision=(
            precision.NARROW_COORDINATES,
            Family(precision.quantised, ("quantised",), far_fetched=True),
            Family(precision.accumulation, ("accumulation",)),
        ),
    )

    def at_other_sizes(self, case: Case) -> Iterator[Case]:
        """The later ones have boxes on which the rules for small boxes, and for the edge, part."""
        if case.sampling_ratio > _MOST_OTHER_RATIO:
            return
        shape = (*(min(count, _MOST_OTHER_PLANES) for count in case.shape[:2]), *_OTHER_EXTENTS)
        for boxes in (case.boxes, "subpixel", "straddling"):
            yield changed(case, shape=shape, size=_OTHER_SIZE, boxes=boxes, box_count=None)
