"""Resize, as generic code sees it."""

from collections.abc import Callable, Collection, Iterable, Sequence

from conformance.cases.fields import Fields
from conformance.models.auditor import Auditor
from conformance.operators.base import Operator
from conformance.operators.resize import mending, report_rows, shrinking
from conformance.operators.resize.case import ResizeCase
from conformance.operators.resize.diagnoses.explainer import ResizeExplainer
from conformance.operators.resize.everyday import EVERYDAY
from conformance.operators.resize.facts import FACTS
from conformance.operators.resize.faults.models import MODELS, reproduce
from conformance.operators.resize.fields import FIELDS
from conformance.operators.resize.oracle.separable import SeparableTaps
from conformance.operators.resize.resolving import resolve_resize
from conformance.operators.resize.terms import TERMS
from conformance.reports.everyday import Everyday
from conformance.reports.features import Placement
from conformance.verdicts.verdict import Verdict


class Resize(Operator[ResizeCase]):
    name = "resize"
    fields = FIELDS
    facts = FACTS
    oracle = SeparableTaps()
    explainer = ResizeExplainer()
    fault_models = MODELS.keys()
    named_by = "mode"
    report_sections = tuple(section.value for section in report_rows.Section)
    has_gradient = True
    has_illegal_calls = True
    terms = TERMS
    opt_in = False

    def resolve(self, given: Fields, written: Fields) -> Fields:
        return resolve_resize(given, written)

    def mend(self, fields: Fields, at_fault: str | None) -> Fields:
        return mending.mend(fields, at_fault)

    def suite(self, name: str) -> Iterable[Fields]:
        from conformance.operators.resize.suites import designs  # which only `generate` needs

        return designs.SUITES[name]()

    def random_groups(self, seed: int) -> Iterable[Fields]:
        from conformance.operators.resize.suites import designs

        return designs.exploration(seed)

    def smaller(self, case: ResizeCase) -> Iterable[Fields]:
        return shrinking.smaller(case)

    def at_other_extents(self, case: ResizeCase) -> Iterable[Fields]:
        return shrinking.at_other_extents(case)

    def complications(self, case: ResizeCase) -> int:
        return shrinking.complications(case)

    def reproduces(self, models: Collection[str], verdict: Verdict) -> bool:
        return reproduce(models, verdict)

    def placement(self, case: ResizeCase) -> Placement:
        return report_rows.placement(case)

    def everyday(self) -> Everyday:
        return EVERYDAY

    def auditor(self) -> Auditor:
        from conformance.operators.resize.audit.auditor import ResizeAuditor

        return ResizeAuditor()

    def commands(self) -> Sequence[Callable[..., None]]:
        # Imported here, so that a worker does not wait for the command line's libraries.
        from conformance.operators.resize.commands.identify import identify
        from conformance.operators.resize.commands.port import port

        return identify, port


OPERATORS = [Resize()]
