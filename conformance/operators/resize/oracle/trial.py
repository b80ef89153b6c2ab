"""A trial of a resize, with the taps that it is held to."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from conformance.cases.inputs import to_type
from conformance.operators.resize.case import axes_of
from conformance.verdicts.trial import Trial
from reference.accuracy.bound import Expected
from reference.accuracy.ties import can_have_ties, tie_options
from reference.compute.axes import Axis
from reference.compute.pieces import groups_of_planes
from reference.compute.taps import Taps
from reference.names import Array, arithmetic
from reference.quantisation import Quantisation

_PART_ELEMENTS = 2**21


def planes_of_parts(source_shape: tuple[int, ...], result_shape: tuple[int, ...]) -> list[tuple[slice, ...]]:
    images, channels = result_shape[:2]
    plane = max(math.prod(source_shape[2:]), math.prod(result_shape[2:]))
    if images * channels * plane <= _PART_ELEMENTS:
        return [()]
    return groups_of_planes(images, channels, plane, _PART_ELEMENTS)


@dataclass(frozen=True)
class ResizeTrial(Trial):
    # For a gradient with ties: the backend's own forward, on an input that shows its choices.
    probe: "ResizeTrial | None" = None
    chosen: list[Taps] | None = None  # the taps with the backend's choices at ties, once they are known
    supposed: Quantisation | None = None  # by a diagnosis, in place of the case's own
    sampled_planes: tuple[tuple[int, int], ...] = ()  # of a giant case: the image and channel of each plane held

    @property
    def requantisation(self) -> Quantisation | None:
        return self.supposed or self.case.requantisation

    @property
    def copies(self) -> bool:
        return self.case.mode == "nearest" and not self.backward and self.requantisation is None

    @property
    def size(self) -> tuple[int, ...]:
        return (self.source if self.backward else self.seen).shape[2:]

    @property
    def roundoff(self) -> float:
        return arithmetic(self.case.dtype).roundoff

    @property
    def extrapolation(self) -> Array:
        return to_type(self.stored_extrapolation, self.case.dtype)

    @property
    def stored_extrapolation(self) -> float:
        """Neither rounded nor saturated."""
        value, quantisation = self.case.extrapolation, self.requantisation
        return float(quantisation.requantise(value) if quantisation else value)

    def as_operand(self, source: Array) -> Array:
        """The float64 values whose weighted sums are the output's stored ones."""
        quantisation = self.requantisation
        operand: Array = quantisation.requantise(quantisation.dequantise(source)) if quantisation else source
        return operand.astype(np.float64, copy=False)

    def expected_with(self, taps: Sequence[Taps]) -> Expected:
        case = self.case
        return Expected(taps, self.source, case.dtype, self.backward, case.extrapolation, self.requantisation)

    @cached_property
    def axes(self) -> tuple[Axis, ...]:
        return axes_of(self.case, self.size)

    @cached_property
    def options(self) -> list[tuple[Taps, ...]]:
        """For each axis: the exact taps, and then those with the other outcome at each tie."""
        return [tie_options(axis, self.roundoff) for axis in self.axes]

    @property
    def has_ties(self) -> bool:
        return can_have_ties(self.case.method) and any(len(options) > 1 for options in self.options)

    @property
    def exact_taps(self) -> list[Taps]:
        return [options[0] for options in self.options]

    @property
    def taps(self) -> list[Taps]:
        return self.chosen or self.exact_taps

    def planes_of_parts(self) -> list[tuple[slice, ...]]:
        """The images and channels of each part."""
        return planes_of_parts(self.source.shape, self.seen.shape)

    def parts(self) -> Iterator["ResizeTrial"]:
        """The trial a few planes at a time, which bounds the memory that judging it takes."""
        for planes in self.planes_of_parts():
            yield replace(self, source=self.source[planes], seen=self.seen[planes]) if planes else self
