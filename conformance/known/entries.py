"""An entry of a known-failure file: the failures that it describes."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Any, NamedTuple

from packaging.specifiers import SpecifierSet
from packaging.version import InvalidVersion, Version

from conformance.backends.environments.arm64 import ARM64
from conformance.backends.spec import Spec
from conformance.cases.model import Case
from conformance.cases.selector import Selector
from conformance.hosts.road import Origin
from conformance.verdicts.rows import Row


class FaultClass(StrEnum):
    """What an entry's failures amount to, the gravest first."""

    DEFECT = "defect"  # it contradicts the backend's documentation, or the backend itself
    LIMIT = "limit"  # it is not documented, and contradicts nothing
    DOCUMENTED = "documented"  # the backend says that it does this


CLASSES = tuple(fault_class.value for fault_class in FaultClass)


def largest_error(row: Row) -> float:
    """Of a row that has figures."""
    error = row["abs"]
    return math.inf if error is None else error


class Pin(NamedTuple):
    """How bad a failure may be, or exactly what it is. None asks for nothing."""

    max_error: float | None = None
    max_wrong: int | None = None  # elements beyond the bound
    digest: str | None = None  # of the output
    message: str | None = None

    def holds(self, row: Row) -> bool:
        """A failure with no output to measure, such as a crash, is beyond any ceiling."""
        if self.max_error is not None and ("abs" not in row or largest_error(row) > self.max_error):
            return False
        if self.max_wrong is not None and ("wrong" not in row or row["wrong"] > self.max_wrong):
            return False
        if self.digest is not None and row.get("digest") != self.digest:
            return False
        return self.message is None or begins_like(row.get("message", ""), self.message)

    @property
    def limits_output(self) -> bool:
        finite_error = self.max_error is not None and math.isfinite(self.max_error)
        return finite_error or self.max_wrong is not None or self.digest is not None


