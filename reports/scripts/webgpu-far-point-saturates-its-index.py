# This script fails while the fault is there.
#
# webgpu-far-point-saturates-its-index: The GridSample shader casts a position to a 32-bit index before it
# applies the padding, and takes its weights from the distance to that index. Beyond 2^31 pixels, linear gives
# 0 in place of the border's value, and cubic can give 1e30 or, with any padding, NaN.
#
# Seen with onnxruntime:webgpu (software GPU) 0.4.0+onnxruntime.1.32.0, on llvmpipe (LLVM 23.1.1, 256 bits).
# The script takes a Vulkan GPU where there is one, and otherwise lavapipe, Mesa's software driver.
#
#     conda create -n finding -c conda-forge python=3.11 mesa-lavapipe=26.2 libvulkan-loader=1.4 pip
#     conda activate finding
#     pip install onnxruntime==1.32.0 onnxruntime-ep-webgpu==0.4.0 onnx==1.24.0 protobuf==7.37.1 ml_dtypes==0.7.0 numpy==2.4.6

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any
import ctypes
import numpy as np
import os
import struct
import sys


_ROOM_FOR_A_STRUCTURE = 4096


_MOST_DEVICES = 64


_PROPERTIES = '=8x3I256s'


_INSTANCE_CREATE_INFO = 1


def vulkan_devices() -> list[tuple[int, str, int, int]]:
    """The type, the name, the vendor's id and the model's id of each."""
    # A runtime that later asks for libvulkan.so.1 gets the one that is loaded here.
    own_loader = Path(sys.prefix, "lib", "libvulkan.so.1")
    try:
        vulkan = ctypes.CDLL(str(own_loader) if own_loader.exists() else own_loader.name)
    except OSError:
        raise NotImplementedError("libvulkan.so.1 is missing; on Debian or Ubuntu it is in libvulkan1") from None

    create_info = ctypes.create_string_buffer(_INSTANCE_CREATE_INFO.to_bytes(4, sys.byteorder), _ROOM_FOR_A_STRUCTURE)
    instance = ctypes.c_void_p()
    if vulkan.vkCreateInstance(create_info, None, ctypes.byref(instance)):  # as where there is no driver
        return []
    count, handles = ctypes.c_uint32(_MOST_DEVICES), (ctypes.c_void_p * _MOST_DEVICES)()
    failed = vulkan.vkEnumeratePhysicalDevices(instance, ctypes.byref(count), handles) < 0
    devices = []
    for handle in [] if failed else handles[: count.value]:
        properties = ctypes.create_string_buffer(_ROOM_FOR_A_STRUCTURE)
        vulkan.vkGetPhysicalDeviceProperties(ctypes.c_void_p(handle), properties)
        vendor, model, device_type, name = struct.unpack_from(_PROPERTIES, properties)
        devices.append((device_type, name.partition(b"\0")[0].decode(errors="replace"), vendor, model))
    vulkan.vkDestroyInstance(instance, None)
    return devices


_GPU_TYPES = (2, 1, 3)


def choose_gpu() -> tuple[str, str]:
    """Its name and its kind. Call it before the runtime loads.

    A runtime chooses by rules of its own and may not say what it chose, so every other device is hidden from it.
    """
    gpus = [device for device in vulkan_devices() if device[0] in _GPU_TYPES]
    if gpus:
        _, _, vendor, model = min(gpus, key=lambda gpu: _GPU_TYPES.index(gpu[0]))
        os.environ["VK_LOADER_VENDOR_ID_FILTER"] = hex(vendor)
        os.environ["VK_LOADER_DEVICE_ID_FILTER"] = hex(model)
        os.environ["VK_LOADER_DRIVERS_DISABLE"] = "*lvp*,*swiftshader*"  # for a loader that lacks those filters
    else:
        for manifest in Path(sys.prefix).glob("share/vulkan/icd.d/lvp_icd*.json"):
            os.environ["VK_DRIVER_FILES"] = os.environ["VK_ICD_FILENAMES"] = str(manifest)

    visible = {name: device_type for device_type, name, _, _ in vulkan_devices()}
    if not visible:
        raise NotImplementedError("Vulkan finds neither a GPU nor a software driver")
    if len(visible) > 1:
        names = " and ".join(visible)
        raise NotImplementedError(f"Vulkan offers {names}; set VK_DRIVER_FILES to the manifest of one driver")
    name, device_type = visible.popitem()
    return name, "hardware" if device_type in _GPU_TYPES else "software GPU"


