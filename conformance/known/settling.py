"""Which entry, if any, excuses a failure."""

from collections.abc import Callable, Iterable

from conformance.known.entries import Known
from conformance.verdicts.judge import Verdict
from conformance.verdicts.rows import FAILURES


def settle(entries: Iterable[Known], verdict: Verdict, shows: Callable[[str], bool]) -> list[str]:
    """Marks the row with the first entry that excuses it. Returns the names of all that select its case."""
    row = verdict.row
    if row["status"] == "unsupported":
        return []
    selecting = [entry for entry in entries if entry.selects(verdict.case, row.get("group", ""))]
    if row["status"] in FAILURES:
        row["known"] = next((entry.name for entry in selecting if entry.describes(row, shows)), None)
    return [entry.name for entry in selecting]
