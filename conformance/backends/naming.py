"""Whether what follows `-b` is a backend's name or the folder of an export. A name wins."""

from pathlib import Path

from conformance.backends.registry import EMULATORS, FRAMEWORKS, plugins


def names_a_backend(text: str) -> bool:
    built_in = text.partition(":")[0].lower() in FRAMEWORKS or text.lower() in EMULATORS
    return built_in or text.startswith("exec:") or text in plugins().names


def folder_argument(folder: Path) -> str:
    """What to write after `-b` for this folder."""
    return f"./{folder}" if names_a_backend(str(folder)) else str(folder)
