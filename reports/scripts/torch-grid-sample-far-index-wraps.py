# This script fails while the fault is there.
#
# torch-grid-sample-far-index-wraps: For float16 and bfloat16, the 2-D CPU kernel of grid_sample cuts a
# location's index to 16 bits before it checks the bounds. A location far outside can then land on a pixel,
# whose value is returned in place of 0.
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


def grid_sample(t: Any, grid: Any, **arguments: Any) -> Any:
    import torch

    return torch.nn.functional.grid_sample(t, grid, **arguments)


print(*start_torch(device='', threads=2), flush=True)

x = np.ones((2, 3, 17, 1), np.float32)
grid = np.array([[[[-0.83984375, 4.2949673e+09],
       [0.20214844, -0.7109375],
       [-0.76953125, -0.34570312],
       [-4.2949673e+09, -0.24609375],
       [-0.041015625, -0.4765625]]],
    
     [[[-0.036621094, 0.7421875],
       [0.30078125, 0.34570312],
       [-0.8515625, 0.75],
       [0.7109375, -0.23925781],
       [-0.29492188, -0.5078125]]]], np.float32)
inputs = {"x": x, "grid": grid}

call = partial(grid_sample, mode='nearest', padding_mode='zeros', align_corners=True)
result = run_on_tensors(call, inputs, device='', threads=2, channels_last=False, bfloat16=True)
result = result.astype(np.float32) if result.dtype.name == "bfloat16" else result

seen = result.astype(np.float64)
expected = np.array([[[[0.0, 1.0, 1.0, 1.0, 1.0]],
      [[0.0, 1.0, 1.0, 1.0, 1.0]],
      [[0.0, 1.0, 1.0, 1.0, 1.0]]],
    
     [[[1.0, 1.0, 1.0, 1.0, 1.0]],
      [[1.0, 1.0, 1.0, 1.0, 1.0]],
      [[1.0, 1.0, 1.0, 1.0, 1.0]]]])
allowed = 0.0  # for rounding
print("seen", seen, "expected", expected, sep="\n")
same = (seen == expected) | (np.isnan(seen) & np.isnan(expected)) | np.isinf(allowed)
assert (same | (np.abs(seen - expected) <= allowed)).all(), "the result is wrong"
