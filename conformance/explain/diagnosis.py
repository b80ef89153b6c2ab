"""The simplest change that explains a failing output, verified on it and on related calls."""

import math
from collections.abc import Collection, Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

import numpy as np

from conformance.backends.base import Backend
from conformance.cases.fields import SIZE_SOURCES
from conformance.cases.model import Case, changed
from conformance.errors import InputError
from conformance.explain import conventions, placement, precision, values
from conformance.explain.evidence import Evidence, Family, Hypothesis, holds
from conformance.verdicts.judge import Verdict, judge
from conformance.verdicts.rows import Row, headline
from reference.names import CROP


class Diagnosis(NamedTuple):
    fault: str
    text: str
    family: Family | None = None

    def write_to(self, row: Row) -> None:
        row["fault"], row["diagnosis"] = self.fault, self.text


def _forward_is_right(e: Evidence) -> bool:
    if not e.trial.backward or e.backend is None:
        return False
    return judge(changed(e.case, direction="forward"), e.backend).row["status"] == "pass"


def ties_of_gradient(e: Evidence) -> Iterator[Hypothesis]:
    if e.trial.backward and any(len(options) > 1 for options in e.trial.options):
        text = "the gradient is not the forward's transpose: at a tie the two choose different pixels"
        yield Hypothesis("transpose", text, lambda e: e.with_options(e.trial.options))


def transpose(e: Evidence) -> Iterator[Hypothesis]:
    if e.trial.backward:
        text = "the gradient is not the forward's transpose, and the forward is right"
        yield Hypothesis("transpose", text, lambda e: holds(e.systematic and _forward_is_right(e)), False)


# The first tier in which something fits gives the diagnosis. Within a tier, the order breaks ties.
TIERS: tuple[tuple[Family, ...], ...] = (
    (values.unwritten, values.spread, values.subnormals),
    (conventions.copy, precision.accumulation),
    (
        *(ties_of_gradient, conventions.scale, conventions.antialias, conventions.coordinates, conventions.rounding),
        *(conventions.coefficient, conventions.edge, conventions.mode, placement.layout),
    ),
    (values.constant,),
    (precision.narrow_input,),
    (precision.narrow_arithmetic,),
    (values.value_range, values.gain),
    (precision.narrow_coordinates, precision.fixed_point_ratio, precision.quantised),
    (conventions.convention,),
    (placement.strides, precision.rounding_level),
    (placement.location,),
    (transpose,),
)
# A simpler change may fit wherever one of these does.
LAST_RESORTS: tuple[Family, ...] = (conventions.convention, precision.rounding_level, placement.location, transpose)
# These offer so many hypotheses that one may fit a few pixels by chance.
_FAR_FETCHED = (conventions.convention, precision.fixed_point_ratio)
_FOR_RESHAPE = {
    placement.layout,
    placement.strides,
    placement.location,
    precision.narrow_arithmetic,
    values.unwritten,
}
# The families that can verify each kind of fault that a known failure may require.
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
    "range": (values.subnormals, values.value_range),
    "gain": (values.constant, values.gain),
    "accumulation": (precision.accumulation,),
    "unwritten": (values.unwritten,),
    "spread": (values.spread,),
    "location": (placement.location,),
    "transpose": (ties_of_gradient, transpose),
}


