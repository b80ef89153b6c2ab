"""What a grid_sample case means."""

import numpy as np

from conformance.cases.model import Case, input_of
from conformance.operators.grid_sample.case import BACKWARD_GRID
from conformance.operators.grid_sample.points import WILD_PATTERNS, make_grid
from conformance.operators.grid_sample.tolerance import promise_of, reference_call
from conformance.operators.scattered.oracle import ScatteredTaps, ScatteredTrial
from conformance.verdicts.promise import Promise
from reference.accuracy.grid_sample import Sampling
from reference.names import Array, channels_first


def grid_of(case: Case) -> Array:
    return make_grid(case.points, case.shape, case.size, case.coordinates, case.dtype, case.seed)


class GridOracle(ScatteredTaps[Sampling]):
    def meaning_of(self, case: Case) -> Sampling:
        x = channels_first(input_of(case), case.layout) if case.direction == BACKWARD_GRID else None
        return Sampling(case.shape, case.dtype, case.method, grid_of(case).astype(np.float64), x)

    def may_be_undefined(self, case: Case) -> bool:
        return case.points in WILD_PATTERNS

    def is_bit_exact(self, trial: ScatteredTrial) -> bool:
        return trial.case.mode == "nearest" and not trial.backward

    def promise(self, case: Case) -> Promise:
        return promise_of(case, self.meaning_of(case))

    def reference_call(self, case: Case) -> str:
        return reference_call(case)
