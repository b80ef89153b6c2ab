"""What a backend's rows depend on. Rows add up to one result only where all of it is the same."""

import hashlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Self

import reference
from conformance.hosts.builds import declared_version, digest_of
from conformance.runs.job import About, Job

if TYPE_CHECKING:  # it imports pydantic, which the first workers should not have to wait for
    from conformance.runs.folder import RunInfo

_PACKAGE = Path(__file__).resolve().parents[1]
_DECIDING_LAYERS = ("cases", "hosts", "backends", "verdicts", "known", "operators")


class Provenance(NamedTuple):
    version: str = ""
    device: str = ""
    build: str = ""
    interpreter: str = ""
    against_interpreter: str = ""
    against_version: str = ""
    against_device: str = ""
    against_build: str = ""
    known_digest: str = ""
    suite_version: str = ""
    rules: str = ""

    @classmethod
    def of(cls, about: About) -> Self:
        """The part that a worker reports."""
        return cls(**{name: value for name, value in about._asdict().items() if name in cls._fields})

    @classmethod
    def recorded(cls, info: "RunInfo", backend: str) -> Self:
        return cls(
            version=info.versions.get(backend, ""),
            device=info.devices.get(backend, ""),
            suite_version=info.environment.get("kernel-conformance", ""),
            rules=info.rules,
            **info.backends[backend].model_dump(include=set(cls._fields)),
        )


_WORDS = Provenance(
    version="the version",
    device="the device",
    build="the digest of its files",
    interpreter="the interpreter",
    against_interpreter="the interpreter of --against",
    against_version="the version of --against",
    against_device="the device of --against",
    against_build="the digest of the files of --against",
    known_digest="the digest of its known failures",
    suite_version="the version of kernel-conformance",
    rules="the digest of the suite's rules",
)


# By version, the digest that adds nothing where that version differs.
_DIGEST_OF = {"version": "build", "against_version": "against_build", "suite_version": "rules"}


class Difference(NamedTuple):
    field: str
    before: str
    after: str

    @property
    def declared(self) -> bool:
        """Whether the backend says that it is another one, as opposed to a file having been edited."""
        if self.field in ("version", "against_version"):
            return declared_version(self.before) != declared_version(self.after)
        return self.field in ("device", "against_device")


def differences(before: Provenance, after: Provenance) -> list[Difference]:
    found = {
        field: Difference(field, old, new)
        for field, old, new in zip(Provenance._fields, before, after, strict=True)
        if old != new
    }
    for version, digest in _DIGEST_OF.items():
        if version in found:
            found.pop(digest, None)
    return list(found.values())


def describe(changes: Iterable[Difference]) -> str:
    return "; ".join(
        f"{getattr(_WORDS, field)} went from {before or 'none'} to {after or 'none'}"
        for field, before, after in changes
    )


def worker_changes(first: About, later: About) -> str:
    """How two workers of one backend differ. Empty if they do not."""
    return describe(differences(Provenance.of(first), Provenance.of(later)))


def known_digest(job: Job) -> str:
    entries = [repr(entry) for entry in job.known if entry.applies_to(job.spec)]
    return hashlib.sha256("\n".join(entries).encode()).hexdigest()[:8] if entries else ""


@cache
def rules_digest() -> str:
    """Of the code that decides a row, which may change while the suite's version does not."""
    folders = [Path(reference.__file__).parent, *(_PACKAGE / layer for layer in _DECIDING_LAYERS)]
    return digest_of(path for folder in folders for path in folder.rglob("*.py"))
