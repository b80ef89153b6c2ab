"""A failing call at scattered points, on which other computations can be tried."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from conformance.cases.inputs import to_type
from conformance.explain.evidence import Evidence, Hypothesis
from conformance.operators.scattered.faults import Computation, Model
from conformance.operators.scattered.oracle import ScatteredTrial
from conformance.verdicts.changes import Change
from reference.compute.scattered import Stencil, all_crossed
from reference.names import Array

_AXIS_NAMES = "DHW"
_MOST_TERMS_SHOWN = 8
_LARGEST_MEASURED = 64  # pixels in a plane of the source, each of which takes a call


class ScatteredEvidence(Evidence):
    trial: ScatteredTrial

    @property
    def meaning(self) -> Any:
        return self.trial.meaning

    @property
    def spatial_axes(self) -> Sequence[str]:
        return _AXIS_NAMES[2 - len(self.case.shape) :]

    def with_model(self, model: Model[Any]) -> float | None:
        """The largest error left by the first of the model's computations that gives the output."""
        strict = self.verdict.strict
        for faulty in model(Computation(self.trial, self.meaning)):
            comparison = faulty.fit(strict)
            if comparison is None:
                continue
            on_right_output = replace(faulty, trial=replace(faulty.trial, seen=self.right_output))
            if not (self.sceptical and on_right_output.reproduces_output(strict)):
                return float(comparison.error.max())
        return None

    @cached_property
    def taps(self) -> tuple[Array, Array]:
        """Points × taps, under the kernel's own choices: the pixels, counted through all images, and the weights."""
        points = self.trial.with_own_choices(self.meaning).taps()
        axes = points.taps_of(slice(None))
        stencil = Stencil(points.shape, points.images, [axis.pixel for axis in axes], transposed=False)
        return stencil.rows, all_crossed([axis.weight for axis in axes])

    def dy_of_points(self) -> Array | None:
        """Points × channels: what a gradient spreads over the taps, if it is of that kind."""
        return None

    def tied(self) -> Array:
        allowed = self.trial.allowed_by(self.meaning)
        tied = self.at_ties() if self.meaning.has_ties else super().tied()
        for reading in self.meaning.readings()[1:]:
            tied = tied | (np.abs(self.trial.allowed_by(reading).values - allowed.values) > allowed.tight)
        if allowed.low is not None:
            tied = tied | (allowed.low != allowed.high)
        for mask in (allowed.may_be_nan, allowed.undefined):
            tied = tied if mask is None else tied | mask
        return tied

    def at_ties(self) -> Array:
        """The elements that a kernel's choices can change."""
        raise NotImplementedError

    # The account of a failure

    def plane_of_worst(self) -> tuple[int, int] | None:
        """The image and channel of the source that the worst element is a weighted sum of, if it is one."""
        return None

    def measured_origin(self, whose: str) -> Iterable[str]:
        plane = self.plane_of_worst()
        if plane is None or self.host is None or self.source[plane].size > _LARGEST_MEASURED:
            return
        expected, measured = {}, {}
        for place in np.ndindex(self.source.shape[2:]):
            impulse = np.zeros(self.source.shape)
            impulse[(*plane, *place)] = 1
            trial = self.rerun(impulse)
            if trial is None:
                return
            measured[place] = float(trial.seen[self.worst])
            exact = replace(self.trial, source=to_type(impulse, self.case.dtype)).allowed_by(self.meaning)
            expected[place] = float(exact.values[self.worst])
        name = "dy" if self.trial.backward else "x"
        yield f"Found with impulses in {name}[{plane[0]}, {plane[1]}], the weights of the worst element are:"
        yield f"  The reference: {_terms(expected)}"
        yield f"  {whose}: {_terms(measured)}"


def _terms(weights: dict[tuple[int, ...], float]) -> str:
    terms = [f"{weight:.6g} at {list(place)}" for place, weight in weights.items() if weight != 0]
    more = f", and {len(terms) - _MOST_TERMS_SHOWN} more" if len(terms) > _MOST_TERMS_SHOWN else ""
    return ", ".join(terms[:_MOST_TERMS_SHOWN]) + more if terms else "none"


def modelled(change: Change, model: Model[Any]) -> Hypothesis:
    return Hypothesis(change, lambda evidence: evidence.with_model(model))


def instead(change: Change, changes_to: Callable[[Any], dict[str, Any]]) -> Hypothesis:
    """That the kernel computes the call's own meaning with some of its fields replaced."""

    def model(computation: Computation[Any]) -> Iterator[Computation[Any]]:
        yield computation.meaning_with(**changes_to(computation.meaning))

    return modelled(change, model)


def with_method(change: Change, **fields: object) -> Hypothesis:
    return instead(change, lambda meaning: {"method": meaning.method._replace(**fields)})
