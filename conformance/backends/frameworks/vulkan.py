"""The GPU of the backends that run Vulkan shaders: a real one where there is one, and otherwise lavapipe."""

import ctypes
import os
import struct
import sys
from pathlib import Path

from conformance.backends.environments.setup import PYTHON, Package

# lavapipe is Mesa's software driver. That of Debian 12 is too old for WebGPU.
WITH_VULKAN = (PYTHON, Package("mesa-lavapipe=26.2", "MIT"), Package("libvulkan-loader=1.4", "Apache-2.0"))

# From vulkan_core.h.
_INSTANCE_CREATE_INFO = 1
_GPU_TYPES = (2, 1, 3)  # discrete, integrated and virtual, in the order of preference
_PROPERTIES = "=8x3I256s"  # how VkPhysicalDeviceProperties begins: two versions, vendor, model, type and name
_ROOM_FOR_A_STRUCTURE = 4096
_MOST_DEVICES = 64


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
