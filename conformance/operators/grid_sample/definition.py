"""grid_sample, as generic code sees it."""

from collections.abc import Iterable, Iterator

from conformance.cases.fields import Fields
from conformance.models.auditor import Auditor
from conformance.operators.grid_sample.case import FIELDS, GridSampleCase, resolve_grid_sample
from conformance.operators.grid_sample.diagnoses.explainer import GridSampleExplainer
from conformance.operators.grid_sample.everyday import EVERYDAY
from conformance.operators.grid_sample.faults.models import MODELS, OF_ILLEGAL_CALLS
from conformance.operators.grid_sample.oracle import GridOracle, grid_of
from conformance.operators.grid_sample.terms import TERMS
from conformance.operators.scattered.definition import ScatteredOperator
from conformance.reports.everyday import Everyday
from conformance.reports.features import Feature, Placement, rows_for_any_call
from reference.names import Array
from reference.operators.grid_sample import CONVENTIONS, MODES, PADDINGS

_SECTION = "Grid sample"


class GridSample(ScatteredOperator[GridSampleCase]):
    name = "grid_sample"
    fields = FIELDS
    oracle = GridOracle()
    explainer = GridSampleExplainer()
    models_of_legal_calls = MODELS
    models_of_illegal_calls = OF_ILLEGAL_CALLS
    report_sections = (_SECTION,)
    terms = TERMS

    def resolve(self, given: Fields, written: Fields) -> Fields:
        return resolve_grid_sample(given, written)

    def mend(self, fields: Fields, at_fault: str | None) -> Fields:
        shape = tuple(extent or 1 for extent in fields["shape"])
        return {"shape": shape, "size": (2, *fields["size"])[2 - len(shape) :]}

    def further_inputs(self, case: GridSampleCase) -> dict[str, Array]:
        return {"grid": grid_of(case)}

    def suite(self, name: str) -> Iterable[Fields]:
        from conformance.operators.grid_sample.suites import SUITES  # which only `generate` needs

        return SUITES[name]() if name in SUITES else ()

    def random_groups(self, seed: int) -> Iterable[Fields]:
        from conformance.operators.grid_sample.suites import random_calls

        return random_calls(seed)

    def smaller(self, case: GridSampleCase) -> Iterator[Fields]:
        if len(case.size) == 3:
            yield {"shape": (*case.shape[:2], *case.shape[3:]), "size": case.size[1:]}
        yield from super().smaller(case)

    def complications(self, case: GridSampleCase) -> int:
        return super().complications(case) + len(case.size)

    def at_other_extents(self, case: GridSampleCase) -> Iterator[Fields]:
        size = tuple(extent % 5 + 2 for extent in case.size)
        return ({**changes, "size": size} for changes in super().at_other_extents(case))

    def placement(self, case: GridSampleCase) -> Placement:
        order = (0, MODES.index(case.mode), PADDINGS.index(case.padding), CONVENTIONS.index(case.coordinates))
        call = Feature(_SECTION, order, f"grid_sample, {case.mode}, {case.padding}, {case.coordinates}")
        rank = Feature(_SECTION, (4, len(case.size)), f"grid_sample, {len(case.size)}-D")
        return Placement((call, *rows_for_any_call(_SECTION, case), rank), mode=case.mode, convention=case.coordinates)

    def everyday(self) -> Everyday:
        return EVERYDAY

    def auditor(self) -> Auditor:
        from conformance.operators.grid_sample.audit import AUDITOR  # which only `audit` and the routes need

        return AUDITOR


OPERATORS = [GridSample()]
