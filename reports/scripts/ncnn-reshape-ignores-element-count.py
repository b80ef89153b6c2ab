# This script fails while the fault is there.
#
# ncnn-reshape-ignores-element-count: The x86 and Vulkan Reshape layers do not check that the target shape
# holds as many elements as the input, although Mat::reshape, which the generic layer calls, does. They return
# more or fewer elements, or another shape than was asked for.
#
# Seen with ncnn 1.0.20261020, on cpu.
#
#     conda create -n finding -c conda-forge python=3.11 pip
#     conda activate finding
#     pip install ncnn==1.0.20261020 numpy==2.4.6 ml_dtypes==0.7.0

from __future__ import annotations

from collections.abc import Callable
from collections.abc import Sequence
from functools import partial
from typing import Any
import numpy as np


def start() -> tuple[str, str]:
    import ncnn

    return ncnn.__version__, "cpu"


PRECISION_OPTIONS = ('use_fp16_packed', 'use_fp16_storage', 'use_bf16_packed', 'use_bf16_storage', 'use_fp16_arithmetic')


def check_status(function: str, status: int) -> None:
    if status:
        raise RuntimeError(f"{function} returned {status}")


PARAM_MAGIC = 7767517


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


def to_channels_first(array: np.ndarray) -> np.ndarray:
    return array.transpose(0, -1, *range(1, array.ndim - 1))


def further_inputs(inputs: dict[str, Any]) -> dict[str, Any]:
    return {name: array for name, array in inputs.items() if name not in ("x", "dy")}


def negative_extents() -> object:
    """Stands for an output that has some. NumPy's error at such a shape must not pass for the runtime's refusal."""

    class TensorWithNegativeExtent:
        pass

    return TensorWithNegativeExtent()


def to_channels_last(array: np.ndarray) -> np.ndarray:
    return array.transpose(0, *range(2, array.ndim), 1)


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


def reshape(**extents: int) -> tuple[str, dict[int, int]]:
    numbers = {"w": 0, "h": 1, "d": 11, "c": 2}
    return "Reshape", {numbers[axis]: extent for axis, extent in extents.items()}


print(*start(), flush=True)

x = np.array([[[0.27392337, -0.46042657, -0.918053, -0.96694475],
      [0.6265405, 0.82551116, 0.21327156, 0.4589931],
      [0.08724998, 0.87014484, 0.63170713, -0.994523]],
     [[0.7148085, -0.93282884, 0.4593109, -0.64868873],
      [0.7263578, 0.082922444, -0.4005762, -0.15462556],
      [-0.9433607, -0.75143343, 0.34124884, 0.29437903]]], np.float32)
inputs = {"x": x}

try:
    call = partial(reshape, h=5, w=5)
    result = run(call, inputs, vulkan=False, precision=[], batched=False, transposed=False)
except (ImportError, AttributeError, NameError):
    raise  # no refusal, but a fault of this script or of its environment
except Exception as error:
    print("refused:", error)
else:
    print("returned:", repr(result))
    raise SystemExit("an illegal call was accepted")

# A refusal counts only if the nearest legal call runs.
x = np.array([[[0.27392337, -0.46042657, -0.918053, -0.96694475],
      [0.6265405, 0.82551116, 0.21327156, 0.4589931],
      [0.08724998, 0.87014484, 0.63170713, -0.994523]],
     [[0.7148085, -0.93282884, 0.4593109, -0.64868873],
      [0.7263578, 0.082922444, -0.4005762, -0.15462556],
      [-0.9433607, -0.75143343, 0.34124884, 0.29437903]]], np.float32)
inputs = {"x": x}
call = partial(reshape, h=1, w=24)
result = run(call, inputs, vulkan=False, precision=[], batched=False, transposed=False)
