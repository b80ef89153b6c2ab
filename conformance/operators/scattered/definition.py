"""What both operators are to generic code. Each adds its own fields to the steps of shrinking."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from conformance.cases.fields import Fields
from conformance.cases.smaller import smaller_extents, with_item
from conformance.operators.base import ItsCase, Operator
from conformance.operators.scattered.cases import FACTS
from conformance.operators.scattered.faults import Model, ModelOfIllegalCall, reproduce
from conformance.verdicts.verdict import Verdict

_PLAINER_FIELDS = ("view", "data", "seed")


class ScatteredOperator(Operator[ItsCase]):
    facts = FACTS
    named_by = "kind_of_call"
    has_gradient = True
    has_illegal_calls = True
    models_of_legal_calls: Mapping[str, Model[Any]]
    models_of_illegal_calls: Mapping[str, ModelOfIllegalCall]

    def __init__(self) -> None:
        self.fault_models = (*self.models_of_legal_calls, *self.models_of_illegal_calls)
        super().__init__()

    def smaller(self, case: ItsCase) -> Iterator[Fields]:
        for field in ("shape", "size"):
            extents = getattr(case, field)
            for axis, extent in enumerate(extents):
                yield from ({field: with_item(extents, axis, less)} for less in smaller_extents(extent))
        yield from ({field: None} for field in _PLAINER_FIELDS)
        yield {"layout": "NCHW"}

    def complications(self, case: ItsCase) -> int:
        return sum(field in case.written for field in _PLAINER_FIELDS) + (case.layout != "NCHW")

    def at_other_extents(self, case: ItsCase) -> Iterator[Fields]:
        """The size stays, since a node holds that of roi_align as an attribute."""
        images, channels, *extents = case.shape
        yield {"shape": (images + 1, channels, *(extent % 7 + 2 for extent in extents))}

    def reproduces(self, models: Collection[str], verdict: Verdict) -> bool:
        return reproduce(models, verdict, self.models_of_legal_calls, self.models_of_illegal_calls)
