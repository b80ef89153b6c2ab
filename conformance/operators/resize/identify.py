"""What a black box really computes, for each call that it accepts."""

import itertools
import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from conformance.cases.model import Case, changed, input_of
from conformance.hosts.answers import NoResult
from conformance.hosts.base import Call, Calls, Host
from conformance.operators.resize.case import describe_method
from conformance.operators.resize.catalogue import all_methods
from conformance.operators.resize.diagnoses import conventions, precision
from conformance.operators.resize.diagnoses.evidence import ResizeEvidence, as_if, unflagged
from conformance.operators.resize.oracle.separable import SeparableTaps
from conformance.operators.resize.oracle.trial import ResizeTrial
from conformance.verdicts.changes import Change
from conformance.verdicts.trial import in_own_type
from reference.accuracy.weights import FILTERS
from reference.names import Array, channels_first
from reference.operators.resize import BOX_MODES, Method

NONE_OF_THESE = "none of these"
# One axis grows and one shrinks. In the last three, ties are exact, which tells the rounding rules apart.
_SIZE_PROBES = (
    ((7, 17), (12, 7)),
    ((13, 5), (6, 11)),
    ((4, 16), (8, 8)),
    ((4, 4), (4, 16)),
    ((5, 9), (9, 5)),
)
_SCALE_PROBE = ((9, 13), ("1.7", "0.55"))
_SIZE_RULE_PROBES = (
    (5, "1.5"),
    (3, "1.5"),
    (7, "1.1"),
    (6, "1.2"),
    (10, "0.7"),
    (90, "0.7"),
    (11, "15/11"),
    (25, "1.16"),
)
_f32 = np.float32
_SIZE_RULES: dict[str, Callable[[int, Fraction], int]] = {
    "floor of the exact product": lambda n, s: math.floor(n * s),
    "floor in float64": lambda n, s: math.floor(n * float(s)),
    "floor in float32": lambda n, s: int(_f32(n) * _f32(float(s))),
    "floor of n × the float32 scale, in float64": lambda n, s: math.floor(n * float(_f32(float(s)))),
    "floor of n × (scale + 1e-6) in float32": lambda n, s: int(_f32(n) * (_f32(float(s)) + _f32(1e-6))),
    "round half to even": lambda n, s: round(n * float(s)),
    "round half up": lambda n, s: math.floor(n * float(s) + 0.5),
    "ceil": lambda n, s: math.ceil(n * float(s)),
}


class Candidate(NamedTuple):
    method: Method
    edge: str | None = None  # one of `conventions.EDGES`, in place of the method's own rule

    def described(self) -> dict[str, Any]:
        method = self.method
        own_edge = "exclude_outside" if method.exclude_outside else "repeat"
        filtered = method.mode in FILTERS
        return {
            "text": describe_method(method) + (f", beyond the edge {self.edge}" if self.edge else ""),
            "mode": method.mode,
            "coordinates": None if method.mode in BOX_MODES else method.coordinates,
            "rounding": method.rounding if method.mode == "nearest" else None,
            "cubic_a": method.cubic_a if method.mode == "cubic" else None,
            "edge": self.edge or own_edge if filtered else None,
            "exclude_outside": method.exclude_outside,
            "antialias": method.antialias,
        }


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
        return (
            evidence.with_options(
                conventions.with_edge(evidence.trial.axes, trial.roundoff, conventions.EDGES[candidate.edge].reads)
            )
            is not None
        )
    return evidence.with_options(evidence.trial.options) is not None


def _output_of_any_size(case: Case) -> Calls[Array]:
    output = yield Call(case, {"x": input_of(case)})
    return channels_first(in_own_type(output, case), case.layout)


class _Prober:
    """One call, at the layout, type and rank at which the backend takes it."""

    def __init__(self, backend: Host, fields: dict[str, Any]) -> None:
        self._backend, self._fields = backend, fields
        self._rank = 2

    def find_setting(self) -> bool:
        fields = self._fields
        for self._rank, dtype, layout in itertools.product(
            (2, 1, 3), ("float32", "float16", "float64", "bfloat16", "uint8", "int8"), ("NCHW", "NHWC")
        ):
            self._fields = {**fields, "dtype": dtype, "layout": layout}
            if self.run(*_SIZE_PROBES[0]):
                return True
        return False

    def _case(self, extents: tuple[int, int], size: Any, scale: Any) -> Case:
        def at_rank(pair: Any, unit: int) -> Any:
            return pair and (unit, *pair)[-self._rank :]

        shape = (1, 1, *at_rank(extents, 1))
        return Case(**self._fields, shape=shape, size=at_rank(size, 1), scale=at_rank(scale, 1))

    def run(self, extents: tuple[int, int], size: Any = None, scale: Any = None) -> ResizeTrial | None:
        case = self._case(extents, size, scale)
        try:
            return self._backend.run(SeparableTaps().forward_call(case))
        except NoResult:
            return None

    def size_rules(self) -> list[str]:
        observed = []
        for n, scale in _SIZE_RULE_PROBES:
            case = self._case((2, n), None, (2, scale))
            try:
                y = self._backend.run(_output_of_any_size(case))
            except NoResult:
                continue
            observed.append((n, Fraction(scale), y.shape[-1:]))
        if all((n * scale).denominator == 1 for n, scale, _ in observed):
            return ["sizes only, or a scale where n × scale is whole"]
        rules = [name for name, rule in _SIZE_RULES.items() if all((rule(n, s),) == m for n, s, m in observed)]
        return rules or [NONE_OF_THESE]


