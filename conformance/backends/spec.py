"""A backend that was named and found, and not yet started."""

import platform
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cache

from conformance.backends.environments.arm64 import ARM64, ARM64_FRAMEWORKS, machine_is_arm64
from conformance.backends.environments.setup import Setup
from conformance.backends.frameworks.base import Framework
from conformance.backends.frameworks.registry import ADAPTERS
from conformance.backends.routes.registry import route_named
from conformance.errors import InputError
from conformance.hosts.base import DEFAULT_TIMEOUT
from conformance.hosts.device_kinds import DeviceKind
from conformance.hosts.road import Origin


class Source(StrEnum):
    FRAMEWORK = "framework"
    EMULATOR = "emulator"
    FILE = "file"
    ENTRY_POINT = "entry point"
    PROGRAM = "program"
    EXPORT = "export"


@dataclass(frozen=True)
class Spec:
    name: str  # of its column, with the device, the route and the environment
    source: Source
    target: str  # the built-in's name, the path, the entry point or the command
    device: str = ""
    environment: str = ""  # as written after the @
    interpreter: str = ""  # the Python of that environment, or of the one that `install` set up for it
    route: str = ""  # as after the +, with its options

    @property
    def framework(self) -> Framework | None:
        if self.source is not Source.FRAMEWORK:
            return None
        return route_named(self.target, self.device, self.route) if self.route else ADAPTERS[self.target](self.device)

    @property
    def setup(self) -> Setup | None:
        """The environment that it runs in, where that is one which `conformance install` sets up."""
        if self.environment:
            return ARM64 if self.environment == ARM64.name else None
        return self.framework.setup if self.framework else None

    @property
    def offered_setup(self) -> Setup | None:
        """The same, even for a framework that can do without it."""
        return self.framework.offered_setup if self.framework and not self.environment else self.setup

    @property
    def budget(self) -> int | None:
        """The cases that a run gives it by default. None is all."""
        if self.setup and self.setup.budget:
            return self.setup.budget
        return self.framework.budget if self.framework else None

    @property
    def timeout(self) -> float:
        """The seconds that one call may take by default."""
        return self.framework.timeout if self.framework else DEFAULT_TIMEOUT

    @property
    def on_emulated_arm(self) -> bool:
        return self.environment == ARM64.name

    @property
    def on_real_arm(self) -> bool:
        """It is one of the frameworks of `@arm64`, on a machine that needs no emulator for it."""
        return self.source is Source.FRAMEWORK and self.target in ARM64_FRAMEWORKS and machine_is_arm64()

    def device_name(self, claimed: str) -> str:
        """With the CPU that is emulated, if one is."""
        emulated_cpu = self.setup.emulated_cpu if self.setup else ""
        return ", ".join(filter(None, (claimed, emulated_cpu)))

    def device_kind_on(self, machine: str, claimed: DeviceKind) -> DeviceKind:
        """`machine` is the processor that its own interpreter reports."""
        if self.setup and self.setup.emulated_machine:
            if machine != self.setup.emulated_machine:
                raise InputError(f"its Python runs on {machine}, and not on {self.setup.emulated_machine}")
            return claimed if claimed.emulated else DeviceKind.EMULATED_CPU
        # A user's wrapper may lead to another processor or to an emulator of it.
        if machine != platform.machine() and claimed is DeviceKind.HARDWARE:
            return DeviceKind.NOT_STATED
        return claimed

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
        if self.source is Source.FRAMEWORK:
            adapter, device = ADAPTERS[self.target], self.device.lower()
            route = f"+{self.route}" if self.route else ""
            if device in adapter.default_device_names:
                return self.target + route
            if device in adapter.named_devices():
                return f"{self.target}:{device}{route}"
        return self.name_without_environment

    @property
    def inherited_names(self) -> Mapping[str, Origin | None]:
        """Of a route: the other backends whose shipped failures it may have, and where such a failure must arise.

        That is None for the route itself under other options, whose entries say so for themselves.
        """
        return _inherited_names(self.target, self.device, self.route) if self.route else {}

    @property
    def one_process_at_a_time(self) -> bool:
        """True of a board or an accelerator."""
        if framework := self.framework:
            return not framework.on_default_device
        return self.source is Source.PROGRAM

    @property
    def has_own_process(self) -> bool:
        """Its host then keeps the deadlines, and starts it again after a death."""
        return self.source is Source.PROGRAM or bool(self.interpreter or self.route)


@cache
def _inherited_names(target: str, device: str, written_route: str) -> Mapping[str, Origin | None]:
    route = route_named(target, device, written_route)
    names: dict[str, Origin | None] = {stop.name: stop.origin for stop in route.stops()}
    if route.on_default_device:  # the route without its options, and with each of them alone
        plain = f"{target}+{route.route}"
        names |= dict.fromkeys([plain, *(f"{plain}:{name}={value}" for name, value in route.settings.items())])
    return names
