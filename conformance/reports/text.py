"""Users' text, made to stay text in each format."""

import re
from collections.abc import Iterable, Sequence

from tabulate import tabulate

_MARKUP = re.compile(
    r"""
    [\\`*\[\]|~$@!\#]
    | (?<![^\W_])_ | _(?![^\W_])  # an underscore inside a word is no emphasis
    | :(?=//) | (?<=www)\.        # these may start a link
    """,
    re.VERBOSE,
)


def printable(text: object) -> str:
    """One line, with no control character that a terminal or an XML parser would act on."""
    line = str(text)
    if line.isprintable():
        return line
    return "".join(character if character.isprintable() else " " for character in line)


def markdown(text: object) -> str:
    escaped = _MARKUP.sub(r"\\\g<0>", printable(text))
    return escaped.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def markdown_code(text: str) -> str:
    most_backticks = max(map(len, re.findall("`+", text)), default=0)
    fence = "`" * (most_backticks + 1)
    padding = " " if most_backticks else ""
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
