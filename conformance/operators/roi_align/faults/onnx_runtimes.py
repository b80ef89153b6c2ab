"""Models of the faults of the runtimes that read ONNX, and OpenVINO."""

import math
from collections.abc import Iterator
from dataclasses import fields, replace

import numpy as np

from conformance.cases.model import Case
from conformance.operators.roi_align.faults import bins
from conformance.operators.scattered.faults import Computation, Model, ModelOfIllegalCall
from conformance.operators.scattered.narrow_floats import float32_in_16_bits, special_values_as_numbers
from reference.accuracy.roi_align import Box, Pooling, Samples
from reference.names import Array


class _ClampedRows(Pooling):
    def _samples_of(self, box: Box) -> Samples:
        down, across = box.spans
        as_asked = super()._samples_of(box)
        without_top = super()._samples_of(Box(box.image, (down._replace(first=-math.inf), across)))
        is_first_in_its_row = np.arange(len(as_asked.counts)) % max(across.samples, 1) == 0
        return as_asked._replace(counts=np.where(is_first_in_its_row, as_asked.counts, without_top.counts))


def row_clamped_after_first_sample(computation: Computation[Pooling]) -> Iterator[Computation[Pooling]]:
    """Gives 0 only for the first sample in a bin's row above the image, and reads the top row for the others."""
    meaning = _ClampedRows(**{field.name: getattr(computation.meaning, field.name) for field in fields(Pooling)})
    yield replace(computation, meaning=meaning)


def no_bins(case: Case, returned: Array) -> bool:
    """Answers a size of 0 with an output that has no elements."""
    return returned.size == 0 and returned.shape == case.output_shape


MODELS: dict[str, Model[Pooling]] = {
    "float32-in-16-bits": float32_in_16_bits,
    "special-values-as-numbers": special_values_as_numbers,
    "row-clamped-after-first-sample": row_clamped_after_first_sample,
    "largest-weighted-tap": bins.largest_weighted_tap,
    "max-starts-at-zero": bins.max_starts_at_zero,
    "mean-of-no-samples": bins.mean_of_no_samples,
    "outside-reads-first-pixel": bins.outside_reads_first_pixel,
}
OF_ILLEGAL_CALLS: dict[str, ModelOfIllegalCall] = {"no-bins": no_bins}
