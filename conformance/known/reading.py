"""Files of known failures, read and checked."""

import math
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TypeVar

from packaging.specifiers import InvalidSpecifier, SpecifierSet
from yaml import MappingNode, Node

from conformance.backends.spec import Spec
from conformance.cases.documents import Document, items_of, value_of
from conformance.cases.model import Case
from conformance.cases.readers import TRUTH_WORDS, real, whole, word
from conformance.cases.selector import Selector
from conformance.cases.suites import SHIPPED
from conformance.errors import InputError
from conformance.hosts.answers import Kind
from conformance.hosts.road import Origin
from conformance.known.entries import CLASSES, Known, Pin
from conformance.operators.registry import OPERATOR_NAMES, folder_of, operators
from conformance.verdicts.changes import fault_kinds
from conformance.verdicts.rows import FAILURES

Value = TypeVar("Value")

_SHIPPED_KNOWN = SHIPPED / "known"
_CONDITIONS = ("backend", "select", "cases", "status", "kind", "message", "diagnosis", "model", "origin", "versions")
_CEILINGS = ("max_error", "max_wrong")
_DESCRIPTIONS = (
    "name",
    "cause",
    "case",
    "after",
    "class",
    "seen_in",
    "source",
    "upstream",
    "contradicts",
    "when",
    "unless",
    "hardware",
)
_KEYS = (*_CONDITIONS, *_CEILINGS, *_DESCRIPTIONS)


class _Keys:
    """The values of one mapping. A mistake in one is reported with its line."""

    def __init__(self, document: Document, node: Node, allowed: Iterable[str]) -> None:
        self._document = document
        self.nodes = document.mapping(node, allowed)

    def _read(self, node: Node, read: Callable[[str], Value]) -> Value:
        text = self._document.text(node)
        with self._document.at(node):
            return read(text)

    def each(self, key: str, read: Callable[[str], str] = str) -> tuple[str, ...]:
        items = items_of(self.nodes[key]) if key in self.nodes else []
        return tuple(self._read(item, read) for item in items)

    def one(self, key: str, read: Callable[[str], Value]) -> Value | None:
        return self._read(self.nodes[key], read) if key in self.nodes else None

    def ceiling(self) -> Pin:
        return Pin(max_error=self.one("max_error", _max_error), max_wrong=self.one("max_wrong", _max_wrong))

    def pin(self) -> Pin:
        return self.ceiling()._replace(digest=self.one("digest", str), message=self.one("message", _message))


def model_names() -> list[str]:
    return [name for operator in operators() for name in operator.fault_models]


def _max_error(text: str) -> float:
    # Rows hold errors from 5e-324 to 1e308, whose exponents are longer than those of a case's fields.
    try:
        error = float(text)
    except ValueError:
        error = real(text)
    if error < 0 or math.isnan(error):
        raise InputError(f"max_error: {text} is not an error; write a number that is 0 or more")
    return error


def _max_wrong(text: str) -> int:
    count = whole(text)
    if count < 0:
        raise InputError(f"max_wrong: {text} is not a count of elements")
    return count


def _selector(text: str) -> str:
    if not text:
        raise InputError("this item of `select` is empty, and would match every case; write a condition or remove it")
    return Selector(text).text


def _message(text: str) -> str:
    if not text.replace("*", "").strip():
        raise InputError("this `message` would match every failure; write how the message begins")
    return text


def _case_id(text: str) -> str:
    return Case.parse(text).id


def _version_range(text: str) -> str:
    try:
        return str(SpecifierSet(text))
    except InvalidSpecifier:
        raise InputError(f"{text!r} is not a version range such as '>=2.6,<2.14'") from None


def _hardware(document: Document, keys: _Keys) -> str:
    node = keys.nodes.get("hardware")
    if node is None or value_of(node) is None:
        return ""
    text = document.text(node)
    if text.lower() in TRUTH_WORDS:
        raise document.error(node, "`hardware` is no switch; name the hardware that the fault needs, or remove the key")
    return text


