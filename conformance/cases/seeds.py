"""Cases that differ only in their seed are resolved once."""

import contextlib
import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from conformance.cases.ids import SEED_IN_ID, around_seed
from conformance.cases.inputs import UNSEEDED
from conformance.cases.model import Case
from conformance.errors import InputError

Combination = tuple[Any, ...]  # a value, or None, for each field of a group
_CALLS_KEPT = 1024
_SEED = re.compile(rf"{SEED_IN_ID}([1-9][0-9]{{0,18}})")


class IdReader:
    """For ids that cases gave, which it trusts and does not check. It remembers the last `kept` cases."""

    def __init__(self, kept: int = _CALLS_KEPT) -> None:
        self._unseeded = lru_cache(kept)(Case._from_own_id)

    def read(self, case_id: str) -> Case:
        if SEED_IN_ID not in case_id:
            return self._unseeded(case_id)
        before, after = around_seed(case_id)
        seed = case_id[len(before) + len(SEED_IN_ID) : len(case_id) - len(after)]
        return self._unseeded(before + after)._with_seed(int(seed))


_parse = lru_cache(maxsize=_CALLS_KEPT)(Case.parse)


def parse_among_seeds(case_id: str) -> Case:
    """As `Case.parse`, for any text, where many ids may differ only in their seed."""
    if found := _SEED.search(case_id):
        with contextlib.suppress(InputError):  # the message should show the whole id
            unseeded = _parse(case_id[: found.start()] + case_id[found.end() :])
            if not unseeded.seed and unseeded.data not in UNSEEDED:
                case = unseeded._with_seed(int(found[1]))
                if case.id == case_id:
                    return case
    return Case.parse(case_id)


def among_seeds(case_of: Callable[[Combination], Case], place: int) -> Callable[[Combination], Case]:
    """The same function, made quicker for a matrix that lists several seeds. `place` is that of the seed."""

    @lru_cache(maxsize=_CALLS_KEPT)
    def unseeded_case_of(before: Combination, after: Combination) -> Case:
        return case_of((*before, 0, *after))

    def seeded_case_of(combination: Combination) -> Case:
        seed = combination[place] or 0
        if seed < 0:  # which is refused
            return case_of(combination)
        case = unseeded_case_of(combination[:place], combination[place + 1 :])
        return case._with_seed(seed) if seed and case.data not in UNSEEDED else case

    return seeded_case_of
