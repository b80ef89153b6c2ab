"""Witnesses: calls related to a failing one, which a true diagnosis must explain as well."""

from collections.abc import Iterator
from functools import cached_property

from conformance.cases.fields import SIZE_SOURCES
from conformance.cases.inputs import FLOAT_PATTERNS
from conformance.cases.model import Case, changed
from conformance.errors import InputError
from conformance.explain.evidence import Evidence
from conformance.verdicts.judge import judge
from reference.names import CROP

_LARGEST_RESIZED = 2**16  # output elements; a larger case tells hypotheses apart by itself
# Other data are of the same pattern where a fault may need that pattern, and otherwise uniform.
_KEPT_PATTERNS = (*FLOAT_PATTERNS, "positive", "negative")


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
        probes += [([(n + extra, m + extra)] * len(pairs), False) for n, m in ((4, 8), (8, 4), (4, 4))]
    for extents, scaled in probes:
        try:
            yield resized(extents, scaled)
        except InputError:
            continue


class Witnesses:
    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence

    def _call(self, case: Case) -> Evidence | None:
        backend = self._evidence.backend
        if backend is None or case.id == self._evidence.case.id:
            return None
        verdict = judge(case, backend, self._evidence.verdict.strict)
        return Evidence(verdict, backend) if verdict.trial and verdict.row["kind"] != "unwritten" else None

    @cached_property
    def other_data(self) -> list[Evidence]:
        case = self._evidence.case
        data = case.data if case.data in _KEPT_PATTERNS else None
        witness = self._call(changed(case, seed=case.seed + 1, data=data))
        return [witness] if witness else []

    @cached_property
    def other_sizes(self) -> list[Evidence]:
        case = self._evidence.case
        if case.op != "resize" or self._evidence.seen.size >= _LARGEST_RESIZED:
            return []
        return list(filter(None, map(self._call, dict.fromkeys(_related(case)))))