WEBGPU_PROVIDER = 'WebGpuExecutionProvider'


def open_webgpu_session(model: bytes | str, int64: bool = False, optimised_file: str = "") -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 4  # an error is raised, and need not be logged too
    options.optimized_model_filepath = optimised_file
    options.add_session_config_entry("session.disable_cpu_ep_fallback", "1")
    options.add_session_config_entry("session.record_ep_graph_assignment_info", "1")
    # Whichever of its devices the provider is given, it takes the GPU that Vulkan offers.
    devices = [device for device in onnxruntime.get_ep_devices() if device.ep_name == WEBGPU_PROVIDER]
    provider_options = {
        "dawnBackendType": "Vulkan",
        "preserveDevice": "1",  # or it would open the GPU again for each session
        "enableInt64": "1" if int64 else "0",
    }
    options.add_provider_for_devices(devices[:1], provider_options)
    return onnxruntime.InferenceSession(model, options, enable_fallback=0)


def start_webgpu() -> tuple[str, str, str]:
    import os
    from importlib.metadata import version

    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read when it is imported
    # Without it, the provider is offered only where ONNX Runtime's own search finds a GPU, whatever Vulkan has.
    os.environ["ORT_WEBGPU_EP_ALLOW_SOFTWARE_ADAPTER"] = "1"
    name, kind = choose_gpu()
    import onnxruntime
    import onnxruntime_ep_webgpu

    onnxruntime.disable_telemetry_events()
    if not any(device.ep_name == WEBGPU_PROVIDER for device in onnxruntime.get_ep_devices()):
        onnxruntime.register_execution_provider_library("webgpu", onnxruntime_ep_webgpu.get_library_path())

    # The provider opens the GPU for its first session, so only a session shows whether it can.
    from onnxruntime.datasets import get_example

    try:
        open_webgpu_session(get_example("sigmoid.onnx"))
    except Exception as error:  # its errors have no common base
        raise NotImplementedError(f"it opens no session on {name}: {error}") from None
    return f"{version('onnxruntime-ep-webgpu')}+onnxruntime.{onnxruntime.__version__}", name, kind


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


_IDLE_NODES = ('Identity', 'MemcpyFromHost', 'MemcpyToHost')


def webgpu_session_that_works(model: bytes, int64: bool, optimised_file: str = "") -> Any:
    session = open_webgpu_session(model, int64, optimised_file)
    parts = session.get_provider_graph_assignment_info()
    providers = {part.ep_name for part in parts for node in part.get_nodes() if node.op_type not in _IDLE_NODES}
    if providers != {WEBGPU_PROVIDER}:
        raise NotImplementedError("no node is left for WebGPU to run")
    return session


def run_on_webgpu(model: bytes, inputs: dict[str, np.ndarray]) -> Any:
    return webgpu_session_that_works(model, int64=inputs["x"].dtype == np.int64).run(None, inputs)[0]


def grid_sample(**attributes: Any) -> tuple[Any, dict[str, Any]]:
    from onnx import helper

    node = helper.make_node("GridSample", ["x", "grid"], ["y"], **attributes)
    return node, {}


print(*start_webgpu(), flush=True)

