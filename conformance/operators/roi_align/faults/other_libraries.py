"""Models of the faults of the image libraries and the mobile runtimes."""

from collections.abc import Iterator

import numpy as np

from conformance.cases.model import Case, input_of
from conformance.operators.roi_align.faults.bins import changed_by
from conformance.operators.roi_align.oracle import boxes_of
from conformance.operators.scattered.comparison import compare
from conformance.operators.scattered.empty_inputs import zeros_from_no_pixels
from conformance.operators.scattered.faults import Computation, Model, ModelOfIllegalCall
from reference.accuracy.roi_align import Pooling
from reference.accuracy.scattered_bound import Allowed
from reference.names import Array, channels_first


def no_half_pixel_shift(computation: Computation[Pooling]) -> Iterator[Computation[Pooling]]:
    """Does not move a box by half a pixel under `half_pixel`, and only leaves a small one as it is."""
    pooling = computation.meaning
    yield computation.meaning_with(rois=pooling.rois + pooling.method.shift / pooling.method.spatial_scale)


def _undefined_without_samples(pooling: Pooling, _x: Array, allowed: Allowed) -> Allowed:
    is_empty = np.array([any(span.samples == 0 for span in box.spans) for box in pooling.boxes])
    unwritten = np.broadcast_to(is_empty[:, None, None, None], pooling.output_shape)
    return allowed._replace(undefined=unwritten if allowed.undefined is None else unwritten | allowed.undefined)


def no_samples_unwritten(computation: Computation[Pooling]) -> Iterator[Computation[Pooling]]:
    """Leaves the outputs of a box without samples unwritten. Those are not checked."""
    yield changed_by(_undefined_without_samples, computation)


def first_plane_pooled(case: Case, returned: Array) -> bool:
    """Takes an input of rank 3 for images of one channel, and pools the first slice of one of rank 5."""
    x = channels_first(input_of(case), case.layout)
    if x.ndim not in (3, 5):
        return False
    images = x[:, None] if x.ndim == 3 else x[:, :, 0]
    rois, batch_indices = boxes_of(case)
    pooling = Pooling(images.shape, case.dtype, case.method, rois.astype(float), batch_indices)
    if returned.shape != pooling.output_shape:
        return False
    return compare(returned, pooling.forward(images), case.dtype, strict=False).grade is not None


MODELS: dict[str, Model[Pooling]] = {
    "no-half-pixel-shift": no_half_pixel_shift,
    "no-samples-unwritten": no_samples_unwritten,
}
OF_ILLEGAL_CALLS: dict[str, ModelOfIllegalCall] = {
    "first-plane-pooled": first_plane_pooled,
    "zeros-from-no-pixels": zeros_from_no_pixels,
}
