"""Tells one build of a kernel from another, by a digest of the files that it is made of."""

import hashlib
import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

_DIGEST_LENGTH = 8
_DIGEST_IN_VERSION = re.compile(r"^sha256:.*|[+.]sha256\.[0-9a-f]+$")
_CODE_SUFFIXES = (".py", ".sh", ".js", ".mjs", ".jar", ".pl", ".rb", ".lua", ".jl", ".wasm", ".so", ".dylib", ".elf")


def digest_of(paths: Iterable[Path]) -> str:
    """By content alone, so that the same build has the same digest in any folder."""
    digests = set()
    for path in paths:
        with path.open("rb") as file:
            digests.add(hashlib.file_digest(file, "sha256").hexdigest())
    whole = hashlib.sha256("".join(sorted(digests)).encode()).hexdigest() if len(digests) != 1 else digests.pop()
    return whole[:_DIGEST_LENGTH]


def version_with(declared: str, digest: str) -> str:
    """Beside a declared version, the digest is a local label in the sense of PEP 440."""
    if not declared:
        return f"sha256:{digest}"
    return f"{declared}{'.' if '+' in declared else '+'}sha256.{digest}"


def declared_version(version: str) -> str:
    """The version that the kernel itself gave, if any: what `version_with` was given."""
    return _DIGEST_IN_VERSION.sub("", version)


def files_of_command(command: Sequence[str]) -> list[Path]:
    """The local code that a command runs. A tool such as `python` or `ssh` is not the kernel, nor is a log file."""
    program, *arguments = command
    files = [Path(word) for word in arguments if _is_code(word)]
    in_a_folder = os.sep in program
    if in_a_folder and not (files and Path(program).is_absolute()):
        files.append(Path(program))
    return [path for path in files if os.access(path, os.R_OK)]


def _is_code(word: str) -> bool:
    is_file = os.path.isfile(word)  # noqa: PTH113  Path.is_file raises on a word too long to be a name
    return is_file and (word.endswith(_CODE_SUFFIXES) or os.access(word, os.X_OK))