x = np.array([[[[0.27392337, -0.46042657, -0.918053, -0.96694475, 0.6265405, 0.82551116, 0.21327156],
       [0.4589931, 0.08724998, 0.87014484, 0.63170713, -0.994523, 0.7148085, -0.93282884],
       [0.4593109, -0.64868873, 0.7263578, 0.082922444, -0.4005762, -0.15462556, -0.9433607],
       [-0.75143343, 0.34124884, 0.29437903, 0.23077023, -0.23264489, 0.9944199, 0.9616707],
       [0.37108397, 0.30091855, 0.37689346, -0.22215715, -0.729807, 0.44297668, 0.050708644]],
      [[-0.37951624, -0.028329283, 0.77897567, 0.86808705, -0.2844096, 0.14305966, -0.35626122],
       [0.18860006, -0.32417756, -0.216762, 0.7805487, -0.5456848, 0.2463743, -0.8319693],
       [0.66528827, 0.57419664, -0.5212611, 0.7529685, -0.88286394, -0.32776588, -0.6994411],
       [-0.09932127, 0.59264857, -0.5387156, -0.8959574, -0.19089632, -0.60297394, -0.8184939],
       [0.16066477, -0.40260774, 0.34398976, -0.60096914, 0.8842262, -0.26977965, -0.78900945]],
      [[0.2582163, 0.8543091, -0.11924569, 0.909181, -0.00020837263, -0.14954275, 0.2404269],
       [0.990193, 0.89788735, -0.07990972, 0.5154577, -0.005154609, 0.05862432, 0.5715714],
       [-0.1706883, 0.46896714, 0.42228577, 0.86411935, -0.77013475, 0.45803022, 0.85484785],
       [0.9358524, -0.9705874, 0.7272802, 0.96239007, 0.91442037, -0.702472, 0.9452576],
       [0.7798711, 0.6447477, -0.040024154, -0.5352542, 0.60376114, 0.8470603, -0.46773946]]],
    
     [[[0.07786881, -0.11449434, 0.8620346, -0.9189786, 0.46401238, 0.22874649, -0.94326925],
       [0.43843955, -0.96801656, 0.515902, 0.025517447, 0.8582084, -0.867835, 0.68263453],
       [-0.86662, -0.31138003, -0.13940254, 0.93212414, 0.124463685, -0.4822708, -0.5166486],
       [0.77623665, -0.54826117, -0.7508906, -0.42333847, 0.17224613, 0.10818101, 0.61942154],
       [0.120951906, -0.42315757, -0.17420731, 0.6362419, 0.25301293, 0.9181553, -0.2611912]],
      [[0.10522302, 0.1878484, 0.69658244, -0.7090529, -0.18697932, 0.8199179, -0.9138662],
       [0.64541256, -0.16923192, 0.65960795, -0.98009086, -0.26990768, -0.84273994, 0.30522916],
       [-0.4523018, 0.40530413, 0.88760287, -0.7463658, 0.7295566, -0.8810717, -0.23845898],
       [-0.14045188, -0.022300906, 0.95292467, 0.55138236, -0.38228527, -0.46032643, 0.7262404],
       [0.76261437, 0.021413011, -0.31140855, 0.9898347, -0.36811292, -0.63457525, 0.76019627]],
      [[0.6246708, 0.3357788, 0.91682726, 0.85142916, 0.496497, 0.7214028, -0.50570655],
       [-0.7175069, 0.3401237, 0.42923707, -0.66589415, -0.20888546, 0.8205115, 0.122801535],
       [0.15667184, -0.61174047, 0.052044496, 0.046869453, -0.8221287, 0.96388537, 0.1427912],
       [-0.98718226, 0.5452984, 0.9565314, 0.17974006, -0.36063674, -0.62498456, 0.34505326],
       [-0.6097852, 0.15537578, 0.20447835, 0.9248462, -0.85546947, -5.4352684e-05, 0.48819497]]]], np.float32)
