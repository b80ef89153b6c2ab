# This script fails while the fault is there.
#
# torchvision-roi-align-reads-outside: roi_align checks neither that a box's batch index is in range nor that
# the image has pixels, and reads the memory beside the input.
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

x = np.array([[[[0.27392337, -0.46042657, -0.918053, -0.96694475, 0.6265405, 0.82551116, 0.21327156],
       [0.4589931, 0.08724998, 0.87014484, 0.63170713, -0.994523, 0.7148085, -0.93282884],
       [0.4593109, -0.64868873, 0.7263578, 0.082922444, -0.4005762, -0.15462556, -0.9433607],
       [-0.75143343, 0.34124884, 0.29437903, 0.23077023, -0.23264489, 0.9944199, 0.9616707],
       [0.37108397, 0.30091855, 0.37689346, -0.22215715, -0.729807, 0.44297668, 0.050708644],
       [-0.37951624, -0.028329283, 0.77897567, 0.86808705, -0.2844096, 0.14305966, -0.35626122]],
      [[0.18860006, -0.32417756, -0.216762, 0.7805487, -0.5456848, 0.2463743, -0.8319693],
       [0.66528827, 0.57419664, -0.5212611, 0.7529685, -0.88286394, -0.32776588, -0.6994411],
       [-0.09932127, 0.59264857, -0.5387156, -0.8959574, -0.19089632, -0.60297394, -0.8184939],
       [0.16066477, -0.40260774, 0.34398976, -0.60096914, 0.8842262, -0.26977965, -0.78900945],
       [0.2582163, 0.8543091, -0.11924569, 0.909181, -0.00020837263, -0.14954275, 0.2404269],
       [0.990193, 0.89788735, -0.07990972, 0.5154577, -0.005154609, 0.05862432, 0.5715714]]],
    
     [[[-0.1706883, 0.46896714, 0.42228577, 0.86411935, -0.77013475, 0.45803022, 0.85484785],
       [0.9358524, -0.9705874, 0.7272802, 0.96239007, 0.91442037, -0.702472, 0.9452576],
       [0.7798711, 0.6447477, -0.040024154, -0.5352542, 0.60376114, 0.8470603, -0.46773946],
       [0.07786881, -0.11449434, 0.8620346, -0.9189786, 0.46401238, 0.22874649, -0.94326925],
       [0.43843955, -0.96801656, 0.515902, 0.025517447, 0.8582084, -0.867835, 0.68263453],
       [-0.86662, -0.31138003, -0.13940254, 0.93212414, 0.124463685, -0.4822708, -0.5166486]],
      [[0.77623665, -0.54826117, -0.7508906, -0.42333847, 0.17224613, 0.10818101, 0.61942154],
       [0.120951906, -0.42315757, -0.17420731, 0.6362419, 0.25301293, 0.9181553, -0.2611912],
       [0.10522302, 0.1878484, 0.69658244, -0.7090529, -0.18697932, 0.8199179, -0.9138662],
       [0.64541256, -0.16923192, 0.65960795, -0.98009086, -0.26990768, -0.84273994, 0.30522916],
       [-0.4523018, 0.40530413, 0.88760287, -0.7463658, 0.7295566, -0.8810717, -0.23845898],
       [-0.14045188, -0.022300906, 0.95292467, 0.55138236, -0.38228527, -0.46032643, 0.7262404]]]], np.float32)
rois = np.array([[0.04456582, 0.25278527, 6.4931726, 5.6246505],
     [2.1422625, 0.44604746, 5.57948, 3.3719833],
     [0.42432052, 0.45830107, 3.744774, 5.056506],
     [0.42230445, 0.4698764, 3.8537865, 5.2229366],
     [2.3561602, 0.98238283, 4.442633, 3.2239304],
     [0.23196788, 1.796127, 6.7503524, 5.7324533]], np.float32)
batch_indices = np.array([2, 1, 2, 1, 2, 1], np.int64)
inputs = {"x": x, "rois": rois, "batch_indices": batch_indices}

try:
    call = partial(roi_align, output_size=[2, 2], spatial_scale=1.0, sampling_ratio=2, aligned=True)
    result = run_on_tensors(call, inputs, device='', threads=2, channels_last=False, bfloat16=False)
