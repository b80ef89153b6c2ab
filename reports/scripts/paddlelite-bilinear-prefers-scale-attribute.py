# This script fails while the fault is there.
#
# paddlelite-bilinear-prefers-scale-attribute: Given both a scale attribute and a Scale tensor, the x86 kernel
# of bilinear_interp_v2 takes the output's size from the attribute.
#
# Seen with paddlelite 2.12, on cpu, x86 kernels.
#
#     conda create -n finding -c conda-forge python=3.7 pip
#     conda activate finding
#     pip install paddlelite==2.12 numpy==1.21.6 protobuf==4.24.4

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from functools import partial
from pathlib import Path
from typing import Any
import numpy as np
import tempfile


def start() -> tuple[str, str]:
    from paddlelite import lite

    return lite.CxxPredictor().get_version().lstrip("v"), "cpu, x86 kernels"


def open_predictor(program: bytes, target: str) -> Any:
    from paddlelite import lite

    config = lite.CxxConfig()
    config.set_model_buffer(program, len(program), b"", 0)  # it has no weights
    config.set_valid_places([lite.Place(getattr(lite.TargetType, target), lite.PrecisionType.FP32)])
    return lite.create_paddle_predictor(config)


@lru_cache(maxsize=1)
def message_classes() -> Any:
    """Declares to protobuf the fields that are needed here, under their numbers in Paddle's framework.proto."""
    from google.protobuf import descriptor_pb2, message_factory

    # An enumeration is encoded as an int32.
    messages = {
        "Program": [("blocks", 1, "repeated Block")],
        "Block": [
            ("idx", 1, "required int32"),
            ("parent_idx", 2, "required int32"),
            ("vars", 3, "repeated Variable"),
            ("ops", 4, "repeated Operator"),
        ],
        "Variable": [("name", 1, "required string"), ("type", 2, "required Type"), ("persistable", 3, "optional bool")],
        "Type": [("type", 1, "required int32"), ("lod_tensor", 3, "optional LodTensor")],
        "LodTensor": [("tensor", 1, "required Tensor")],
        "Tensor": [("data_type", 1, "required int32"), ("dims", 2, "repeated int64")],
        "Operator": [
            ("inputs", 1, "repeated Slot"),
            ("outputs", 2, "repeated Slot"),
            ("type", 3, "required string"),
            ("attrs", 4, "repeated Attribute"),
        ],
        "Slot": [("parameter", 1, "required string"), ("arguments", 2, "repeated string")],
        "Attribute": [
            ("name", 1, "required string"),
            ("type", 2, "required int32"),
            ("i", 3, "optional int32"),
            ("f", 4, "optional float"),
            ("s", 5, "optional string"),
            ("ints", 6, "repeated int32"),
            ("floats", 7, "repeated float"),
            ("b", 10, "optional bool"),
        ],
    }
    schema = descriptor_pb2.FileDescriptorProto(name="program.proto")
    for message_name, fields in messages.items():
        message = schema.message_type.add(name=message_name)
        for name, number, declaration in fields:
            label, kind = declaration.split()
            field = message.field.add(name=name, number=number, label="LABEL_" + label.upper())
            if kind in messages:
                field.type, field.type_name = field.TYPE_MESSAGE, kind
            else:
                field.type = getattr(field, "TYPE_" + kind.upper())
    # The cache must hold them all: protobuf crashes on a nested message whose class was collected.
    return message_factory.GetMessages([schema])


def require_kernel(predictor: Any, kind: str, target: str) -> None:
    """The optimised program names each operator's kernel. For other targets the wheel has kernels that do nothing."""
    from paddlelite import lite

    with tempfile.TemporaryDirectory() as folder:
        predictor.save_optimized_pb_model(folder)
        program = message_classes()["Program"].FromString(Path(folder, "model").read_bytes())
    kernels = [
        attribute.s  # operator/alias/target/precision/layout
        for operator in program.blocks[0].ops
        for attribute in operator.attrs
        if operator.type not in ("feed", "fetch") and attribute.name == "__@kernel_type_attr@__"
    ]
    wanted = f"{kind}/def/{int(getattr(lite.TargetType, target))}/"
    if len(kernels) != 1 or not kernels[0].startswith(wanted):
        raise NotImplementedError(f"it chose the kernels {kernels}, and not the {target} kernel of {kind}")


def negative_extents() -> object:
    """Stands for an output that has some. NumPy's error at such a shape must not pass for the runtime's refusal."""

    class TensorWithNegativeExtent:
        pass

    return TensorWithNegativeExtent()


def predict(predictor: Any, inputs: dict[str, list[np.ndarray]]) -> Any:
    arrays = [array for slot in inputs.values() for array in slot]
    for column, array in enumerate(arrays):
        predictor.get_input(column).from_numpy(array)
    predictor.run()
    output = predictor.get_output(0)
    if any(extent < 0 for extent in output.shape()):
        return negative_extents()
    return output.numpy().copy()  # the memory is the predictor's