def _search(trials: list[ResizeTrial]) -> tuple[list[Candidate], Change | None]:
    """The candidates that fit every trial, and any loss of precision that they need in order to."""
    methods = all_methods(conventions.COEFFICIENTS)
    if found := [c for c in map(Candidate, methods) if all(_fits(trial, c) for trial in trials)]:
        return found, None

    filters = [method for method in methods if method.mode in FILTERS]
    wider = [Candidate(m, edge) for m in filters if not m.exclude_outside for edge in conventions.EDGES]
    for method in (m for m in filters if m.mode == "cubic" and m.cubic_a == -0.75):
        if (a := conventions.fitted_coefficient(_as_if(trials[0], method))) is not None:
            wider.append(Candidate(method._replace(cubic_a=a)))
    if found := [c for c in wider if all(_fits(trial, c) for trial in trials)]:
        return found, None

    loss = None
    for method in filters:
        first = _as_if(trials[0], method)
        if not first.finite or first.error > np.abs(first.source).max() / 20:
            continue
        for family in (
            precision.quantised,
            precision.narrow_input,
            precision.narrow_arithmetic,
            precision.narrow_coordinates,
        ):
            fitting = (h for h in family(first) if all(h.test(_as_if(t, method)) is not None for t in trials))
            if hypothesis := next(fitting, None):
                found.append(Candidate(method))
                loss = hypothesis.change
                break
    return found, loss


def _near(trial: ResizeTrial, candidate: Candidate, exact: bool, keep_scale: bool = True) -> bool:
    if exact:
        return _fits(trial, candidate, keep_scale)
    evidence = _as_if(trial, candidate.method, keep_scale)
    return bool(evidence.comparison.error.max() <= np.abs(evidence.source).max() / 50)


def _identify_call(prober: _Prober) -> dict[str, Any]:
    trials = [trial for extents, size in _SIZE_PROBES if (trial := prober.run(extents, size))]
    found, loss = _search(trials)

    def narrow(trial: ResizeTrial, keep_scale: bool = True) -> bool:
        nonlocal found
        fitting = [candidate for candidate in found if _near(trial, candidate, loss is None, keep_scale)]
        found = fitting or found
        return bool(fitting)

    extent_1 = scale = "not accepted"
    if trial := prober.run((5, 7), (1, 1)):
        extent_1 = NONE_OF_THESE
        if narrow(trial):
            method = found[0].method
            first = method.coordinates in ("asymmetric", "align_corners", "pytorch_half_pixel")
            extent_1 = "the mean" if method.mode in BOX_MODES else "index 0" if first else "the centre"
    if trial := prober.run(_SCALE_PROBE[0], scale=_SCALE_PROBE[1]):
        by_sizes = found and (found[0].method.mode in BOX_MODES or found[0].method.coordinates == "align_corners")
        if not by_sizes and narrow(trial):
            scale = "drives the coordinates"
        else:
            scale = "sets the size only" if narrow(trial, keep_scale=False) else NONE_OF_THESE
    return {
        "computes": [candidate.described() for candidate in found],
        "precision": loss.title if loss else None,
        "precision_data": loss.record() if loss else None,
        "extent_1": extent_1,
        "scale": scale,
        "size": prober.size_rules(),
    }


def identify(backend: Host) -> Iterator[dict[str, Any]]:
    """`computes` lists the candidates that the probes cannot tell apart, and is empty for "none of these"."""
    calls = [(describe_method(method), method._asdict()) for method in all_methods()]
    for mode, corners, align_mode in itertools.product(("nearest", "linear"), (False, True), (0, 1)):
        flags = {"mode": mode, "align_corners": corners, "align_mode": align_mode}
        calls.append((f"{mode}, align_corners={str(corners).lower()}, align_mode={align_mode}", flags))
    for text, fields in calls:
        prober = _Prober(backend, fields)
        with np.errstate(all="ignore"):
            found = _identify_call(prober) if prober.find_setting() else None
        if found:
            yield {"call": text, "fields": fields, **found}
