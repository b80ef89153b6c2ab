"""What generic code may ask of an operator. docs/architecture.md has the recipe for adding one."""

import importlib
import importlib.util
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cached_property
from types import ModuleType
from typing import Any, Generic, TypeVar

from conformance.backends.frameworks.base import Framework
from conformance.backends.frameworks.recipe import Recipe
from conformance.backends.frameworks.registry import module_name
from conformance.cases.fields import COMMON_NAMES, OP, Fact, Field, Fields
from conformance.cases.model import Case, require_consumed
from conformance.explain.explainer import Explainer
from conformance.models.auditor import Auditor
from conformance.operators.registry import folder_of
from conformance.reports.everyday import Everyday
from conformance.reports.features import Feature, Placement
from conformance.reports.terms import Terms
from conformance.verdicts.oracle import Oracle
from conformance.verdicts.verdict import Verdict
from reference.names import Array

ItsCase = TypeVar("ItsCase", bound=Case)


class Operator(ABC, Generic[ItsCase]):
    """A new operator needs `name`, `fields`, `oracle` and `resolve`. All else has a default."""

    name: str
    fields: Sequence[Field]  # in the order of an id. A new one comes last, so that no id changes
    oracle: Oracle[Any]
    has_gradient: bool = False  # its oracle judges `direction=backward`
    has_illegal_calls: bool = False  # `resolve` takes `invalid`, and `mend` leads from such a call to a legal one
    facts: Mapping[str, Fact] = {}
    explainer: Explainer = Explainer()
    fault_models: Collection[str] = ()  # the names by which a known failure asks for `reproduces`
    named_by: str = "op"  # the field whose value stands for a case in a table of errors
    report_sections: Sequence[str] = ()  # the headings of its rows, where it has other rows than the default
    terms: Terms = Terms()  # what its words mean, for the page
    opt_in: bool = True  # a user's kernel gets its cases only after declaring its name as a feature

    def __init__(self) -> None:
        if self.fields[0] is not OP or not {field.name for field in self.fields} >= COMMON_NAMES:
            raise TypeError(f"the fields of {self.name} must begin with OP, and include all of COMMON_FIELDS")
        self.field_named = {field.name: field for field in self.fields}
        self._calls: dict[str, ModuleType | None] = {}

    # Cases

    @abstractmethod
    def resolve(self, given: Fields, written: Fields) -> Fields:
        """Adds to `written` the fields that make the id, and returns the further attributes of the case.

        `written` comes with the common fields. The result must hold `output_shape`, and for the gradient of a further
        input also `gradient_shape` and `gradient_layout`.
        Raises `InputError`, with the field at fault, for an illegal call that is not marked `invalid`.
        """

    def mend(self, fields: Fields, at_fault: str | None) -> Fields:
        """Changes that bring an illegal call nearer to a legal one. None takes a field away."""
        return {}

    def further_inputs(self, case: ItsCase) -> Mapping[str, Array]:
        """The inputs beside x and dy, which reach a kernel as keywords."""
        return {}

    def suite(self, name: str) -> Iterable[Fields]:
        """Its groups in smoke, special or invalid, or those that full adds to smoke. A list gives alternatives."""
        return ()

    def random_groups(self, seed: int) -> Iterable[Fields]:
        return ()

    def smaller(self, case: ItsCase) -> Iterable[Fields]:
        """Changes to a legal case that may make it smaller or plainer, the boldest first."""
        return ()

    def at_other_extents(self, case: ItsCase) -> Iterable[Fields]:
        """Changes to a legal case that keep its kind of call, for a session that is to serve several shapes."""
        return ()

    def complications(self, case: ItsCase) -> int:
        """Of two cases of one size, shrinking prefers that with fewer."""
        return 0

    # Kernels

    def sent_fields(self, case: ItsCase) -> list[str]:
        """The keys of a request that are the operator's own, in their order."""
        own = [field for field in self.fields if field.sent and field.name not in COMMON_NAMES]
        places = {field.name: field.request_place for field in own if field.request_place is not None}
        # A kernel that has not asked for a field's feature is not told of the field either.
        others = [
            field.name
            for field in own
            if field.name not in places and (not field.feature or field.name in case.written)
        ]
        return [*sorted(places, key=places.__getitem__), *others]

    @cached_property
    def _opt_in_fields(self) -> dict[str, tuple[str, tuple[Any, ...]]]:
        """By name, the feature of each, and its values that need none."""
        return {field.name: (field.feature, field.free_values) for field in self.fields if field.feature}

    @property
    def features(self) -> set[str]:
        """All that a user's kernel can declare for this operator."""
        of_fields = {feature for feature, _ in self._opt_in_fields.values()}
        return of_fields | {self.name} if self.opt_in else of_fields

    def features_needed(self, case: ItsCase) -> set[str]:
        needed = {self.name} if self.opt_in else set()
        written = case.written
        for name in self._opt_in_fields.keys() & written:
            feature, free_values = self._opt_in_fields[name]
            if written[name] not in free_values:
                needed.add(feature)
        return needed

    def calls_of(self, framework: str) -> ModuleType | None:
        """The module `calls/FRAMEWORK.py` of the operator's folder. It has `recipe` and `CONSUMED`."""
        if framework not in self._calls:
            package = f"conformance.operators.{folder_of(self.name)}.calls"
            module = f"{package}.{module_name(framework)}"
            exists = importlib.util.find_spec(package) and importlib.util.find_spec(module)
            self._calls[framework] = importlib.import_module(module) if exists else None
        return self._calls[framework]

    def recipe(self, framework: Framework, case: ItsCase, backward: bool) -> Recipe:
        """The framework's call for a case. Raises `NotImplementedError` where it has none."""
        calls = self.calls_of(framework.caller)
        if calls is None:
            raise NotImplementedError(f"no {self.name}")
        if self.features_needed(case):  # the call would decline such a case for a reason that is beside the point
            require_consumed(case, calls.CONSUMED, framework.runner_fields)
        recipe: Recipe = calls.recipe(framework, case, backward)
        require_consumed(case, calls.CONSUMED, framework.runner_fields)
        return recipe

    # Results

    def reproduces(self, models: Collection[str], verdict: Verdict) -> bool:
        """Whether these of its `fault_models` together give the output of a failure."""
        return False

    def placement(self, case: ItsCase) -> Placement:
        """Where a legal case counts in a report."""
        row = Feature(self.name.capitalize(), (case.backward,), f"{self.name}, {case.direction}")
        return Placement((row,))

    def everyday(self) -> Everyday | None:
        """Its calls for which a report says whether they are safe."""
        return None

    def auditor(self) -> Auditor | None:
        """What reads its nodes in an ONNX model. It may import onnx."""
        return None

    def commands(self) -> Sequence[Callable[..., None]]:
        """Commands that are about this operator alone."""
        return ()
