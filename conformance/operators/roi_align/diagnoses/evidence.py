"""A failing roi_align."""

from collections.abc import Iterable, Sequence

import numpy as np

from conformance.operators.scattered.evidence import ScatteredEvidence
from reference.compute.scattered import as_rows
from reference.names import Array


class RoiEvidence(ScatteredEvidence):
    @property
    def leading_axes(self) -> Sequence[str]:
        return super().leading_axes if self.trial.backward else ("R", "C")

    def dy_of_points(self) -> Array | None:
        if not self.trial.backward or self.case.pooling != "avg":
            return None
        per_bin = self.trial.with_own_choices(self.meaning).samples.per_bin
        return np.repeat(as_rows(self.source) / per_bin[:, None], per_bin, 0)

    def at_ties(self) -> Array:
        """All of a tied box or, in a gradient, of its image."""
        tied = np.zeros(self.seen.shape, bool)
        boxes = self.meaning.tied_boxes
        tied[self.meaning.batch_indices[boxes] if self.trial.backward else boxes] = True
        return tied

    def plane_of_worst(self) -> tuple[int, int] | None:
        if self.trial.backward or self.case.pooling != "avg":
            return None
        box, channel, *_ = self.worst
        return int(self.meaning.batch_indices[box]), channel

    def origin_of_worst(self, whose: str) -> Iterable[str]:
        if self.trial.backward:
            return
        number, _, *place = self.worst
        box = self.meaning.boxes[number]
        corners = ", ".join(f"{corner:.9g}" for corner in self.meaning.rois[number])
        yield f"  box       rois[{number}] = [{corners}] in image {box.image}"
        for axis, span, bins, index in zip(self.spatial_axes, box.spans, self.case.size, place, strict=True):
            first, last = (span.start + span.extent * step / bins for step in (index, index + 1))
            yield f"  bin in {axis}  {first:.6g} to {last:.6g} in pixels, with {span.samples} samples"
