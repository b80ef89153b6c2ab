"""The simplest change that explains how an output departs from the reference, verified on related calls."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

import numpy as np

from conformance.backends.base import Backend
from conformance.explain import conventions, gradients, integers, placement, precision, values
from conformance.explain.evidence import Evidence, Family, Hypothesis
from conformance.explain.witnesses import Witnesses
from conformance.verdicts.changes import Change
from conformance.verdicts.diagnoses import Diagnosis
from conformance.verdicts.judge import Verdict

# These show on the output itself, and need no witness.
_SELF_EVIDENT: tuple[Family, ...] = (values.unwritten, values.spread, values.subnormals, values.signed_zero)
_INTEGER_STEPS: tuple[Family, ...] = (integers.truncation, integers.offset, integers.saturation)
# The first tier in which something fits gives the diagnosis. Within a tier, the order breaks ties.
_TIERS: tuple[tuple[Family, ...], ...] = (
    _SELF_EVIDENT,
    (conventions.copy, precision.accumulation),
    (
        *(gradients.ties, conventions.scale, conventions.antialias, conventions.coordinates, conventions.rounding),
        *(conventions.coefficient, conventions.edge, conventions.mode, placement.layout),
    ),
    (values.constant,),
    _INTEGER_STEPS,
    (precision.narrow_input,),
    (precision.narrow_arithmetic,),
    (values.value_range, values.gain),
    (precision.narrow_coordinates, precision.fixed_point_ratio, precision.quantised),
    (conventions.convention,),
    (placement.strides, precision.rounding_level),
    (placement.location,),
    (gradients.transpose,),
)
# A simpler change may fit wherever one of these does.
_LAST_RESORTS = (conventions.convention, precision.rounding_level, placement.location, gradients.transpose)
# These offer so many hypotheses that one may fit a few pixels by chance.
_FAR_FETCHED = (conventions.convention, precision.fixed_point_ratio)
# These say what every output is, so a call on other data refutes them even if it passes.
_WHATEVER_THE_DATA = (*_INTEGER_STEPS, values.constant, values.gain)
_FOR_RESHAPE = {
    *(placement.layout, placement.strides, placement.location),
    *(precision.narrow_arithmetic, values.unwritten, values.signed_zero),
}
# The families that can verify each kind of fault.
_BY_FAULT: dict[str, tuple[Family, ...]] = {
    "copy": (conventions.copy,),
    "scale": (conventions.scale,),
    "antialias": (conventions.antialias,),
    "coordinates": (conventions.coordinates, conventions.convention),
    "rounding": (conventions.rounding,),
    "coefficient": (conventions.coefficient,),
    "edge": (conventions.edge,),
    "mode": (conventions.mode,),
    "convention": (conventions.convention,),
    "narrow-coordinates": (precision.narrow_coordinates, precision.fixed_point_ratio),
    "narrow-arithmetic": (precision.narrow_arithmetic, precision.narrow_input, precision.rounding_level),
    "quantised": (precision.quantised,),
    "layout": (placement.layout, placement.strides),
    "range": (values.subnormals, values.signed_zero, values.value_range, integers.saturation),
    "gain": (values.constant, values.gain, integers.offset),
    "truncation": (integers.truncation,),
    "accumulation": (precision.accumulation,),
    "unwritten": (values.unwritten,),
    "spread": (values.spread,),
    "location": (placement.location,),
    "transpose": (gradients.ties, gradients.transpose),
}
# A hypothesis must take away most of the error, and not merely nudge it inside the bound.
_MOST_ERROR_LEFT = 1 / 3
_RIVAL_RESIDUAL = 3  # times the best one's


class _Fit(NamedTuple):
    hypothesis: Hypothesis
    family: Family
    residual: float


def _hypotheses(evidence: Evidence, family: Family) -> Iterable[Hypothesis]:
    return family(evidence) if evidence.case.op == "resize" or family in _FOR_RESHAPE else ()


def _fits(evidence: Evidence, families: Iterable[Family], among: Collection[Change] | None = None) -> Iterator[_Fit]:
    for family in families:
        for hypothesis in _hypotheses(evidence, family):
            if among is not None and hypothesis.change not in among:
                continue
            residual = hypothesis.test(evidence)
            if residual is not None and residual <= _MOST_ERROR_LEFT * evidence.error:
                yield _Fit(hypothesis, family, residual)


def _closest(fits: list[_Fit]) -> list[_Fit]:
    best = min((fit.residual for fit in fits), default=0.0)
    return [fit for fit in fits if fit.residual <= _RIVAL_RESIDUAL * best]


def _misses(fit: _Fit, witnesses: Witnesses) -> int | None:
    """How many related calls pass where the hypothesis says that they fail, or None if they refute it."""
    other_sizes = witnesses.other_sizes if fit.hypothesis.general else []
    unexplained = [witness for witness in (*witnesses.other_data, *other_sizes) if fit.hypothesis.test(witness) is None]
    if any(witness.fails for witness in unexplained):
        return None
    if fit.family in _WHATEVER_THE_DATA and any(witness in unexplained for witness in witnesses.other_data):
        return None
    if fit.family in _FAR_FETCHED and unexplained and not any(witness.fails for witness in other_sizes):
        return None
    return len(unexplained)


def _confirmed(fits: list[_Fit], witnesses: Witnesses) -> list[_Fit]:
    """Those that also explain each related failure and, where any does, foresee each related pass.

    Where none does, the fault fires only at some sizes, and the passes say nothing of what it is.
    """
    scored = [(misses, fit) for fit in fits if (misses := _misses(fit, witnesses)) is not None]
    return [fit for misses, fit in scored if not misses] or [fit for _, fit in scored]


@np.errstate(all="ignore")
def search(verdict: Verdict, backend: Backend | None) -> Diagnosis | None:
    evidence = Evidence(verdict, backend, sceptical=True)
    witnesses = Witnesses(evidence)
    for tier in _TIERS:
        fits = _closest(list(_fits(evidence, tier)))
        if tier is not _SELF_EVIDENT:
            fits = _confirmed(fits, witnesses)
        if not fits:
            continue
        changes = tuple(dict.fromkeys(fit.hypothesis.change for fit in fits))
        if changes[0].fault == "location":  # all of these are true, and the first says most
            changes = changes[:1]
        gradient_only = changes[0].fault != "transpose" and gradients.forward_is_right(evidence)
        unconfirmed = tier is not _SELF_EVIDENT and not witnesses.other_data and not witnesses.other_sizes
        return Diagnosis(changes, gradient_only, unconfirmed)
    return None


@np.errstate(all="ignore")
def recognise(
    verdict: Verdict, backend: Backend | None, earlier: Collection[Change], last_resorts: bool = True
) -> Diagnosis | None:
    """Tests only changes that other failures of the same backend have confirmed, which is quick."""
    wanted = {family for change in earlier for family in _BY_FAULT.get(change.fault, ())}
    if any(change.only_along for change in earlier):
        wanted.add(conventions.convention)
    if not last_resorts:
        wanted.difference_update(_LAST_RESORTS)
    families = (family for tier in _TIERS for family in tier if family in wanted)
    fit = next(_fits(Evidence(verdict, backend, sceptical=True), families, earlier), None)
    return Diagnosis((fit.hypothesis.change,)) if fit else None


@np.errstate(all="ignore")
def verify(verdict: Verdict, backend: Backend | None, fault: str) -> Diagnosis | None:
    """A change of one kind of fault that brings the output within the bound."""
    evidence = Evidence(verdict, backend)
    for family in _BY_FAULT.get(fault, ()):
        for hypothesis in _hypotheses(evidence, family):
            if hypothesis.change.fault == fault and hypothesis.test(evidence) is not None:
                return Diagnosis((hypothesis.change,))
    return None
