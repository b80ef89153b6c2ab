"""YAML read as text with line numbers, within the limits."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import yaml
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from conformance.cases import limits
from conformance.cases.readers import plain_word
from conformance.errors import InputError, unknown


class Document:
    """The entries of a file that holds a list of mappings, or a single one."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            with path.open("rb") as file:
                content = file.read(limits.FILE_BYTES + 1)
        except OSError as error:
            raise InputError(f"{path}: {error.strerror}") from None
        if len(content) > limits.FILE_BYTES:
            raise InputError(f"{path}: the file is over the limit of {limits.FILE_BYTES // 2**20} MiB")
        try:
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
        open_nodes: list[tuple[str | None, int]] = []
        depths: list[int] = [0]
        anchored: dict[str | None, tuple[int, int]] = {}
        for event in yaml.parse(content, yaml.CBaseLoader):
            if isinstance(event, yaml.ScalarEvent):
                count += 1
                continue
            if isinstance(event, yaml.CollectionStartEvent):
                open_nodes.append((event.anchor, count))
                depths.append(0)
                count += 1
            elif isinstance(event, yaml.CollectionEndEvent):
                (anchor, first), depth = open_nodes.pop(), depths.pop() + 1
                anchored[anchor] = count - first, depth
                depths[-1] = max(depths[-1], depth)
            elif isinstance(event, yaml.AliasEvent):
                if any(anchor == event.anchor for anchor, _ in open_nodes):
                    raise self._at(event, "an alias refers to the node that holds it")
                nodes, depth = anchored.get(event.anchor, (1, 0))
                count, depths[-1] = count + nodes, max(depths[-1], depth)
            if len(open_nodes) + depths[-1] > limits.NESTING:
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
            if key.value == "<<":
                for source in reversed(items_of(value)):
                    merged.update(self.mapping(source, keys))
                continue
            name = key.value if isinstance(key, ScalarNode) and key.value in keys else plain_word(value_of(key))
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
    if any(b"\t" in text[: len(text) - len(text.lstrip())] for text in content.split(b"\n")[line : line + 1]):
        return "this line is indented with a tab, and YAML takes only spaces"
    context = f" ({error.context}, line {error.context_mark.line + 1})" if error.context_mark else ""
    shown = b"".join(content.split(b"\n")[line : line + 1]).decode(errors="replace").strip()[:80]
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
    return None if node.value.lower() in ("", "~", "null", "none") else node.value
