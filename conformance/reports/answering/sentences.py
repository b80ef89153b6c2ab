"""An answer's caveats in one sentence."""

import math
from collections import defaultdict
from collections.abc import Sequence

from conformance.reports.schema import Caveat, Effect
from conformance.verdicts.digits import rounded_up
from reference.names import FLOATS

_NEARLY_ALL = 0.9
_SELDOM = 0.5
_NO_RESULT = (Effect.NO_CALL, Effect.NOT_CHECKED)
_DIGITS = 2


def _condition(caveat: Caveat) -> str:
    return " and ".join(caveat["when"])


def _extent(caveat: Caveat) -> str:
    """For a caveat without a condition."""
    if caveat["cases"] == caveat["among"]:
        return "in every case"
    if caveat["cases"] >= _NEARLY_ALL * caveat["among"]:
        return "in nearly every case"
    return f"in {caveat['cases']:,} of {caveat['among']:,} cases"


def _by_effect(caveats: Sequence[Caveat]) -> dict[Effect, list[Caveat]]:
    """Without those whose condition lies within that of a graver effect, which come first."""
    grouped: dict[Effect, list[Caveat]] = defaultdict(list)
    for place, caveat in enumerate(caveats):
        graver = (other for other in caveats[:place] if other["effect"] is Effect.WRONG and other["when"])
        if caveat["effect"] is Effect.WRONG or not any(set(other["when"]) <= set(caveat["when"]) for other in graver):
            grouped[caveat["effect"]].append(caveat)
    return grouped


def _when(caveat: Caveat) -> str:
    is_seldom = not caveat["corner"] and caveat["cases"] < _SELDOM * caveat["among"]
    share = f" ({caveat['cases']:,} of {caveat['among']:,} such cases)" if is_seldom else ""
    return f"when {_condition(caveat)}{share}"


def _size(caveats: Sequence[Caveat], dtype: str) -> str:
    """Of the errors in ordinary calls, where all have one."""
    errors = [caveat["error"] for caveat in caveats if not caveat["corner"]]
    if not errors or not all(errors):
        return ""
    largest = max(filter(None, errors))
    if dtype in FLOATS:
        return f", by up to {rounded_up(largest, _DIGITS):g}"
    steps = math.ceil(largest)
    return f", by up to {steps:,} step{'' if steps == 1 else 's'}"


def _clause(effect: Effect, caveats: Sequence[Caveat], dtype: str) -> str:
    """What ordinary calls meet comes first, with the size of its errors."""
    parts = [_when(caveat) for caveat in caveats if caveat["when"] and not caveat["corner"]]
    for caveat in caveats:
        if not caveat["when"]:
            parts.append(f"in {caveat['cases']:,} of the other cases" if parts else _extent(caveat))
    ordinary = ", or ".join(parts) + _size(caveats, dtype)
    corners = ", or ".join(_when(caveat) for caveat in caveats if caveat["corner"])
    return f"{effect} {', and also '.join(filter(None, [ordinary, corners]))}"


def as_clauses(caveats: Sequence[Caveat], dtype: str) -> str:
    """As in "wrong when it shrinks; no such call when channels are last"."""
    grouped = _by_effect(caveats)
    effects = sorted(grouped, key=lambda effect: grouped[effect][0]["corner"] or effect in _NO_RESULT)
    return "; ".join(_clause(effect, grouped[effect], dtype) for effect in effects)


def as_exceptions(caveats: Sequence[Caveat]) -> str:
    """As in "safe unless it shrinks (no such call)". Only a declined call can lack a condition here."""
    parts = []
    for effect, its_caveats in _by_effect(caveats).items():
        parts += [f"{_condition(caveat)} ({effect})" for caveat in its_caveats if caveat["when"]]
        parts += [
            f"the backend declines it, as it did {_extent(caveat)}" for caveat in its_caveats if not caveat["when"]
        ]
    return f"safe unless {', or '.join(parts)}"
