"""roi_align, as generic code sees it."""

from collections.abc import Iterable, Iterator

from conformance.cases.fields import Fields
from conformance.cases.smaller import smaller_extents
from conformance.models.auditor import Auditor
from conformance.operators.roi_align.case import FIELDS, RoiAlignCase, resolve_roi_align
from conformance.operators.roi_align.diagnoses.explainer import RoiAlignExplainer
from conformance.operators.roi_align.everyday import EVERYDAY
from conformance.operators.roi_align.faults.models import MODELS, OF_ILLEGAL_CALLS
from conformance.operators.roi_align.oracle import RoiOracle, boxes_of
from conformance.operators.roi_align.terms import TERMS
from conformance.operators.scattered.definition import ScatteredOperator
from conformance.reports.everyday import Everyday
from conformance.reports.features import Feature, Placement, rows_for_any_call
from reference.names import Array
from reference.operators.roi_align import CONVENTIONS, POOLINGS

_SECTION = "RoI align"


class RoiAlign(ScatteredOperator[RoiAlignCase]):
    name = "roi_align"
    fields = FIELDS
    oracle = RoiOracle()
    explainer = RoiAlignExplainer()
    models_of_legal_calls = MODELS
    models_of_illegal_calls = OF_ILLEGAL_CALLS
    report_sections = (_SECTION,)
    terms = TERMS

    def resolve(self, given: Fields, written: Fields) -> Fields:
        return resolve_roi_align(given, written)

    def mend(self, fields: Fields, at_fault: str | None) -> Fields:
        if at_fault == "shape":
            return {"shape": tuple(extent or 1 for extent in (*fields["shape"], 1)[:4])}
        if at_fault == "size":
            return {"size": tuple(max(extent, 1) for extent in fields["size"])}
        return {"boxes": "random"}

    def further_inputs(self, case: RoiAlignCase) -> dict[str, Array]:
        rois, batch_indices = boxes_of(case)
        return {"rois": rois, "batch_indices": batch_indices}

    def suite(self, name: str) -> Iterable[Fields]:
        from conformance.operators.roi_align.suites import SUITES  # which only `generate` needs

        return SUITES[name]() if name in SUITES else ()

    def random_groups(self, seed: int) -> Iterable[Fields]:
        from conformance.operators.roi_align.suites import random_calls

        return random_calls(seed)

    def smaller(self, case: RoiAlignCase) -> Iterator[Fields]:
        yield from ({"box_count": count} for count in smaller_extents(case.box_count))
        yield from super().smaller(case)
        yield {"spatial_scale": 1}
        yield from ({"sampling_ratio": ratio} for ratio in smaller_extents(case.sampling_ratio))

    def complications(self, case: RoiAlignCase) -> int:
        return super().complications(case) + (case.spatial_scale != 1) + case.sampling_ratio

    def at_other_extents(self, case: RoiAlignCase) -> Iterator[Fields]:
        return ({**changes, "box_count": case.box_count % 5 + 2} for changes in super().at_other_extents(case))

    def placement(self, case: RoiAlignCase) -> Placement:
        is_adaptive = case.sampling_ratio == 0
        order = (0, POOLINGS.index(case.pooling), CONVENTIONS.index(case.coordinates), is_adaptive)
        sampling = "adaptive" if is_adaptive else "fixed"
        call = Feature(_SECTION, order, f"roi_align, {case.pooling}, {case.coordinates}, {sampling} sampling")
        return Placement((call, *rows_for_any_call(_SECTION, case)), mode=case.pooling, convention=case.coordinates)

    def everyday(self) -> Everyday:
        return EVERYDAY

    def auditor(self) -> Auditor:
        from conformance.operators.roi_align.audit import AUDITOR  # which only `audit` and the routes need

        return AUDITOR


OPERATORS = [RoiAlign()]
