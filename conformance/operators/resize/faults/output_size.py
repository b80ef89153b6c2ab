"""Faults in which axes a kernel resizes, and in which of Paddle's size sources it reads."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

import numpy as np

from conformance.cases.model import Case, changed
from conformance.operators.resize.faults.computation import Computation, exact_computation
from conformance.operators.resize.fields import SIZE_SOURCES
from reference.names import in_layout

_IMAGE_RANK = 4


def _scaled(extents: Sequence[int], scales: Sequence[Fraction]) -> tuple[int, ...]:
    """The float32 products, truncated."""
    return tuple(int(np.float32(n) * np.float32(float(scale))) for n, scale in zip(extents, scales, strict=True))


def _scales_read(case: Case) -> Sequence[Fraction]:
    if case.size_tensor or case.invalid:
        return ()
    return tuple(case.written.get("scale_tensor") or case.written.get("scale") or ())


def _with_scales(computation: Computation, scales: Sequence[Fraction]) -> Computation:
    samplings = zip(computation.samplings, scales, strict=False)
    return replace(computation, samplings=tuple(sampling._replace(scale=scale) for sampling, scale in samplings))


def scale_despite_unchanged_shape(computation: Computation) -> Iterator[Computation]:
    """Align flags promise a copy where no extent changes."""
    case = computation.case
    if case.paddle_call and not case.align_corners and case.size == case.shape[2:] and _scales_read(case):
        yield _with_scales(computation, _scales_read(case))


def _sized_by(computation: Computation, scales: Sequence[Fraction]) -> Iterator[Computation]:
    """These scales give the size, and the sizes give the ratio."""
    case = computation.case
    if case.invalid or case.size_tensor or case.out_size or min(_scaled(case.shape[2:], scales)) < 1:
        return
    rescaled = changed(case, scale=tuple(scales), scale_tensor=None)
    result = exact_computation(rescaled, computation.source, computation.seen, computation.strict)
    yield result.with_samplings(lambda sampling: sampling._replace(scale=None))


def scale_before_scale_tensor(computation: Computation) -> Iterator[Computation]:
    written = computation.case.written
    if "scale" in written and "scale_tensor" in written:
        yield from _sized_by(computation, written["scale"])


def first_of_scale_tensor(computation: Computation) -> Iterator[Computation]:
    written = computation.case.written
    if "scale_tensor" in written and "scale" not in written:
        scales = written["scale_tensor"]
        yield from _sized_by(computation, [scales[0]] * len(scales))


def _sizes_on_other_axes(case: Case, extents: Sequence[int]) -> Iterator[tuple[Sequence[int], Sequence[Fraction]]]:
    """Each size that these two extents may be given, with the scales that the kernel then knows of."""
    scales = _scales_read(case)[:2]
    if case.out_size or not scales:
        yield case.size[-2:], scales
        return
    yield _scaled(extents, scales), scales
    yield case.size[-2:], ()  # the adapter worked the size out


def axes_2_and_3_resized(computation: Computation) -> Iterator[Computation]:
    """The start of the input's memory is taken for an NCHW tensor of its first four extents."""
    case = computation.case
    memory, seen = in_layout(computation.source, case.layout), in_layout(computation.seen, case.layout)
    misread = case.layout != "NCHW" or memory.ndim > _IMAGE_RANK
    if not misread or memory.ndim < _IMAGE_RANK or not memory.size or case.size is None:
        return
    shape = memory.shape[:_IMAGE_RANK]
    planes = memory.ravel()[: math.prod(shape)].reshape(shape)

    for size, scales in _sizes_on_other_axes(case, shape[2:]):
        if seen.shape != (*shape[:2], *size):
            continue
        if not seen.size:
            yield replace(computation, gives_output=lambda *_: True)  # it has no value that could be wrong
            continue
        fields = {**dict.fromkeys(SIZE_SOURCES), "size": size, "shape": shape, "layout": "NCHW", "invalid": None}
        if case.mode == "linear" and not case.paddle_call and "half_pixel" in case.coordinates:
            fields["coordinates"] = "pytorch_half_pixel"  # align_mode 0, which differs if one of these extents is 1
        result = exact_computation(changed(case, **fields), planes, seen, computation.strict)
        goes_by_scale = scales and case.mode == "nearest" and not case.align_corners
        yield _with_scales(result, scales) if goes_by_scale else result
