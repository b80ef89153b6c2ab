"""The words of the pixel shuffles, for the readers of a report."""

from conformance.operators.pixel_shuffle.case import CRD, DCR, DEPTH_TO_SPACE, SPACE_TO_DEPTH
from conformance.reports.terms import Terms

TERMS = Terms(
    {
        DEPTH_TO_SPACE: "Moves channels into square blocks of pixels.",
        SPACE_TO_DEPTH: "Moves square blocks of pixels into channels.",
        "block": "The side of such a square, in pixels.",
        DCR: "The channels are ordered by their place in the block first, as in TensorFlow.",
        CRD: "The channels of one block lie together, as in torch's PixelShuffle.",
    }
)