def _structural(verdict: Verdict) -> Diagnosis | None:
    """A failure that shows without a look at the values."""
    kind, case = verdict.row["kind"], verdict.case
    if kind == "type":
        return Diagnosis("type", f"the result has the wrong type ({verdict.row['message']})")
    if kind == "input changed":
        return Diagnosis("input", "the kernel writes to its input")
    if kind != "shape" or verdict.no_result is None:
        return None
    shape, wanted = verdict.no_result.shape, case.shape if case.direction == "backward" else case.output_shape
    guesses: list[tuple[str, tuple[int, ...]]] = []
    if case.op == "resize" and case.direction == "forward":
        products = [n * scale for n, scale in zip(case.shape[2:], case.sizing_scale or (), strict=False)]
        rounded = [tuple(math.floor(p + up) for p in products) for up in (Fraction(1, 2), 1 - Fraction(1, 10**9))]
        if products and shape[2:] in (*rounded, tuple(map(round, products))):
            guesses.append(("the size from a scale is rounded up or to nearest, not down", (*wanted[:2], *shape[2:])))
        guesses.append(
            (
                "the output has the wrong shape: its height and width are exchanged",
                (*wanted[:2], *wanted[:1:-1]),
            )
        )
    text = next((text for text, guess in guesses if guess == shape), "the output has the wrong shape")
    return Diagnosis("size", f"{text} ({verdict.row['message']})")


def _related(case: Case) -> Iterator[Case]:
    """The call at larger extents, where conventions that coincide on a few pixels part ways."""
    pairs = list(zip(case.shape[2:], case.size, strict=True))
    small = [1 < min(n, m) < 12 or (n == 1 < m < 12) for n, m in pairs]
    fixed = dict.fromkeys(SIZE_SOURCES)
    scales = case.exact_scale or case.sizing_scale

    def resized(extents: list[tuple[int, int]], scaled: bool) -> Case:
        sizing: dict[str, object] = {"size": tuple(m for _, m in extents)}
        if scaled and scales:  # keep what the scale has beyond the size
            beyond = [(n * s - m) % 1 for (n, m), s in zip(pairs, scales, strict=True)]
            sizing = {"scale": tuple((m + extra) / n for (n, m), extra in zip(extents, beyond, strict=True))}
        return changed(case, **fixed | sizing, shape=(*case.shape[:2], *(n for n, _ in extents)), data=None)

    in_proportion = [(3 * n, 3 * m) if tiny and n > 1 else (n, m) for (n, m), tiny in zip(pairs, small, strict=True)]
    primes = ((13, 29), (11, 19), (7, 17))
    coprime = [
        (n, m) if not tiny or n in (1, m) else primes[a] if m > n else primes[a][::-1]
        for a, ((n, m), tiny) in enumerate(zip(pairs, small, strict=True))
    ]
    everywhere = [primes[a] if m >= n else primes[a][::-1] for a, (n, m) in enumerate(pairs)]
    probes = [(in_proportion, True), (coprime, True), (coprime, False), (everywhere, False)]
    if case.mode == "nearest":  # exact ties, at which the rounding rules differ
        extra = int(case.coordinates in ("align_corners", CROP))
        probes += [([(n + extra, m + extra)] * len(pairs), False) for n, m in ((4, 8), (8, 4))]
    for extents, scaled in probes:
        try:
            yield resized(extents, scaled)
        except InputError:
            continue


class _Inquiry:
    def __init__(self, evidence: Evidence) -> None:
        self.evidence = evidence

    def _witness(self, case: Case) -> Evidence | None:
        e = self.evidence
        if e.backend is None or e.verdict.against or case.id == e.case.id:
            return None
        verdict = judge(case, e.backend, e.verdict.strict)
        return Evidence(verdict, e.backend) if verdict.trial and verdict.row["kind"] != "unwritten" else None

    @cached_property
    def other_data(self) -> Evidence | None:
        case = self.evidence.case
        plain = case.data in ("ramp", "ramp_from_5", "ones", "stripes", "extremes", "sparse")
        return self._witness(changed(case, seed=case.seed + 1, **({"data": None} if plain else {})))

    @cached_property
    def other_sizes(self) -> list[Evidence]:
        case = self.evidence.case
        cases = dict.fromkeys(_related(case)) if case.op == "resize" and self.evidence.seen.size < 2**16 else {}
        return list(filter(None, map(self._witness, cases)))

    def confirmed(self, found: list[tuple[Hypothesis, Family]]) -> list[tuple[Hypothesis, Family]]:
        """Those that also explain each related failure, led by those that foresee the most related passes."""
        scored = []
        for hypothesis, family in found:
            witnesses = [*filter(None, [self.other_data]), *(self.other_sizes if hypothesis.general else ())]
            results = [(bool(w.wrong.any()), hypothesis.test(w) is not None) for w in witnesses]
            misses = sum(not fits for _, fits in results)
            repeated = any(w.wrong.any() for w in witnesses if w is not self.other_data)
            if all(fits for fails, fits in results if fails) and (repeated or not misses or family not in _FAR_FETCHED):
                scored.append((misses, hypothesis, family))
        fewest = min((misses for misses, *_ in scored), default=0)
        return [(hypothesis, family) for misses, hypothesis, family in scored if misses == fewest]


