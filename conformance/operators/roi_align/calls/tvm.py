"""TVM's roi_align in Relax."""

from typing import Any

from conformance.backends.frameworks.recipe import Recipe, step
from conformance.backends.frameworks.tvm import Tvm
from conformance.hosts.answers import require
from conformance.operators.roi_align.case import OWN_FIELDS, RoiAlignCase
from reference.names import FLOATS

CONSUMED = OWN_FIELDS


def roi_align(t: Any, rois: Any, batch_indices: Any, **attributes: Any) -> Any:
    from tvm import relax

    images = relax.op.astype(relax.op.expand_dims(batch_indices, 1), rois.ty.dtype)
    return relax.op.vision.roi_align(t, relax.op.concat([images, rois], 1), **attributes)


def recipe(framework: Tvm, case: RoiAlignCase, backward: bool) -> Recipe:
    require(not backward, "no gradient")
    require(case.shape[0] * FLOATS[case.dtype].roundoff <= 1, "a box holds its image's number in the case's type")
    call = step(
        roi_align,
        pooled_size=list(case.size),
        spatial_scale=case.spatial_scale,
        sample_ratio=case.sampling_ratio or -1,
        aligned=case.coordinates == "half_pixel",
        layout=case.layout,
        mode=case.pooling,
    )
    return framework.around(call, case, backward)
