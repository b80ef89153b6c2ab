"""The order in which the hypotheses about a resize are tried."""

from collections.abc import Iterable

from conformance.cases.model import Case
from conformance.explain.evidence import Family
from conformance.explain.explainer import Explainer
from conformance.explain.leftovers import UNZEROED_BUFFER, UNZEROED_OUT
from conformance.explain.regions import location_among
from conformance.explain.transpose import NOT_TRANSPOSE
from conformance.explain.values import CONSTANT, SIGNED_ZERO, SPREAD, SUBNORMALS, UNWRITTEN
from conformance.explain.views import ONLY_ON_A_VIEW
from conformance.operators.resize.diagnoses import (
    conventions,
    coordinate_precision,
    edges,
    gradients,
    integer_sums,
    integers,
    last_block,
    layouts,
    precision,
    requantisation,
    tiles,
    unusual,
    values,
)
from conformance.operators.resize.diagnoses.accumulation import accumulation
from conformance.operators.resize.diagnoses.evidence import ResizeEvidence
from conformance.operators.resize.diagnoses.places import places
from conformance.operators.resize.diagnoses.related import at_other_sizes
from conformance.operators.resize.diagnoses.sizes import ways_to_shape
from conformance.operators.resize.diagnoses.tf32 import tf32
from conformance.operators.resize.diagnoses.wordings import WORDINGS
from conformance.verdicts.changes import TRANSPOSE, TWO_CHANGES


class ResizeExplainer(Explainer):
    evidence_type = ResizeEvidence
    wordings = WORDINGS
    faults_that_fix_the_output = (
        "copy",
        "scale",
        "antialias",
        "coordinates",
        "rounding",
        "coefficient",
        "edge",
        "mode",
    )
    tiers = (
        (ONLY_ON_A_VIEW,),
        (UNZEROED_OUT,),
        (Family(last_block.skipped, ("tiling",), self_evident=True),),
        (UNWRITTEN, SPREAD, SUBNORMALS, SIGNED_ZERO),
        (Family(conventions.copy, ("copy",)), Family(accumulation, ("accumulation",))),
        (
            Family(gradients.ties, (TRANSPOSE,)),
            Family(conventions.scale, ("scale",)),
            Family(conventions.antialias, ("antialias",)),
            Family(conventions.coordinates, ("coordinates",)),
            Family(conventions.rounding, ("rounding",)),
            Family(conventions.coefficient, ("coefficient",)),
            Family(edges.edge, ("edge",)),
            Family(conventions.mode, ("mode",)),
            Family(layouts.layout, ("layout",)),
        ),
        (Family(requantisation.mix_ups, ("requantisation",), whatever_the_data=True),),
        (CONSTANT,),
        (Family(requantisation.other_zero_points, ("requantisation",), whatever_the_data=True),),
        (Family(requantisation.other_scale, ("requantisation",), whatever_the_data=True),),
        (
            Family(integers.truncation, ("truncation",), whatever_the_data=True),
            Family(integers.offset, ("gain",), whatever_the_data=True),
            Family(integers.saturation, ("range",), whatever_the_data=True),
        ),
        (Family(tf32, ("narrow-arithmetic",), self_evident=True),),
        (Family(precision.narrow_input, ("narrow-arithmetic",)),),
        (Family(precision.narrow_arithmetic, ("narrow-arithmetic",)),),
        (UNZEROED_BUFFER,),
        (Family(values.value_range, ("range",)), Family(values.gain, ("gain",), whatever_the_data=True)),
        (
            Family(coordinate_precision.narrow_coordinates, ("narrow-coordinates",)),
            Family(coordinate_precision.fixed_point_ratio, ("narrow-coordinates",), far_fetched=True),
            Family(precision.quantised, ("quantised",)),
        ),
        (
            Family(integer_sums.narrow_sums, ("accumulation",)),
            Family(integer_sums.biased_rounding, ("truncation",)),
            Family(tiles.halo, ("tiling",)),
        ),
        (Family(unusual.convention, ("coordinates", TWO_CHANGES), last_resort=True, far_fetched=True),),
        (
            Family(layouts.strides, ("layout",)),
            Family(precision.rounding_level, ("narrow-arithmetic",), last_resort=True),
        ),
        (Family(tiles.seams, ("tiling",), last_resort=True),),
        (location_among(places),),
        (NOT_TRANSPOSE,),
    )

    def at_other_sizes(self, case: Case) -> Iterable[Case]:
        return at_other_sizes(case)

    def ways_to_shape(self, case: Case, shape: tuple[int, ...]) -> list[str]:
        return ways_to_shape(case, shape)
