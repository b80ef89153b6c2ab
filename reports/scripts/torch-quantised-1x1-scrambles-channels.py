# This script fails while the fault is there.
#
# torch-quantised-1x1-scrambles-channels: A quantised 1×1 input counts as both contiguous and channels-last.
# So interpolate runs its channels-last kernel on an output that was allocated channels-first, and the
# channels are mixed up. The pooled branch of a DeepLab head has this shape.
#
# Seen with torch 2.13.0+cpu, on cpu.
#
#     pip install numpy==2.4.6 torch==2.13.0  # on Python 3.11

from __future__ import annotations

from collections.abc import Callable
from contextlib import ExitStack
from contextlib import nullcontext
from functools import partial
from typing import Any
import numpy as np


def start_torch(device: str, threads: int) -> tuple[str, str]:
    import torch

    try:
        found = torch.ones(1).to(device or "cpu").device
        torch.ones(1, device=found).item()
    except (RuntimeError, AssertionError, ImportError) as error:
        raise NotImplementedError(str(error).splitlines()[0]) from None
    if threads == 1:
        return str(torch.__version__), "cpu, one thread"
    name_of = getattr(getattr(torch, found.type, None), "get_device_name", None)
    return str(torch.__version__), name_of(found) if name_of else found.type


def load(array: np.ndarray, device: str, bfloat16: bool) -> Any:
    import torch

    if bfloat16 and array.dtype.kind not in "iub":
        tensor = torch.from_numpy(array.astype(np.float32)).bfloat16()
    else:
        tensor = torch.from_numpy(array)
    return tensor.to(device) if device else tensor


def setting(read: Callable[[], Any], write: Callable[[Any], Any], value: Any) -> Any:
    """For `with`: a setting of the whole process, which is put back afterwards."""
    previous = read()
    if previous == value:
        return nullcontext()
    write(value)
    put_back = ExitStack()
    put_back.callback(write, previous)
    return put_back


def run_quantised(
    call: Callable[..., Any],
    inputs: dict[str, np.ndarray],
    device: str,
    threads: int,
    channels_last: bool,
    scale: float,
    zero_point: int,
) -> Any:
    import torch

    stored = load(inputs["x"], device, bfloat16=False)
    if channels_last:
        stored = stored.permute(0, -1, *range(1, stored.dim() - 1))
    dtype = torch.qint8 if stored.dtype == torch.int8 else torch.quint8
    x = torch.quantize_per_tensor((stored.float() - zero_point) * scale, scale, zero_point, dtype)
    if not torch.equal(x.int_repr(), stored):
        raise NotImplementedError("quantize_per_tensor did not give the case's stored values")

    with setting(torch.get_num_threads, torch.set_num_threads, threads):
        y = call(x)
    if (y.q_scale(), y.q_zero_point()) != (x.q_scale(), x.q_zero_point()):
        raise NotImplementedError("it chose another scale or zero point for the result")
    result = y.int_repr()
    if channels_last:
        result = result.permute(0, *range(2, result.dim()), 1)
    return result.cpu().numpy()


def interpolate(t: Any, **arguments: Any) -> Any:
    import torch

    return torch.nn.functional.interpolate(t, **arguments)


print(*start_torch(device='', threads=2), flush=True)

x = np.array([[[[35]],
      [[-59]]]], np.int8)
inputs = {"x": x}

call = partial(interpolate, mode='bilinear', align_corners=False, size=[1, 2])
result = run_quantised(call, inputs, device='', threads=2, channels_last=False, scale=1.0, zero_point=0)

seen = result.astype(np.float64)
expected = np.array([[[[35.0, 35.0]],
      [[-59.0, -59.0]]]])
allowed = 0.5003  # for rounding
print("seen", seen, "expected", expected, sep="\n")
same = (seen == expected) | (np.isnan(seen) & np.isnan(expected)) | np.isinf(allowed)
assert (same | (np.abs(seen - expected) <= allowed)).all(), "the result is wrong"
