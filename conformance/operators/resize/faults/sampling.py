"""Where along each axis a kernel samples its input."""

import itertools
from fractions import Fraction
from typing import Any, NamedTuple

from conformance.cases.model import Case
from reference.compute.axes import Axis, resolve_axis
from reference.names import Array
from reference.operators.resize import Method


class Sampling(NamedTuple):
    """What decides the coordinates along one axis."""

    method: Method
    n: int
    m: int
    scale: Fraction | None
    roi: tuple[Fraction, Fraction] | None
    stuck_at: Fraction | None = None  # one coordinate for all outputs, in place of the method's

    @property
    def axis(self) -> Axis:
        axis = resolve_axis(self.method, self.n, self.m, self.scale, self.roi)
        if self.stuck_at is None:
            return axis
        return axis._replace(start=self.stuck_at.numerator, step=0, unit=self.stuck_at.denominator)

    def with_method(self, **changes: Any) -> "Sampling":
        return self._replace(method=self.method._replace(**changes))


def exact_samplings(case: Case, source: Array, seen: Array) -> tuple[Sampling, ...]:
    """Empty where the call is illegal, or the output has no shape that the case allows."""
    if case.invalid:
        return ()
    inputs, outputs = (seen, source) if case.backward else (source, seen)
    batch, channels = case.shape[:2]
    allowed_shapes = itertools.product([batch], [channels], *case.size_options)
    if inputs.shape != case.shape or outputs.shape not in allowed_shapes:
        return ()
    rank = len(case.size)
    return tuple(
        Sampling(
            case.method,
            n=inputs.shape[2 + axis],
            m=outputs.shape[2 + axis],
            scale=case.exact_scale[axis] if case.exact_scale else None,
            roi=(case.exact_roi[axis], case.exact_roi[rank + axis]) if case.exact_roi else None,
        )
        for axis in range(rank)
    )
