# This script fails while the fault is there.
#
# openvino-channels-last-cubic-is-unwritten: Given a size or scale for all four axes, as the importer gives
# them, cubic on a channels-last image whose height changes fills only as many lines of the first image as
# there are images, and does not resize the other axis. They are columns or rows, depending on the CPU: rows
# on one without AVX-512. The rest is whatever the memory held.
#
# Seen with openvino+onnx 2026.5.1, on AMD EPYC.
#
#     pip install numpy==2.4.6 onnx==1.24.0 openvino==2026.5.1  # on Python 3.11

from __future__ import annotations

from collections.abc import Callable
from collections.abc import Sequence
from functools import lru_cache
from functools import partial
from typing import Any
import numpy as np


@lru_cache(maxsize=1)
def core() -> Any:
    import sys

    modules: dict[str, Any] = sys.modules
    telemetry = modules.get("openvino_telemetry")
    modules["openvino_telemetry"] = None  # importing openvino would send an event
    try:
        import openvino as ov
    finally:
        del modules["openvino_telemetry"]
        if telemetry:
            modules["openvino_telemetry"] = telemetry
    return ov.Core()


def start_openvino(device: str) -> tuple[str, str]:
    available = core().available_devices
    import openvino as ov

    if not any(device in (known, known.partition(".")[0]) for known in available):
        raise NotImplementedError("it has only " + ", ".join(available))
    return ov.__version__.partition("-")[0], core().get_property(device, "FULL_DEVICE_NAME").strip()


def one_node_model(call: Callable[[], Any], inputs: dict[str, np.ndarray], element_type: str, opset: int) -> Any:
    from onnx import TensorProto, helper, numpy_helper

    node, constants = call()
    kind = getattr(TensorProto, element_type)
    graph_inputs = []
    for name, array in inputs.items():
        its_kind = kind if array.dtype == inputs["x"].dtype else helper.np_dtype_to_tensor_dtype(array.dtype)
        graph_inputs.append(helper.make_tensor_value_info(name, its_kind, array.shape))
    graph = helper.make_graph(
        [node],
        "case",
        graph_inputs,
        [helper.make_tensor_value_info("y", kind, None)],
        [numpy_helper.from_array(value, name) for name, value in constants.items()],
    )
    return helper.make_model(graph, ir_version=9, opset_imports=[helper.make_opsetid("", opset)]).SerializeToString()


def from_bfloat16_bits(bits: np.ndarray, like: np.ndarray) -> np.ndarray:
    return np.asarray(bits.astype(np.uint32) << np.uint32(16)).view(np.float32).astype(like.dtype)


def bfloat16_bits(array: np.ndarray) -> np.ndarray:
    return np.asarray(array.astype(np.float32).view(np.uint32) >> np.uint32(16), np.uint16)


def infer(model: Any, x: np.ndarray, device: str, bfloat16: bool, further: Sequence[np.ndarray] = ()) -> Any:
    """`further` are the model's inputs after x."""
    import openvino as ov

    # The default on recent CPUs is to compute in bfloat16.
    compiled = core().compile_model(model, device, {"INFERENCE_PRECISION_HINT": "f32"})
    if not bfloat16:
        return compiled([x, *further])[0]

    arrays = [bfloat16_bits(array) if array.dtype == x.dtype else array for array in (x, *further)]
    types = [given.get_element_type() for given in compiled.inputs]
    request = compiled.create_infer_request()
    request.infer([ov.Tensor(array, ov.Shape(array.shape), types[place]) for place, array in enumerate(arrays)])
    return from_bfloat16_bits(request.get_output_tensor().data.view(np.uint16), x)


def run_imported(model: bytes, inputs: dict[str, np.ndarray], device: str, bfloat16: bool) -> Any:
    x, *further = inputs.values()
    return infer(core().read_model(model), x, device, bfloat16, further)


def resize_to_sizes(sizes: list[int], **attributes: Any) -> tuple[Any, dict[str, Any]]:
    from onnx import helper

    node = helper.make_node("Resize", ["x", "", "", "sizes"], ["y"], **attributes)
    constants = {"sizes": np.array(sizes, np.int64)}
    return node, constants


print(*start_openvino(device='CPU'), flush=True)

x = np.array([[[[0.27392337, -0.729807, -0.40260774, -0.702472],
       [-0.46042657, 0.44297668, 0.34398976, 0.9452576],
       [-0.918053, 0.050708644, -0.60096914, 0.7798711],
       [-0.96694475, -0.37951624, 0.8842262, 0.6447477]],
      [[0.6265405, -0.028329283, -0.26977965, -0.040024154],
       [0.82551116, 0.77897567, -0.78900945, -0.5352542],
       [0.21327156, 0.86808705, 0.2582163, 0.60376114],
       [0.4589931, -0.2844096, 0.8543091, 0.8470603]],
      [[0.08724998, 0.14305966, -0.11924569, -0.46773946],
       [0.87014484, -0.35626122, 0.909181, 0.07786881],
       [0.63170713, 0.18860006, -0.00020837263, -0.11449434],
       [-0.994523, -0.32417756, -0.14954275, 0.8620346]],
      [[0.7148085, -0.216762, 0.2404269, -0.9189786],
       [-0.93282884, 0.7805487, 0.990193, 0.46401238],
       [0.4593109, -0.5456848, 0.89788735, 0.22874649],
       [-0.64868873, 0.2463743, -0.07990972, -0.94326925]],
      [[0.7263578, -0.8319693, 0.5154577, 0.43843955],
       [0.082922444, 0.66528827, -0.005154609, -0.96801656],
       [-0.4005762, 0.57419664, 0.05862432, 0.515902],
       [-0.15462556, -0.5212611, 0.5715714, 0.025517447]],
      [[-0.9433607, 0.7529685, -0.1706883, 0.8582084],
       [-0.75143343, -0.88286394, 0.46896714, -0.867835],
       [0.34124884, -0.32776588, 0.42228577, 0.68263453],
       [0.29437903, -0.6994411, 0.86411935, -0.86662]],
      [[0.23077023, -0.09932127, -0.77013475, -0.31138003],
       [-0.23264489, 0.59264857, 0.45803022, -0.13940254],
       [0.9944199, -0.5387156, 0.85484785, 0.93212414],
       [0.9616707, -0.8959574, 0.9358524, 0.124463685]],
      [[0.37108397, -0.19089632, -0.9705874, -0.4822708],
       [0.30091855, -0.60297394, 0.7272802, -0.5166486],
       [0.37689346, -0.8184939, 0.96239007, 0.77623665],
       [-0.22215715, 0.16066477, 0.91442037, -0.54826117]]]], np.float32)
