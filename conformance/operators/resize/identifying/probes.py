"""The small calls that are put to a black box."""

import itertools
from typing import NamedTuple

from conformance.cases.fields import Fields
from conformance.cases.model import Case, input_of
from conformance.hosts.answers import NoResult
from conformance.hosts.base import Call, Calls, Host
from conformance.operators.resize.oracle.separable import SeparableTaps
from conformance.operators.resize.oracle.trial import ResizeTrial
from conformance.verdicts.trial import in_own_type
from reference.names import Array, channels_first

# In order of preference.
_RANKS = (2, 1, 3)
_DTYPES = ("float32", "float16", "float64", "bfloat16", "uint8", "int8")
_LAYOUTS = ("NCHW", "NHWC")


class Probe(NamedTuple):
    """A resize of one plane, by size or by scale."""

    extents: tuple[int, int]
    size: tuple[int, int] | None = None
    scale: tuple[int | str, int | str] | None = None


# Most grow along one axis and shrink along the other.
SIZE_PROBES = (
    Probe((7, 17), size=(12, 7)),
    Probe((13, 5), size=(6, 11)),
    # In these, ties are exact, which tells the rounding rules apart.
    Probe((4, 16), size=(8, 8)),
    Probe((4, 4), size=(4, 16)),
    Probe((5, 9), size=(9, 5)),
)
EXTENT_1_PROBE = Probe((5, 7), size=(1, 1))
SCALE_PROBE = Probe((9, 13), scale=("1.7", "0.55"))


def _output_of_any_size(case: Case) -> Calls[Array]:
    output = yield Call(case, {"x": input_of(case)})
    return channels_first(in_own_type(output, case), case.layout)


class Prober(NamedTuple):
    """One call, at the layout, type and rank at which the backend takes it."""

    backend: Host
    fields: Fields
    rank: int

    def run(self, probe: Probe) -> ResizeTrial | None:
        case = self._case(probe)
        try:
            return self.backend.run(SeparableTaps().forward_call(case))
        except NoResult:
            return None

    def output_shape(self, probe: Probe) -> tuple[int, ...] | None:
        """Whether or not it is the right one."""
        case = self._case(probe)
        try:
            return self.backend.run(_output_of_any_size(case)).shape
        except NoResult:
            return None

    def _at_rank(self, pair: tuple[int | str, int | str]) -> tuple[int | str, ...]:
        """One axis keeps the width, and three get a depth of 1."""
        return (1, *pair)[-self.rank :]

    def _case(self, probe: Probe) -> Case:
        shape = (1, 1, *self._at_rank(probe.extents))
        size = self._at_rank(probe.size) if probe.size else None
        scale = self._at_rank(probe.scale) if probe.scale else None
        return Case(**self.fields, shape=shape, size=size, scale=scale)


def find_prober(backend: Host, fields: Fields, only_dtype: str | None) -> Prober | None:
    """None if the backend takes the call in no setting."""
    dtypes = (only_dtype,) if only_dtype else _DTYPES
    for rank, dtype, layout in itertools.product(_RANKS, dtypes, _LAYOUTS):
        prober = Prober(backend, {**fields, "dtype": dtype, "layout": layout}, rank)
        if prober.run(SIZE_PROBES[0]):
            return prober
    return None
