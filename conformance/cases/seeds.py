"""Cases that differ only in their seed are resolved once."""

from functools import lru_cache

from conformance.cases.fields import Fields
from conformance.cases.ids import SEED_IN_ID, around_seed
from conformance.cases.inputs import UNSEEDED
from conformance.cases.model import Case

_CALLS_KEPT = 1024


class IdReader:
    """For ids that cases gave. It remembers the last `kept` cases."""

    def __init__(self, kept: int = _CALLS_KEPT) -> None:
        self._unseeded = lru_cache(kept)(Case._from_own_id)

    def read(self, case_id: str) -> Case:
        if SEED_IN_ID not in case_id:
            return self._unseeded(case_id)
        before, after = around_seed(case_id)
        seed = case_id[len(before) + len(SEED_IN_ID) : len(case_id) - len(after)]
        return self._unseeded(before + after)._with_seed(int(seed))


@lru_cache(maxsize=_CALLS_KEPT)
def _resolved(*values: tuple[str, object]) -> Case:
    return Case._from_values(dict(values))


def case_among_seeds(values: Fields) -> Case:
    """As `Case._from_values`, for a matrix that lists several seeds."""
    others = values.copy()
    seed = others.pop("seed", 0)
    if seed < 0:  # which is refused
        return Case._from_values(values)
    unseeded = _resolved(*others.items())
    return unseeded._with_seed(seed) if seed and unseeded.data not in UNSEEDED else unseeded
