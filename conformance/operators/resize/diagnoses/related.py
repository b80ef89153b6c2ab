"""Resizes that are related to a failing one."""

from collections.abc import Iterator

from conformance.cases.model import Case, changed
from conformance.errors import InputError
from conformance.operators.resize.fields import SIZE_SOURCES
from reference.operators.resize import CROP


def at_other_sizes(case: Case) -> Iterator[Case]:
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
