"""A failing grid_sample."""

from collections.abc import Iterable, Sequence

import numpy as np

from conformance.operators.grid_sample.case import BACKWARD_GRID
from conformance.operators.grid_sample.positions import unpadded_positions
from conformance.operators.scattered.evidence import ScatteredEvidence
from reference.compute.scattered import as_rows, from_rows
from reference.names import Array


def _listed(numbers: Array) -> str:
    return f"({', '.join(f'{number:.9g}' for number in numbers)})"


class GridEvidence(ScatteredEvidence):
    @property
    def of_the_grid(self) -> bool:
        return self.case.direction == BACKWARD_GRID

    @property
    def leading_axes(self) -> Sequence[str]:
        return ("N", "XYZ") if self.of_the_grid else super().leading_axes

    def dy_of_points(self) -> Array | None:
        return as_rows(self.source) if self.trial.backward and not self.of_the_grid else None

    def at_ties(self) -> Array:
        meaning = self.meaning
        is_tied = np.broadcast_to(meaning.tied_points[:, None], (len(meaning.points), self.case.shape[1]))
        of_outputs = from_rows(is_tied, self.case.output_shape)
        if not self.trial.backward:
            return of_outputs
        reached = [outcome.backward(1.0 * of_outputs).values > 0 for outcome in meaning.tie_outcomes()]
        return np.asarray(np.any(reached, 0))

    def plane_of_worst(self) -> tuple[int, int] | None:
        return None if self.of_the_grid else (self.worst[0], self.worst[1])

    def origin_of_worst(self, whose: str) -> Iterable[str]:
        if self.trial.backward and not self.of_the_grid:
            return
        image, _, *place = self.worst
        point = np.ravel_multi_index((image, *place), self.meaning.grid.shape[:-1])
        yield f"  point     grid{[image, *place]} = {_listed(self.meaning.points[point, ::-1])}, with x first"
        if not self.meaning.lost[point]:
            positions = unpadded_positions(self.meaning)[point]
            yield f"  position  {_listed(positions)} in pixels along {', '.join(self.spatial_axes)}"
