# This script fails while the fault is there.
#
# torch-grid-sample-gradient-crashes-at-nan: The 2-D CPU backward of grid_sample clips a position with
# comparisons that let a NaN through, and then uses it as an index unchecked. With reflection padding an
# infinity in the grid becomes a NaN too.
#
# Seen with torch 2.13.0+cpu, on cpu.
#
#     pip install numpy==2.4.6 torch==2.13.0  # on Python 3.11

from __future__ import annotations

from collections.abc import Callable
from contextlib import ExitStack
from contextlib import nullcontext
from functools import partial
from math import inf, nan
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

x = np.array([[[[0.27392337, -0.46042657, -0.918053],
       [-0.96694475, 0.6265405, 0.82551116]]],
    
     [[[0.21327156, 0.4589931, 0.08724998],
       [0.87014484, 0.63170713, -0.994523]]]], np.float32)
dy = np.array([[[[0.7794776, 0.1142761],
       [0.6018162, 0.91302764]]],
    
     [[[-0.8827697, -0.5271986],
       [0.5756244, -0.9993835]]]], np.float32)
grid = np.array([[[[-0.8383519, nan],
       [0.20257841, -0.7097995]],
      [[-0.76936257, -0.3461226],
       [nan, -0.24635261]]],
    
     [[[-0.040949512, -0.47724077],
       [-0.036709532, 0.7407084]],
      [[0.29993758, 0.3464006],
       [-0.8533323, 0.7485938]]]], np.float32)
inputs = {"x": x, "dy": dy, "grid": grid}

call = partial(grid_sample, mode='bilinear', padding_mode='border', align_corners=False)
result = run_on_tensors(call, inputs, device='', threads=2, channels_last=False, bfloat16=False)

assert (result.shape, result.dtype) == ((2, 1, 2, 3), x.dtype), f"expected (2, 1, 2, 3) {x.dtype}, seen {result.shape} {result.dtype}"
