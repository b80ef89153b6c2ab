"""What a roi_align case means."""

import numpy as np

from conformance.cases.model import Case, input_of
from conformance.operators.roi_align.boxes import make_boxes
from conformance.operators.roi_align.tolerance import promise_of, reference_call
from conformance.operators.scattered.oracle import ScatteredTaps
from conformance.verdicts.promise import Promise
from reference.accuracy.roi_align import Pooling
from reference.names import Array, channels_first


def boxes_of(case: Case) -> tuple[Array, Array]:
    """rois and batch_indices."""
    return make_boxes(case.boxes, case.shape, case.method, case.box_count, case.dtype, case.seed)


class RoiOracle(ScatteredTaps[Pooling]):
    def meaning_of(self, case: Case) -> Pooling:
        rois, batch_indices = boxes_of(case)
        x = channels_first(input_of(case), case.layout) if case.backward else None
        return Pooling(case.shape, case.dtype, case.method, rois.astype(np.float64), batch_indices, x)

    def may_be_undefined(self, case: Case) -> bool:
        return case.pooling == "max" and case.data in ("nan", "inf")

    def promise(self, case: Case) -> Promise:
        return promise_of(case, self.meaning_of(case))

    def reference_call(self, case: Case) -> str:
        return reference_call(case)
