"""Users' text, made to stay text in each format."""

import re
from collections.abc import Iterable, Sequence

from tabulate import tabulate


def printable(text: object) -> str:
    """One line, with no control character that a terminal or an XML parser would act on."""
    return "".join(character if character.isprintable() else " " for character in str(text))


def markdown(text: object) -> str:
    # An underscore inside a word is no emphasis; a colon or a dot may start a link.
    escaped = re.sub(r"[\\`*\[\]|~$@!#]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.", r"\\\g<0>", printable(text))
    return escaped.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def markdown_code(text: str) -> str:
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    padding = " " * (len(fence) > 1)
    return f"{fence}{padding}{printable(text)}{padding}{fence}"


def markdown_table(headers: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Unpadded: with case ids in a column, padding would double the file."""
    return "\n".join(f"| {' | '.join(line)} |" for line in (headers, ["---"] * len(headers), *rows))


def terminal_table(headers: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    return tabulate([[printable(cell) for cell in row] for row in rows], headers, disable_numparse=True)


def spreadsheet(value: object) -> object:
    """A leading apostrophe keeps a spreadsheet from running text as a formula."""
    if not isinstance(value, str):
        return value
    text = printable(value)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def figure(value: float | None) -> str:
    return "∞" if value is None else f"{value:.3g}"