inputs = {"x": x}

call = partial(resize_to_sizes, sizes=[1, 5, 4, 4], mode='cubic', coordinate_transformation_mode='half_pixel', cubic_coeff_a=-0.75)
model = one_node_model(call, inputs, element_type='FLOAT', opset=19)
result = run_imported(model, inputs, device='CPU', bfloat16=False)

seen = result.astype(np.float64)
expected = np.array([[[[0.39778501853719356, -0.5421928581930697, -0.37266143238171934, -0.49743948204629124],
       [-0.10375888498127456, 0.5903603424206376, -0.05235651913285261, 0.5032247548494487],
       [-0.6221845084428788, 0.31086298053711653, -0.34904583612112766, 0.7646739958263933],
       [-0.5004294553175568, -0.3511024580672383, 0.9233113252371549, 0.7004853678494692]],
      [[0.09572778455540536, 0.15559990372881297, -0.15254299807175997, -0.40078250887431205],
       [0.9846956129372121, -0.32996500787138944, 0.7573601575270296, -0.005858950158581164],
       [0.6155049271434546, 0.2944431070890278, -0.027777363618013664, -0.07763801222294572],
       [-0.8867190193757416, -0.35493564679846173, -0.07165904589183632, 0.9718445471525193]],
      [[0.9359528939239681, -0.7066868641413748, 0.47598778596147895, -0.32192650996148586],
       [-0.5157611197791994, 0.9746336797252297, 0.45566516210965347, -0.22519315336830914],
       [-0.05634090304374695, 0.029975689947605133, 0.5283590478129554, 0.388871886767447],
       [-0.4113293681293726, -0.06724979123100638, 0.22493257210589945, -0.5444852548534982]],
      [[-0.9494644680321218, 0.7799838335085661, -0.26017322360724215, 0.7889566368684173],
       [-0.7631814439482988, -0.8478517081886531, 0.49505577153118796, -0.7994710828140379],
       [0.4440430394858122, -0.397969478443265, 0.47912237907759847, 0.7142739230096341],
       [0.3843648095652461, -0.7335120482370258, 0.887918415337801, -0.8350075990897605]],
      [[0.38741412591934205, -0.20561756982468068, -0.9429849347546697, -0.48985533398389813],
       [0.17656710972636935, -0.19967729359865183, 0.6516426870375872, -0.3769785089418292],
       [0.5800456609949469, -0.7504031307250262, 0.9528243451341987, 0.8315176453739405],
       [0.139660350330174, -0.1434182172864676, 0.9237892930060625, -0.3137422280292958]]]])
allowed = np.array([[[[1.714e-05, 1.895e-05, 1.514e-05, 2.368e-05],
       [2.539e-05, 1.961e-05, 2.262e-05, 2.751e-05],
       [2.798e-05, 1.557e-05, 2.19e-05, 2.66e-05],
       [3.328e-05, 1.52e-05, 2.975e-05, 3.022e-05]],
      [[1.535e-05, 9.257e-06, 1.04e-05, 1.619e-05],
       [2.491e-05, 1.513e-05, 1.957e-05, 1.757e-05],
       [2.503e-05, 1.347e-05, 1.384e-05, 1.83e-05],
       [3.264e-05, 1.254e-05, 1.512e-05, 2.694e-05]],
      [[2.645e-05, 2.358e-05, 1.514e-05, 2.852e-05],
       [2.725e-05, 2.497e-05, 2.126e-05, 2.703e-05],
       [2.184e-05, 2.214e-05, 1.75e-05, 2.127e-05],
       [2.097e-05, 2.091e-05, 1.809e-05, 2.701e-05]],
      [[2.548e-05, 2.22e-05, 1.77e-05, 2.668e-05],
       [1.974e-05, 2.676e-05, 1.672e-05, 2.773e-05],
       [2.17e-05, 2.407e-05, 2.228e-05, 2.851e-05],
       [1.687e-05, 2.423e-05, 2.852e-05, 2.471e-05]],
      [[1.736e-05, 1.461e-05, 3.325e-05, 2.173e-05],
       [1.69e-05, 2.423e-05, 3.212e-05, 2.268e-05],
       [1.987e-05, 2.18e-05, 3.45e-05, 2.613e-05],
       [1.996e-05, 2.231e-05, 3.619e-05, 2.393e-05]]]])  # for rounding
print("seen", seen, "expected", expected, sep="\n")
same = (seen == expected) | (np.isnan(seen) & np.isnan(expected)) | np.isinf(allowed)
assert (same | (np.abs(seen - expected) <= allowed)).all(), "the result is wrong"
