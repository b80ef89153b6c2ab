"""What a backend did on each case, kept so that two backends can be compared."""

from array import array

import numpy as np

from conformance.hosts.answers import Status
from conformance.verdicts.rows import Row, departure_of

# A behaviour is one number, since a report may hold a million. Two outputs agree where their numbers are equal.
_NOT_SET = 0
_NO_OUTPUT = 1
_PASSES_WITHOUT_TIE = 2
# Each way to depart from the reference has a number from here on, taken from its hash.
_FIRST_DEPARTURE = 3
_DEPARTURE_NUMBERS = 2**62  # so many that two ways do not share one by chance
_PASS = Status.PASS  # looking a member up for each row is slow before Python 3.12
_EMPTY_BLOCK = array("q", [_NOT_SET] * 4096)


def _behaviour_of(row: Row) -> int:
    if ("digest" in row or "fault" in row) and (departure := departure_of(row)):
        return _FIRST_DEPARTURE + hash(departure) % _DEPARTURE_NUMBERS
    return _PASSES_WITHOUT_TIE if row["status"] == _PASS else _NO_OUTPUT


class Behaviours:
    """One backend's, by the number of the case."""

    def __init__(self) -> None:
        self._by_case = array("q")

    def add_if_new(self, case: int, row: Row | None) -> bool:
        """False if the case has its behaviour already. There is no row for a case that was not run."""
        while len(self._by_case) <= case:
            self._by_case += _EMPTY_BLOCK
        if self._by_case[case] != _NOT_SET:
            return False
        self._by_case[case] = _NO_OUTPUT if row is None else _behaviour_of(row)
        return True

    def compare(self, other: "Behaviours") -> tuple[int, int]:
        """On how many cases both gave an output, and on how many of those they agree."""
        length = min(len(self._by_case), len(other._by_case))
        ours, theirs = np.asarray(self._by_case)[:length], np.asarray(other._by_case)[:length]
        both_gave_output = (ours > _NO_OUTPUT) & (theirs > _NO_OUTPUT)
        agree = both_gave_output & (ours == theirs)
        return int(both_gave_output.sum()), int(agree.sum())
