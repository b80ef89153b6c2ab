"""A call, and the host that runs it."""

from collections.abc import Generator, Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple, Self, TypeVar

from conformance.cases.fields import BACKWARD, FORWARD
from conformance.cases.model import Case
from conformance.hosts.answers import NoResult
from conformance.hosts.device_kinds import DeviceKind
from conformance.hosts.far.calling import Output
from conformance.hosts.far.views import Placement, placement_of
from conformance.hosts.road import Road
from conformance.hosts.transposing import only_layout, perform_in_layout
from reference.names import Array, shape_in_layout

DEFAULT_TIMEOUT = 60.0
DEFAULT_START_TIMEOUT = 300.0  # a framework may take minutes to load on a busy machine


class Purpose(Enum):
    ORDINARY = auto()
    PROBE = auto()  # a forward call that shows a choice which the gradient must follow
    CONTROL = auto()  # the legal call that is nearest to an illegal one


class Call(NamedTuple):
    case: Case
    inputs: Mapping[str, Array]  # x, for a gradient dy, and the operator's further ones
    is_probe: bool = False
    controls: Case | None = None  # the illegal case, for a control
    zeroed_out: bool = False  # for a diagnosis: a kernel that takes `out` finds zeros in it, not poison

    @property
    def purpose(self) -> Purpose:
        if self.controls:
            return Purpose.CONTROL
        return Purpose.PROBE if self.is_probe else Purpose.ORDINARY

    @property
    def backward(self) -> bool:
        """A case of a gradient may need forward calls too."""
        return "dy" in self.inputs

    @property
    def direction(self) -> str:
        if not self.backward:
            return FORWARD
        return self.case.direction if self.case.backward else BACKWARD

    @property
    def result_layout(self) -> str:
        return self.case.gradient_layout if self.backward else self.case.layout

    @property
    def result_shape(self) -> tuple[int, ...] | None:
        """In memory order. An illegal call has none, and its control must be made in the same way."""
        if self.case.invalid or self.controls:
            return None
        shape = self.case.gradient_shape if self.backward else self.case.output_shape
        return shape_in_layout(shape, self.result_layout)

    def placements(self) -> dict[str, Placement]:
        """Of the inputs that are views."""
        found = {name: placement_of(name, array, self.case.view) for name, array in self.inputs.items()}
        return {name: placement for name, placement in found.items() if placement}

    def keys_of_views(self) -> dict[str, object]:
        """For a kernel that is sent no arrays, but bytes or files."""
        keys: dict[str, object] = {}
        for name, placement in self.placements().items():
            keys |= {f"{name}_offset": placement.offset, f"{name}_strides": placement.strides}
        return keys


Value = TypeVar("Value")
# Declares calls one by one, since a later one may depend on an earlier answer, and returns what it made of them.
# Each `yield` gives the call's output, or raises `NoResult`.
Calls = Generator[Call, Output, Value]


class Host:
    """Runs calls, and returns outputs or the reason for none. It owns the deadlines and restarts of its process."""

    name = ""
    version = ""
    device = ""
    device_kind = DeviceKind.NOT_STATED
    build = ""  # a digest of its files, where it has any of its own
    interpreter = ""  # the versions of Python and NumPy, where they are not those of the suite
    features: frozenset[str] | None = None  # what a user's kernel has declared; a built-in one declines by itself
    takes_out = False
    road: Road | None = None  # of a route

    @property
    def emulated(self) -> bool:
        return self.device_kind.emulated

    def perform(self, call: Call) -> Output:
        """Raises as a kernel would: `NotImplementedError` means that the case is unsupported."""
        raise NotImplementedError

    def screen(self, case: Case) -> None:
        """Raises `NotImplementedError` for a legal case that it would decline anyway, to save making the inputs."""
        self._require_features(case)

    def foresee(self, cases: Sequence[Case]) -> None:
        """These come next, the first of them at once. A host may prepare them together, and raises nothing here."""

    def answer(self, call: Call) -> Output | NoResult:
        try:
            return self._perform_as_declared(call)
        except Exception as error:
            return NoResult.of(error)

    def run(self, calls: Calls[Value]) -> Value:
        try:
            call = next(calls)
            while True:
                answer = self.answer(call)
                call = calls.throw(answer) if isinstance(answer, NoResult) else calls.send(answer)
        except StopIteration as finished:
            value: Value = finished.value
            return value

    def _perform_as_declared(self, call: Call) -> Output:
        if self.features is None:
            return self.perform(call)
        self._require_features(call.case)
        if layout := only_layout(self.features):
            return perform_in_layout(self.perform, call, layout)
        return self.perform(call)

    def _require_features(self, case: Case) -> None:
        if self.features is not None and (missing := case.operator.features_needed(case) - self.features):
            raise NotImplementedError(f"the kernel does not declare the feature {', '.join(sorted(missing))}")

    # For the users of `load_backend`.

    def forward(self, case: Case, x: Array, **further: Array) -> Array:
        return self._array_of(Call(case, {"x": x, **further}))

    def backward(self, case: Case, x: Array, dy: Array, **further: Array) -> Array:
        return self._array_of(Call(case, {"x": x, "dy": dy, **further}))

    def _array_of(self, call: Call) -> Array:
        output = self._perform_as_declared(call)
        if output.array is None:
            raise TypeError(output.problem or f"it returned {output.returned}, not an array")
        return output.array

    def close(self) -> None:
        """Ends its process, if it has one."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
