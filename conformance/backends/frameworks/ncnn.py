"""ncnn: a net of one layer, loaded from its parameter text, on the CPU or as Vulkan shaders."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar

import numpy as np

from conformance.backends.environments.setup import NUMPY, Package, Setup
from conformance.backends.frameworks.base import Framework
from conformance.backends.frameworks.conversions import (
    further_inputs,
    negative_extents,
    to_channels_first,
    to_channels_last,
)
from conformance.backends.frameworks.recipe import Recipe, Step, step
from conformance.backends.frameworks.vulkan import WITH_VULKAN, choose_gpu
from conformance.cases.model import Case
from conformance.hosts.answers import require

_PACKAGES = (Package("ncnn==1.0.20261020", "BSD-3-Clause"), NUMPY, Package("ml_dtypes==0.7.0", "Apache-2.0"))
_ON_THE_CPU = Setup("ncnn", "ncnn's CPU kernels", 76, 296, _PACKAGES)
_ON_VULKAN = Setup("ncnn-vulkan", "ncnn's Vulkan shaders", 138, 568, _PACKAGES, WITH_VULKAN)

_FLOAT16_STORAGE = ("use_fp16_packed", "use_fp16_storage")
_BFLOAT16_STORAGE = ("use_bf16_packed", "use_bf16_storage")
PRECISION_OPTIONS = (*_FLOAT16_STORAGE, *_BFLOAT16_STORAGE, "use_fp16_arithmetic")
# A net takes and gives float32, and options say what it holds in between. By device and type, those that are on:
_PRECISIONS: dict[str, dict[str, tuple[str, ...]]] = {
    "cpu": {"float32": (), "bfloat16": ("use_bf16_storage",)},
    "vulkan": {"float32": (), "float16": _FLOAT16_STORAGE, "bfloat16": _BFLOAT16_STORAGE},
    "vulkan16": {"float16": (*_FLOAT16_STORAGE, "use_fp16_arithmetic")},  # as in a new Net
}

PARAM_MAGIC = 7767517
GPU_TYPES = (0, 1, 2)  # of GpuInfo: discrete, integrated and virtual


def start() -> tuple[str, str]:
    import ncnn

    return ncnn.__version__, "cpu"


def start_vulkan() -> tuple[str, str, str]:
    choose_gpu()
    import ncnn

    if not ncnn.get_gpu_count():
        raise NotImplementedError("it finds no Vulkan device")
    # ncnn has a loader of its own, so it is asked which device its nets get.
    gpu = ncnn.get_gpu_info(ncnn.get_default_gpu_index())
    return ncnn.__version__, gpu.device_name(), "hardware" if gpu.type() in GPU_TYPES else "software GPU"


def check_status(function: str, status: int) -> None:
    if status:
        raise RuntimeError(f"{function} returned {status}")


def one_layer_net(call: Callable[[], Any], vulkan: bool, precision: list[str], names: Sequence[str] = ("x",)) -> Any:
    import ncnn

    net = ncnn.Net()
    net.opt.num_threads = 1
    net.opt.use_vulkan_compute = vulkan
    for option in PRECISION_OPTIONS:
        setattr(net.opt, option, option in precision)

    layer_type, parameters = call()
    written = " ".join(f"{number}={value!r}" for number, value in parameters.items())
    layers = [f"Input {name} 0 1 {name}" for name in names]
    layers.append(f"{layer_type} layer {len(names)} 1 {' '.join(names)} y {written}")
    counts = f"{len(layers)} {len(layers)}"  # of layers and of blobs
    text = "\n".join([str(PARAM_MAGIC), counts, *layers, ""])
    check_status("load_param", net.load_param_mem(text))
    check_status("load_model", net.load_model(ncnn.DataReaderFromEmpty()))
    return net


def require_as_asked(net: Any, vulkan: bool, precision: list[str]) -> None:
    """Loading switches off, without a word, whatever the device or the layer lacks."""
    if vulkan and not (net.opt.use_vulkan_compute and net.layers()[-1].support_vulkan):
        raise NotImplementedError("the layer would fall back to the CPU")
    if precision and not any(getattr(net.opt, option) for option in precision):
        raise NotImplementedError("the device has no storage of this type")
    if "use_fp16_arithmetic" in precision and not net.opt.use_fp16_arithmetic:
        raise NotImplementedError("the device has no float16 arithmetic")


def run(
    call: Callable[[], Any],
    inputs: dict[str, np.ndarray],
    vulkan: bool,
    precision: list[str],
    batched: bool,
    transposed: bool,
) -> Any:
    import ncnn

    x = to_channels_first(inputs["x"]) if transposed else inputs["x"]
    blobs = {"x": x, **further_inputs(inputs)}
    net = one_layer_net(call, vulkan, precision, list(blobs))
    require_as_asked(net, vulkan, precision)

    batch = {"batch_index": 0} if batched else {}
    with net.create_extractor() as extractor:
        for name, blob in blobs.items():
            dense = np.ascontiguousarray(blob, np.float32)
            # A clone has its channels aligned, as the kernels expect.
            check_status("input", extractor.input(name, ncnn.Mat(dense, **batch).clone()))
        status, result = extractor.extract("y")
    check_status("extract", status)
    if min(result.w, result.h, result.d, result.c) < 0:
        return negative_extents()
    y: np.ndarray = result.numpy(**batch).astype(inputs["x"].dtype)
    return to_channels_last(y) if transposed else y


class Ncnn(Framework):
    """`ncnn:vulkan` computes in float32, whatever it stores. `ncnn:vulkan16` computes in float16."""

    name = "ncnn"
    modules = ("ncnn",)
    size_bits = 32
    setups: ClassVar = {"": _ON_THE_CPU, "vulkan": _ON_VULKAN, "vulkan16": _ON_VULKAN}

    @property
    def _device(self) -> str:
        return self.device.lower() or "cpu"

    @property
    def on_vulkan(self) -> bool:
        return self.setup is _ON_VULKAN

    def start(self) -> Step:
        return step(start_vulkan if self.on_vulkan else start)

    def require_float32_on_the_cpu(self, case: Case) -> None:
        """For a layer without 16-bit CPU kernels, to which a net hands float32 whatever its options say."""
        require(self.on_vulkan or case.dtype == "float32", "on the CPU this layer holds only float32")

    def around(self, call: Step, case: Case, backward: bool, *, on_images: bool = False) -> Recipe:
        """`call` returns a layer's type, and its parameters by number. Images come in a batch, channels first."""
        require(not backward, "no gradient")
        precisions = _PRECISIONS[self._device]
        require(case.dtype in precisions, f"on this device a layer holds only {', '.join(precisions)}")
        runner = step(
            run,
            vulkan=self.on_vulkan,
            precision=list(precisions[case.dtype]),
            batched=on_images,
            transposed=on_images and case.layout == "NHWC",
        )
        return Recipe(call, runner)


FRAMEWORK = Ncnn
