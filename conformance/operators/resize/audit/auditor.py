"""Where backends will disagree on a model's resize: ties, and sizes from a scale."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, ClassVar

import numpy as np

from conformance.cases.ids import spell
from conformance.cases.model import Case
from conformance.hosts.answers import Status
from conformance.models.auditor import Auditor, DescribedNode, FoundNode, Reading
from conformance.models.description import Description, Operation
from conformance.operators.resize.audit.meanings import ResizeMeanings
from conformance.operators.resize.audit.other_formats import DESCRIBED_TYPES, read_described, read_written
from conformance.operators.resize.audit.reading import read_resize
from conformance.operators.resize.audit.repeats import repeats_in
from conformance.operators.resize.case import axes_of
from conformance.operators.resize.diagnoses.evidence import AXIS_NAMES
from conformance.operators.resize.onnx_attributes import DEFAULTS
from conformance.operators.resize.oracle.trial import ResizeTrial
from conformance.verdicts.comparison import Comparison
from conformance.verdicts.verdict import Verdict
from reference.accuracy.ties import tie_options
from reference.compute.axes import Axis
from reference.names import FLOATS, INTEGERS, arithmetic

# torch's area, a resize that torch has decomposed, and pixels that are repeated.
_OTHER_FORMS = re.compile(r"adaptive_?avg_?pool|unsafe_index|aten\.index\.|repeat_interleave|^tile$", re.IGNORECASE)


class ResizeAuditor(Auditor):
    node_types = ("Resize", "Upsample")
    related = (
        "resize|upsample|downsample|resample|gridsample|interp|affinegrid|roialign|roipool|deformconv|"
        "depthtospace|spacetodepth|pixel(un)?shuffle|scaleandtranslate"
    )
    attributes = (*DEFAULTS, "scales", "axes")
    dtypes = (*FLOATS, *INTEGERS)
    described_types: ClassVar = DESCRIBED_TYPES
    meanings = ResizeMeanings()

    def composed_in(self, framework: str, description: Description) -> Iterable[Operation]:
        return repeats_in(description) if framework in ("litert", "openvino") else ()

    def may_be_one(self, operation: Operation, description: Description) -> bool:
        if not _OTHER_FORMS.search(operation.op):
            return False
        shape = description.shape_of(operation.link.outputs[0])
        return shape is None or (len(shape) > 2 and math.prod(shape[2:]) > 1)  # a global pooling is none

    def read_described(self, node: DescribedNode) -> Reading:
        return read_described(node)

    def read(self, node: FoundNode) -> Reading:
        return read_resize(node)

    def read_written(self, form: str, node: Mapping[str, Any], case: Case) -> Case:
        return read_written(form, node, case)

    def hazards(self, case: Case, certain_shape: bool) -> Iterable[str]:
        return hazards(case, certain_shape)

    def disagreement(self, one: Verdict, other: Verdict, comparison: Comparison) -> str:
        if one.case.mode != "nearest":
            return super().disagreement(one, other, comparison)
        first, second = one.row["backend"], other.row["backend"]
        parts = [f"{first} will pick other pixels than {second} at {comparison.wrong.mean():.0%} of the outputs"]
        if one.row["status"] == other.row["status"] == Status.PASS:
            assert isinstance(one.trial, ResizeTrial) and isinstance(other.trial, ResizeTrial)
            parts += _first_other_picks(one.trial, other.trial)
        return "; ".join(parts)


def _first_other_picks(one: ResizeTrial, other: ResizeTrial) -> Iterator[str]:
    for name, ours, theirs in zip(AXIS_NAMES[-len(one.taps) :], one.taps, other.taps, strict=True):
        differing = np.flatnonzero(ours.index != theirs.index)
        if differing.size:
            output = differing[0]
            yield f"along {name} output {output} reads input {ours.index[output, 0]}, not {theirs.index[output, 0]}"


def _outputs_at_a_tie(axis: Axis, dtype: str) -> list[int]:
    exact, *others = tie_options(axis, arithmetic(dtype).roundoff)
    if not others:
        return []
    other = others[-1]  # the last has the other outcome of every kind of tie
    picks_another = (exact.index != other.index).any(axis=1)
    crosses_the_crop = (exact.inside != other.inside)[:, 0]
    return [int(output) for output in np.flatnonzero(picks_another | crosses_the_crop)]


def hazards(case: Case, certain_shape: bool = False) -> Iterator[str]:
    names = AXIS_NAMES[-len(case.size) :]
    for position, axis in enumerate(axes_of(case)):
        name, size_options = names[position], case.size_options[position]
        scale = case.exact_scale[position] if case.exact_scale else None
        if len(size_options) > 1 and not certain_shape:
            sizes = " or ".join(map(str, sorted(size_options)))
            yield f"along {name} the size from the scale is a tie: rounding may give {sizes}; give sizes instead"
        elif scale is not None and axis.n * scale != axis.m:
            yield (
                f"along {name} {axis.n} × {spell(scale)} is not whole, so a backend that goes by "
                "the sizes computes other values"
            )

        tied = _outputs_at_a_tie(axis, case.dtype)
        if tied:
            yield f"along {name} {len(tied)} of {axis.m} outputs lie at a tie, from output {tied[0]}: both picks pass"
