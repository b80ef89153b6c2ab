# This script fails while the fault is there.
#
# torchvision-roi-align-overflowed-box: The CPU kernels scale a box in float16. Where a corner overflows, the
# samples' positions are NaN. They pass the test for lying outside the image, and are used as indices. That
# kills the process, or gives NaN. Adaptive sampling can raise an error about the size of a vector instead.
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


def roi_align(t: Any, rois: Any, batch_indices: Any, **arguments: Any) -> Any:
    import torch
    import torchvision.ops

    boxes = torch.cat([batch_indices[:, None].to(rois.dtype), rois], 1)
    return torchvision.ops.roi_align(t, boxes, **arguments)


print(*start(device=''), flush=True)

x = np.random.default_rng((0, 0)).uniform(-1, 1, (1, 1, 20000, 4)).astype(np.float16)
x.flat[[208, 1785, 11626, 38601]] = [-6.104e-05, 6.104e-05, 6.104e-05, -6.104e-05]  # no subnormals
rois = np.array([[-0.002527, 19.53, -0.0007463, 21.61],
     [0.00471, 1.452, 0.00711, 10.98],
     [0.0002367, 617.5, 0.00209, 623.5],
     [0.0002357, 1.529, 0.002151, 17.0],
     [-0.001383, -0.8335, -0.00015, -0.0008936],
     [-0.0832, 5.848, -0.08215, 18.66]], np.float16)
batch_indices = np.array([0, 0, 0, 0, 0, 0], np.int64)
inputs = {"x": x, "rois": rois, "batch_indices": batch_indices}

call = partial(roi_align, output_size=[2, 2], spatial_scale=1024.0, sampling_ratio=1, aligned=True)
result = run_on_tensors(call, inputs, device='', threads=2, channels_last=False, bfloat16=False)

seen = result.astype(np.float64)
expected = np.array([[[[0.0, 0.0],
       [0.0, 0.0]]],
    
     [[[0.0, 0.0],
       [0.0, 0.0]]],
    
     [[[0.0, 0.0],
       [0.0, 0.0]]],
    
     [[[-0.5510128103196621, -0.2935657165944576],
       [0.6196369081735611, -0.6715128868818283]]],
    
     [[[0.0, 0.0],
       [0.0, 0.0]]],
    
     [[[0.0, 0.0],
       [0.0, 0.0]]]])
allowed = np.array([[[[3.28e-07, 3.28e-07],
       [3.28e-07, 3.28e-07]]],
    
     [[[3.28e-07, 3.28e-07],
       [3.28e-07, 3.28e-07]]],
    
     [[[3.28e-07, 3.28e-07],
       [3.28e-07, 3.28e-07]]],
    
     [[[0.01551, 0.006695],
       [0.01741, 0.01806]]],
    
     [[[3.28e-07, 3.28e-07],
       [3.28e-07, 3.28e-07]]],
    
     [[[3.28e-07, 3.28e-07],
       [3.28e-07, 3.28e-07]]]])  # for rounding
print("seen", seen, "expected", expected, sep="\n")
same = (seen == expected) | (np.isnan(seen) & np.isnan(expected)) | np.isinf(allowed)
assert (same | (np.abs(seen - expected) <= allowed)).all(), "the result is wrong"
