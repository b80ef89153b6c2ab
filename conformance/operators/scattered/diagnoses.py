"""The hypotheses that both operators share, and the order in which all are tried."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from conformance.cases.inputs import to_type
from conformance.explain import values
from conformance.explain.evidence import Family, Hypothesis, holds
from conformance.explain.layouts import OTHER_LAYOUT, read_as_other_layout, written_as_other_layout
from conformance.explain.leftovers import UNZEROED_BUFFER, UNZEROED_OUT
from conformance.explain.lines import along_each_axis
from conformance.explain.narrowing import narrow_result, narrower_floats
from conformance.explain.regions import location_among
from conformance.explain.transpose import NOT_TRANSPOSE
from conformance.explain.views import ONLY_ON_A_VIEW
from conformance.operators.scattered.evidence import ScatteredEvidence, modelled
from conformance.operators.scattered.faults import Computation
from conformance.operators.scattered.simulations import added_in_turn
from conformance.verdicts.changes import TRANSPOSE, Change
from reference.compute.scattered import as_rows, from_rows
from reference.names import FLOATS, HALVES, Array

FIXED_POINT_STEPS = (16, 32, 64, 128, 256, 1024, 2048)  # of a position's fraction
_MOST_PRODUCTS = 2**22  # that a hypothesis works out one by one
_LIKENESS_OF_STALLED_SUMS = 1 / 4  # of the error, since a kernel may add in another order
_DATA_NEAR_THE_LIMIT = ("near_max", "signed_half_max", "signed_near_max")
_MIX_UPS = {"other-layout": (True, True), "other-input-layout": (True, False), "other-output-layout": (False, True)}


# ---- Layout


def _in_the_other_layout(computation: Computation[Any], reads: bool, writes: bool) -> Iterator[Computation[Any]]:
    layout = computation.trial.case.layout
    if reads:
        computation = computation.on(read_as_other_layout(computation.trial.source, layout))
    if writes:
        computation = computation.then(lambda allowed: allowed.each(partial(written_as_other_layout, layout=layout)))
    yield computation


def _from_the_first_image(computation: Computation[Any]) -> Iterator[Computation[Any]]:
    x = computation.trial.source
    yield computation.on(np.broadcast_to(x[:1], x.shape))


def _written_by_columns(computation: Computation[Any]) -> Iterator[Computation[Any]]:
    yield computation.then(lambda allowed: allowed.each(lambda part: part.swapaxes(-1, -2).reshape(part.shape)))


def _layout(evidence: ScatteredEvidence) -> Iterator[Hypothesis]:
    asked = evidence.case.layout
    if evidence.case.gradient_of == "x":
        for name, (reads, writes) in _MIX_UPS.items():
            change = Change.of(name, asked=asked, used=OTHER_LAYOUT[asked])
            yield modelled(change, partial(_in_the_other_layout, reads=reads, writes=writes))
    if not evidence.trial.backward:
        yield modelled(Change("wrong-image"), _from_the_first_image)
        yield modelled(Change("output-transposed"), _written_by_columns)


# ---- Accumulation


def _products(evidence: ScatteredEvidence) -> tuple[Array, Array] | None:
    """Each term of a gradient, as taps × channels, after the pixel that it goes to."""
    dy = evidence.dy_of_points() if evidence.finite else None
    if dy is None or dy.size * evidence.meaning.taps().taps_per_point > _MOST_PRODUCTS:
        return None
    pixels, weights = evidence.taps
    is_term = weights.ravel() != 0
    return pixels.ravel()[is_term], (weights[:, :, None] * dy[:, None, :]).reshape(-1, dy.shape[1])[is_term]


def _is_one_of_its_terms(evidence: ScatteredEvidence, output: Array) -> bool:
    products = _products(evidence)
    if products is None:
        return False
    pixels, terms = products
    rows = as_rows(output)
    distance = np.abs(rows)  # a weight of zero may have come last
    np.minimum.at(distance, pixels, np.abs(rows[pixels] - terms))
    return bool((distance <= as_rows(evidence.comparison.allowed)).all())


def _overwrites(evidence: ScatteredEvidence) -> float | None:
    if np.count_nonzero(evidence.seen) < np.count_nonzero(evidence.expected) / 2:
        return None
    if evidence.sceptical and _is_one_of_its_terms(evidence, evidence.expected):
        return None
    return holds(_is_one_of_its_terms(evidence, evidence.seen))


def summed_in_own_type(targets: Array, terms: Array, count: int, dtype: str) -> Array:
    return added_in_turn(to_type(terms, dtype), targets, count).astype(np.float64)


def resembles(evidence: ScatteredEvidence, rows: Array) -> float | None:
    """For sums that stall."""
    distance = np.abs(evidence.seen - from_rows(rows, evidence.seen.shape))
    tolerance = np.maximum(evidence.comparison.allowed, _LIKENESS_OF_STALLED_SUMS * evidence.comparison.error)
    return float(distance.max()) if (distance <= tolerance).all() else None


def _stalls(evidence: ScatteredEvidence) -> float | None:
    products = _products(evidence)
    if products is None:
        return None
    pixels = evidence.seen.size // evidence.seen.shape[1]
    return resembles(evidence, summed_in_own_type(*products, pixels, evidence.case.dtype))


def _accumulation(evidence: ScatteredEvidence) -> Iterator[Hypothesis]:
    yield Hypothesis(Change("gradient-overwrites"), _overwrites)
    if evidence.case.dtype in HALVES:
        yield Hypothesis(Change.of("sums-stall", dtype=evidence.case.dtype), _stalls, general=False)


# ---- Precision


def _right_in(evidence: ScatteredEvidence, dtype: str) -> bool:
    """Within the bound of a kernel whose type is that, on the same points."""
    peak = np.abs(evidence.source[np.isfinite(evidence.source)]).max(initial=0)
    if not FLOATS[dtype].smallest_normal <= peak <= FLOATS[dtype].largest:
        return False  # that type does not hold the data, so its bound would say nothing
    narrow = Computation(evidence.trial, replace(evidence.meaning, dtype=dtype))
    return narrow.on(to_type(evidence.trial.source, dtype)).reproduces_output(strict=False)


def _narrow_arithmetic(evidence: ScatteredEvidence) -> Iterator[Hypothesis]:
    yield from narrow_result(evidence, _right_in)


def _on_narrow_input(computation: Computation[Any], dtype: str) -> Iterator[Computation[Any]]:
    yield computation.on(to_type(computation.trial.source, dtype))


def _narrow_input(evidence: ScatteredEvidence) -> Iterator[Hypothesis]:
    stored = evidence.case.dtype
    if evidence.case.data in _DATA_NEAR_THE_LIMIT:  # its own type can overflow, and give the same infinities
        return
    for dtype in narrower_floats(stored):
        yield modelled(Change.of("narrow-input", dtype=dtype, stored=stored), partial(_on_narrow_input, dtype=dtype))


def narrow_coordinates_by(in_narrow_type: Callable[..., Iterator[Computation[Any]]]) -> Family:
    """`in_narrow_type` is an operator's model of positions in the 16-bit type `dtype`."""

    def hypotheses(evidence: ScatteredEvidence) -> Iterator[Hypothesis]:
        stored = evidence.case.dtype
        for dtype in (stored,) if stored in HALVES else HALVES:
            yield modelled(Change.of("narrow-coordinates", dtype=dtype), partial(in_narrow_type, dtype=dtype))

    return Family(hypotheses, ("narrow-coordinates",))


