"""The shipped entries, as one fault for each name."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from conformance.cases.model import Case
from conformance.hosts.answers import Status
from conformance.known.entries import Known

# These models say that a kernel reads memory beyond its input, or leaves some of its output unwritten.
_MODELS_OF_STRAY_MEMORY = frozenset(
    {
        "extrapolation-unwritten",
        "first-lines-only",
        "last-index-rounded-up",
        "nearest-past-the-end",
        "no-samples-unwritten",
        "nothing-written",
        "offsets-in-int16",
        "offsets-lack-channels",
        "ratio-in-10-bits-past-the-end",
        "rows-not-resampled",
    }
)
# So do these faults, of which there can be no model.
_STRAYING_WITHOUT_A_MODEL = (
    "hexagon-nearest-snaps-to-next-pixel",
    "litert-empty-shuffle-has-arbitrary-shape",
    "xla-aligned-gradient-leaves-last-pixel-unwritten",
)


class FindingsError(Exception):
    """Something that would be published is missing, or was not seen."""


class Fault(NamedTuple):
    entries: tuple[Known, ...]  # the first is the one that is shown

    @property
    def entry(self) -> Known:
        return self.entries[0]

    @property
    def name(self) -> str:
        return self.entry.name

    @property
    def backend(self) -> str:
        return self.entry.backends[0]

    @property
    def case(self) -> Case:
        return Case.parse(self.entry.case)

    @property
    def contradicts(self) -> str:
        return next((entry.contradicts for entry in self.entries if entry.contradicts), "")

    @property
    def upstream(self) -> str:
        return next((entry.upstream for entry in self.entries if entry.upstream), "")

    @property
    def conditions(self) -> list[str]:
        """Its entries as text, without the words that are only shown."""
        return [
            repr(replace(entry, cause="", contradicts="", when="", unless="", source="", upstream="", seen_in=()))
            for entry in self.entries
        ]

    @property
    def strays_in_memory(self) -> bool:
        """What comes back then depends on what lay in memory."""
        models = {model for entry in self.entries for model in entry.models}
        return self.name in _STRAYING_WITHOUT_A_MODEL or not models.isdisjoint(_MODELS_OF_STRAY_MEMORY)

    @property
    def may_be_erratic(self) -> bool:
        """Whether a stray access ends a process is a matter of where its arrays happen to lie."""
        return self.strays_in_memory or Status.CRASH in self.entry.statuses


def _plainest_first(entry: Known) -> tuple[bool, bool, bool]:
    """A fault is best shown by a legal call, made directly, whose output a model describes."""
    return Case.parse(entry.case).invalid, "+" in entry.backends[0], not entry.models


def faults_of(entries: Iterable[Known], fault_class: str) -> list[Fault]:
    by_name: dict[str, list[Known]] = {}
    for entry in entries:
        if entry.fault_class == fault_class:
            by_name.setdefault(entry.name, []).append(entry)
    return [Fault(tuple(sorted(named, key=_plainest_first))) for named in by_name.values()]