grid = np.array([[[[-0.8383519, 4.2949673e+09],
       [0.20257841, -0.7097995],
       [-0.76936257, -0.3461226],
       [-4.2949673e+09, -0.24635261],
       [-0.040949512, -0.47724077],
       [-0.036709532, 1e+10],
       [0.29993758, 0.3464006],
       [-0.8533323, 0.7485938],
       [-30000.0, -0.23894636]],
      [[-0.2943507, -0.5087381],
       [0.6120033, 1e+20],
       [-0.492632, -0.929392],
       [-0.841397, -0.64975953],
       [-1e+20, -0.8823133],
       [0.4109041, 0.9247309],
       [-0.6421754, 4.2949673e+09],
       [0.8294512, -0.15765068],
       [0.22053966, -0.8822402]],
      [[-4.2949673e+09, -0.44793132],
       [-0.38830274, -0.7981972],
       [0.14873707, 1e+10],
       [-0.3654432, -0.13471188],
       [0.01885508, -0.22304788],
       [-30000.0, 0.5042532],
       [-0.5274545, -0.1379983],
       [0.5020053, 1e+20],
       [-0.3466956, -0.07170129]],
      [[-0.31405503, 0.011638407],
       [-1e+20, -0.75491995],
       [0.5500635, 0.87162006],
       [-0.08456859, 4.2949673e+09],
       [-0.014749494, -0.8007099],
       [-0.8451405, -0.24831508],
       [-4.2949673e+09, -0.88782346],
       [-0.18850254, 0.43997464],
       [0.5948135, 1e+10]],
      [[0.71233785, 0.94358987],
       [0.10103378, -0.98288906],
       [-30000.0, 0.97872174],
       [0.42486426, -0.052604582],
       [0.116861105, 1e+20],
       [-0.8767665, -0.65134674],
       [0.6495952, -0.32197025],
       [-1e+20, -0.06160124],
       [0.28909716, -0.98320585]],
      [[-0.5153503, 4.2949673e+09],
       [0.28214097, -0.77740645],
       [-0.8465395, -0.83702797],
       [-4.2949673e+09, 0.33599418],
       [-0.10739992, -0.9882427],
       [0.26212618, 1e+10],
       [-0.68425745, 0.4090688],
       [-0.35703683, -0.3308946],
       [-30000.0, -0.8772999]]],
    
     [[[0.16075619, -0.1916407],
       [-0.1844115, 0.087916344],
       [0.56379664, -0.012573334],
       [-0.3540274, -0.11318831],
       [-0.19161057, -0.7855585],
       [0.54254264, 0.84592533],
       [-0.5263957, -0.3885601],
       [-0.53725845, 0.33212185],
       [-0.3670474, 0.17749597]],
      [[-0.32662222, -0.15823433],
       [0.70847183, 0.60338616],
       [-0.50719607, -0.83605057],
       [-0.48746628, -0.19872156],
       [-0.057428647, -0.53076744],
       [0.5294004, -0.7546777],
       [-0.5752819, -0.73868406],
       [0.6142266, 0.93121916],
       [-0.52431023, 0.6691957]],
      [[-0.12614633, -0.43433988],
       [-0.37760028, 0.76098025],
       [0.22238216, 0.09509014],
       [0.38600704, -0.09495143],
       [-0.5031079, 0.2542216],
       [-0.71246886, 0.881766],
       [-0.19947493, -0.47684166],
       [-0.9148781, 0.30940083],
       [0.8764505, 0.018367626]],
      [[-0.8094026, 0.61100906],
       [-0.40850395, 0.9567828],
       [-0.35678667, -0.86618114],
       [0.7922699, -0.7769951],
       [-0.76273185, 0.8430157],
       [0.7992066, 0.8851389],
       [-0.14464408, 0.64657617],
       [-0.3607408, -0.53278863],
       [0.6070742, 0.25418782]],
      [[0.5157567, 0.9678032],
       [-0.27931497, -0.8038611],
       [-0.04410544, -0.19289733],
       [0.3767701, 0.91539234],
       [0.050738376, 0.29895145],
       [0.6503214, 0.27710703],
       [0.76294065, 0.37411535],
       [-0.27578306, -0.4640366],
       [0.10804635, 0.84016764]],
      [[0.6902658, -0.8246323],
       [0.4040645, 0.9546909],
       [0.4418095, 0.56190026],
       [0.8503313, -0.22923785],
       [0.63376635, 0.026800595],
       [-0.86196625, -0.19160368],
       [-0.06958676, -0.31676114],
       [0.5730935, -0.9073055],
       [-0.7672713, -0.8042387]]]], np.float32)
inputs = {"x": x, "grid": grid}

call = partial(grid_sample, mode='bicubic', padding_mode='border', align_corners=0)
model = one_node_model(call, inputs, element_type='FLOAT', opset=16)
result = run_on_webgpu(model, inputs)

seen = result.astype(np.float64)[[0, 0, 0, 0, 0, 0], [0, 0, 2, 2, 1, 1], [4, 4, 3, 2, 2, 4], [7, 4, 1, 7, 7, 4]]  # the worst elements
expected = np.array([0.5621418075899599, -0.5753557549043326, 0.3363478547186147, 0.9691865183457367,
     0.08735470734595983, -0.025509025060316652])
allowed = np.array([1.951e-05, 1.948e-05, 1.506e-05, 2.957e-05, 2.367e-05, 2.88e-05])  # for rounding
print("seen", seen, "expected", expected, sep="\n")
same = (seen == expected) | (np.isnan(seen) & np.isnan(expected)) | np.isinf(allowed)
assert (same | (np.abs(seen - expected) <= allowed)).all(), "the result is wrong"
