# This script fails while the fault is there.
#
# paddlelite-last-halves-round-away: The x86 grid_sampler in nearest mode rounds a half to even in whole SIMD
# vectors of eight points, and away from zero in the points that are left over. So a point's result depends on
# its place in the grid.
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


def grid_sampler(x: np.ndarray, grid: np.ndarray, **attributes: Any) -> Any:
    return "grid_sampler", attributes, {"X": [x], "Grid": [grid]}, ["Output"]


print(*start(), flush=True)

x = np.array([[[[0.27392337, -0.46042657, -0.918053, -0.96694475, 0.6265405, 0.82551116, 0.21327156,
        0.4589931, 0.08724998],
       [0.87014484, 0.63170713, -0.994523, 0.7148085, -0.93282884, 0.4593109, -0.64868873, 0.7263578,
        0.082922444],
       [-0.4005762, -0.15462556, -0.9433607, -0.75143343, 0.34124884, 0.29437903, 0.23077023,
        -0.23264489, 0.9944199],
       [0.9616707, 0.37108397, 0.30091855, 0.37689346, -0.22215715, -0.729807, 0.44297668,
        0.050708644, -0.37951624],
       [-0.028329283, 0.77897567, 0.86808705, -0.2844096, 0.14305966, -0.35626122, 0.18860006,
        -0.32417756, -0.216762]],
      [[0.7805487, -0.5456848, 0.2463743, -0.8319693, 0.66528827, 0.57419664, -0.5212611, 0.7529685,
        -0.88286394],
       [-0.32776588, -0.6994411, -0.09932127, 0.59264857, -0.5387156, -0.8959574, -0.19089632,
        -0.60297394, -0.8184939],
       [0.16066477, -0.40260774, 0.34398976, -0.60096914, 0.8842262, -0.26977965, -0.78900945,
        0.2582163, 0.8543091],
       [-0.11924569, 0.909181, -0.00020837263, -0.14954275, 0.2404269, 0.990193, 0.89788735,
        -0.07990972, 0.5154577],
       [-0.005154609, 0.05862432, 0.5715714, -0.1706883, 0.46896714, 0.42228577, 0.86411935,
        -0.77013475, 0.45803022]]],
    
     [[[0.85484785, 0.9358524, -0.9705874, 0.7272802, 0.96239007, 0.91442037, -0.702472, 0.9452576,
        0.7798711],
       [0.6447477, -0.040024154, -0.5352542, 0.60376114, 0.8470603, -0.46773946, 0.07786881,
        -0.11449434, 0.8620346],
       [-0.9189786, 0.46401238, 0.22874649, -0.94326925, 0.43843955, -0.96801656, 0.515902,
        0.025517447, 0.8582084],
       [-0.867835, 0.68263453, -0.86662, -0.31138003, -0.13940254, 0.93212414, 0.124463685,
        -0.4822708, -0.5166486],
       [0.77623665, -0.54826117, -0.7508906, -0.42333847, 0.17224613, 0.10818101, 0.61942154,
        0.120951906, -0.42315757]],
      [[-0.17420731, 0.6362419, 0.25301293, 0.9181553, -0.2611912, 0.10522302, 0.1878484, 0.69658244,
        -0.7090529],
       [-0.18697932, 0.8199179, -0.9138662, 0.64541256, -0.16923192, 0.65960795, -0.98009086,
        -0.26990768, -0.84273994],
       [0.30522916, -0.4523018, 0.40530413, 0.88760287, -0.7463658, 0.7295566, -0.8810717,
        -0.23845898, -0.14045188],
       [-0.022300906, 0.95292467, 0.55138236, -0.38228527, -0.46032643, 0.7262404, 0.76261437,
        0.021413011, -0.31140855],
       [0.9898347, -0.36811292, -0.63457525, 0.76019627, 0.6246708, 0.3357788, 0.91682726,
        0.85142916, 0.496497]]]], np.float32)
