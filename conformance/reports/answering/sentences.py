"""An answer's caveats in one sentence."""

from collections import defaultdict
from collections.abc import Iterable

from conformance.reports.schema import Caveat, Effect

_NEARLY_ALL = 0.9


def _condition(caveat: Caveat) -> str:
    return " and ".join(caveat["when"])


def _extent(caveat: Caveat) -> str:
    """For a caveat without a condition."""
    if caveat["cases"] == caveat["among"]:
        return "in every case"
    if caveat["cases"] >= _NEARLY_ALL * caveat["among"]:
        return "in nearly every case"
    return f"in {caveat['cases']:,} of {caveat['among']:,} cases"


def _by_effect(caveats: Iterable[Caveat]) -> dict[Effect, list[Caveat]]:
    grouped: dict[Effect, list[Caveat]] = defaultdict(list)
    for caveat in caveats:
        grouped[caveat["effect"]].append(caveat)
    return grouped


def _clause(effect: Effect, caveats: list[Caveat]) -> str:
    parts = [f"when {_condition(caveat)}" for caveat in caveats if caveat["when"]]
    for caveat in caveats:
        if not caveat["when"]:
            parts.append(f"in {caveat['cases']:,} of {caveat['among']:,} other cases" if parts else _extent(caveat))
    return f"{effect} {', or '.join(parts)}"


def as_clauses(caveats: Iterable[Caveat]) -> str:
    """As in "wrong when it shrinks; no such call when channels are last". What ordinary calls meet comes first."""
    grouped = _by_effect(caveats)
    effects = sorted(grouped, key=lambda effect: grouped[effect][0]["corner"])
    return "; ".join(_clause(effect, grouped[effect]) for effect in effects)


def as_exceptions(caveats: Iterable[Caveat]) -> str:
    """As in "safe unless it shrinks (no such call)". Only a declined call can lack a condition here."""
    parts = []
    for effect, its_caveats in _by_effect(caveats).items():
        if conditions := [_condition(caveat) for caveat in its_caveats if caveat["when"]]:
            parts.append(f"{', or '.join(conditions)} ({effect})")
        parts += [f"it is declined, as {_extent(caveat)}" for caveat in its_caveats if not caveat["when"]]
    return f"safe unless {', or '.join(parts)}"