def _cases(document: Document, keys: _Keys) -> dict[str, Pin]:
    """A list of ids, or a mapping from each id to its own pin."""
    node = keys.nodes.get("cases")
    if node is not None and not value_of(node):
        raise document.error(node, "`cases` lists no case; remove the entry if none is left")
    if not isinstance(node, MappingNode):
        return dict.fromkeys(keys.each("cases", _case_id), Pin())
    pins = {}
    for key, value in node.value:
        text = document.text(key)
        with document.at(key):
            case_id = _case_id(text)
        if case_id in pins:
            raise document.error(key, "this case is listed twice in its entry")
        pins[case_id] = _Keys(document, value, Pin._fields).pin() if value_of(value) else Pin()
    return pins


def _operators_of(path: Path) -> tuple[str, ...]:
    """Those of the first release share the top folder. A later one has a folder named as that of its code."""
    if path.parent == _SHIPPED_KNOWN:
        return tuple(operator.name for operator in operators() if not operator.opt_in)
    return tuple(name for name in OPERATOR_NAMES if folder_of(name) == path.parent.name)


def _entry(document: Document, node: Node, shipped: bool) -> Known:
    keys = _Keys(document, node, _KEYS)
    for required in ("backend", "cause"):
        if required not in keys.nodes or not keys.nodes[required].value:
            raise document.error(node, f"a known failure needs `{required}`")
    entry = Known(
        name=keys.one("name", str) or f"{document.path.name}:{node.start_mark.line + 1}",
        backends=keys.each("backend"),
        cause=keys.one("cause", str) or "",
        select=keys.each("select", _selector),
        cases=_cases(document, keys),
        statuses=keys.each("status", word("status", FAILURES)),
        kinds=keys.each("kind", word("kind", [kind.value for kind in Kind])),
        messages=keys.each("message", _message),
        diagnoses=keys.each("diagnosis", word("diagnosis", fault_kinds())),
        models=keys.each("model", word("model", model_names())),
        origins=keys.each("origin", word("origin", [origin.value for origin in Origin])),
        ceiling=keys.ceiling(),
        versions=keys.one("versions", _version_range) or "",
        case=keys.one("case", _case_id) or "",
        after=keys.each("after", _case_id),
        fault_class=keys.one("class", word("class", CLASSES)) or "",
        seen_in=keys.each("seen_in"),
        source=keys.one("source", str) or "",
        upstream=keys.one("upstream", str) or "",
        contradicts=keys.one("contradicts", str) or "",
        when=keys.one("when", str) or "",
        unless=keys.one("unless", str) or "",
        hardware=_hardware(document, keys),
        shipped=shipped,
        operators=_operators_of(document.path) if shipped else (),
    )
    if not entry.select and not entry.cases:
        raise document.error(node, "a known failure needs `select` or `cases`")
    if entry.after and not entry.case:
        raise document.error(node, "`after` needs `case`, the id that fails after those calls")
    return entry


def _is_for_any(specs: Sequence[Spec], document: Document, node: Node) -> bool:
    backends = _Keys(document, node, _KEYS).each("backend")
    return any(map(Known(name="", backends=backends, cause="", shipped=True).applies_to, specs))


def read_known(path: Path, shipped: bool = False, only_for: Sequence[Spec] | None = None) -> list[Known]:
    document = Document(path, trusted=shipped)
    nodes = [node for node in document.entries if only_for is None or _is_for_any(only_for, document, node)]
    entries = [_entry(document, node, shipped) for node in nodes]
    causes: dict[str, str] = {}
    for entry, node in zip(entries, nodes, strict=True):
        first_cause = causes.setdefault(entry.name, entry.cause)  # one fault may take several entries
        if entry.cause != first_cause:
            raise document.error(node, f"an entry with another cause has the name {entry.name!r}")
    return entries


def load_known(files: Iterable[Path] = (), shipped: bool = True, specs: Sequence[Spec] | None = None) -> list[Known]:
    """The user's entries first, since the first match wins. With `specs`, only their shipped ones are read."""
    entries = [entry for path in files for entry in read_known(path)]
    if shipped:
        for path in sorted(_SHIPPED_KNOWN.rglob("*.yaml")):
            entries += read_known(path, shipped=True, only_for=specs)
    return entries
