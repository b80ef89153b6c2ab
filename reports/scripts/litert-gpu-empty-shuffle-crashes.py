# This script fails while the fault is there.
#
# litert-gpu-empty-shuffle-crashes: The GPU accelerator accepts DEPTH_TO_SPACE or SPACE_TO_DEPTH with a batch
# of 0, and the process ends with SIGFPE.
#
# Seen with litert:gpu (software GPU) 2.4.1, on llvmpipe (LLVM 23.1.1, 256 bits). The script takes a Vulkan
# GPU where there is one, and otherwise lavapipe, Mesa's software driver.
#
#     conda create -n finding -c conda-forge python=3.11 mesa-lavapipe=26.2 libvulkan-loader=1.4 pip
#     conda activate finding
#     pip install ai-edge-litert==2.4.1 flatbuffers==26.12.11 ml_dtypes==0.7.0 numpy==2.4.6

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from functools import partial
from pathlib import Path
from typing import Any
import base64
import ctypes
import numpy as np
import os
import struct
import sys
import zlib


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


@lru_cache(maxsize=1)
def shared_environment() -> Any:
    """Each new one would open the GPU again."""
    from ai_edge_litert.environment import Environment

    return Environment.create()


def compile_for_gpu(model: bytes, enforce_f32: bool) -> Any:
    from ai_edge_litert.compiled_model import CompiledModel, GpuOptions, HardwareAccelerator, Options

    # The CPU must not be on the list, since XNNPACK too counts as an accelerator in `is_fully_accelerated`.
    options = Options(HardwareAccelerator.GPU, gpu_options=GpuOptions(enforce_f32=enforce_f32))
    try:
        compiled = CompiledModel.from_buffer(model, environment=shared_environment(), options=options)
    except RuntimeError as error:
        # A refusal is shown by its first line, which here holds only a place in LiteRT's source.
        raise RuntimeError(" ".join(str(error).split())) from None
    if not compiled.is_fully_accelerated():
        raise NotImplementedError("the GPU does not run this operator")
    return compiled


def one_operator_model(
    call: Callable[[], Any], x: np.ndarray, output_shape: list[int], quantisation: tuple[Any, ...] | None = None
) -> bytes:
    """Its narrow integer types are all quantised, so a plain one has the scale 1 and the zero point 0."""
    import flatbuffers
    from ai_edge_litert import schema_py_generated as schema

    code, options, second_input = call()
    kind = getattr(schema.TensorType, x.dtype.name.upper())
    of_input = of_output = None
    if x.dtype.name in ("uint8", "int8", "uint16", "int16"):
        input_scale, input_zero_point, output_scale, output_zero_point = quantisation or (1.0, 0, 1.0, 0)
        of_input = schema.QuantizationParametersT(scale=[input_scale], zeroPoint=[input_zero_point])
        of_output = schema.QuantizationParametersT(scale=[output_scale], zeroPoint=[output_zero_point])
    tensors = [schema.TensorT(list(x.shape), kind, quantization=of_input)]
    buffers = [schema.BufferT()]
    if second_input is not None:
        tensors.append(schema.TensorT([len(second_input)], schema.TensorType.INT32, buffer=1))
        buffers.append(schema.BufferT(np.array(second_input, np.int32).view(np.uint8)))
    inputs, outputs = list(range(len(tensors))), [len(tensors)]
    tensors.append(schema.TensorT(output_shape, kind, quantization=of_output))
    options_kind = getattr(schema.BuiltinOptions, type(options).__name__[:-1])  # the class's name ends in T
    graph = schema.SubGraphT(tensors, [0], outputs, [schema.OperatorT(0, inputs, outputs, options_kind, options)])
    model = schema.ModelT(3, [schema.OperatorCodeT(code, builtinCode=code)], [graph], buffers=buffers)

    builder = flatbuffers.Builder()
    builder.Finish(model.Pack(builder), file_identifier=b"TFL3")
    return bytes(builder.Output())


def start_gpu() -> tuple[str, str, str]:
    from importlib.metadata import version

    name, kind = choose_gpu()
    from ai_edge_litert import schema_py_generated as schema

    # LiteRT opens the GPU for its first model, so only a model shows whether it can.
    flatten = schema.BuiltinOperator.RESHAPE, schema.ReshapeOptionsT(), [4]
    try:
        compile_for_gpu(one_operator_model(lambda: flatten, np.zeros((2, 2), np.float32), [4]), enforce_f32=True)
    except RuntimeError as error:
        raise NotImplementedError(f"it compiles no model for {name}: {error}") from None
    return version("ai-edge-litert"), name, kind


def run_compiled(compiled: Any, x: np.ndarray) -> np.ndarray:
    inputs, outputs = compiled.create_input_buffers(0), compiled.create_output_buffers(0)
    inputs[0].write(x)
    compiled.run_by_index(0, inputs, outputs)
    details = outputs[0].get_tensor_details()
    result: np.ndarray = outputs[0].read(int(np.prod(details["shape"])), np.dtype(details["dtype"]))
    return result.reshape(details["shape"])


def to_channels_last(array: np.ndarray) -> np.ndarray:
    return array.transpose(0, *range(2, array.ndim), 1)


def to_channels_first(array: np.ndarray) -> np.ndarray:
    return array.transpose(0, -1, *range(1, array.ndim - 1))


def run_on_gpu(
    call: Callable[[], Any],
    inputs: dict[str, np.ndarray],
    output_shape: list[int],
    enforce_f32: bool,
    transposed: bool,
    quantisation: tuple[Any, ...] | None = None,
) -> np.ndarray:
    x = to_channels_last(inputs["x"]) if transposed else inputs["x"]
    result = run_compiled(compile_for_gpu(one_operator_model(call, x, output_shape, quantisation), enforce_f32), x)
    return to_channels_first(result) if transposed else result


def depth_to_space(block: int) -> tuple[int, Any, None]:
    from ai_edge_litert import schema_py_generated as schema

    code, options = schema.BuiltinOperator.DEPTH_TO_SPACE, schema.DepthToSpaceOptionsT(blockSize=block)
    return code, options, None


print(*start_gpu(), flush=True)

x = np.frombuffer(zlib.decompress(base64.b64decode(
    "eJwDAAAAAAE="
)), np.float32).reshape((0, 2, 3, 8)).copy()
inputs = {"x": x}

call = partial(depth_to_space, block=2)
result = run_on_gpu(call, inputs, output_shape=[0, 4, 6, 2], transposed=False, enforce_f32=True)

assert (result.shape, result.dtype) == ((0, 4, 6, 2), x.dtype), f"expected (0, 4, 6, 2) {x.dtype}, seen {result.shape} {result.dtype}"
