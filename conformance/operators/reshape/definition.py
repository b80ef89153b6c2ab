"""Reshape, as generic code sees it."""

import math
from collections.abc import Collection, Iterable, Iterator

from conformance.cases.fields import Fact, Fields
from conformance.cases.model import Case
from conformance.cases.readers import truth
from conformance.cases.smaller import smaller_extents, with_item
from conformance.models.auditor import Auditor
from conformance.operators.base import Operator
from conformance.operators.reshape.case import FIELDS, ReshapeCase, legal_target, resolve_reshape
from conformance.operators.reshape.diagnoses import ReshapeExplainer
from conformance.operators.reshape.everyday import EVERYDAY
from conformance.operators.reshape.faults import MODELS, reproduce
from conformance.operators.reshape.suites import SUITES
from conformance.operators.reshape.terms import TERMS
from conformance.reports.everyday import Everyday
from conformance.verdicts.copies import Copies
from conformance.verdicts.verdict import Verdict
from reference.names import Array
from reference.operators.reshape import reshape, reshape_gradient


class SameOrder(Copies):
    def forward(self, case: Case, x: Array) -> Array:
        return reshape(x, case.target, allow_zero=case.allow_zero)

    def backward(self, case: Case, dy: Array) -> Array:
        return reshape_gradient(dy, case.shape)

    def reference_call(self, case: Case) -> str:
        return f"np.reshape({'dy' if case.backward else 'x'}, {list(case.result_shape)})"


def _calls_paddle(case: ReshapeCase) -> bool:
    return case.shape_input is not None or case.shape_tensor is not None


class Reshape(Operator[ReshapeCase]):
    name = "reshape"
    fields = FIELDS
    facts = {"flags": Fact(truth, _calls_paddle)}  # noqa: RUF012
    oracle = SameOrder()
    explainer = ReshapeExplainer()
    fault_models = MODELS.keys()
    has_gradient = True
    has_illegal_calls = True
    terms = TERMS
    opt_in = False

    def resolve(self, given: Fields, written: Fields) -> Fields:
        return resolve_reshape(given, written)

    def mend(self, fields: Fields, at_fault: str | None) -> Fields:
        return {at_fault: legal_target(fields["shape"], fields[at_fault])} if at_fault else {}

    def suite(self, name: str) -> Iterable[Fields]:
        return SUITES[name]() if name in SUITES else ()

    def smaller(self, case: ReshapeCase) -> Iterator[Fields]:
        yield {"view": None}
        for axis, extent in enumerate(case.shape):
            for smaller in smaller_extents(extent):
                shape = with_item(case.shape, axis, smaller)
                yield {"shape": shape}
                yield {"shape": shape, "target": (math.prod(shape),), "shape_input": None, "shape_tensor": None}

    def complications(self, case: ReshapeCase) -> int:
        return int(case.view is not None)

    def at_other_extents(self, case: ReshapeCase) -> Iterator[Fields]:
        """Of the same two ranks. A scalar has one element, and so has then the other side."""
        count = math.prod(case.shape) % 5 + 2 if case.shape and case.target else 1
        shape, target = (
            tuple(count if axis == 0 else 1 for axis in range(len(old))) for old in (case.shape, case.target)
        )
        yield {"shape": shape, "target": target, "shape_input": None, "shape_tensor": None}

    def reproduces(self, models: Collection[str], verdict: Verdict) -> bool:
        return reproduce(models, verdict)

    def everyday(self) -> Everyday:
        return EVERYDAY

    def auditor(self) -> Auditor:
        from conformance.operators.reshape.audit import ReshapeAuditor

        return ReshapeAuditor()


OPERATORS = [Reshape()]
