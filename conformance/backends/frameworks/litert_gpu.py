"""`litert:gpu`: LiteRT's WebGPU accelerator, which `CompiledModel` reaches."""

from functools import lru_cache
from typing import Any

import numpy as np

from conformance.backends.environments.setup import NUMPY, Package, Setup
from conformance.backends.frameworks.vulkan import WITH_VULKAN

GPU_SETUP = Setup(
    "litert-gpu",
    "LiteRT's GPU shaders, on a GPU or a software driver",
    download_mb=147,
    disk_mb=596,
    pypi=(
        Package("ai-edge-litert==2.4.1", "Apache-2.0"),
        Package("flatbuffers==26.12.11", "Apache-2.0"),
        Package("ml_dtypes==0.7.0", "Apache-2.0"),
        NUMPY,
    ),
    conda=WITH_VULKAN,
)
GPU_REFUSALS = r"Some ops are not accelerated"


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


def run_compiled(compiled: Any, x: np.ndarray) -> np.ndarray:
    inputs, outputs = compiled.create_input_buffers(0), compiled.create_output_buffers(0)
    inputs[0].write(x)
    compiled.run_by_index(0, inputs, outputs)
    details = outputs[0].get_tensor_details()
    result: np.ndarray = outputs[0].read(int(np.prod(details["shape"])), np.dtype(details["dtype"]))
    return result.reshape(details["shape"])
