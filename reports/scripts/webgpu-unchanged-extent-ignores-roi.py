# This script fails while the fault is there.
#
# webgpu-unchanged-extent-ignores-roi: With tf_crop_and_resize, the Resize shaders copy an axis whose scale is
# 1, and do not crop it to roi.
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


def crop_to_sizes(roi: list[float], sizes: list[int], **attributes: Any) -> tuple[Any, dict[str, Any]]:
    from onnx import helper

    node = helper.make_node("Resize", ["x", "roi", "", "sizes"], ["y"], **attributes)
    constants = {"roi": np.array(roi, np.float32), "sizes": np.array(sizes, np.int64)}
    return node, constants


print(*start_webgpu(), flush=True)

x = np.arange(2, dtype=np.float32).reshape((1, 1, 1, 2))
inputs = {"x": x}

call = partial(crop_to_sizes, sizes=[1, 1, 1, 2], mode='linear', coordinate_transformation_mode='tf_crop_and_resize', extrapolation_value=0.0, roi=[0, 0, 0.0, 0.2, 1, 1, 1.0, 0.7])
model = one_node_model(call, inputs, element_type='FLOAT', opset=19)
result = run_on_webgpu(model, inputs)

seen = result.astype(np.float64)
expected = np.array([[[[0.19999999999999996, 0.7]]]])
allowed = np.array([[[[8.11e-07, 1.333e-06]]]])  # for rounding
print("seen", seen, "expected", expected, sep="\n")
same = (seen == expected) | (np.isnan(seen) & np.isnan(expected)) | np.isinf(allowed)
assert (same | (np.abs(seen - expected) <= allowed)).all(), "the result is wrong"
