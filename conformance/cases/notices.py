"""Warnings about input that can be used, but probably does not say what its author meant."""

import logging


def warn(message: str) -> None:
    """Goes to stderr, unless the program that calls us has set up logging."""
    text = "".join(letter if letter.isprintable() else repr(letter)[1:-1] for letter in message)
    logging.getLogger("conformance").warning("warning: %s", text)
