"""A model's roi_align as a case, on boxes of the suite's own."""

import math
from collections.abc import Iterator, Mapping
from typing import Any, ClassVar

import numpy as np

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
from conformance.operators.roi_align.boxes import most_samples
from conformance.operators.roi_align.calls.onnxruntime import OPSET_OF_CONVENTIONS
from conformance.operators.roi_align.calls.openvino import ALIGNED_MODES, roi_align
from conformance.operators.roi_align.case import COST_OF_A_POSITION, MOST_BOXES
from conformance.operators.scattered.audit import (
    MOST_VALUES,
    AnyNode,
    ScatteredAuditor,
    fewer_channels,
    fewer_images,
    notes_on_size,
    require_legal,
    require_one_type,
    word_of,
)
from conformance.operators.scattered.cases import MOST_ELEMENTS
from conformance.operators.scattered.meanings import ScatteredMeanings, probed_shape
from reference.names import FLOATS, HALVES
from reference.operators.roi_align import CONVENTIONS, POOLINGS, check_shape, check_size

_CONVENTION = "coordinate_transformation_mode"
_POOLINGS, _CONVENTIONS = ({word: word for word in words} for words in (POOLINGS, CONVENTIONS))
_OF_ALIGNED_MODE = {mode: convention for convention, mode in ALIGNED_MODES.items()}
_PATTERNS = ("straddling", "random", "subpixel")
_FEWEST_BOXES = 4  # after which a pattern has had each of its kinds
_USUAL_BOXES = 32  # where the node does not say
_OWN_BOXES = "the boxes are the audit's own: across the edges, inside, smaller than a pixel, and empty"
_OLD_OPSET = (
    f"before opset {OPSET_OF_CONVENTIONS}, RoiAlign cannot say torchvision's aligned=True; "
    "--source shows whether the export changed it"
)
_NEW_DEFAULT = f"it has no {_CONVENTION}, so it means half_pixel, which it did not before opset {OPSET_OF_CONVENTIONS}"


def roi_align_3(t: Any, rois: Any, batch_indices: Any, **attributes: Any) -> Any:
    import openvino.opset3 as ops

    return ops.roi_align(t, rois, batch_indices, **attributes)


def _method(size: tuple[Any, Any], pooling: str, sampling_ratio: Any, scale: Any, coordinates: str) -> Fields:
    """The numbers may be text."""
    bins = tuple(map(int, size))
    require_legal(check_size, bins)
    if int(sampling_ratio) < 0:
        raise IllegalNode("its sampling_ratio is negative")
    with np.errstate(over="ignore"):
        shortest_scale = float(str(np.float32(scale)))
    fields = {"size": bins, "pooling": pooling, "sampling_ratio": int(sampling_ratio), "spatial_scale": shortest_scale}
    return {**fields, "coordinates": coordinates}


def _torchvision_method(node: DescribedNode) -> Fields:
    attributes = node.attributes
    size = attributes["pooled_height"], attributes["pooled_width"]
    if any(isinstance(bins, str) for bins in size):  # they are other nodes
        if node.output_shape is None:
            raise Unresolved("its number of bins is not a constant")
        size = node.output_shape[2], node.output_shape[3]
    coordinates = "half_pixel" if attributes["aligned"] else "output_half_pixel"
    return _method(size, "avg", max(attributes["sampling_ratio"], 0), attributes["spatial_scale"], coordinates)


