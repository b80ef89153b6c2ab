"""Builds TOSA graphs. `graph` is Arm's serializer, and a tensor is one that it returned."""

from collections.abc import Callable
from typing import Any

import numpy as np


def add_operator(graph: Any, name: str, inputs: list[Any], shape: list[int], dtype: Any, *attributes: Any) -> Any:
    """Returns its output, whose shape and type a graph must declare."""
    from tosa_tools import tosa_serializer as tosa  # type: ignore[import-not-found]

    attribute = tosa.TosaSerializerAttribute()
    getattr(attribute, name.capitalize() + "Attribute")(*attributes)
    output = graph.addIntermediate(shape, dtype)
    graph.addOperator(getattr(tosa.Op, name), [tensor.name for tensor in inputs], [output.name], attribute)
    return output


def add_shape(graph: Any, values: list[int]) -> Any:
    from tosa_tools import tosa_serializer as tosa

    return graph.addConst([len(values)], tosa.DType.SHAPE, values)


def add_rescale(graph: Any, x: Any, divisor: int = 1, from_unsigned: bool = False, to_unsigned: bool = False) -> Any:
    """Divides, and rounds to 8 bits. An unsigned value q stands for the signed q − 128."""
    from tosa_tools import tosa_serializer as tosa

    # The multiplier and the shift are those of the specification's reciprocal_scale.
    bits = (divisor - 1).bit_length()
    multiplier, shift = ((2**30 + 1) << bits) // divisor, 30 + bits
    bits_of_128 = -128
    constants = [
        graph.addConst([1], tosa.DType.INT32, [multiplier]),
        graph.addConst([1], tosa.DType.INT8, [shift]),
        graph.addConst([1], x.dtype, [bits_of_128 if from_unsigned else 0]),
        graph.addConst([1], tosa.DType.INT8, [bits_of_128 if to_unsigned else 0]),
    ]
    scale32, per_channel = True, False
    attributes = scale32, tosa.RoundingMode.SINGLE_ROUND, per_channel, from_unsigned, to_unsigned
    return add_operator(graph, "RESCALE", [x, *constants], x.shape, tosa.DType.INT8, *attributes)


def serialized_graph(call: Callable[[Any, Any], Any], x: np.ndarray, element_type: str) -> bytes:
    from tosa_tools import tosa_serializer as tosa

    graph = tosa.TosaSerializer()
    block = graph.currRegion.currBasicBlock
    tensor = block.addTensor("x", list(x.shape), getattr(tosa.DType, element_type))
    block.addInput("x")
    if x.dtype == np.uint8:  # only RESCALE takes unsigned values
        signed = call(graph, add_rescale(graph, tensor, from_unsigned=True))
        y = add_rescale(graph, signed, to_unsigned=True)
    else:
        y = call(graph, tensor)
    block.addOutput(y.name)
    return bytes(graph.serialize())