@dataclass(frozen=True)
class Known:
    """docs/known-failures.md describes each key. An empty value asks for nothing."""

    name: str
    backends: tuple[str, ...]
    cause: str
    select: tuple[str, ...] = ()  # any of these selectors
    cases: Mapping[str, Pin] = field(default_factory=dict)  # by id
    statuses: tuple[str, ...] = ()
    kinds: tuple[str, ...] = ()
    messages: tuple[str, ...] = ()
    diagnoses: tuple[str, ...] = ()
    models: tuple[str, ...] = ()
    origins: tuple[str, ...] = ()
    ceiling: Pin = field(default_factory=Pin)
    versions: str = ""
    case: str = ""  # the id of a small case that shows the fault
    fault_class: str = ""  # the value of a `FaultClass`
    seen_in: tuple[str, ...] = ()
    source: str = ""
    upstream: str = ""  # the address of a report of this fault to its maintainers
    contradicts: str = ""  # what makes it a defect
    when: str = ""  # the calls that show it, in words that follow "wrong when"
    unless: str = ""  # the same, for a corner that most calls never reach
    hardware: str = ""
    shipped: bool = False
    after: tuple[str, ...] = ()  # the ids of the earlier calls without which `case` passes
    operators: tuple[str, ...] = ()  # a shipped entry excuses only those of its folder, whatever it selects

    @cached_property
    def selectors(self) -> list[Selector]:
        return list(map(Selector, self.select))

    def __getstate__(self) -> dict[str, Any]:
        """Selectors hold functions, which cannot travel to a worker."""
        return {name: value for name, value in vars(self).items() if name != "selectors"}

    def record(self) -> dict[str, str]:
        """What a run folder keeps of an entry that excused a row."""
        return {
            "cause": self.cause,
            "case": self.case,
            "class": self.fault_class,
            "source": self.source,
            "seen_in": ", ".join(self.seen_in),
            "upstream": self.upstream,
            "contradicts": self.contradicts,
            "when": self.when,
            "unless": self.unless,
            "hardware": self.hardware,
            "after": " ".join(self.after),
            "shipped": "true" if self.shipped else "false",
        }

    def applies_to(self, spec: Spec) -> bool:
        return self.is_written_for(spec) or bool(self._inherited_origins(spec))

    def _inherited_origins(self, spec: Spec) -> list[Origin | None]:
        """A route has the shipped faults of its parts."""
        return [origin for name, origin in spec.inherited_names.items() if self.shipped and name in self.backends]

    def is_inherited_by(self, spec: Spec) -> bool:
        """Whether it is the entry of one of a route's parts, as opposed to the route's own."""
        origins = self._inherited_origins(spec)
        return bool(origins) and None not in origins and not self.is_written_for(spec)

    def on(self, spec: Spec) -> "Known":
        """For a backend that it applies to. A part's entry excuses only what arose in that part."""
        if not self.is_inherited_by(spec):
            return self
        return replace(self, origins=tuple(map(str, self._inherited_origins(spec))))

    def is_written_for(self, spec: Spec) -> bool:
        if self.shipped:  # not to a user's file that happens to share a built-in's name
            on_arm = spec.on_emulated_arm or spec.on_real_arm
            return spec.built_in in self.backends or (on_arm and self._names_on_arm(spec))
        names = {spec.name, spec.name_without_environment, spec.built_in, spec.argument}
        return not names.isdisjoint(self.backends)

    def is_disproved_by_passes_on(self, spec: Spec) -> bool:
        """For a backend that it applies to. A pass says nothing of a fault that was seen on another processor."""
        if not self.is_written_for(spec):
            return False
        if spec.on_emulated_arm:
            return self._names_on_arm(spec) or spec.name in self.backends or spec.argument in self.backends
        # The shipped faults were seen on x86 or on one emulated CPU, and a real Arm CPU may get other kernels.
        return not (self.shipped and spec.on_real_arm)

    def _names_on_arm(self, spec: Spec) -> bool:
        return f"{spec.built_in}@{ARM64.name}" in self.backends

    def covers_version(self, version: str) -> bool:
        if not self.versions:
            return True
        try:
            return SpecifierSet(self.versions).contains(Version(version), prereleases=True)
        except InvalidVersion:
            return False

    def selects(self, case: Case, group: str) -> bool:
        if (self.cases and case.id not in self.cases) or not self._is_for(case):
            return False
        for selector in self.selectors:
            if selector.matches(case, group):
                return True
        return not self.select

    def allows_category(self, case: Case) -> bool:
        if not self._is_for(case):
            return False
        return not self.select or any(selector.allows_category(case) for selector in self.selectors)

    def _is_for(self, case: Case) -> bool:
        return not self.operators or case.op in self.operators

    def allows_origin(self, row: Row) -> bool:
        return not self.origins or row.get("origin") in self.origins

    def describes(self, row: Row, shows: Callable[[str], bool]) -> bool:
        """Whether a failure that it selects meets every condition but the models and the origin.

        `shows` verifies a diagnosis.
        """
        message = row.get("message", "")
        pin_of_case = self.cases.get(row["case"], self.ceiling)
        return (
            (not self.statuses or row["status"] in self.statuses)
            and (not self.kinds or row["kind"] in self.kinds)
            and (not self.messages or any(begins_like(message, pattern) for pattern in self.messages))
            and self.ceiling.holds(row)
            and pin_of_case.holds(row)
            and (not self.diagnoses or any(map(shows, self.diagnoses)))
        )


def begins_like(message: str, pattern: str) -> bool:
    """A `*` in the pattern stands for any text, and any run of white space counts as one space."""
    text = " ".join(message.split())
    first, *others = " ".join(pattern.split()).split("*")
    if not text.startswith(first):
        return False
    position = len(first)
    for part in others:
        position = text.find(part, position)
        if position < 0:
            return False
        position += len(part)
    return True


def entries_for(entries: Iterable[Known], spec: Spec, version: str) -> list[Known]:
    return [entry.on(spec) for entry in entries if entry.applies_to(spec) and entry.covers_version(version)]
