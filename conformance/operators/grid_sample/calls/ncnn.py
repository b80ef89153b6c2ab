"""ncnn's GridSample layer."""

from conformance.backends.frameworks.ncnn import Ncnn
from conformance.backends.frameworks.recipe import Recipe, step
from conformance.hosts.answers import require
from conformance.operators.grid_sample.case import OWN_FIELDS, GridSampleCase

CONSUMED = OWN_FIELDS
_SAMPLE_TYPES = {"linear": 1, "nearest": 2, "cubic": 3}
_PADDING_MODES = {"zeros": 1, "border": 2, "reflection": 3}


def grid_sample(sample_type: int, padding_mode: int, align_corner: int) -> tuple[str, dict[int, int]]:
    return "GridSample", {0: sample_type, 1: padding_mode, 2: align_corner}


def recipe(framework: Ncnn, case: GridSampleCase, backward: bool) -> Recipe:
    require(case.mode != "cubic" or len(case.shape) == 4, "cubic needs two spatial axes")
    framework.require_float32_on_the_cpu(case)
    call = step(
        grid_sample,
        sample_type=_SAMPLE_TYPES[case.mode],
        padding_mode=_PADDING_MODES[case.padding],
        align_corner=int(case.coordinates == "align_corners"),
    )
    return framework.around(call, case, backward, on_images=True)
