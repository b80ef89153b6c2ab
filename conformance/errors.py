"""The error for input that a user can correct."""

import difflib
from collections.abc import Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pydantic import ValidationError

TEXT_SHOWN = 80  # characters of a user's text that a message repeats


class InputError(ValueError):
    """The command line prints it without a traceback and exits with status 2."""

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field  # the case field at fault, by which a file's line is found


def unknown(what: str, word: object, choices: Iterable[str]) -> InputError:
    words = {choice.lower(): choice for choice in choices}
    nearest = difflib.get_close_matches(str(word).lower()[:TEXT_SHOWN], words, n=1)
    hint = f"did you mean {words[nearest[0]]!r}?" if nearest else f"use one of {', '.join(words.values())}"
    return InputError(f"unknown {what} {str(word)[:TEXT_SHOWN]!r}; {hint}")


def first_fault(error: "ValidationError") -> str:
    first = error.errors()[0]
    place = ".".join(map(str, first["loc"]))
    return f"{place}: {first['msg']}" if place else first["msg"]
