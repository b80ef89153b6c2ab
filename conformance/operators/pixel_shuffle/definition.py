"""depth_to_space and space_to_depth, as generic code sees them."""

from collections.abc import Collection, Iterable, Iterator

from conformance.cases.fields import DTYPE, LAYOUT, Fields
from conformance.cases.smaller import smaller_extents, with_item
from conformance.models.auditor import Auditor
from conformance.operators.base import Operator
from conformance.operators.pixel_shuffle.case import (
    DEPTH_TO_SPACE,
    FIELDS,
    SPACE_TO_DEPTH,
    ShuffleCase,
    cells_of,
    nearest_legal_fields,
    resolve_shuffle,
    with_cells,
)
from conformance.operators.pixel_shuffle.diagnoses import ShuffleExplainer
from conformance.operators.pixel_shuffle.everyday import everyday_shuffles
from conformance.operators.pixel_shuffle.faults import MODELS, reproduce
from conformance.operators.pixel_shuffle.oracle import Shuffled
from conformance.operators.pixel_shuffle.suites import SUITES, exploration
from conformance.operators.pixel_shuffle.terms import TERMS
from conformance.reports.everyday import Everyday
from conformance.reports.features import Feature, Placement, rows_for_any_call
from conformance.verdicts.verdict import Verdict
from reference.operators.pixel_shuffle import ORDERS

_LARGEST_BLOCK_WITH_A_ROW = 4  # in a report. The larger ones share one


class Shuffle(Operator[ShuffleCase]):
    fields = FIELDS
    oracle = Shuffled()
    explainer = ShuffleExplainer()
    fault_models = MODELS
    has_gradient = True
    has_illegal_calls = True
    terms = TERMS

    def __init__(self, name: str) -> None:
        self.name = name
        self.report_sections = (name.replace("_", " ").capitalize(),)
        super().__init__()

    def resolve(self, given: Fields, written: Fields) -> Fields:
        return resolve_shuffle(given, written)

    def mend(self, fields: Fields, at_fault: str | None) -> Fields:
        return nearest_legal_fields(self.name, fields["shape"], fields["block"])

    def suite(self, name: str) -> Iterable[Fields]:
        return SUITES[name](self.name) if name in SUITES else ()

    def random_groups(self, seed: int) -> Iterable[Fields]:
        return exploration(self.name, seed)

    def smaller(self, case: ShuffleCase) -> Iterator[Fields]:
        cells = cells_of(case)
        for block in smaller_extents(case.block):
            yield with_cells(case, cells, block)
        for axis, count in enumerate(cells):
            for fewer in smaller_extents(count):
                yield with_cells(case, with_item(cells, axis, fewer), case.block)
        for name in ("view", "layout", "dtype", "data", "seed"):
            yield {name: None}

    def complications(self, case: ShuffleCase) -> int:
        unusual = [case.layout != LAYOUT.default, case.dtype != DTYPE.default]
        return sum(unusual) + len(case.written.keys() & {"view", "data", "seed"})

    def at_other_extents(self, case: ShuffleCase) -> Iterator[Fields]:
        """Every extent changes, and stays small."""
        cells = tuple(2 if count == 1 else 1 for count in cells_of(case))
        yield with_cells(case, cells, case.block)

    def reproduces(self, models: Collection[str], verdict: Verdict) -> bool:
        return reproduce(models, verdict)

    def placement(self, case: ShuffleCase) -> Placement:
        (section,) = self.report_sections
        rank_of_block = min(case.block, _LARGEST_BLOCK_WITH_A_ROW + 1)
        block = case.block if case.block <= _LARGEST_BLOCK_WITH_A_ROW else f"over {_LARGEST_BLOCK_WITH_A_ROW}"
        by_order = Feature(section, (0, 0, ORDERS.index(case.order)), f"{self.name}, {case.order}")
        by_block = Feature(section, (0, 1, rank_of_block), f"{self.name}, block {block}")
        return Placement((by_order, by_block, *rows_for_any_call(section, case)), mode=case.order)

    def everyday(self) -> Everyday:
        return everyday_shuffles(self.name)

    def auditor(self) -> Auditor:
        from conformance.operators.pixel_shuffle.audit import AUDITORS

        return AUDITORS[self.name]


OPERATORS = [Shuffle(DEPTH_TO_SPACE), Shuffle(SPACE_TO_DEPTH)]
