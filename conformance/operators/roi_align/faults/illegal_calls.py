"""What comes back from an illegal roi_align that a backend accepts."""

import math

from conformance.cases.model import Case, input_of
from conformance.operators.roi_align.oracle import boxes_of
from conformance.operators.scattered.comparison import compare
from reference.accuracy.roi_align import Pooling
from reference.names import Array, channels_first


def no_bins(case: Case, returned: Array) -> bool:
    """Answers a size of 0 with an output that has no elements."""
    return returned.size == 0 and returned.shape == case.output_shape


def _is_pooled_from(images: Array, case: Case, returned: Array) -> bool:
    """Whether the case's boxes give that on these images."""
    rois, batch_indices = boxes_of(case)
    pooling = Pooling(images.shape, case.dtype, case.method, rois.astype(float), batch_indices)
    if returned.shape != pooling.output_shape:
        return False
    return compare(returned, pooling.forward(images), case.dtype, strict=False).grade is not None


def first_plane_pooled(case: Case, returned: Array) -> bool:
    """Takes an input of rank 3 for images of one channel, and pools the first slice of one of rank 5."""
    x = channels_first(input_of(case), case.layout)
    if x.ndim not in (3, 5):
        return False
    images = x[:, None] if x.ndim == 3 else x[:, :, 0]
    return _is_pooled_from(images, case, returned)


def fifth_axis_ignored(case: Case, returned: Array) -> bool:
    """Takes the start of a five-dimensional input for an NCHW tensor of its first four extents."""
    shape = case.shape[:4]
    if len(case.shape) != 5 or case.layout != "NCHW" or returned.shape != case.output_shape:
        return False
    x = input_of(case).ravel()[: math.prod(shape)].reshape(shape)
    return _is_pooled_from(x, case, returned)
