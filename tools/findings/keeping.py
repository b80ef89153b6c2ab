"""Results kept between two publications, each under a digest of all that it depends on."""

import hashlib
from collections.abc import Iterable
from functools import cache
from importlib.metadata import distributions
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel

import conformance
import reference
from conformance.backends.environments.cache import Environment
from conformance.backends.spec import Spec

Record = TypeVar("Record", bound=BaseModel)
_HERE = Path(__file__).parent
_CPU_FLAGS = Path("/proc/cpuinfo")


def _digest(parts: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(hashlib.sha256(part).digest() for part in parts)).hexdigest()


@cache
def digest_of_suite() -> str:
    """All its code but the packages that only present results."""
    suite = Path(conformance.__file__).parent
    files = [*suite.rglob("*.py"), *Path(reference.__file__).parent.rglob("*.py")]
    presenting = (suite / "reports", suite / "cli")
    return _digest(file.read_bytes() for file in sorted(files) if not any(map(file.is_relative_to, presenting)))


@cache
def digest_of_modules(*names: str) -> str:
    """Of modules of this package."""
    return _digest((_HERE / f"{name}.py").read_bytes() for name in names)


@cache
def _this_machine() -> str:
    """Its packages and its CPU's instructions, by which frameworks choose their kernels."""
    packages = sorted({f"{package.name}=={package.version}" for package in distributions()})
    lines = _CPU_FLAGS.read_text().splitlines() if _CPU_FLAGS.exists() else []
    return repr((packages, sorted({line for line in lines if line.startswith(("flags", "Features"))})))


def installation_of(spec: Spec) -> str:
    """Changes whenever the backend's packages do. A receipt is written anew by each `install`."""
    if not spec.setup:
        return _this_machine()
    receipt = Environment(spec.setup).receipt
    return repr((_this_machine(), receipt.read_bytes(), receipt.stat().st_mtime_ns))


class Kept:
    def __init__(self, folder: Path, *depends_on: str) -> None:
        self._file = folder / f"{_digest(part.encode() for part in depends_on)}.json"

    def read(self, kind: type[Record]) -> Record | None:
        return kind.model_validate_json(self._file.read_bytes()) if self._file.exists() else None

    def write(self, record: BaseModel) -> None:
        self._file.parent.mkdir(parents=True, exist_ok=True)
        unfinished = self._file.with_suffix(".new")
        unfinished.write_text(record.model_dump_json(), "utf-8")
        unfinished.replace(self._file)
