"""A backend that was named and found, and not yet started."""

from dataclasses import dataclass
from enum import StrEnum

from conformance.backends.frameworks.base import Framework
from conformance.backends.frameworks.registry import FRAMEWORKS


class Source(StrEnum):
    FRAMEWORK = "framework"
    EMULATOR = "emulator"
    FILE = "file"
    ENTRY_POINT = "entry point"
    PROGRAM = "program"
    EXPORT = "export"


_NAMES_OF_THE_CPU = ("cpu", "cpuexecutionprovider")


@dataclass(frozen=True)
class Spec:
    name: str  # of its column, with the device and the environment
    source: Source
    target: str  # the built-in's name, the path, the entry point or the command
    device: str = ""
    environment: str = ""  # as written after the @
    interpreter: str = ""  # the Python of that environment

    @property
    def framework(self) -> Framework | None:
        return FRAMEWORKS[self.target](self.device) if self.source is Source.FRAMEWORK else None

    @property
    def argument(self) -> str:
        """What to write after `-b`."""
        if self.source in (Source.FILE, Source.EXPORT):
            return f"{self.target}@{self.environment}" if self.environment else self.target
        return self.name

    @property
    def name_without_environment(self) -> str:
        return self.name.removesuffix(f"@{self.environment}") if self.environment else self.name

    @property
    def built_in(self) -> str | None:
        """The name under which the shipped known failures list it."""
        if self.source is Source.EXPORT:
            return self.name
        if self.source not in (Source.FRAMEWORK, Source.EMULATOR):
            return None
        return self.target if self.device.lower() in _NAMES_OF_THE_CPU else self.name_without_environment

    @property
    def one_process_at_a_time(self) -> bool:
        """True of a board or an accelerator."""
        if framework := self.framework:
            return self.built_in != self.target and not framework.variant
        return self.source is Source.PROGRAM

    @property
    def has_own_process(self) -> bool:
        """Its host then keeps the deadlines, and starts it again after a death."""
        return self.source is Source.PROGRAM or bool(self.environment)
