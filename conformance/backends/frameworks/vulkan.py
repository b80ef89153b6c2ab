"""The GPU of the backends that run Vulkan shaders: a real one where there is one, and otherwise lavapipe."""

import ctypes
import os
import sys
from pathlib import Path

from conformance.backends.environments.setup import PYTHON, Package

# lavapipe is Mesa's software driver. That of Debian 12 is too old for WebGPU.
WITH_VULKAN = (PYTHON, Package("mesa-lavapipe=26.2", "MIT"), Package("libvulkan-loader=1.4", "Apache-2.0"))

# From vulkan_core.h.
_INSTANCE_CREATE_INFO = 1
_GPU_TYPES = (2, 1, 3)  # discrete, integrated and virtual, in the order of preference
_TYPE_OFFSET, _NAME_OFFSET = 16, 20  # in VkPhysicalDeviceProperties
_ROOM_FOR_A_STRUCTURE = 4096
_MOST_DEVICES = 64


def vulkan_devices() -> list[tuple[int, str]]:
    """The type and the name of each."""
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
        device_type = ctypes.c_uint32.from_buffer(properties, _TYPE_OFFSET).value
        name = ctypes.string_at(ctypes.addressof(properties) + _NAME_OFFSET).decode(errors="replace")
        devices.append((device_type, name))
    vulkan.vkDestroyInstance(instance, None)
    return devices


def choose_gpu() -> tuple[str, str]:
    """Its name and its kind. Call it before the runtime loads, which then sees only drivers of that kind."""
    gpus = [(_GPU_TYPES.index(kind), name) for kind, name in vulkan_devices() if kind in _GPU_TYPES]
    if gpus:
        os.environ["VK_LOADER_DRIVERS_DISABLE"] = "*lvp*,*swiftshader*"
        return min(gpus)[1], "hardware"

    for manifest in Path(sys.prefix).glob("share/vulkan/icd.d/lvp_icd*.json"):
        os.environ["VK_DRIVER_FILES"] = os.environ["VK_ICD_FILENAMES"] = str(manifest)
    software = vulkan_devices()
    if not software:
        raise NotImplementedError("Vulkan finds neither a GPU nor a software driver")
    return software[0][1], "software GPU"
