"""Models of the faults of torch, torchvision and Paddle."""

import math
from collections.abc import Iterator
from functools import partial

from conformance.cases.model import Case, input_of
from conformance.operators.roi_align.faults.half_kernels import every_step_in_16_bits
from conformance.operators.roi_align.faults.half_positions import divided_last, half_boxes, positions_in_16_bits
from conformance.operators.roi_align.oracle import boxes_of
from conformance.operators.scattered.comparison import compare
from conformance.operators.scattered.faults import Computation, Model, ModelOfIllegalCall
from conformance.operators.scattered.illegal_calls import all_zeros
from reference.accuracy.roi_align import Pooling
from reference.names import Array
from reference.operators.roi_align import Method


class _Widening(Method):
    @property
    def least_extent(self) -> float:
        return 1.0


def small_boxes_widened(computation: Computation[Pooling]) -> Iterator[Computation[Pooling]]:
    """Widens a box to one pixel under half_pixel too, as the older convention does."""
    yield computation.meaning_with(method=_Widening(*computation.meaning.method))


def gradient_has_its_own_ties(computation: Computation[Pooling]) -> Iterator[Computation[Pooling]]:
    """Places the gradient's samples as Mask R-CNN does, in the data's type, whichever its forward took for inside."""
    pooling = computation.meaning
    if computation.trial.backward:
        positions_of = partial(divided_last, dtype=pooling.dtype)
        yield computation.meaning_with(given_boxes=half_boxes(pooling), positions_of=positions_of)


def fifth_axis_ignored(case: Case, returned: Array) -> bool:
    """Takes the start of a five-dimensional input for an NCHW tensor of its first four extents."""
    shape = case.shape[:4]
    if len(case.shape) != 5 or case.layout != "NCHW" or returned.shape != case.output_shape:
        return False
    x = input_of(case).ravel()[: math.prod(shape)].reshape(shape)
    rois, batch_indices = boxes_of(case)
    pooling = Pooling(shape, case.dtype, case.method, rois.astype(float), batch_indices)
    return compare(returned, pooling.forward(x), case.dtype, strict=False).grade is not None


MODELS: dict[str, Model[Pooling]] = {
    "small-boxes-widened": small_boxes_widened,
    "gradient-has-its-own-ties": gradient_has_its_own_ties,
    "positions-in-16-bits": positions_in_16_bits,
    "every-step-in-16-bits": every_step_in_16_bits,
}
OF_ILLEGAL_CALLS: dict[str, ModelOfIllegalCall] = {"fifth-axis-ignored": fifth_axis_ignored, "all-zeros": all_zeros}
