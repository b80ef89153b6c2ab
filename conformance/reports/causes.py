"""The report's list of causes."""

from collections.abc import Sequence

from conformance.reports.schema import Cause, CausePicture
from conformance.reports.tally import CauseTally, Column
from conformance.runs.job import Picture

_GROUPS_NAMED = 8


def causes_of(column: Column) -> list[Cause]:
    """The unexpected ones come first, and then the largest."""
    causes = [_cause(column, title, tally) for title, tally in column.causes.items()]
    return sorted(causes, key=lambda cause: (cause["known"], -cause["count"], cause["title"]))


def places_of_causes(column: Column, causes: Sequence[Cause]) -> dict[str, int]:
    """By title, where the column's own stand among a report's."""
    return {cause["title"]: place for place, cause in enumerate(causes) if cause["backend"] == column.number}


def _cause(column: Column, title: str, tally: CauseTally) -> Cause:
    return {
        "backend": column.number,
        "title": title,
        "known": tally.known,
        "explanation": tally.entry.get("cause", ""),
        "detail": tally.detail,
        "count": tally.count,
        "groups": sorted(filter(None, tally.groups))[:_GROUPS_NAMED],
        "case": tally.smallest.case,
        "command": column.command(tally.smallest),
        "picture": _picture(column.pictures, title, tally.smallest.case),
        "class": tally.entry.get("class", ""),
        "source": tally.entry.get("source", ""),
        "seen_in": tally.entry.get("seen_in", ""),
        "hardware": tally.entry.get("hardware", ""),
        "probe_death": tally.probe_death,
        "elusive": tally.elusive,
        "origin": "\n".join(tally.origin),
        "upstream": tally.entry.get("upstream", ""),
        "contradicts": tally.entry.get("contradicts", ""),
    }


def _picture(pictures: Sequence[Picture], title: str, case_id: str) -> CausePicture | None:
    """That of the cause's own case. Early run folders pictured another, which is then all that there is."""
    # A retry may have put words before the title since the picture was taken.
    of_the_cause = [picture for picture in pictures if title.endswith(picture["cause"])]
    own = [picture for picture in of_the_cause if picture["case"] == case_id]
    early = [picture for picture in of_the_cause if picture["worst"] is None and picture["cause"] == title]
    picture = min(own or early, key=lambda picture: picture["rank"], default=None)
    if picture is None:
        return None
    return CausePicture(
        case=picture["case"],
        expected=picture["expected"],
        seen=picture["seen"],
        error=picture["error"],
        input=picture["input"],
        input_part=picture["input_part"],
        output_part=picture["output_part"],
        worst=picture["worst"],
    )