def _rounding_level(evidence: ScatteredEvidence) -> Iterator[Hypothesis]:
    dtype = evidence.case.dtype
    if dtype == "float64":
        yield Hypothesis(Change("float32-precision"), lambda evidence: holds(_right_in(evidence, "float32")))
    if dtype in HALVES and evidence.verdict.strict:
        yield Hypothesis(Change("storage-precision"), lambda evidence: holds(_right_in(evidence, dtype)))


# ---- Ties


def _right_but_for_its_choices(evidence: ScatteredEvidence) -> float | None:
    return holds(Computation(replace(evidence.trial, probe=None), evidence.meaning).fit(evidence.verdict.strict))


def _gradient_ties(evidence: ScatteredEvidence) -> Iterator[Hypothesis]:
    if evidence.trial.probe:
        yield Hypothesis(Change("gradient-ties"), _right_but_for_its_choices)


def tiers_around(conventions: Sequence[Family], precision: Sequence[Family]) -> Sequence[Sequence[Family]]:
    """With an operator's own: other meanings, and positions or weights that are too coarse."""
    return (
        (ONLY_ON_A_VIEW,),
        (UNZEROED_OUT,),
        (values.UNWRITTEN, values.SPREAD, values.SUBNORMALS, values.SIGNED_ZERO),
        (values.CONSTANT,),
        (*conventions, Family(_layout, ("layout",)), Family(_gradient_ties, (TRANSPOSE,))),
        (Family(_accumulation, ("accumulation",)),),
        (Family(_narrow_input, ("narrow-arithmetic",)),),
        (Family(_narrow_arithmetic, ("narrow-arithmetic",)),),
        (UNZEROED_BUFFER,),
        (values.RANGE, values.GAIN),
        precision,
        (Family(_rounding_level, ("narrow-arithmetic",), last_resort=True),),
        (location_among(along_each_axis),),
        (NOT_TRANSPOSE,),
    )
