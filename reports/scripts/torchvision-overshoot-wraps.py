# This script fails while the fault is there.
#
# torchvision-overshoot-wraps: Bicubic and Lanczos can give values beyond the input's range, and resize clamps
# them for uint8 alone. In int8 and int16 a value just above the highest becomes the lowest.
#
# Seen with torchvision 0.28.0, on cpu, on torch 2.13.0.
#
#     conda create -n finding -c conda-forge python=3.11 'torchvision ==0.28.0 cpu*' 'pytorch ==2.13.0 cpu_generic*' pip
#     conda activate finding
#     pip install ml_dtypes==0.7.0

from __future__ import annotations

from collections.abc import Callable
from contextlib import ExitStack
from contextlib import nullcontext
from functools import partial
from typing import Any
import numpy as np


def start(device: str) -> tuple[str, str]:
    import torch
    import torchvision.transforms.v2

    if device.lower() not in ("", "cpu"):
        raise NotImplementedError("it is run on the CPU only")
    return torchvision.__version__, f"cpu, on torch {torch.__version__}"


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


def resize(t: Any, interpolation: str, **arguments: Any) -> Any:
    import torchvision.transforms.v2

    return torchvision.transforms.v2.functional.resize(
        t, interpolation=getattr(torchvision.transforms.InterpolationMode, interpolation), **arguments
    )


print(*start(device=''), flush=True)

x = np.array([[[[127, 127, -128],
       [127, 127, -128],
       [127, 127, 127]]]], np.int8)
inputs = {"x": x}

call = partial(resize, size=[6, 6], interpolation='BICUBIC', antialias=False)
result = run_on_tensors(call, inputs, device='', threads=2, channels_last=False, bfloat16=False)

seen = result.astype(np.float64)
expected = np.array([[[[127.0, 127.0, 127.0, 69.2265625, -70.2265625, -128.0],
       [127.0, 127.0, 127.0, 67.19546508789062, -77.16030883789062, -128.0],
       [127.0, 127.0, 127.0, 63.133270263671875, -91.02780151367188, -128.0],
       [127.0, 127.0, 127.0, 82.31585693359375, -25.54241943359375, -91.02780151367188],
       [127.0, 127.0, 127.0, 113.91070556640625, 82.31585693359375, 63.133270263671875],
       [127.0, 126.05448913574219, 124.16346740722656, 127.0, 127.0, 127.0]]]])
allowed = 1.289  # for rounding
print("seen", seen, "expected", expected, sep="\n")
same = (seen == expected) | (np.isnan(seen) & np.isnan(expected)) | np.isinf(allowed)
assert (same | (np.abs(seen - expected) <= allowed)).all(), "the result is wrong"
