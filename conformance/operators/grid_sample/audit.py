"""A model's grid_sample as a case, on points of the suite's own."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar

from conformance.backends.frameworks.openvino import OwnOperation
from conformance.backends.frameworks.recipe import step
from conformance.cases.fields import Fields
from conformance.cases.model import Case, changed
from conformance.models.auditor import (
    DescribedNode,
    FoundNode,
    IllegalNode,
    Node,
    Reading,
    Shapes,
    Unresolved,
    case_of,
    case_with,
)
from conformance.operators.grid_sample.calls.onnxruntime import FIRST_OPSET, OPSET_OF_ANY_RANK
from conformance.operators.grid_sample.calls.openvino import grid_sample
from conformance.operators.scattered.audit import (
    AnyNode,
    ScatteredAuditor,
    fewer_channels,
    fewer_images,
    notes_on_size,
    require_legal,
    require_one_type,
    word_of,
)
from conformance.operators.scattered.cases import LONGEST_AXIS
from conformance.operators.scattered.meanings import ScatteredMeanings, probed_shape
from reference.names import FLOATS, HALVES
from reference.operators.grid_sample import MODES, PADDINGS, RANKS, check_shapes, pixels_per_unit

_FIRST_MODES = {"bilinear": "linear", "nearest": "nearest", "bicubic": "cubic"}  # these are OpenVINO's too
_MODES, _PADDINGS = ({word: word for word in words} for words in (MODES, PADDINGS))
_ATEN_MODES = {0: "linear", 1: "nearest", 2: "cubic"}
_ATEN_PADDINGS = {0: "zeros", 1: "border", 2: "reflection"}
_CUDNN = "aten.cudnn_grid_sampler.default"  # which has no arguments for its method
_PATTERNS = ("random", "just_outside", "far_outside")
_MOST_POINTS = 2**18  # in each image
_PROBED_EXTENT = {2: 64, 3: 16}  # of the grid, by its rank
_OWN_POINTS = "the points are the audit's own, inside the image and beyond it; the model's grid was not looked at"


def _method(mode: str, padding: str, aligned: object) -> Fields:
    return {"mode": mode, "padding": padding, "coordinates": "align_corners" if aligned else "half_pixel"}


def _aten_method(node: DescribedNode) -> Fields:
    if node.op == _CUDNN:
        return _method("linear", "zeros", aligned=True)
    mode = word_of(node.attributes, "interpolation_mode", _ATEN_MODES)
    return _method(mode, word_of(node.attributes, "padding_mode", _ATEN_PADDINGS), node.attributes["align_corners"])


def _fewer_points(size: Sequence[int]) -> tuple[int, ...]:
    extents = list(size)
    while math.prod(extents) > _MOST_POINTS or max(extents) > LONGEST_AXIS:
        longest = extents.index(max(extents))
        extents[longest] = math.ceil(extents[longest] / 2)
    return tuple(extents)


def _reading(node: AnyNode, method: Fields) -> Reading:
    grid = node.further["grid"]
    if grid.shape is None:
        raise grid.why_no_shape
    if len(node.shape) - 2 not in RANKS:
        raise Unresolved(f"its input has {len(node.shape)} axes, and a case has N, C and two or three more")
    require_legal(check_shapes, node.shape, grid.shape)
    require_one_type(node, "grid")

    images, channels, *extents = node.shape
    whole_size = grid.shape[1:-1]
    size = _fewer_points(whole_size)
    plane = max(math.prod(extents), math.prod(size))
    kept_images = fewer_images(images, channels * plane)
    kept_channels = fewer_channels(channels, kept_images * plane)
    shape = (kept_images, kept_channels, *extents)
    patterns = [*_PATTERNS, "inside"]  # the others may put all the points of a tiny grid outside
    if method["mode"] == "nearest":
        patterns.append("halves")
    fields = {"op": "grid_sample", "shape": shape, "size": size, "dtype": node.dtype, **method}
    case, *variants = (case_with(**fields, points=pattern) for pattern in patterns)

    points = math.prod(size), math.prod(whole_size)
    smaller = notes_on_size(images=(kept_images, images), channels=(kept_channels, channels), points=points)
    return Reading(case, notes=(_OWN_POINTS, *smaller), variants=tuple(variants), whole=Shapes(node.shape, whole_size))


class GridSampleMeanings(ScatteredMeanings):
    points = "points"
    advice_at_ties = "No attribute decides this. The two agree at points from -1 to 1."

    def in_words(self, node: Node) -> str:
        case = case_of(node)
        return f"{case.mode}, padded with {case.padding}, {case.coordinates}"

    def probes(self, node: Node) -> list[Case]:
        case = case_of(node)
        rank = len(case.size)
        small = {"shape": probed_shape(case), "size": (_PROBED_EXTENT[rank],) * rank}
        return [changed(case, **small, dtype="float32", points=pattern) for pattern in _PATTERNS]

    def at_first_opset(self, case: Case, lowest: int) -> tuple[Case, int]:
        return case, max(lowest, FIRST_OPSET if len(case.size) == 2 else OPSET_OF_ANY_RANK)

    def attributes_at(self, opset: int, case: Case, attributes: Fields) -> Fields:
        return {**attributes, "mode": case.mode} if opset >= OPSET_OF_ANY_RANK else attributes


class GridSampleAuditor(ScatteredAuditor):
    node_types = ("GridSample",)
    related = "gridsampl|affinegrid|deform|warp|projectivetransform"
    attributes = ("mode", "padding_mode", "align_corners")
    described_types: ClassVar = {
        "torch": r"aten\.(grid_sampler(_[23]d)?|_grid_sampler_2d_cpu_fallback|cudnn_grid_sampler)\.default",
        "openvino": "GridSample",
    }
    further_inputs = ("grid",)
    method_fields = ("mode", "padding", "coordinates")
    meanings = GridSampleMeanings()

    def read(self, node: FoundNode) -> Reading:
        attributes, is_first_version = node.attributes, node.graph.opset < OPSET_OF_ANY_RANK
        if is_first_version and len(node.shape) != 4:
            raise IllegalNode(f"before opset {OPSET_OF_ANY_RANK}, GridSample takes only two spatial axes")
        modes, default = (_FIRST_MODES, "bilinear") if is_first_version else (_MODES, "linear")
        mode = word_of(attributes, "mode", modes, default)
        padding = word_of(attributes, "padding_mode", _PADDINGS, "zeros")
        return _reading(node, _method(mode, padding, attributes.get("align_corners")))

    def written_method(self, attributes: Mapping[str, Any]) -> Fields:
        mode, padding = word_of(attributes, "mode", _FIRST_MODES), word_of(attributes, "padding_mode", _PADDINGS)
        return _method(mode, padding, str(attributes["align_corners"]) == "True")

    def read_described(self, node: DescribedNode) -> Reading:
        if node.framework == "torch":
            return _reading(node, _aten_method(node))
        own = step(grid_sample, **{name: node.attributes[name] for name in self.attributes})
        return _reading(node, self.written_method(node.attributes))._replace(own=OwnOperation(own))

    def hazards(self, case: Case, certain_shape: bool) -> Iterator[str]:
        if case.mode == "nearest":
            yield "a point halfway between two pixels is a tie: if the model's grid has such, backends may pick either"
        if (case.mode, case.padding) == ("cubic", "border"):
            yield "beyond -1 and 1, cubic with border has two readings, and both pass: the point moves, or each tap"
        if case.dtype in HALVES:
            longest = max(case.shape[2:])
            spacing = FLOATS[case.dtype].roundoff * pixels_per_unit(longest, case.coordinates)
            yield (
                f"towards the ends of an axis of {longest} pixels, a {case.dtype} grid has steps of {spacing:.2g} "
                "pixels, and a backend that computes positions in that type loses more"
            )


AUDITOR = GridSampleAuditor()