def _fitting(e: Evidence, families: Collection[Family]) -> list[tuple[Hypothesis, Family]]:
    """A hypothesis must take away most of the error, and not merely nudge it inside the bound."""
    tested = [
        (residual, hypothesis, family)
        for family in families
        if e.case.op == "resize" or family in _FOR_RESHAPE
        for hypothesis in family(e)
        if (residual := hypothesis.test(e)) is not None and residual <= e.error / 3
    ]
    best = min((residual for residual, *_ in tested), default=0.0)
    return [(hypothesis, family) for residual, hypothesis, family in tested if residual <= 3 * best]


@np.errstate(all="ignore")
def diagnose(verdict: Verdict, backend: Backend | None, only: Collection[Family] | None = None) -> Diagnosis | None:
    """None where nothing fits. The backend serves for further calls, and its name plays no part."""
    if verdict.row["status"] != "fail":
        return None
    if verdict.trial is None:
        return _structural(verdict)
    e = Evidence(verdict, backend)
    inquiry = _Inquiry(e)
    for tier in TIERS:
        found = _fitting(e, [family for family in tier if only is None or family in only])
        if found := found if tier is TIERS[0] else inquiry.confirmed(found):
            (first, family), notes = found[0], []
            rivals = dict.fromkeys(headline(h.text) for h, _ in found if h.fault != "location")
            rivals.pop(headline(first.text), None)
            text = first.text
            if rivals:  # each of them fits, so none may stand alone
                text = ", or ".join([headline(text), *list(rivals)[:3]])
                notes.append("these outputs cannot tell them apart")
            if first.fault != "transpose" and _forward_is_right(e):
                notes.append("in the gradient only, which is thus not the forward's transpose")
            return Diagnosis(first.fault, text + "".join(f" ({note})" for note in notes), family)
    return None


@np.errstate(all="ignore")
def recognise(verdict: Verdict, backend: Backend | None, earlier: Mapping[Family, set[str]]) -> Diagnosis | None:
    """Tests only the diagnoses that other failures of the same backend have confirmed, which is quick."""
    if verdict.trial is None:
        return _structural(verdict)
    e = Evidence(verdict, backend)
    for family in (family for tier in TIERS for family in tier if family in earlier):
        for hypothesis in family(e) if e.case.op == "resize" or family in _FOR_RESHAPE else ():
            residual = hypothesis.test(e) if headline(hypothesis.text) in earlier[family] else None
            if residual is not None and residual <= e.error / 3:
                return Diagnosis(hypothesis.fault, hypothesis.text, family)
    return None


@np.errstate(all="ignore")
def shows(verdict: Verdict, backend: Backend | None, fault: str) -> Diagnosis | None:
    """Verifies one kind of fault on the output, for a known failure that requires it."""
    if verdict.trial is None:
        diagnosis = _structural(verdict)
        return diagnosis if diagnosis and diagnosis.fault == fault else None
    e = Evidence(verdict, backend)
    for family in _BY_FAULT.get(fault, ()):
        for hypothesis in family(e) if e.case.op == "resize" or family in _FOR_RESHAPE else ():
            if hypothesis.fault == fault and hypothesis.test(e) is not None:
                return Diagnosis(fault, hypothesis.text, family)
    return None
