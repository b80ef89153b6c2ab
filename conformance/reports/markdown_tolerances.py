"""The tolerances of the everyday calls, in Markdown."""

from collections import defaultdict
from collections.abc import Iterator

from conformance.cases.fields import BACKWARD, FORWARD
from conformance.reports.text import markdown, markdown_table
from conformance.tolerances.everyday import TYPES, CallTolerance, everyday_tolerances
from conformance.tolerances.pairs import FAULT

_ONLY_IN_FLOAT32, _CONDITIONAL = "†", "‡"
_TITLES = {FORWARD: "Forward", BACKWARD: "Gradient of the input"}
_INTRODUCTION = (
    "A cell gives atol, rtol for `np.testing.assert_allclose(actual.astype(np.float64), exact, atol=…, rtol=…)`, "
    "where `exact` is the float64 reference on the same stored inputs, clipped to the range of an integer type. "
    "The pairs come from the bound, so they are the same for every backend. They hold for any floats from −1 to 1, and "
    "for any integers. For floats that reach M > 1, multiply atol by M. `conformance tolerance CASE_ID` gives the pair "
    "of any other call, the line of Python for `exact`, and the pair for comparing two backends."
)
_KEY = (
    f"- {_ONLY_IN_FLOAT32} Only for a kernel that computes in float32 and rounds once. A pair for those that compute "
    f"in the type itself would accept a result that is {FAULT:.0%} off.\n"
    f"- {_CONDITIONAL} Under conditions on the further inputs, which `conformance tolerance` states.\n"
    "- none: no pair is fit to give, as at a tie, where either of two pixels is correct.\n"
    "- An empty cell: the call does not take that type."
)


def _cell(row: CallTolerance | None) -> str:
    if row is None:
        return ""
    if row["atol"] is not None:
        return f"{row['atol']:g}, {row['rtol']:g}"
    if row["strict_atol"] is not None:
        return f"{row['strict_atol']:g}, {row['strict_rtol']:g} {_ONLY_IN_FLOAT32}"
    return "none"


def _table(rows: list[CallTolerance]) -> str:
    types = [dtype for dtype in TYPES if any(row["type"] == dtype for row in rows)]
    by_type: defaultdict[tuple[str, str], dict[str, CallTolerance]] = defaultdict(dict)
    for row in rows:
        by_type[row["call"], row["sizes"]][row["type"]] = row

    lines = []
    for (call, sizes), of_type in by_type.items():
        mark = f" {_CONDITIONAL}" if any(row["conditional"] for row in of_type.values()) else ""
        lines.append([markdown(call) + mark, sizes, *(_cell(of_type.get(dtype)) for dtype in types)])
    return markdown_table(["Call", "Sizes", *types], lines)


def everyday_tolerance_blocks() -> Iterator[str]:
    """They go under a heading of the second level."""
    rows = everyday_tolerances()
    yield _INTRODUCTION
    yield _KEY
    for direction, title in _TITLES.items():
        yield f"### {title}"
        yield _table([row for row in rows if row["direction"] == direction])
