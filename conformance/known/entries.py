"""A file of known failures, read."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from packaging.specifiers import InvalidSpecifier, SpecifierSet
from packaging.version import InvalidVersion, Version
from yaml import Node

from conformance.backends.registry import Spec
from conformance.cases.documents import Document, items_of
from conformance.cases.fields import word
from conformance.cases.model import Case
from conformance.cases.selector import Selector
from conformance.cases.suites import SHIPPED
from conformance.errors import InputError
from conformance.verdicts.rows import FAILURES, FAULTS, KINDS, Row

_KEYS = ("name", "backend", "select", "status", "kind", "diagnosis", "versions", "cause", "case")


@dataclass(frozen=True)
class Known:
    name: str
    backends: tuple[str, ...]
    select: tuple[str, ...]  # any of these selectors
    cause: str
    statuses: tuple[str, ...] = ()
    kinds: tuple[str, ...] = ()
    diagnoses: tuple[str, ...] = ()
    versions: str = ""
    case: str = ""
    shipped: bool = False

    @cached_property
    def _selectors(self) -> list[Selector]:
        return list(map(Selector, self.select))

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_selectors"}

    def applies_to(self, spec: Spec) -> bool:
        if self.shipped:  # not to a user's file that happens to share a built-in's name
            return spec.built_in in self.backends
        return not {spec.name, spec.built_in, spec.argument}.isdisjoint(self.backends)

    def covers_version(self, version: str) -> bool:
        try:
            return not self.versions or SpecifierSet(self.versions).contains(Version(version), prereleases=True)
        except InvalidVersion:
            return False

    def selects(self, case: Case, group: str) -> bool:
        return any(selector.matches(case, group) for selector in self._selectors)

    def allows_category(self, case: Case) -> bool:
        return any(selector.allows_category(case) for selector in self._selectors)

    def excuses(self, row: Row, shows: Callable[[str], bool]) -> bool:
        """For a failure that it selects. `shows` verifies one kind of fault on the output."""
        return (
            (not self.statuses or row["status"] in self.statuses)
            and (not self.kinds or row["kind"] in self.kinds)
            and (not self.diagnoses or any(map(shows, self.diagnoses)))
        )


def read_known(path: Path, shipped: bool = False) -> list[Known]:
    document = Document(path)
    entries = [_entry(document, node, shipped) for node in document.entries]
    causes: dict[str, str] = {}
    for entry, node in zip(entries, document.entries, strict=True):
        if causes.setdefault(entry.name, entry.cause) != entry.cause:  # one fault may take several entries
            raise document.error(node, f"an entry with another cause has the name {entry.name!r}")
    return entries


def _entry(document: Document, node: Node, shipped: bool) -> Known:
    keys = document.mapping(node, _KEYS)
    for required in ("backend", "select", "cause"):
        if required not in keys or not keys[required].value:
            raise document.error(node, f"a known failure needs `{required}`")

    def each(key: str, read: Callable[[str], str] = str) -> tuple[str, ...]:
        values = []
        for item in items_of(keys[key]) if key in keys else ():
            text = document.text(item)
            with document.at(item):
                values.append(read(text))
        return tuple(values)

    def one(key: str, read: Callable[[str], str] = str) -> str:
        if key in keys:
            document.text(keys[key])
        return "".join(each(key, read))

    return Known(
        name=one("name") or f"{document.path.name}:{node.start_mark.line + 1}",
        backends=each("backend"),
        select=each("select", lambda text: Selector(text).text),
        cause=one("cause"),
        statuses=each("status", word("status", FAILURES)),
        kinds=each("kind", word("kind", KINDS)),
        diagnoses=each("diagnosis", word("diagnosis", FAULTS)),
        versions=one("versions", _version_range),
        case=one("case", lambda text: Case.parse(text).id),
        shipped=shipped,
    )


def _version_range(text: str) -> str:
    try:
        return str(SpecifierSet(text))
    except InvalidSpecifier:
        raise InputError(f"{text!r} is not a version range such as '>=2.6,<2.14'") from None


def load_known(files: Iterable[Path] = (), shipped: bool = True) -> list[Known]:
    """The user's entries first, since the first match wins."""
    entries = [entry for path in files for entry in read_known(path)]
    if shipped:
        entries += [entry for path in sorted((SHIPPED / "known").glob("*.yaml")) for entry in read_known(path, True)]
    return entries


def entries_for(entries: Iterable[Known], spec: Spec, version: str) -> list[Known]:
    return [entry for entry in entries if entry.applies_to(spec) and entry.covers_version(version)]