def _fewer_boxes(boxes: int, values_of_each: int) -> int:
    return min(boxes, MOST_BOXES, max(MOST_VALUES // max(values_of_each, 1), _FEWEST_BOXES))


def _reading(node: AnyNode, method: Fields) -> Reading:
    require_legal(check_shape, node.shape)
    require_one_type(node, "rois")
    rois = node.further["rois"].shape
    columns = 5 if isinstance(node, DescribedNode) and node.framework == "torch" else 4  # the image comes first there
    if rois is not None and rois[1:] != (columns,):
        raise IllegalNode(f"its rois {list(rois)} must have {columns} numbers for each box")
    boxes = rois[0] if rois else 0

    images, channels, height, width = node.shape
    samples = math.ceil(most_samples((height, width), method["size"], method["sampling_ratio"]))
    kept_boxes = _fewer_boxes(boxes or _USUAL_BOXES, channels * samples)
    kept_images = fewer_images(images, channels * height * width)
    kept_channels = fewer_channels(channels, max(kept_boxes * samples, kept_images * height * width))
    fields = {"op": "roi_align", "shape": (kept_images, kept_channels, height, width), "dtype": node.dtype, **method}
    patterns = [*_PATTERNS, "empty"]  # a detector pads its proposals with empty boxes
    if kept_images > 1:
        patterns.append("other_images")
    case, *variants = (case_with(**fields, box_count=kept_boxes, boxes=pattern) for pattern in patterns)

    notes = [_OWN_BOXES]
    if not boxes:
        notes.append(f"the model does not fix how many boxes it has, so it was run with {kept_boxes}")
    notes += notes_on_size(boxes=(kept_boxes, boxes), images=(kept_images, images), channels=(kept_channels, channels))
    return Reading(case, notes=tuple(notes), variants=tuple(variants), whole=Shapes(node.shape, method["size"]))


class RoiAlignMeanings(ScatteredMeanings):
    points = "boxes"

    def in_words(self, node: Node) -> str:
        case = case_of(node)
        ratio = case.sampling_ratio
        samples = f"{ratio} × {ratio} samples" if ratio else "an adaptive number of samples"
        return f"{case.pooling} of {samples}, {case.coordinates}, boxes scaled by {np.float32(case.spatial_scale)!s}"

    def probes(self, node: Node) -> list[Case]:
        case = case_of(node)
        # As many as adaptive sampling has room for, since the other model's node may have that.
        samples = math.ceil(max(most_samples(case.shape[2:], case.size, ratio) for ratio in (0, case.sampling_ratio)))
        shape = probed_shape(case)
        room = max(MOST_ELEMENTS // (max(shape[1], COST_OF_A_POSITION) * samples), 1)
        count = min(_fewer_boxes(_USUAL_BOXES, shape[1] * samples), room)
        return [changed(case, shape=shape, box_count=count, dtype="float32", boxes=pattern) for pattern in _PATTERNS]

    def at_first_opset(self, case: Case, lowest: int) -> tuple[Case, int]:
        return case, max(lowest, OPSET_OF_CONVENTIONS) if case.coordinates == "half_pixel" else lowest

    def attributes_at(self, opset: int, case: Case, attributes: Fields) -> Fields:
        lacking = () if opset >= OPSET_OF_CONVENTIONS else (_CONVENTION,)
        return {name: value for name, value in attributes.items() if name not in lacking}


class RoiAlignAuditor(ScatteredAuditor):
    node_types = ("RoiAlign",)
    related = "roialign|roi(max)?pool|roifeatureextractor|cropandresize"
    attributes = ("mode", "output_height", "output_width", "sampling_ratio", "spatial_scale", _CONVENTION)
    described_types: ClassVar = {"torch": r"torchvision\.roi_align\.default", "openvino": "ROIAlign"}
    further_inputs = ("rois", "batch_indices")
    companions: ClassVar = {"torch": "torchvision"}
    method_fields = ("size", "pooling", "sampling_ratio", "spatial_scale", "coordinates")
    meanings = RoiAlignMeanings()

    def read(self, node: FoundNode) -> Reading:
        attributes, is_first_version = node.attributes, node.graph.opset < OPSET_OF_CONVENTIONS
        default = "output_half_pixel" if is_first_version else "half_pixel"
        method = _method(
            size=(attributes.get("output_height", 1), attributes.get("output_width", 1)),
            pooling=word_of(attributes, "mode", _POOLINGS, "avg"),
            sampling_ratio=attributes.get("sampling_ratio", 0),
            scale=attributes.get("spatial_scale", 1),
            coordinates=word_of(attributes, _CONVENTION, _CONVENTIONS, default),
        )
        warning = _OLD_OPSET if is_first_version else _NEW_DEFAULT
        return _reading(node, method)._replace(warnings=() if _CONVENTION in attributes else (warning,))

    def written_method(self, attributes: Mapping[str, Any]) -> Fields:
        if attributes.get("aligned_mode") == "half_pixel":
            raise Unresolved(
                "its aligned_mode is half_pixel, which adds a half to each corner before scaling it, and no case can "
                f"say that. Its boxes lie {float(attributes['spatial_scale']) / 2:.3g} pixels further right and down "
                "than with half_pixel_for_nn, which is ONNX's half_pixel and torchvision's aligned=True"
            )
        return _method(
            size=(attributes["pooled_h"], attributes["pooled_w"]),
            pooling=word_of(attributes, "mode", _POOLINGS),
            sampling_ratio=attributes["sampling_ratio"],
            scale=attributes["spatial_scale"],
            coordinates=word_of(attributes, "aligned_mode", _OF_ALIGNED_MODE, "asymmetric"),  # ROIAlign-3 has none
        )

    def read_described(self, node: DescribedNode) -> Reading:
        if node.framework == "torch":
            return _reading(node, _torchvision_method(node))
        attributes = dict(node.attributes)
        call = roi_align_3 if attributes.pop("version") == "opset3" else roi_align
        return _reading(node, self.written_method(attributes))._replace(own=OwnOperation(step(call, **attributes)))

    def hazards(self, case: Case, certain_shape: bool) -> Iterator[str]:
        if case.pooling == "max":
            yield (
                "runtimes disagree on max: ONNX's text has the largest sample, "
                "its evaluator and ONNX Runtime take the largest weighted pixel, and OpenVINO gives nothing below 0"
            )
        if not case.sampling_ratio:
            yield "a box with a whole number of pixels in each bin is a tie: a backend may take one more sample there"
        if case.dtype in HALVES:
            longest = max(case.shape[2:])
            binade = 2.0 ** (math.ceil(math.log2(longest / case.spatial_scale)) - 1)
            spacing = 2 * FLOATS[case.dtype].roundoff * binade * case.spatial_scale
            yield (
                f"towards the end of an axis of {longest} pixels, {case.dtype} corners have steps of {spacing:.2g} "
                "pixels, and a backend that computes positions in that type loses more"
            )


AUDITOR = RoiAlignAuditor()