except (ImportError, AttributeError, NameError):
    raise  # no refusal, but a fault of this script or of its environment
except Exception as error:
    print("refused:", error)
else:
    print("returned:", repr(result))
    raise SystemExit("an illegal call was accepted")

# A refusal counts only if the nearest legal call runs.
x = np.array([[[[0.27392337, -0.46042657, -0.918053, -0.96694475, 0.6265405, 0.82551116, 0.21327156],
       [0.4589931, 0.08724998, 0.87014484, 0.63170713, -0.994523, 0.7148085, -0.93282884],
       [0.4593109, -0.64868873, 0.7263578, 0.082922444, -0.4005762, -0.15462556, -0.9433607],
       [-0.75143343, 0.34124884, 0.29437903, 0.23077023, -0.23264489, 0.9944199, 0.9616707],
       [0.37108397, 0.30091855, 0.37689346, -0.22215715, -0.729807, 0.44297668, 0.050708644],
       [-0.37951624, -0.028329283, 0.77897567, 0.86808705, -0.2844096, 0.14305966, -0.35626122]],
      [[0.18860006, -0.32417756, -0.216762, 0.7805487, -0.5456848, 0.2463743, -0.8319693],
       [0.66528827, 0.57419664, -0.5212611, 0.7529685, -0.88286394, -0.32776588, -0.6994411],
       [-0.09932127, 0.59264857, -0.5387156, -0.8959574, -0.19089632, -0.60297394, -0.8184939],
       [0.16066477, -0.40260774, 0.34398976, -0.60096914, 0.8842262, -0.26977965, -0.78900945],
       [0.2582163, 0.8543091, -0.11924569, 0.909181, -0.00020837263, -0.14954275, 0.2404269],
       [0.990193, 0.89788735, -0.07990972, 0.5154577, -0.005154609, 0.05862432, 0.5715714]]],
    
     [[[-0.1706883, 0.46896714, 0.42228577, 0.86411935, -0.77013475, 0.45803022, 0.85484785],
       [0.9358524, -0.9705874, 0.7272802, 0.96239007, 0.91442037, -0.702472, 0.9452576],
       [0.7798711, 0.6447477, -0.040024154, -0.5352542, 0.60376114, 0.8470603, -0.46773946],
       [0.07786881, -0.11449434, 0.8620346, -0.9189786, 0.46401238, 0.22874649, -0.94326925],
       [0.43843955, -0.96801656, 0.515902, 0.025517447, 0.8582084, -0.867835, 0.68263453],
       [-0.86662, -0.31138003, -0.13940254, 0.93212414, 0.124463685, -0.4822708, -0.5166486]],
      [[0.77623665, -0.54826117, -0.7508906, -0.42333847, 0.17224613, 0.10818101, 0.61942154],
       [0.120951906, -0.42315757, -0.17420731, 0.6362419, 0.25301293, 0.9181553, -0.2611912],
       [0.10522302, 0.1878484, 0.69658244, -0.7090529, -0.18697932, 0.8199179, -0.9138662],
       [0.64541256, -0.16923192, 0.65960795, -0.98009086, -0.26990768, -0.84273994, 0.30522916],
       [-0.4523018, 0.40530413, 0.88760287, -0.7463658, 0.7295566, -0.8810717, -0.23845898],
       [-0.14045188, -0.022300906, 0.95292467, 0.55138236, -0.38228527, -0.46032643, 0.7262404]]]], np.float32)
rois = np.array([[0.04456582, 0.25278527, 6.4931726, 5.6246505],
     [2.1422625, 0.44604746, 5.57948, 3.3719833],
     [0.42432052, 0.45830107, 3.744774, 5.056506],
     [0.42230445, 0.4698764, 3.8537865, 5.2229366],
     [2.3561602, 0.98238283, 4.442633, 3.2239304],
     [0.23196788, 1.796127, 6.7503524, 5.7324533]], np.float32)
batch_indices = np.array([0, 0, 0, 1, 1, 1], np.int64)
inputs = {"x": x, "rois": rois, "batch_indices": batch_indices}
call = partial(roi_align, output_size=[2, 2], spatial_scale=1.0, sampling_ratio=2, aligned=True)
result = run_on_tensors(call, inputs, device='', threads=2, channels_last=False, bfloat16=False)
