# This script fails while the fault is there.
#
# torch-antialias-does-not-align-corners: With antialias=True, interpolate takes the ratio (in − 1)/(out − 1)
# from align_corners=True but still uses half-pixel coordinates, so the corners are not aligned.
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


def setting(read: Callable[[], Any], write: Callable[[Any], Any], value: Any) -> Any:
    """For `with`: a setting of the whole process, which is put back afterwards."""
    previous = read()
    if previous == value:
        return nullcontext()
    write(value)
    put_back = ExitStack()
    put_back.callback(write, previous)
    return put_back


ALIGNMENT = 64


def load_view(array: np.ndarray, device: str) -> Any:
    """A copy with the view's own strides and alignment, which `to` and `clone` would not keep."""
    import torch

    view = torch.from_numpy(array)
    length = 1 + sum((extent - 1) * view.stride(axis) for axis, extent in enumerate(view.shape))
    offset = view.data_ptr() % ALIGNMENT // view.element_size()
    memory = torch.empty(offset + length, dtype=view.dtype, device=device or "cpu")
    memory[offset:] = view.as_strided([length], [1])
    return memory.as_strided(view.shape, view.stride(), offset)


def load(array: np.ndarray, device: str, bfloat16: bool) -> Any:
    import torch

    if bfloat16 and array.dtype.kind not in "iub":
        tensor = torch.from_numpy(array.astype(np.float32)).bfloat16()
    else:
        tensor = torch.from_numpy(array)
    return tensor.to(device) if device else tensor


def run_on_tensors(
    call: Callable[..., Any],
    inputs: dict[str, np.ndarray],
    device: str,
    threads: int,
    bfloat16: bool,
    channels_last: bool,
    views: bool = False,
    gradient_of: str = "x",
) -> Any:
    import torch

    tensors = {
        name: load_view(array, device) if views else load(array, device, bfloat16) for name, array in inputs.items()
    }
    x, dy = tensors.pop("x"), tensors.pop("dy", None)
    if channels_last:  # a view in the channels_last memory format
        x = x.permute(0, -1, *range(1, x.dim() - 1))

    with setting(torch.get_num_threads, torch.set_num_threads, threads):
        if dy is None:
            result = call(x, **tensors)
        else:
            dy = dy if views else dy.clone()  # autograd may use it as its own buffer
            if channels_last:
                dy = dy.permute(0, -1, *range(1, dy.dim() - 1))
            leaf = x if gradient_of == "x" else tensors[gradient_of]
            leaf.requires_grad_()
            call(x, **tensors).backward(dy)
            result = leaf.grad

    if channels_last and gradient_of == "x":
        result = result.permute(0, *range(2, result.dim()), 1)
    if bfloat16 and result.dtype == torch.bfloat16:
        return result.cpu().float().numpy().astype(inputs["x"].dtype)
    return (result.cpu() if device else result).numpy()


def interpolate(t: Any, **arguments: Any) -> Any:
    import torch

    return torch.nn.functional.interpolate(t, **arguments)


print(*start_torch(device='', threads=2), flush=True)

x = np.arange(2, dtype=np.float32).reshape((1, 1, 1, 2))
inputs = {"x": x}

call = partial(interpolate, mode='bilinear', align_corners=True, antialias=True, size=[1, 3])
result = run_on_tensors(call, inputs, device='', threads=2, channels_last=False, bfloat16=False)

seen = result.astype(np.float64)
expected = np.array([[[[0.0, 0.5, 1.0]]]])
allowed = np.array([[[[3.876e-07, 1.073e-06, 1.759e-06]]]])  # for rounding
print("seen", seen, "expected", expected, sep="\n")
same = (seen == expected) | (np.isnan(seen) & np.isnan(expected)) | np.isinf(allowed)
assert (same | (np.abs(seen - expected) <= allowed)).all(), "the result is wrong"
