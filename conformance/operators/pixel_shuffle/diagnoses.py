"""The changes that may explain a wrong shuffle."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from conformance.cases.model import Case, changed
from conformance.explain import copying, leftovers, regions, values
from conformance.explain.evidence import Evidence, Family, Hypothesis, holds
from conformance.explain.explainer import Explainer
from conformance.explain.layouts import OTHER_LAYOUT
from conformance.explain.views import ONLY_ON_A_VIEW
from conformance.operators.pixel_shuffle import mistakes
from conformance.operators.pixel_shuffle.case import INVERSE, OTHER_ORDER, OUTPUT_SHAPE, with_cells
from conformance.operators.pixel_shuffle.oracle import moved, places
from conformance.verdicts.changes import LOCATION, TWO_CHANGES, Change, Wording
from conformance.verdicts.comparison import differing_bits
from reference.names import Array

# For witnesses: on these, no two of the mistakes give the same output.
_TELLING_CELLS = [(2, 3, 2, 5), (1, 2, 5, 3)]
_WITNESS_BLOCKS = range(2, 17)  # a witness has the case's own block if it is among these, or else the nearest

_WORDINGS = {
    "shuffle-other-order": Wording("layout", "the channels are taken in the order {used}, not {asked}"),
    "shuffle-block-transposed": Wording("layout", "the rows and the columns within each block are exchanged"),
    "shuffle-other-layout": Wording("layout", "the input and the output are taken for {used}, and they are {asked}"),
    "shuffle-other-input-layout": Wording("layout", "the input is read as {used}, and it is {asked}"),
    "shuffle-other-output-layout": Wording("layout", "the output is written as {used}, and it is {asked}"),
    "shuffle-inverted": Wording("layout", "the elements are moved the opposite way, as by the inverse operator"),
    "shuffle-extents-exchanged": Wording("layout", "the height is taken for the width, and the width for the height"),
    "shuffle-not-moved": Wording("layout", "the memory is copied as it lies, as by a reshape"),
    "shuffle-in-later-images": Wording(LOCATION, "the errors lie only in the images after the first"),
    "shuffle-in-last-lines": Wording(LOCATION, "the errors lie only in the last {lines}", "from index {first} on"),
}
_LINES = {1: "channels", 2: "rows", 3: "columns"}


class ShuffleEvidence(Evidence):
    @property
    def spatial_axes(self) -> Sequence[str]:
        return "H", "W"

    def _element(self, place: int) -> str:
        index = [int(along) for along in np.unravel_index(place, self.trial.source.shape)]
        return f"{'dy' if self.trial.backward else 'x'}{index}"

    def origin_of_worst(self, whose: str) -> Iterator[str]:
        place = moved(self.trial, places(self.trial.source.shape))[self.worst]
        yield f"  {whose} value is that of {self._element(place)}"

    def measured_origin(self, whose: str) -> Iterator[str]:
        """Only where a call on other data takes the element from the same place."""
        source = self.trial.source
        found = np.flatnonzero(source == self.trial.seen[self.worst])
        if len(found) != 1:
            return
        again = self.rerun(np.roll(source, 1))
        if again and again.seen[self.worst] == again.source.flat[found[0]]:
            yield f"{whose} takes it from {self._element(found[0])}"


def _gives_the_output(evidence: Evidence, mistake: mistakes.Mistake) -> float | None:
    return holds(not differing_bits(evidence.trial.seen, mistake(evidence.trial)).any())


def _wrong_moves(evidence: Evidence) -> Iterator[Hypothesis]:
    case = evidence.case
    other_order = Change.of("shuffle-other-order", used=OTHER_ORDER[case.order], asked=case.order)
    transposed = Change("shuffle-block-transposed")
    layouts = {"used": OTHER_LAYOUT[case.layout], "asked": case.layout}
    by_change: dict[Change, mistakes.Mistake] = {
        other_order: mistakes.in_other_order,
        transposed: mistakes.block_transposed,
        Change.of("shuffle-other-layout", **layouts): mistakes.in_other_layout,
        Change("shuffle-inverted"): mistakes.inverted,
        Change("shuffle-not-moved"): mistakes.not_moved,
        Change.of("shuffle-other-input-layout", **layouts): mistakes.read_in_other_layout,
        Change.of("shuffle-other-output-layout", **layouts): mistakes.written_in_other_layout,
        Change("shuffle-extents-exchanged"): mistakes.extents_exchanged,
        replace(other_order, together_with=transposed): mistakes.in_other_order_and_transposed,
    }
    for change, mistake in by_change.items():
        yield Hypothesis(change, partial(_gives_the_output, mistake=mistake))


def _from_index(evidence: Evidence, axis: int, first: int) -> Array:
    index: Array = np.indices(evidence.wrong.shape, sparse=True)[axis]
    return index >= first


def _places(evidence: Evidence) -> Iterator[regions.Place]:
    if evidence.wrong.shape[0] > 1:
        yield regions.Place(Change("shuffle-in-later-images"), partial(_from_index, axis=0, first=1), general=True)
    for axis, lines in _LINES.items():
        if first := int(evidence.wrong_indices(axis)[0]):
            change = Change.of("shuffle-in-last-lines", lines=lines).measuring(first=first)
            yield regions.Place(change, partial(_from_index, axis=axis, first=first), general=False)
    yield from regions.end_of_buffer(evidence)


class ShuffleExplainer(Explainer):
    evidence_type = ShuffleEvidence
    tiers = (
        (ONLY_ON_A_VIEW,),
        (leftovers.UNZEROED_OUT,),
        (values.UNWRITTEN, values.SPREAD, values.SUBNORMALS, values.SIGNED_ZERO),
        (Family(_wrong_moves, ("layout", TWO_CHANGES), whatever_the_data=True),),
        (values.CONSTANT,),
        (copying.NARROW_TYPE,),
        (values.RANGE, values.GAIN),
        (leftovers.UNZEROED_BUFFER,),
        (copying.REORDERED,),
        (regions.location_among(_places),),
    )
    wordings = _WORDINGS

    def at_other_sizes(self, case: Case) -> Iterator[Case]:
        block = min(max(case.block, _WITNESS_BLOCKS[0]), _WITNESS_BLOCKS[-1])
        for cells in _TELLING_CELLS:
            yield changed(case, **with_cells(case, cells, block))

    def ways_to_shape(self, case: Case, shape: tuple[int, ...]) -> list[str]:
        with contextlib.suppress(ValueError):  # the inverse operator does not take this input
            if OUTPUT_SHAPE[INVERSE[case.op]](case.shape, case.block) == shape:
                return ["shuffle-inverted"]
        return []
