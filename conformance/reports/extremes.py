"""The largest figures of some rows."""

import math
from typing import Literal, NamedTuple, get_args

from conformance.verdicts.rows import Row

Figure = Literal["abs", "rel", "ulp", "share", "atol", "bound"]
_FIGURES: tuple[Figure, ...] = get_args(Figure)


class WorstCase(NamedTuple):
    """The largest share of the bound is the worst, and among equals the largest error."""

    share: float
    error: float
    case: str


def _infinite_if_none(figure: float | None) -> float:
    return math.inf if figure is None else figure


class Extremes:
    def __init__(self) -> None:
        self.count = 0
        self.largest: dict[Figure, float] = dict.fromkeys(_FIGURES, 0.0)
        self.worst = WorstCase(share=-1.0, error=0.0, case="")  # any case is worse

    def add(self, row: Row) -> None:
        self.count += 1
        for name, largest in self.largest.items():
            figure = row.get(name, 0.0)
            if figure is None or figure > largest:
                self.largest[name] = _infinite_if_none(figure)
        share = _infinite_if_none(row["share"])
        if share >= self.worst.share:
            error = _infinite_if_none(row.get("abs", 0.0))
            self.worst = max(self.worst, WorstCase(share, error, row["case"]))

    def merge(self, other: "Extremes") -> None:
        self.count += other.count
        for name, figure in other.largest.items():
            if figure > self.largest[name]:
                self.largest[name] = figure
        self.worst = max(self.worst, other.worst)
