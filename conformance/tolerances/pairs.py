"""From what an oracle promises of a call to the pair that is fit to give, with all that a user must know of it."""

import math
from collections.abc import Iterator
from typing import TypedDict

from conformance.cases.model import Case, changed
from conformance.errors import InputError
from conformance.verdicts.digits import rounded_up
from conformance.verdicts.promise import AtolRtol, NoPair, Promise
from reference.names import FLOATS, HALVES

FAULT = 0.05  # a pair is given only if it rejects a result that is off by this share
_FLOAT_DIGITS, _INTEGER_DIGITS = 2, 3
# The patterns whose floats reach about 1, and never exceed it.
_UNIT_DATA = (
    *("uniform", "positive", "negative", "extremes", "sparse", "negative_zero"),
    *("ones", "stripes", "all_low", "all_mid", "all_high"),
)


class Tolerance(TypedDict):
    case: str
    # For every correct kernel. None where no pair is fit to give.
    atol: float | None
    rtol: float | None
    # For those that `--strict` passes. It is the same pair in float32 and float64.
    strict_atol: float | None
    strict_rtol: float | None
    conditional: bool  # the notes set conditions on the further inputs
    compared_with: str  # a sentence
    reference: str  # Python for the exact result, or nothing
    notes: list[str]  # sentences


def _published(pair: AtolRtol, case: Case) -> AtolRtol:
    digits = _FLOAT_DIGITS if case.dtype in FLOATS else _INTEGER_DIGITS
    return rounded_up(pair[0], digits), rounded_up(pair[1], digits)


def pair_text(pair: AtolRtol) -> str:
    return f"atol={pair[0]:g}, rtol={pair[1]:g}"


def _least_size_caught(pair: AtolRtol) -> float:
    """The |exact| beyond which an element that is off by `FAULT` fails."""
    atol, rtol = pair
    return rounded_up(atol / (FAULT - rtol), _FLOAT_DIGITS) if rtol < FAULT else math.inf


def _too_wide(pair: AtolRtol) -> str:
    least = _least_size_caught(pair)
    where = "everywhere" if math.isinf(least) else f"wherever |exact| is below {least:g}"
    return f"{pair_text(pair)}, which accepts a result that is {FAULT:.0%} off {where}"


def _narrow_kernels(case: Case) -> tuple[str, str]:
    """What a kernel does that needs the loose bound, and what one does that keeps the tight one."""
    if case.dtype in HALVES:
        return (
            f"weigh and sum in {case.dtype} at float32 positions",
            "computes in float32, rounds once to nearest and keeps subnormals",
        )
    return "compute in fixed point", "computes in float32 and rounds once to nearest"


def _width_notes(case: Case, tight: AtolRtol, loose: AtolRtol, peak: float) -> Iterator[str]:
    narrow, wide = _narrow_kernels(case)
    if _least_size_caught(tight) > peak:
        yield f"The bound gives no useful pair. Correct kernels need {_too_wide(loose)}."
    elif _least_size_caught(loose) > peak:
        yield f"The bound gives no useful pair for kernels that {narrow}. They need {_too_wide(loose)}."
        yield f"Only for a kernel that {wide}: {pair_text(tight)}."
    else:
        yield f"It rejects a result that is {FAULT:.0%} off wherever |exact| exceeds {_least_size_caught(loose):g}."
        if tight != loose:
            yield f"It allows kernels that {narrow}. For one that {wide}, {pair_text(tight)} is enough."


def _range_notes(case: Case) -> Iterator[str]:
    if case.dtype not in FLOATS:
        yield f"It holds for any values of {case.dtype}, and atol counts steps of the output."
        yield "It does not catch a small bias, such as that of truncating. `conformance run` does."
    elif case.gradient_of != "x":
        yield "It holds for any x and dy from −1 to 1."
        yield "For each of them that reaches M > 1 without overflow, multiply atol by M."
    else:
        name = "dy" if case.backward else "x"
        yield f"It holds for any {name} from −1 to 1. If it reaches M > 1 without overflow, multiply atol by M."


def _between_backends(case: Case, pair: AtolRtol) -> str:
    """Each may be off by the pair, and rtol then multiplies the other's value, which may be too small by as much."""
    atol, rtol = pair
    both = (2 * atol / (1 - rtol), 2 * rtol / (1 - rtol)) if case.dtype in FLOATS else (math.floor(2 * atol), 0)
    return pair_text(_published(both, case))


def _backend_notes(case: Case, pair: AtolRtol, is_strict: bool) -> Iterator[str]:
    which = "two such kernels" if is_strict else "two backends"
    yield f"Between {which}, both round: use {_between_backends(case, pair)}."


def _compared_with(case: Case, is_exact: bool) -> str:
    if is_exact:
        return "Compare with the reference, or with another backend: every element must be equal."
    clipped = "" if case.dtype in FLOATS else ", clipped to the type's range but not rounded"
    return f"Compare, in float64, with the exact result for the same stored {case.dtype} inputs{clipped}."


def _require_answerable(case: Case) -> None:
    if case.invalid:
        raise InputError("an illegal call has no result, and so no tolerance")
    if case.giant:
        raise InputError("a giant case has no tolerance; ask for one image and channel of it, without `giant`")


def _require_ordinary_data(case: Case) -> None:
    if case.dtype in FLOATS and case.data not in _UNIT_DATA:
        raise InputError(
            f"a pair is for finite data that reaches about 1, which data={case.data} is not. "
            f"Ask for {changed(case, data=None).id}, and scale its atol"
        )


def _with_pairs(answer: Tolerance, case: Case, promise: Promise) -> Tolerance:
    tight, loose = _published(promise.tight, case), _published(promise.loose, case)
    has_strict_pair, has_pair = (_least_size_caught(pair) <= promise.likely_peak for pair in (tight, loose))
    answer["conditional"] = bool(promise.conditions)
    if has_pair:
        answer["atol"], answer["rtol"] = loose
    if has_strict_pair:
        answer["strict_atol"], answer["strict_rtol"] = tight
    if not any(loose):
        answer["compared_with"] = _compared_with(case, is_exact=True)
        answer["notes"] = list(promise.conditions)
        return answer

    _require_ordinary_data(case)
    notes = [*_width_notes(case, tight, loose, promise.likely_peak), *_range_notes(case), *promise.conditions]
    if has_strict_pair:
        notes += _backend_notes(case, loose if has_pair else tight, is_strict=not has_pair)
    answer["notes"] = notes
    return answer


def tolerance_of(case: Case) -> Tolerance:
    """Raises `InputError` for a case of which the question cannot be asked."""
    _require_answerable(case)
    oracle = case.operator.oracle
    answer = Tolerance(
        case=case.id,
        atol=None,
        rtol=None,
        strict_atol=None,
        strict_rtol=None,
        conditional=False,
        compared_with=_compared_with(case, is_exact=False),
        reference=oracle.reference_call(case),
        notes=[],
    )
    try:
        return _with_pairs(answer, case, oracle.promise(case))
    except NoPair as reasons:
        answer["notes"] = list(reasons.args)
        return answer
