"""The methods that fit the outputs of a black box."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple, TypedDict

import numpy as np

from conformance.cases.model import changed
from conformance.operators.resize.case import describe_method
from conformance.operators.resize.catalogue import all_methods
from conformance.operators.resize.diagnoses import precision
from conformance.operators.resize.diagnoses.conventions import COEFFICIENTS, fitted_coefficient
from conformance.operators.resize.diagnoses.coordinate_precision import narrow_coordinates
from conformance.operators.resize.diagnoses.edges import EDGES, with_edge_rule
from conformance.operators.resize.diagnoses.evidence import ResizeEvidence, as_if, unflagged
from conformance.operators.resize.oracle.trial import ResizeTrial
from conformance.verdicts.changes import Change
from reference.operators.curves import CURVES
from reference.operators.resize import BOX_MODES, Method

_FIRST_GUESS = -0.75  # from which a cubic coefficient is fitted
_LOSSES_OF_PRECISION = (precision.quantised, precision.narrow_input, precision.narrow_arithmetic, narrow_coordinates)
# The largest input is at least this many times the error that a loss of precision leaves.
_SIGNAL_TO_TRY_LOSSES = 20
_SIGNAL_TO_STAY_CANDIDATE = 50


class CandidateRecord(TypedDict):
    """A candidate as JSON. None stands for an option that its mode lacks."""

    text: str
    mode: str
    coordinates: str | None
    rounding: str | None
    cubic_a: float | None
    edge: str | None
    exclude_outside: bool
    antialias: bool


class Candidate(NamedTuple):
    method: Method
    edge: str | None = None  # one of `EDGES`, in place of the method's own rule

    def record(self) -> CandidateRecord:
        method = self.method
        text = describe_method(method)
        edge = "exclude_outside" if method.exclude_outside else "repeat"
        if self.edge:
            text += f", beyond the edge {self.edge}"
            edge = self.edge
        return CandidateRecord(
            text=text,
            mode=method.mode,
            coordinates=None if method.mode in BOX_MODES else method.coordinates,
            rounding=method.rounding if method.mode == "nearest" else None,
            cubic_a=method.cubic_a if method.mode == "cubic" else None,
            edge=edge if method.mode in CURVES else None,
            exclude_outside=method.exclude_outside,
            antialias=method.antialias,
        )


def _as_if(trial: ResizeTrial, method: Method, keep_scale: bool = True) -> ResizeEvidence:
    """The trial, judged as if `method` had been asked for."""
    case = trial.case
    if keep_scale and "scale" in case.written:
        sized = changed(unflagged(case), scale=case.written["scale"], size=None)
    else:
        sized = changed(unflagged(case), scale=None, size=trial.size)
    return as_if(trial, changed(sized, **method._asdict()))


def _fits(trial: ResizeTrial, candidate: Candidate, keep_scale: bool = True) -> bool:
    evidence = _as_if(trial, candidate.method, keep_scale)
    if candidate.edge:
        return with_edge_rule(evidence, EDGES[candidate.edge].reads) is not None
    return evidence.with_options(evidence.trial.options) is not None


def _fits_roughly(trial: ResizeTrial, candidate: Candidate, keep_scale: bool) -> bool:
    evidence = _as_if(trial, candidate.method, keep_scale)
    return bool(evidence.comparison.error.max() <= np.abs(evidence.source).max() / _SIGNAL_TO_STAY_CANDIDATE)


@dataclass
class Shortlist:
    """The candidates that the trials so far cannot tell apart."""

    candidates: list[Candidate]
    loss: Change | None = None  # of precision, which they need in order to fit

    def narrow_by(self, trial: ResizeTrial, keep_scale: bool = True) -> bool:
        """Whether any of them fits a further trial. If so, the others are dropped."""
        fits = _fits_roughly if self.loss else _fits
        fitting = [candidate for candidate in self.candidates if fits(trial, candidate, keep_scale)]
        if fitting:
            self.candidates = fitting
        return bool(fitting)


def _fitting_all(candidates: Iterable[Candidate], trials: list[ResizeTrial]) -> list[Candidate]:
    return [candidate for candidate in candidates if all(_fits(trial, candidate) for trial in trials)]


def _beyond_the_catalogue(filters: list[Method], trial: ResizeTrial) -> Iterator[Candidate]:
    """Other rules for the edge, and other cubic coefficients."""
    for method in filters:
        if not method.exclude_outside:
            yield from (Candidate(method, edge) for edge in EDGES)
    for method in filters:
        if method.mode == "cubic" and method.cubic_a == _FIRST_GUESS:
            cubic_a = fitted_coefficient(_as_if(trial, method))
            if cubic_a is not None:
                yield Candidate(method._replace(cubic_a=cubic_a))


def _loss_of_precision(method: Method, trials: list[ResizeTrial]) -> Change | None:
    """One with which the method fits every trial."""
    first = _as_if(trials[0], method)
    if not first.finite or first.error > np.abs(first.source).max() / _SIGNAL_TO_TRY_LOSSES:
        return None
    for hypotheses in _LOSSES_OF_PRECISION:
        for hypothesis in hypotheses(first):
            if all(hypothesis.test(_as_if(trial, method)) is not None for trial in trials):
                return hypothesis.change
    return None


def shortlist_for(trials: list[ResizeTrial]) -> Shortlist:
    """The plainest candidates that fit every trial."""
    methods = all_methods(COEFFICIENTS)
    if candidates := _fitting_all(map(Candidate, methods), trials):
        return Shortlist(candidates)

    filters = [method for method in methods if method.mode in CURVES]
    if candidates := _fitting_all(_beyond_the_catalogue(filters, trials[0]), trials):
        return Shortlist(candidates)

    shortlist = Shortlist([])
    for method in filters:
        if loss := _loss_of_precision(method, trials):
            shortlist.candidates.append(Candidate(method))
            shortlist.loss = loss
    return shortlist