grid = np.array([[[[-1.375, -0.25],
       [0.375, -1.75],
       [-1.375, -0.75],
       [-1.375, -0.75],
       [-0.125, -1.25],
       [-0.125, 1.75],
       [0.625, 0.75],
       [-1.375, 1.75],
       [1.125, -0.75]],
      [[-0.625, -1.25],
       [1.125, 0.25],
       [-0.875, -2.25],
       [-1.375, -1.75],
       [-0.625, -2.25],
       [0.625, 2.25],
       [-1.125, 0.75],
       [1.375, -0.25],
       [0.375, -2.25]],
      [[0.125, -1.25],
       [-0.625, -1.75],
       [0.375, -1.75],
       [-0.625, -0.25],
       [0.125, -0.75],
       [-1.625, 1.25],
       [-0.875, -0.25],
       [0.875, 0.25],
       [-0.625, -0.25]],
      [[-0.625, 0.25],
       [-1.375, -1.75],
       [0.875, 2.25],
       [-0.125, -0.25],
       [-0.125, -2.25],
       [-1.375, -0.75],
       [0.875, -2.25],
       [-0.375, 1.25],
       [1.125, -1.25]],
      [[1.125, 2.25],
       [0.125, -2.25],
       [0.625, 2.25],
       [0.625, -0.25],
       [0.125, -1.25],
       [-1.625, -1.75],
       [1.125, -0.75],
       [-0.125, -0.25],
       [0.625, -2.25]]],
    
     [[[-0.875, 1.75],
       [0.375, -1.75],
       [-1.375, -2.25],
       [-0.625, 0.75],
       [-0.125, -2.25],
       [0.375, -2.25],
       [-1.125, 1.25],
       [-0.625, -0.75],
       [0.625, -2.25]],
      [[0.375, -0.25],
       [-0.375, 0.25],
       [0.875, -0.25],
       [-0.625, -0.25],
       [-0.375, -1.75],
       [0.875, 2.25],
       [-0.875, -0.75],
       [-0.875, 0.75],
       [-0.625, 0.25]],
      [[-0.625, -0.25],
       [1.125, 1.75],
       [-0.875, -2.25],
       [-0.875, -0.25],
       [-0.125, -1.25],
       [0.875, -1.75],
       [-1.125, -1.75],
       [1.125, 2.25],
       [-0.875, 1.75]],
      [[-0.125, -1.25],
       [-0.625, 1.75],
       [0.375, 0.25],
       [0.625, -0.25],
       [-0.875, 0.75],
       [-1.125, 2.25],
       [-0.375, -1.25],
       [-1.625, 0.75],
       [1.625, 0.25]],
      [[-1.375, 1.75],
       [-0.625, 2.25],
       [-0.625, -2.25],
       [1.375, -1.75],
       [-1.375, 2.25],
       [1.375, 2.25],
       [-0.375, 1.75],
       [-0.625, -1.25],
       [1.125, 0.75]]]], np.float32)
inputs = {"x": x, "grid": grid}

call = partial(grid_sampler, mode='nearest', padding_mode='zeros', align_corners=True)
result = run(call, inputs, kernel_target='X86')

seen = result.astype(np.float64)
expected = np.array([[[[0.0, 0.0, 0.0, 0.0, 0.62654048204422, 0.0, 0.1886000633239746, 0.0, 0.08724997937679291],
       [-0.9180529713630676, 0.9944198727607727, 0.0, 0.0, 0.0, 0.0, -0.028329282999038696, 0.0, 0.0],
       [0.62654048204422, 0.0, 0.0, -0.9433606863021851, 0.62654048204422, 0.0, -0.4005762040615082,
        0.9944198727607727, -0.9433606863021851],
       [-0.9433606863021851, 0.0, 0.0, 0.34124884009361267, 0.0, 0.0, 0.0, 0.8680870532989502,
        0.08724997937679291],
       [0.0, 0.0, 0.0, 0.23077023029327393, 0.62654048204422, 0.0, 0.08724997937679291,
        0.34124884009361267, 0.0]],
      [[0.0, 0.0, 0.0, 0.0, 0.6652882695198059, 0.0, 0.8641193509101868, 0.0, -0.8828639388084412],
       [0.24637429416179657, 0.85430908203125, 0.0, 0.0, 0.0, 0.0, -0.005154609214514494, 0.0, 0.0],
       [0.6652882695198059, 0.0, 0.0, 0.343989759683609, 0.6652882695198059, 0.0,
        0.16066476702690125, 0.85430908203125, 0.343989759683609],
       [0.343989759683609, 0.0, 0.0, 0.8842262029647827, 0.0, 0.0, 0.0, 0.571571409702301,
        -0.8828639388084412],
       [0.0, 0.0, 0.0, -0.7890094518661499, 0.6652882695198059, 0.0, -0.8828639388084412,
        0.8842262029647827, 0.0]]],
    
     [[[0.0, 0.0, 0.0, -0.7508906126022339, 0.0, 0.0, 0.7762366533279419, -0.9705873727798462, 0.0],
       [0.5159019827842712, 0.22874648869037628, 0.858208417892456, 0.22874648869037628, 0.0, 0.0,
        0.8548478484153748, 0.7762366533279419, 0.22874648869037628],
       [0.22874648869037628, 0.0, 0.0, -0.9189785718917847, 0.9623900651931763, 0.0, 0.0, 0.0, 0.0],
       [0.9623900651931763, 0.0, 0.5159019827842712, 0.5159019827842712, 0.7762366533279419, 0.0,
        -0.9705873727798462, 0.0, 0.0],
       [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, -0.9705873727798462, -0.42315757274627686]],
      [[0.0, 0.0, 0.0, -0.6345752477645874, 0.0, 0.0, 0.989834725856781, 0.25301292538642883, 0.0],
       [-0.8810716867446899, 0.4053041338920593, -0.14045187830924988, 0.4053041338920593, 0.0, 0.0,
        -0.17420731484889984, 0.989834725856781, 0.4053041338920593],
       [0.4053041338920593, 0.0, 0.0, 0.30522915720939636, -0.261191189289093, 0.0, 0.0, 0.0, 0.0],
       [-0.261191189289093, 0.0, -0.8810716867446899, -0.8810716867446899, 0.989834725856781, 0.0,
        0.25301292538642883, 0.0, 0.0],
       [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.25301292538642883, 0.4964970052242279]]]])
allowed = 0.0  # for rounding
print("seen", seen, "expected", expected, sep="\n")
same = (seen == expected) | (np.isnan(seen) & np.isnan(expected)) | np.isinf(allowed)
assert (same | (np.abs(seen - expected) <= allowed)).all(), "the result is wrong"
