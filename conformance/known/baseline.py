"""Today's failures as known failures, pinned so that a new or a worse one is not excused."""

import math
import re
from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import NamedTuple, TypedDict, cast

import yaml

from conformance.hosts.answers import Status
from conformance.known.entries import largest_error
from conformance.verdicts.digits import rounded_up
from conformance.verdicts.rows import Row, cause_of

HEADER = "# Written by `conformance baseline`."
# Room for a kernel whose last bits change from build to build.
_ERROR_HEADROOM = 1.005
_COUNT_HEADROOM = 1.02
_ERROR_DIGITS = 3
_MESSAGE_LENGTH = 160
_LONGEST_KEY = 1000  # YAML allows 1,024 characters on the line of a value
# Addresses, times, process ids and counters in names change from run to run. A short number may be an error's code.
_VOLATILE = re.compile(r"\b0x[0-9a-fA-F]{9,}\b|\b\d+\.\d+\b|\b\d{5,}\b|(?<=_)\d+\b")
_NUMBER = re.compile(r"\b(0x[0-9a-fA-F]+|\d+)\b")


class Failure(NamedTuple):
    row: Row
    version: str  # of the backend
    entry: Mapping[str, str]  # what the run recorded of the user's entry that excused it, if one did


class _Group(NamedTuple):
    """What the failures of one entry have in common."""

    backend: str
    title: str
    status: str
    kind: str
    message: str


class _Line(dict[str, float | str]):
    """A mapping that is written on one line."""


# The keys of a known-failure file that a baseline uses. One of them is a keyword of Python.
WrittenEntry = TypedDict(
    "WrittenEntry",
    {
        "name": str,
        "backend": str,
        "cause": str,
        "class": str,
        "source": str,
        "upstream": str,
        "contradicts": str,
        "when": str,
        "unless": str,
        "hardware": str,
        "case": str,
        "after": list[str],
        "seen_in": list[str],
        "status": str,
        "kind": str,
        "message": str,
        "cases": dict[str, _Line] | list[str],
    },
    total=False,
)


class _Dumper(yaml.SafeDumper):
    def check_simple_key(self) -> bool:
        """An id of over 128 characters would get a line of its own, behind a question mark."""
        return isinstance(self.event, yaml.ScalarEvent) and len(self.event.value) < _LONGEST_KEY


def _represent_line(dumper: _Dumper, line: _Line) -> yaml.MappingNode:
    return dumper.represent_mapping("tag:yaml.org,2002:map", line, flow_style=True)


_Dumper.add_representer(_Line, _represent_line)


def _own_message(row: Row) -> str:
    """How a failure with no values to measure begins. A hang has only its limit to tell."""
    if "abs" in row:
        return ""
    first_line = row.get("message", "").strip().partition("\n")[0][:_MESSAGE_LENGTH]
    pattern = _VOLATILE.sub("*", first_line)
    if row["status"] == Status.TIMEOUT:
        pattern = _NUMBER.sub("*", pattern)
    return _usable(pattern)


def _shared_message(row: Row) -> str:
    """The same for failures that differ only in numbers."""
    return _usable(_NUMBER.sub("*", _own_message(row)))


def _usable(pattern: str) -> str:
    """A pattern of nothing but wildcards would match every failure."""
    return pattern if pattern.replace("*", "").strip() else ""


def _pin(row: Row) -> _Line:
    pin = _Line()
    if "abs" in row:
        pin["max_error"] = rounded_up(Decimal(largest_error(row) * _ERROR_HEADROOM), _ERROR_DIGITS)
    elif "digest" in row:  # its values were not judged, so they must stay as they are
        pin["digest"] = row["digest"]
    if "wrong" in row:
        pin["max_wrong"] = math.floor(row["wrong"] * _COUNT_HEADROOM)
    if _own_message(row) != _shared_message(row):
        pin["message"] = _own_message(row)
    return pin


def _replay(rows: list[Row], entry: Mapping[str, str]) -> tuple[str, list[str]]:
    """Of a fault that needs earlier calls: a case that shows it, and those calls."""
    for row in rows:
        if row.get("earlier"):
            return row["case"], row["earlier"]
    if entry.get("after"):
        return entry["case"], entry["after"].split()
    return "", []


def _entry(group: _Group, failures: list[Failure]) -> WrittenEntry:
    earlier = failures[0].entry
    rows = sorted((failure.row for failure in failures), key=lambda row: (len(row["case"]), row["case"]))
    pins = {row["case"]: _pin(row) for row in rows}
    example, calls_before = _replay(rows, earlier)
    entry: WrittenEntry = {
        "name": group.title if earlier else f"{group.backend}: {group.title}",
        "backend": group.backend,
        "cause": earlier.get("cause") or f"It failed when the baseline was written: {group.title}",
        "class": earlier.get("class", ""),
        "source": earlier.get("source", ""),
        "upstream": earlier.get("upstream", ""),
        "contradicts": earlier.get("contradicts", ""),
        "when": earlier.get("when", ""),
        "unless": earlier.get("unless", ""),
        "hardware": earlier.get("hardware", ""),
        "case": example,
        "after": calls_before,
        "seen_in": sorted({failure.version for failure in failures} - {""}),
        "status": group.status,
        "kind": group.kind,
        "message": group.message,
        "cases": pins if any(pins.values()) else list(pins),
    }
    return cast(WrittenEntry, {key: value for key, value in entry.items() if value})


def _group_of(row: Row) -> _Group:
    return _Group(
        backend=row["backend"],
        title=cause_of(row).strip(),
        status=row["status"],
        kind=row["kind"] or "",
        message=_shared_message(row),
    )


def baseline_entries(failures: Iterable[Failure]) -> list[WrittenEntry]:
    groups: dict[_Group, list[Failure]] = {}
    for failure in failures:
        groups.setdefault(_group_of(failure.row), []).append(failure)
    entries = [_entry(group, groups[group]) for group in sorted(groups)]

    # A name stands for one cause, and two files or two runs may have given it different ones.
    causes: dict[str, str] = {}
    for entry in entries:
        entry["cause"] = causes.setdefault(entry["name"], entry["cause"])
    return entries


def as_yaml(entries: list[WrittenEntry]) -> str:
    body = yaml.dump(entries, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=math.inf)
    return f"{HEADER} Give it to `run` with --known, and delete a case once it is fixed.\n{body}"