def tensor_message(name: str, dtype: np.dtype[Any], shape: tuple[int, ...]) -> dict[str, Any]:
    lod_tensor = 7
    codes = {"bool": 0, "int16": 1, "int32": 2, "int64": 3, "float32": 5, "float64": 6, "uint8": 20, "int8": 21}
    tensor = {"data_type": codes[dtype.name], "dims": shape}
    return {"name": name, "type": {"type": lod_tensor, "lod_tensor": {"tensor": tensor}}}


def attribute_message(name: str, value: Any) -> dict[str, Any]:
    """A list of numbers comes as an array, which has a type even when it is empty."""
    if isinstance(value, np.ndarray):
        code, field = {"int32": (3, "ints"), "float32": (4, "floats")}[value.dtype.name]
        return {"name": name, "type": code, field: value.tolist()}
    code, field = {int: (0, "i"), float: (1, "f"), str: (2, "s"), bool: (6, "b")}[type(value)]
    return {"name": name, "type": code, field: value}


def operator_message(
    kind: str, inputs: dict[str, list[str]], outputs: dict[str, list[str]], attributes: dict[str, Any]
) -> dict[str, Any]:
    return {
        "type": kind,
        "inputs": [{"parameter": slot, "arguments": names} for slot, names in inputs.items()],
        "outputs": [{"parameter": slot, "arguments": names} for slot, names in outputs.items()],
        "attrs": [attribute_message(name, value) for name, value in attributes.items()],
    }


def one_operator_program(
    kind: str, attributes: dict[str, Any], inputs: dict[str, list[np.ndarray]], outputs: list[str]
) -> bytes:
    """It feeds the inputs in their order, and fetches the first output."""
    feed_minibatch, fetch_list = 9, 10
    variables = [
        {"name": "feed", "type": {"type": feed_minibatch}, "persistable": True},
        {"name": "fetch", "type": {"type": fetch_list}, "persistable": True},
    ]
    operators: list[dict[str, Any]] = []
    input_names = {}
    for slot, arrays in inputs.items():
        input_names[slot] = [f"{slot}_{number}" for number in range(len(arrays))]
        for number, name in enumerate(input_names[slot]):
            variables.append(tensor_message(name, arrays[number].dtype, arrays[number].shape))
            operators.append(operator_message("feed", {"X": ["feed"]}, {"Out": [name]}, {"col": len(operators)}))
    variables += [tensor_message(slot, inputs["X"][0].dtype, ()) for slot in outputs]
    operators.append(operator_message(kind, input_names, {slot: [slot] for slot in outputs}, attributes))
    operators.append(operator_message("fetch", {"X": [outputs[0]]}, {"Out": ["fetch"]}, {"col": 0}))
    block = {"idx": 0, "parent_idx": -1, "vars": variables, "ops": operators}
    return bytes(message_classes()["Program"](blocks=[block]).SerializeToString())


def run(call: Callable[..., Any], inputs: dict[str, np.ndarray], kernel_target: str) -> Any:
    kind, attributes, operator_inputs, outputs = call(**inputs)
    predictor = open_predictor(one_operator_program(kind, attributes, operator_inputs, outputs), "X86")
    require_kernel(predictor, kind, kernel_target)
    return predict(predictor, operator_inputs)


def interp_v2(
    x: np.ndarray,
    size: Any = (),
    scale: Any = (),
    out_size: Any = (),
    size_tensor: Any = (),
    scale_tensor: Any = (),
    **attributes: Any,
) -> Any:
    inputs = {"X": [x]}
    if out_size:
        inputs["OutSize"] = [np.array(out_size, np.int32)]
    if size_tensor:
        inputs["SizeTensor"] = [np.array([extent], np.int32) for extent in size_tensor]
    if scale_tensor:
        inputs["Scale"] = [np.array(scale_tensor, np.float32)]
    attributes["out_d"], attributes["out_h"], attributes["out_w"] = [-1, -1, -1, *size][-3:]
    attributes["scale"] = np.array(scale, np.float32)
    return attributes["interp_method"] + "_interp_v2", attributes, inputs, ["Out"]


print(*start(), flush=True)

x = np.array([[[[0.27392337]]]], np.float32)
inputs = {"x": x}

call = partial(interp_v2, scale=[1.0, 1.0], scale_tensor=[1.0, 2.0], interp_method='bilinear', align_corners=False, align_mode=1, data_layout='NCHW')
result = run(call, inputs, kernel_target='X86')

assert (result.shape, result.dtype) == ((1, 1, 1, 2), x.dtype), f"expected (1, 1, 1, 2) {x.dtype}, seen {result.shape} {result.dtype}"
