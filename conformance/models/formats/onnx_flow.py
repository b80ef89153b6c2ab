"""The links of an ONNX graph: which of a node's inputs decide the shapes of its outputs."""

import re
from collections.abc import Iterator
from typing import Any

from conformance.models.flow import Link

RANDOM = re.compile("Random|Bernoulli|Multinomial")
READ_ONLY_THE_SHAPE = ("Shape", "Size")
_ALL_INPUTS_STEER = re.compile(
    r"NonZero|\w*(NonMax|NMS)\w*|Unique|Compress|Range|ConstantOfShape|Loop|Scan|\w*Sequence\w*|\w+Window|String\w+|"
    r"MelWeightMatrix|ImageDecoder|\w+Search"
)
_LATER_INPUTS_STEER = re.compile(
    r"Reshape|Resize|Upsample|Slice|Expand|Tile|TopK|Pad|Split|OneHot|Squeeze|Unsqueeze|Reduce\w+|MaxUnpool|Col2Im|"
    r"AffineGrid|CenterCropPad|DFT|STFT|CropAndResize"
)


def subgraphs_of(node: Any) -> list[Any]:
    return [graph for attribute in node.attribute for graph in (attribute.g, *attribute.graphs) if graph.output]


def link_of(node: Any) -> Link:
    """A subgraph's outputs count as further inputs of its node."""
    inputs = [*node.input, *(output.name for graph in subgraphs_of(node) for output in graph.output)]
    steering = inputs[:1] if node.op_type == "If" else []
    if _ALL_INPUTS_STEER.fullmatch(node.op_type):
        steering = inputs
    elif _LATER_INPUTS_STEER.fullmatch(node.op_type):
        steering = inputs[1:]
    is_random = bool(RANDOM.search(node.op_type))
    return Link(inputs, list(node.output), steering, node.op_type in READ_ONLY_THE_SHAPE, is_random)


def links_of(graph: Any) -> Iterator[Link]:
    for node in graph.node:
        for subgraph in subgraphs_of(node):
            yield from links_of(subgraph)
        yield link_of(node)
