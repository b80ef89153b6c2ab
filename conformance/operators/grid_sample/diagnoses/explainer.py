"""The order in which the hypotheses about a grid_sample are tried, and what is said of each."""

from collections.abc import Iterator

from conformance.cases.model import Case, changed
from conformance.explain.evidence import Family
from conformance.explain.explainer import Explainer
from conformance.operators.grid_sample.diagnoses import conventions, precision
from conformance.operators.grid_sample.diagnoses.evidence import GridEvidence
from conformance.operators.grid_sample.diagnoses.slopes import slopes
from conformance.operators.scattered.diagnoses import tiers_around
from conformance.verdicts.changes import Wording

# Halves are stored exactly on the first two of each, under one convention or the other.
_OTHER_EXTENTS = {2: ((4, 8), (5, 9), (7, 6)), 3: ((2, 4, 8), (3, 5, 9), (4, 6, 5))}
_OTHER_SIZE = (3, 7, 9)
_MOST_OTHER_PLANES = 3  # images, and channels

# The names are stored in result rows, so they never change.
_WORDINGS = {
    "grid-read-y-first": Wording("coordinates", "the grid is read with its axes in the input's order, not x first"),
    "grid-extents-exchanged": Wording(
        "coordinates", "the grid's x is scaled by another axis's extent, and the reverse"
    ),
    "grid-of-first-image": Wording("layout", "every image is sampled with the first image's grid"),
    "grid-read-as-planes": Wording("layout", "a layout mix-up: the grid is read as planes of x and y, not as points"),
    "other-padding": Wording("edge", "it pads with {used} in place of {asked}"),
    "reflected-at-other-edge": Wording("edge", "it reflects where the other convention has its edges"),
    "reflected-once": Wording("edge", "a point is reflected only once, and then clamped"),
    "zeros-not-blended": Wording("edge", "a point is inside or 0 as a whole: the zeros are not blended in at the edge"),
    "point-clamped-before-taps": Wording("edge", "a cubic point is clamped to the pixels' centres before its taps are"),
    "slope-in-pixels": Wording(
        "slope", "the grid's gradient is by the pixel, and lacks the factor for the grid's unit"
    ),
    "slope-of-other-convention": Wording("slope", "the grid's gradient has the factor of the other convention"),
    "slope-by-other-extent": Wording("slope", "the grid's gradient along x has another axis's factor, and the reverse"),
    "slopes-y-first": Wording("slope", "the grid's gradient is written in the input's order of axes, not x first"),
    "slope-not-reflected": Wording("slope", "the grid's gradient keeps its sign where the point is reflected"),
    "slope-beyond-border": Wording("slope", "the grid's gradient is not 0 where the point is clamped to the border"),
}


class GridSampleExplainer(Explainer):
    evidence_type = GridEvidence
    wordings = _WORDINGS
    tiers = tiers_around(
        conventions=(
            # On halves alone, a shift or a ceiling looks like a wrong rule for halves.
            Family(conventions.coordinates, ("coordinates",), whatever_the_size=True),
            Family(conventions.rounding, ("rounding",), whatever_the_size=True),
            Family(conventions.coefficient, ("coefficient",)),
            Family(conventions.edge, ("edge",)),
            Family(conventions.mode, ("mode",)),
            Family(conventions.layout, ("layout",)),
            Family(slopes, ("slope",)),
        ),
        precision=(
            precision.NARROW_COORDINATES,
            Family(precision.quantised, ("quantised",), far_fetched=True),
        ),
    )

    def at_other_sizes(self, case: Case) -> Iterator[Case]:
        """The last has points all over the place, on which two rules for the edge part."""
        planes = tuple(min(count, _MOST_OTHER_PLANES) for count in case.shape[:2])
        size = _OTHER_SIZE[-len(case.size) :]
        for_half_pixel, for_corners, ordinary = _OTHER_EXTENTS[len(size)]
        exact = for_half_pixel if case.coordinates == "half_pixel" else for_corners
        yield changed(case, shape=(*planes, *exact), size=size)
        for points in ("random", "far_outside"):
            yield changed(case, shape=(*planes, *ordinary), size=size, points=points)
