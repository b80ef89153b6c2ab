"""What every framework offers. Making one imports nothing."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import ClassVar

from conformance.backends.environments.setup import Setup
from conformance.backends.frameworks.recipe import Recipe, Step
from conformance.cases.fields import GIANT, VIEW
from conformance.cases.model import Case
from conformance.hosts.answers import require
from conformance.hosts.base import DEFAULT_TIMEOUT

# For a runner that hands its inputs on as they come, however they lie in memory and however large they are.
ANY_ARRAY = frozenset((VIEW.name, GIANT.name))


def _written_integers(case: Case) -> list[int]:
    numbers = [number for value in case.written.values() if isinstance(value, tuple) for number in value]
    return [number for number in numbers if isinstance(number, int)]


def gradient_argument(case: Case, backward: bool) -> dict[str, str]:
    """For a runner, which gives the gradient of x unless it is told of another input."""
    return {"gradient_of": case.gradient_of} if backward and case.gradient_of != "x" else {}


class Framework(ABC):
    name: ClassVar[str]
    modules: tuple[str, ...]  # which its calls import
    builder_modules: ClassVar[tuple[str, ...]] = ()  # which building a model imports, each an extra of that name
    # It imports these if they are installed, and its calls never use them. A worker starts it without them.
    idle_imports: tuple[str, ...] = ()
    # Importing `modules` starts no thread and sends no telemetry, so a second worker can be forked right after it.
    survives_a_fork: bool = False
    budget: int | None = None  # cases a run, for a slow one
    timeout: ClassVar[float] = DEFAULT_TIMEOUT  # seconds for one call, unless the user gives a limit
    refusals: str | None = None  # matches the messages by which it declines a legal call
    size_bits: ClassVar[int | None] = None  # of a size in its models. None where a call takes Python's integers
    runner_fields: frozenset[str] = frozenset()  # those that it takes into account for every call, such as `view`
    # Names that stand in a device's place, and reach a second CPU kernel for the same meaning.
    variants: ClassVar[tuple[str, ...]] = ()
    onnx_route: ClassVar[str] = ""  # the route through its importer, for a runtime whose calls are not ONNX's
    # What may be written after the colon to mean the same as writing nothing.
    default_device_names: ClassVar[tuple[str, ...]] = ("cpu",)
    # By device, with "" for the default one: the environment that `conformance install` sets up for it.
    setups: ClassVar[Mapping[str, Setup]] = {}

    def __init__(self, device: str = "") -> None:
        self.variant = device.lower() if device.lower() in self.variants else ""
        self.device = "" if self.variant else device

    @classmethod
    def named_devices(cls) -> list[str]:
        """Those that the suite itself knows, in lower case. A framework may have others, such as `cuda:1`."""
        return [*cls.default_device_names, *cls.variants, *filter(None, cls.setups)]

    @property
    def on_default_device(self) -> bool:
        """True of a variant too."""
        return self.device.lower() in ("", *self.default_device_names)

    @property
    def caller(self) -> str:
        """The framework whose calls it makes, which names a module among an operator's calls."""
        return self.name

    @property
    def extra(self) -> str:
        """That of this package which installs it."""
        return self.name

    @property
    def setup(self) -> Setup | None:
        """The environment that it runs in, unless it runs beside the suite."""
        return self.offered_setup

    @property
    def offered_setup(self) -> Setup | None:
        return self.setups.get(self.device.lower(), self.setups.get(""))

    @abstractmethod
    def start(self) -> Step:
        """Imports the framework, with its telemetry off, and returns its version and the device's name.

        A device that is not hardware adds a third value, that of its `DeviceKind`.
        The function raises `NotImplementedError`, with the reason, for a device that is not there.
        """

    def take_over_process(self) -> None:  # noqa: B027
        """Before `start`, in a worker: no user's code runs there, so its settings need not be put back."""

    def process_variables(self) -> dict[str, str]:
        """For the processes that the suite starts, where the user has not set them."""
        return {}

    def recipe(self, case: Case, backward: bool) -> Recipe:
        if case.invalid:
            self.require_sizes_fit(_written_integers(case))
        require(not (case.view and case.dtype == "bfloat16"), "NumPy has no bfloat16, so no view of it can be given")
        return case.operator.recipe(self, case, backward)

    def require_sizes_fit(self, sizes: Iterable[int]) -> None:
        """It would be the adapter that wraps or refuses a larger number, and the framework would never see it."""
        if self.size_bits:
            limit = 2 ** (self.size_bits - 1)
            require(all(-limit <= size < limit for size in sizes), f"its models hold sizes in {self.size_bits} bits")

    def refusal_in(self, error: Exception, case: Case) -> str | None:
        """The words by which it declined a legal call, if that is what the error is."""
        found = re.search(self.refusals, str(error)) if self.refusals and not case.invalid else None
        return found[0] if found else None

    @property
    def missing_device(self) -> str:
        """The reason follows."""
        return f"{self.name} cannot use the device {self.device!r}: "
