"""A framework's recipes, run in this process or under another interpreter."""

import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache, partial
from typing import Any, NamedTuple

from conformance.backends.frameworks.base import Framework
from conformance.backends.frameworks.onnxruntime import OwnNode, ReadsOnnx
from conformance.backends.frameworks.openvino import OpenVino, OwnOperation
from conformance.backends.frameworks.printing import standalone_text
from conformance.backends.frameworks.recipe import Recipe, Step
from conformance.backends.spec import Source, Spec
from conformance.cases.model import Case, apart_from_seed
from conformance.errors import InputError
from conformance.hosts.answers import BackendFailure
from conformance.hosts.base import DEFAULT_START_TIMEOUT, Call, Host
from conformance.hosts.device_kinds import DeviceKind
from conformance.hosts.far.calling import Output
from conformance.hosts.far.guards import call_between_guards
from conformance.hosts.interpreter import Interpreter
from conformance.hosts.launching import command_elsewhere
from reference.names import Array


def build_model(recipe: Recipe, inputs: Mapping[str, Array]) -> bytes:
    assert recipe.builder is not None
    model: bytes = recipe.builder.bound()(recipe.call.bound(), inputs)
    return model


@lru_cache(maxsize=1024)  # the cases that a worker is sent are all screened, and then called
def _recipe(framework: Framework, case: Case, backward: bool) -> Recipe:
    return framework.recipe(case, backward)


def _raise_if_refusal(framework: Framework, case: Case, error: Exception) -> None:
    is_death = isinstance(error, BackendFailure)  # what a dying process last printed is no refusal
    if not is_death and (refusal := framework.refusal_in(error, case)):
        raise NotImplementedError(refusal) from error


@contextmanager
def refusals_as_unsupported(framework: Framework, case: Case) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        _raise_if_refusal(framework, case, error)
        raise


class _Started(NamedTuple):
    """What a framework's `start` returns."""

    version: str
    device: str
    device_kind: str = DeviceKind.HARDWARE


class _FrameworkHost(Host):
    _framework: Framework

    def recipe_for(self, case: Case, backward: bool) -> Recipe:
        return _recipe(self._framework, case, backward)

    def screen(self, case: Case) -> None:
        self.recipe_for(case, case.backward)


class FrameworkHere(_FrameworkHost):
    """The process may be a user's, so a runner's settings last only for its call."""

    def __init__(self, name: str, framework: Framework) -> None:
        self.name, self._framework = name, framework
        try:
            started = _Started(*framework.start().bound()())
        except NotImplementedError as error:
            raise InputError(framework.missing_device + str(error)) from None
        self.version, self.device, self.device_kind = started.version, started.device, DeviceKind(started.device_kind)

    def recipe_for(self, case: Case, backward: bool) -> Recipe:
        return _recipe(self._framework, apart_from_seed(case), backward)

    def perform(self, call: Call) -> Output:
        recipe = self.recipe_for(call.case, call.backward)
        if recipe.damages_heap:
            return self._in_a_process_of_its_own(call)
        try:
            call_or_model = build_model(recipe, call.inputs) if recipe.builder else recipe.call.bound()
            run = partial(recipe.runner.function, call_or_model, **recipe.runner.arguments)
            return call_between_guards(run, call.inputs, call.case.view)
        except Exception as error:
            _raise_if_refusal(self._framework, call.case, error)
            raise

    def _in_a_process_of_its_own(self, call: Call) -> Output:
        framework = self._framework
        spec = Spec(self.name, Source.FRAMEWORK, framework.name)
        with FrameworkElsewhere(spec, framework, framework.timeout, DEFAULT_START_TIMEOUT) as elsewhere:
            return elsewhere.perform(call)


def as_data(step: Step) -> dict[str, Any]:
    return {"name": step.function.__name__, "source": standalone_text(step.function), "arguments": step.arguments}


class FrameworkElsewhere(_FrameworkHost, Interpreter):
    def __init__(self, spec: Spec, framework: Framework, timeout: float, start_timeout: float) -> None:
        self._spec, self._framework = spec, framework
        self._own_node: tuple[Case, OwnNode | OwnOperation] | None = None
        command = command_elsewhere(spec.interpreter or sys.executable)
        super().__init__(spec.name, command, framework.process_variables(), timeout, start_timeout)

    def start_request(self) -> dict[str, Any]:
        return {"framework": {**as_data(self._framework.start()), "missing_device": self._framework.missing_device}}

    def attributes_from(self, about: dict[str, Any]) -> dict[str, Any]:
        started = _Started(*about["started"])
        device_kind = self._spec.device_kind_on(about["machine"], DeviceKind(started.device_kind))
        return {
            "version": started.version,
            "device": self._spec.device_name(started.device),
            "device_kind": device_kind,
            "interpreter": about["interpreter"] if self._spec.interpreter else "",
        }

    def takes(self, node: OwnNode | OwnOperation | None) -> bool:
        if isinstance(node, OwnOperation):
            return type(self._framework) is OpenVino and not self._framework.variant
        return node is not None and isinstance(self._framework, ReadsOnnx)

    @contextmanager
    def given_node(self, case: Case, node: OwnNode | OwnOperation) -> Iterator[None]:
        """Within the block, a framework that takes it gets this node for the case, and not its adapter's."""
        self._own_node = case, node
        try:
            yield
        finally:
            self._own_node = None

    def recipe_for(self, case: Case, backward: bool) -> Recipe:
        return self.recipe_on(self._framework, case, backward)

    def recipe_on(self, framework: Framework, case: Case, backward: bool) -> Recipe:
        node = self._own_node[1] if self._own_node and self._own_node[0] == case else None
        if isinstance(node, OwnNode) and isinstance(framework, ReadsOnnx):
            return framework.recipe_of_node(case, node)
        if isinstance(node, OwnOperation) and isinstance(framework, OpenVino):
            return framework.around(node.call, case, backward)
        return _recipe(framework, case, backward)

    def value_of(self, step: Step, *given: Any) -> Any:
        """Runs the step there. A step among what it is given, as `as_data` has it, arrives as a function."""
        return self.ask({"value_of": as_data(step), "given": list(given)})["value"]

    def model_for(self, recipe: Recipe, call: Call, framework: Framework) -> Any:
        assert recipe.builder is not None
        # A user's environment need not have the builder's packages. One that `install` set up has them.
        if self._spec.setup:
            return self.value_of(recipe.builder, as_data(recipe.call), dict(call.inputs))
        return build_model(recipe, call.inputs)

    def run_recipe(self, recipe: Recipe, call: Call, framework: Framework) -> Output:
        with refusals_as_unsupported(framework, call.case):
            given = self.model_for(recipe, call, framework) if recipe.builder else as_data(recipe.call)
            request = {"runner": as_data(recipe.runner), "given": [given], "inputs": dict(call.inputs)}
            reply = self.ask({**request, "view": call.case.view})
        # A call that should have been refused may have damaged the heap, and so a later case.
        if recipe.damages_heap or (call.case.invalid and self._spec.interpreter):
            self.close()
        return Output(*reply["output"])

    def perform(self, call: Call) -> Output:
        return self.run_recipe(self.recipe_for(call.case, call.backward), call, self._framework)
