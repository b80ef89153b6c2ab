"""YAML read as text with line numbers, within the limits."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import yaml
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from conformance.cases import limits
from conformance.cases.readers import plain_word
from conformance.errors import InputError, unknown

_LINE_SHOWN = 80  # characters
_NULL_WORDS = ("", "~", "null", "none")


class _Measure(NamedTuple):
    """Of a node with its aliases expanded."""

    nodes: int
    depth: int


_SCALAR = _Measure(nodes=1, depth=0)


@dataclass
class _OpenCollection:
    """A list or a mapping whose end has not been read yet."""

    anchor: str | None
    nodes_before: int
    deepest_item: int = 0


class Document:
    """The entries of a file that holds a list of mappings, or a single one."""

    def __init__(self, path: Path, trusted: bool = False) -> None:
        self.path = path
        try:
            with path.open("rb") as file:
                content = file.read(limits.FILE_BYTES + 1)
        except OSError as error:
            raise InputError(f"{path}: {error.strerror}") from None
        if len(content) > limits.FILE_BYTES:
            raise InputError(f"{path}: the file is over the limit of {limits.FILE_BYTES // 2**20} MiB")
        try:
            if not trusted:  # a shipped file is spared the second reading
                self._check_limits(content)
            roots = [root for root in yaml.compose_all(content, yaml.CBaseLoader) if value_of(root) is not None]
        except yaml.MarkedYAMLError as error:
            line = error.problem_mark.line if error.problem_mark else 0
            raise InputError(f"{path}:{line + 1}: {_explain(error, content, line)}") from None
        except yaml.reader.ReaderError as error:
            line = content.count(b"\n", 0, error.position)
            raise InputError(f"{path}:{line + 1}: this is not UTF-8 text; save the file as UTF-8") from None
        self.entries: list[Node] = [entry for root in roots for entry in items_of(root)]

    def _check_limits(self, content: bytes) -> None:
        """Measures the stream of events, before anything recursive sees it."""
        count = 0
        top_level = _OpenCollection(anchor=None, nodes_before=0)
        stack = [top_level]
        anchored: dict[str | None, _Measure] = {}
        for event in yaml.parse(content, yaml.CBaseLoader):
            if isinstance(event, yaml.ScalarEvent):
                count += 1
                continue
            if isinstance(event, yaml.CollectionStartEvent):
                stack.append(_OpenCollection(event.anchor, nodes_before=count))
                count += 1
            elif isinstance(event, yaml.CollectionEndEvent):
                closed = stack.pop()
                measure = _Measure(nodes=count - closed.nodes_before, depth=closed.deepest_item + 1)
                anchored[closed.anchor] = measure
                stack[-1].deepest_item = max(stack[-1].deepest_item, measure.depth)
            elif isinstance(event, yaml.AliasEvent):
                if any(collection.anchor == event.anchor for collection in stack):
                    raise self._at(event, "an alias refers to the node that holds it")
                measure = anchored.get(event.anchor, _SCALAR)
                count += measure.nodes
                stack[-1].deepest_item = max(stack[-1].deepest_item, measure.depth)

            open_levels = len(stack) - 1  # the top level is none
            if open_levels + stack[-1].deepest_item > limits.NESTING:
                raise self._at(event, f"the nesting is over the limit of {limits.NESTING} levels")
            if count > limits.YAML_NODES:
                raise self._at(event, f"with its aliases the file is over the limit of {limits.YAML_NODES:,} values")

    def _at(self, marked: Any, message: str) -> InputError:
        return InputError(f"{self.path}:{marked.start_mark.line + 1}: {message}")

    def error(self, node: Node, message: object) -> InputError:
        return self._at(node, str(message))

    @contextmanager
    def at(self, node: Node) -> Iterator[None]:
        """Gives the file and line to a mistake found in this node."""
        try:
            yield
        except InputError as error:
            raise self.error(node, error) from None

    def mapping(self, node: Node, keys: Iterable[str]) -> dict[str, Node]:
        if not isinstance(node, MappingNode):
            raise self.error(node, "expected `key: value` lines here, with a space after each colon")
        merged: dict[str, Node] = {}
        own: dict[str, Node] = {}
        for key, value in node.value:
            if key.value == "<<":  # YAML's merge key, in which an earlier source wins
                for source in reversed(items_of(value)):
                    merged.update(self.mapping(source, keys))
                continue
            spelled_exactly = isinstance(key, ScalarNode) and key.value in keys
            name = key.value if spelled_exactly else plain_word(value_of(key))
            if name not in keys:
                raise self.error(key, unknown("key", value_of(key), keys))
            if name in own:
                raise self.error(key, f"duplicate key {name!r}")
            own[name] = value
        return merged | own

    def text(self, node: Node) -> str:
        if not isinstance(node, ScalarNode):
            raise self.error(node, "expected text here")
        return str(node.value).strip()


def _explain(error: yaml.MarkedYAMLError, content: bytes, line: int) -> str:
    lines = content.split(b"\n")
    text = lines[line] if line < len(lines) else b""
    indentation = text.removesuffix(text.lstrip())
    if b"\t" in indentation:
        return "this line is indented with a tab, and YAML takes only spaces"
    context = f" ({error.context}, line {error.context_mark.line + 1})" if error.context_mark else ""
    shown = text.decode(errors="replace").strip()[:_LINE_SHOWN]
    if "\N{NO-BREAK SPACE}".encode() in content:
        context += "; the file has no-break spaces, which YAML does not take for spaces"
    return f"{shown!r} is not valid YAML: {error.problem}{context}"


def items_of(node: Node) -> list[Node]:
    return list(node.value) if isinstance(node, SequenceNode) else [node]


def value_of(node: Node) -> Any:
    """Text, a list or a dict; None for an empty value or null."""
    if isinstance(node, SequenceNode):
        return [value_of(item) for item in node.value]
    if isinstance(node, MappingNode):
        return {str(value_of(key)): value_of(value) for key, value in node.value}
    return None if node.value.lower() in _NULL_WORDS else node.value
